"""Look inside a call of `play`, for what the graph does not keep: options by name, rolls and final states."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from playodds.engines.graph.policy_table import PolicyTable, choice_key
from playodds.model.played import Played
from playodds.model.scripts.given import spelling
from playodds.model.scripts.noting import Noting
from playodds.model.scripts.pools import Pool, copies_of
from playodds.model.scripts.referee import Winners
from playodds.model.scripts.state import Position, State
from playodds.model.scripts.strategies import BEST
from playodds.model.scripts.turn import Script
from playodds.model.scripts.views import view_of
from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import Message, Plural

GAME_ENDS = Message("There is nothing to choose: the game ends without a further choice of two or more options.")
TURN_ENDS = Message("There is nothing to choose: the turn ends without a further choice of two or more options.")
ROLL_MISSING = Message(
    "A roll or draw comes before the next choice. Add what it gave ({possible}) to --rolls (in Python, rolls=)."
)
LIST_MISSING = Plural(
    "turn.{method} gives a list of {n} item here. Add it to --rolls (in Python, rolls=), such as {example}.",
    "turn.{method} gives a list of {n} items here. Add it to --rolls (in Python, rolls=), such as {example}.",
)
CHOICE_MISSING = Message(
    "A choice ({possible}) comes before the roll {roll}. "
    "Add what was chosen to --chosen (in Python, chosen=), or leave that roll out."
)
ANOTHER_ROLL = Message(
    "Too few rolls: play rolls or draws once more. Add what that gave ({possible}) to --rolls (in Python, rolls=)."
)
ANOTHER_CHOICE = Message(
    "Too few choices: play comes to one more. Add what was chosen ({possible}) to --chosen (in Python, chosen=)."
)
ROLLS_LEFT = Message("Too many rolls: play is over before it comes to {left}.")
CHOICES_LEFT = Message(
    "Too many choices: play is over before it comes to {left}. A choice with a single option is left out."
)
ONE_CALL = Message("After turn.again(), the rest of the turn is another call: replay it from the state that follows.")
NO_SUCH_ROLL = Message("The roll or draw cannot be {given} here; give {possible}.")
NO_SUCH_CHOICE = Message("The choice cannot be {given} here; give {possible}.")


class Question(NamedTuple):
    """One open choice, with all that led to it in its call."""

    position: Position
    rolls: tuple[Any, ...]
    chosen: tuple[Any, ...]
    seat: int
    name: str
    options: tuple[Any, ...]
    key: int
    trail: tuple[int, ...]
    together: bool
    view: State | None = None
    """From `Retrace`, in a game with secrets: what the chooser sees now."""


class _Enough(BaseException):
    """Leaves `play` half way. It is no Exception, so that neither the script nor the referee catches it."""


class _Asking(Noting):
    def _question(self, options: list[Any], seat: int) -> Question:
        so_far = Played(seat, tuple(self.steps), None, None)
        where = choice_key(self.position, self.trail, seat, self.together), tuple(self.trail), bool(self.together)
        return Question(self.position, so_far.rolls, so_far.chosen, seat, self.choice, tuple(options), *where)


class Walk(_Asking):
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

    def face_of(self, faces: Sequence[Any]) -> int:
        return self.by_weight(list(copies_of(faces)))

    def faces_of(self, count: int, faces: Sequence[Any]) -> Sequence[int]:
        pool, is_new = Pool.of(count, faces), self._depth == len(self._path)
        return pool.combination(self.by_weight([pool.combination(rank)[1] for rank in range(pool.size * is_new)]))[0]

    def open_choice(self, options: list[Any], seat: int) -> int:
        is_new = self._depth == len(self._path)
        return self.by_weight(self._weigh(self._question(options, seat)) if is_new else [])

    _weigh: Callable[[Question], Any]


class Retrace(_Asking):
    """Follows the rolls and choices that a person reports: through a call, or up to the choice that they ask about."""

    _MOST_CALLS, _roll_missing = 10_000, ROLL_MISSING

    def __init__(self, game: Script, asker: int | None = None) -> None:
        """Of seats that choose together, the question is that of `asker`, or else of the first."""
        super().__init__(game, (BEST,) * game.players)
        self._asker = asker

    def question(self, position: Position, rolls: Sequence[Any], chosen: Sequence[Any]) -> Question:
        self._rolls_left, self._chosen_left = as_list(rolls), as_list(chosen)
        try:
            for _ in range(self._MOST_CALLS):
                position = self.call(position)
                if self.ends_turn:
                    break
        except _Enough as stop:
            if isinstance(stop.args[0], str):
                raise InputError(stop.args[0]) from None
            return stop.args[0]
        raise InputError(TURN_ENDS() if self.winners is None else GAME_ENDS())

    def played(self, position: Position, rolls: Sequence[Any], chosen: Sequence[Any]) -> Position:
        """One whole call, which must use up both. Returns the position that follows."""
        self._rolls_left, self._chosen_left, self.tells = as_list(rolls), as_list(chosen), True
        self._roll_missing = ANOTHER_ROLL
        try:
            following = self.call(position)
        except _Enough as stop:
            (why,) = stop.args
            raise InputError(why if isinstance(why, str) else ANOTHER_CHOICE(possible=_any_of(why.options))) from None
        for left, too_many in (self._rolls_left, ROLLS_LEFT), (self._chosen_left, CHOICES_LEFT):
            if left:
                raise InputError(" ".join([too_many(left=shown(left)), *[ONE_CALL()] * (not self.ends_turn)]))
        return following

    def roll_many(self, count: Any, die: Any = 6, *, secret: bool = False) -> list[Any]:
        if count == 0:
            self._spread("roll_many", [], ())
        return super().roll_many(count, die, secret=secret)

    def faces_of(self, count: int, faces: Sequence[Any]) -> Sequence[int]:
        self._spread("roll_many", [faces[die % len(faces)] for die in range(count)], faces)
        return super().faces_of(count, faces)

    def shuffle(self, items: Any) -> None:
        if isinstance(items, list):
            self._spread("shuffle", items, items)
        super().shuffle(items)

    def _spread(self, method: str, example: list[Any], faces: Sequence[Any]) -> None:
        """Leave the items of the next list among the rolls. They may have been given one by one already."""
        given = self._rolls_left[0] if self._rolls_left else None
        if isinstance(given, list | tuple) and spelling(given) not in map(spelling, faces):
            if len(given) == len(example):
                self._rolls_left[:1] = given
                return
        elif len(self._rolls_left) >= len(example):
            return
        if example:
            raise _Enough(LIST_MISSING(len(example), method=method, example=shown(example)))

    def evenly(self, count: int) -> int:
        return self.face_of(range(1, count + 1))

    def by_weight(self, weights: list[Any]) -> int:
        possible = [index for index, weight in enumerate(weights) if weight]
        return possible[self.face_of(possible)]

    def face_of(self, faces: Sequence[Any]) -> int:
        if not self._rolls_left:
            raise _Enough(self._roll_missing(possible=_any_of(faces)))
        return _index(self._rolls_left.pop(0), faces, NO_SUCH_ROLL)

    def choose_together(self, options: Any, name: str = "") -> list[Any]:
        """Its picks may be given as the list that it returns."""
        offers, given = self._offers(options), self._chosen_left[0] if self._chosen_left else None
        is_option = any(spelling(given) in map(spelling, own) for own in offers.values())
        if isinstance(given, list | tuple) and len(given) == len(offers) and not is_option:
            self._chosen_left[:1] = [pick for pick, own in zip(given, offers.values(), strict=True) if own[1:]]
        return super().choose_together(offers, name)

    def pick_together(self, offers: dict[int, list[Any]]) -> list[int]:
        if self._asker in offers and not self._chosen_left:
            offers = {self._asker: offers[self._asker]}
        return super().pick_together(offers)

    def open_choice(self, options: list[Any], seat: int) -> int:
        if self._chosen_left:
            return _index(self._chosen_left.pop(0), options, NO_SUCH_CHOICE)
        if self._rolls_left:
            raise _Enough(CHOICE_MISSING(possible=_any_of(options), roll=shown(self._rolls_left[0])))
        raise _Enough(self._question(options, seat)._replace(view=view_of(self.state, seat) if self.secrets else None))


def as_list(given: Any) -> list[Any]:
    """One roll may be given on its own."""
    return list(given) if isinstance(given, list | tuple | np.ndarray) else [given]


def _index(given: Any, possible: Sequence[Any], otherwise: Message) -> int:
    """A typed list stands for a tuple, and a typed word for anything that prints so."""
    for matches in (lambda one: one == given, lambda one: spelling(one) == spelling(given)):
        for index, one in enumerate(possible):
            if matches(one):
                return index
    raise _Enough(otherwise(given=shown(given), possible=_any_of(possible)))


def _any_of(possible: Sequence[Any]) -> str:
    words = list(dict.fromkeys(map(shown, possible[:1000])))
    return listed(words, "or") if len(words) <= 12 else ", ".join([*words[:10], "..."])
