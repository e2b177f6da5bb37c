"""A user's game with `turn`, watched, replayed and asked for its events."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import pytest
from helpers import FirstSix

import playodds as po
from playodds.present import match as present


class Where(NamedTuple):
    seat: int
    at: tuple


@dataclass
class Hop:
    """One square or two, with a square 2 that gives another turn."""

    players: int = 2
    goal: int = 4

    def start(self):
        return Where(0, (0,) * self.players)

    def turn(self, state):
        for pips in (1, 2):
            at = tuple(own + pips * (seat == state.seat) for seat, own in enumerate(state.at))
            following = (state.seat + (at[state.seat] != 2)) % self.players
            yield 1, po.Finished(state.seat) if at[state.seat] >= self.goal else Where(following, at)

    def scores(self, state):
        return state.at


def test_a_game_is_told_by_what_changed_with_its_chances():
    match, chain = po.watch(Hop(), seed=2), po.chain(Hop())
    states = [turn.state for turn in (match.start, *match.turns[:-1])]
    assert [turn.seat for turn in match.turns] == [state.seat for state in states]
    for state, chances in zip(states, match.chances, strict=False):
        assert chances == pytest.approx(chain.shares[chain.states.index(state)])
    start, first, *_, last = (turn.lines for turn in present.told(match))
    assert (start, first) == (["At: 0 and 0."], [f"At: 0 and 0 → {states[1].at[0]} and 0."])
    assert last == ["This turn ends the game."]
    assert "rolls and choices cannot be told" in " ".join(present.manner(match))


def test_a_guess_at_the_mover_is_called_one():
    notes = [" ".join(present.manner(po.watch(game))) for game in (FirstSix(), Hop())]
    assert ["taken to move in order" in own for own in notes] == [True, False]


def test_a_replay_takes_the_index_of_the_outcome():
    again = po.replay(Hop(), {"at": [3, 1]}, seat=1, rolls=[0])
    assert (again.state, again.next_seat, again.winners) == (Where(1, (3, 2)), 1, None)
    assert po.replay(Hop(), again.state, rolls=[1]).winners == (1,)
    assert po.replay(FirstSix(), 1, seat=1, rolls=[1]).next_seat == 0


@pytest.mark.parametrize(
    ("game", "state", "error"),
    [
        (Hop(), {"square": 1}, "give seat or at"),
        (Hop(), {"at": 3}, "cannot play from"),
        (FirstSix(), {"a": 1}, "whole"),
    ],
)
def test_a_state_that_does_not_fit_is_named(game, state, error):
    with pytest.raises(po.InputError, match=error):
        po.replay(game, state, rolls=[0])


def test_a_seat_that_is_not_to_move_is_refused():
    with pytest.raises(po.InputError, match="another seat's turn"):
        po.replay(Hop(), Where(0, (1, 1)), seat=1, rolls=[0])


def test_events_say_where_turns_end_by_the_scores():
    # Seat 1 wins at once by a 2. After a 1 it wins unless seat 2 rolls a 2, so its share falls from 3/4 to 1/2.
    found = po.events(Hop(goal=2), games=200)
    assert found.mean == pytest.approx({("turn ends", 1): 1 / 2 + 1 / 4})
    assert found.swing == pytest.approx({("turn ends", 1): (1 / 2 * -1 / 4 + 1 / 4 * -1 / 2) / (3 / 4)})
    assert found.chance["turn ends", 1] == pytest.approx(1 / 2, abs=0.15)


def test_a_score_that_is_a_fraction_has_its_chance():
    class Thirds(Hop):
        def scores(self, state):
            return [Fraction(at, 3) for at in state.at]

    found = po.events(Thirds(goal=2), games=100)
    assert list(found.chance) == list(found.mean) == [("turn ends", 1 / 3)]


def test_events_need_scores_and_a_known_mover():
    class Unnamed(Hop):
        def start(self):
            return tuple(super().start())

        def turn(self, state):
            for weight, after in super().turn(Where(*state)):
                yield weight, after if isinstance(after, po.Finished) else tuple(after)

        def scores(self, state):
            return state[1]

    for game, error in (FirstSix(), r"method scores\(state\)"), (Unnamed(), r"method mover\(state\)"):
        with pytest.raises(po.InputError, match=error):
            po.events(game)
    assert "taken to move in order" in str(po.events(Unnamed(goal=40), memory="1KB", games=20))
