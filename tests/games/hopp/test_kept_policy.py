import pickle

import playodds as po
from playodds.games.hopp.older import policy_of


def test_a_game_keeps_its_policy_and_a_copy_solves_anew():
    game = po.HoppOlder(colours=[2, 2], set_size=2, steps=2, picks="best")
    before, policy = pickle.dumps(game), policy_of(game)
    assert policy_of(game) is policy
    assert pickle.dumps(game) == before
    assert (policy_of(pickle.loads(before)).picks == policy.picks).all()
