"""The fast solvers and the simulator against the general solver, which reads only the rules."""

import numpy as np
import pytest
from helpers import SHORT_TRACK, assert_same_odds, assert_watched_chances

import playodds as po
from playodds.engines.effort import Effort
from playodds.games.heli.exact import duel

BUSY = {"+1": 2, "-1": 1, "white": 2, "purple": 2, "green": 1, "off": 2, "move": 1, "magenta": 1, "red": 1, "black": 1}
READINGS = [
    {},
    {"overshoot": "stays"},
    {"white_helps": "last-seat", "action_retries": "all"},
    {"action_retries": "none", "hard_misses": 4.5, "overshoot": "stays", "white_helps": "last-seat"},
]


class Unchanged(po.HeliHopper):
    pass


@pytest.mark.parametrize("readings", READINGS, ids=str)
@pytest.mark.parametrize("pilots", [[{}, {"landings": BUSY}], [{"landings": BUSY}, {}, {"landings": BUSY}]], ids=len)
def test_every_reading_is_honoured_by_solver_and_simulator(readings, pilots):
    game = po.HeliHopper(track=SHORT_TRACK[: 9 - len(pilots)], pilots=pilots, **readings)
    assert_same_odds(po.solve(game), po.chain(game).odds())
    assert po.check(game, games=200_000)


@pytest.mark.slow
@pytest.mark.parametrize("readings", READINGS, ids=str)
def test_many_duels_at_once(readings):
    games = [po.HeliHopper(track=SHORT_TRACK, pilots=own, **readings) for own in ([{}, {"landings": BUSY}], [{}, {}])]
    for game, found in zip(games, duel.start_shares(games[0], [game.race for game in games], 1e-10), strict=True):
        starts, shares = Effort.of().engine(game).solution.start_shares()
        assert found[tuple(starts.T)] == pytest.approx(shares, abs=1e-9)


@pytest.mark.parametrize("keys", [{"track": SHORT_TRACK, "start": [0, 2]}, {"fields": [2, 1, 3, 1], "players": 3}])
def test_an_empty_subclass_feels_the_same_under_its_own_name(keys):
    ours, theirs = (po.feelings(kind(**keys)) for kind in (po.HeliHopper, Unchanged))
    for key in ("margin", "lead_changes", "comeback", "half_time", "hopeless_turns", "open_turns", "decided_turns"):
        assert getattr(theirs, key) == pytest.approx(getattr(ours, key), abs=1e-8), key
    assert_watched_chances(ours.game, po.chain(theirs.game))
    assert str(theirs).startswith("Unchanged (a variant of Heli Hopper)")


def test_a_start_that_cannot_be_reached_gives_no_warning():
    with np.errstate(all="raise", under="ignore"):
        assert po.balance(po.HeliHopper(players=3, track=[1, 2, 2, 2], landings={"+1": 1, "off": 1})).method == "exact"
