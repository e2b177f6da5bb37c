"""Look inside a call of `play`, for what the graph does not keep: options by name, rolls and final states."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from playodds.engines.graph.policy_table import PolicyTable, mixed
from playodds.model.scripts.referee import Referee, Winners
from playodds.model.scripts.state import Position, State
from playodds.model.scripts.strategies import BEST
from playodds.model.scripts.turn import Script
from playodds.support.errors import InputError, listed, shown


class Question(NamedTuple):
    """One open choice, with all that led to it in its call."""

    position: Position
    rolls: tuple[Any, ...]
    chosen: tuple[Any, ...]
    seat: int
    name: str
    options: tuple[Any, ...]
    key: int


class _Enough(BaseException):
    """Leaves `play` half way. It is no Exception, so that neither the script nor the referee catches it."""


class _Noting(Referee):
    """Notes a call's rolls and choices as the script sees them."""

    def call(self, position: Position) -> Position:
        self._rolls: list[Any] = []
        self._chosen: list[Any] = []
        return super().call(position)

    def roll(self, die: Any) -> Any:
        return self._noted(self._rolls, super().roll, die)

    def draw(self, weights: Any) -> int:
        return self._noted(self._rolls, super().draw, weights)

    def choose(self, options: Any, seat: int | None = None, name: str = "") -> Any:
        return self._noted(self._chosen, super().choose, options, seat, name)

    def _noted(self, notes: list[Any], decide: Callable[..., Any], *arguments: Any) -> Any:
        counts, steps = (len(self._rolls), len(self._chosen)), len(self.trail)
        outcome = decide(*arguments)
        del self._rolls[counts[0] :], self._chosen[counts[1] :]  # what a strategy rolled for itself
        notes += [outcome] * (len(self.trail) > steps)
        return outcome

    def _question(self, options: list[Any], seat: int) -> Question:
        key = mixed(0, (*self.position, *self.trail))
        return Question(self.position, tuple(self._rolls), tuple(self._chosen), seat, self.choice, tuple(options), key)


class Walk(_Noting):
    """Goes every way through a call."""

    def endings(self, position: Position, policy: PolicyTable) -> Iterator[tuple[float, Winners, State]]:
        """Each way that the call can end the game under the policy: its chance, the winners and the final state."""
        self._weigh = lambda question: policy.chances_at(question.key, len(question.options))
        for _ in self._runs(position):
            if self.winners is not None:
                yield self._chance, self.winners, self.state

    def questions(self, position: Position, nested: bool) -> list[Question]:
        """Every open choice of the call. Unless `nested`, none follows another, so a run can stop at the first."""
        found: dict[int, Question] = {}

        def note(question: Question) -> list[int]:
            found[question.key] = question
            if not nested:
                raise _Enough
            return [1] * len(question.options)

        self._weigh = note
        for _ in self._runs(position):
            pass
        return list(found.values())

    def _runs(self, position: Position) -> Iterator[None]:
        self._waiting: list[tuple[list[int], float]] = [([], 1.0)]
        while self._waiting:
            (self._path, self._chance), self._depth = self._waiting.pop(), 0
            with suppress(_Enough):
                self.call(position)
            yield

    def evenly(self, count: int) -> int:
        return self.by_weight([1] * count)

    def by_weight(self, weights: list[Any]) -> int:
        if self._depth == len(self._path):
            total = sum(weights)
            ways = [([*self._path, i], self._chance * float(w / total)) for i, w in enumerate(weights) if w][::-1]
            self._path, self._chance = ways.pop()
            self._waiting += ways
        self._depth += 1
        return self._path[self._depth - 1]

    def open_choice(self, options: list[Any], seat: int) -> int:
        is_new = self._depth == len(self._path)
        return self.by_weight(self._weigh(self._question(options, seat)) if is_new else [])

    _weigh: Callable[[Question], Any]


class Retrace(_Noting):
    """Follows the rolls and choices that a person reports, up to the choice that they ask about."""

    _MOST_CALLS = 10_000

    def __init__(self, game: Script) -> None:
        super().__init__(game, (BEST,) * game.players)

    def question(self, position: Position, rolls: Sequence[Any], chosen: Sequence[Any]) -> Question:
        self._rolls_left, self._chosen_left = list(rolls), list(chosen)
        try:
            for _ in range(self._MOST_CALLS):
                position = self.call(position)
                if self.ends_turn:
                    break
        except _Enough as stop:
            if isinstance(stop.args[0], str):
                raise InputError(stop.args[0]) from None
            return stop.args[0]
        over = "the game" if self.winners is not None else "the turn"
        raise InputError(f"There is nothing to choose: {over} ends without a further choice of two or more options.")

    def evenly(self, count: int) -> int:
        return self.face_of(range(1, count + 1))

    def by_weight(self, weights: list[Any]) -> int:
        possible = [index for index, weight in enumerate(weights) if weight]
        return possible[self.face_of(possible)]

    def face_of(self, faces: Sequence[Any]) -> int:
        if not self._rolls_left:
            raise _Enough(
                f"A roll or draw comes before the next choice. Add what it gave ({_any_of(faces)}) "
                "to --rolls (in Python, rolls=)."
            )
        return _index(self._rolls_left.pop(0), faces, "roll or draw")

    def open_choice(self, options: list[Any], seat: int) -> int:
        if self._chosen_left:
            return _index(self._chosen_left.pop(0), options, "choice")
        if self._rolls_left:
            raise _Enough(
                f"A choice ({_any_of(options)}) comes before the roll {shown(self._rolls_left[0])}. Add what was "
                "chosen to --chosen (in Python, chosen=), or leave that roll out."
            )
        raise _Enough(self._question(options, seat))


def _index(given: Any, possible: Sequence[Any], what: str) -> int:
    """A typed list stands for a tuple, and a typed word for anything that prints so."""
    for matches in (lambda one: one == given, lambda one: _spelling(one) == _spelling(given)):
        for index, one in enumerate(possible):
            if matches(one):
                return index
    raise _Enough(f"The {what} cannot be {shown(given)} here; give {_any_of(possible)}.")


def _spelling(value: Any) -> object:
    return [_spelling(part) for part in value] if isinstance(value, list | tuple) else str(value).strip().casefold()


def _any_of(possible: Sequence[Any]) -> str:
    words = list(dict.fromkeys(map(shown, possible[:1000])))
    return listed(words, "or") if len(words) <= 12 else ", ".join([*words[:10], "..."])
