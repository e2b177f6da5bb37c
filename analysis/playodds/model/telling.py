"""How the turn of a game with `turn` is told. The same rules list every way for a solver, and go one for a listener."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from playodds.model.played import Step, said
from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import Message, Plural

T = TypeVar("T")
Ways = Iterable[tuple[T, Any]]
"""Each with its weight."""
Options = Callable[[Any], Mapping[T, Step]]
"""In a state: all that the rules allow the mover, each in words."""
Usual = Callable[[], Sequence[T]]
"""What the mover's style takes, each equally likely. It may need a solver, so it is asked only for a style."""

TOO_FEW = Message("The turn goes on. Add one of {possible} to --{name} (in Python, {name}=).")
IMPOSSIBLE = Message("{name} has {given}, which cannot be here; give one of {possible}.")
TOO_MANY = Message("{name} has too much: the turn is over before it comes to {left}.")


class Teller:
    """This one goes every way, and says nothing."""

    def luck(self, ways: Ways[T]) -> Ways[T]:
        """Those of the ways that the turn follows."""
        return ways

    def choice(self, state: Any, options: Options[T], usual: Usual[T]) -> Ways[T]:
        """The same for a choice."""
        return evenly(usual())

    def say(self, sentence: Message | Plural, **fields: Any) -> None:
        """The fields are those of `said`."""

    def ends_in(self, state: Any) -> None:
        """The game is over, and stands like this."""


SILENT = Teller()


def evenly(items: Sequence[T]) -> list[tuple[T, Fraction]]:
    return _evenly(tuple(items))


@lru_cache(10_000)  # fractions are slow to make
def _evenly(items: tuple[Any, ...]) -> list[tuple[Any, Fraction]]:
    return [(item, Fraction(count, len(items))) for item, count in Counter(items).items()]


class Listener(Teller):
    """Goes one way through one turn, and keeps its steps."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.taken: list[Any] = []
        """At each call of `luck` and `choice`."""
        self.last: Any = None

    def rolled(self, ways: Ways[T]) -> T:
        raise NotImplementedError

    def chosen(self, state: Any, options: Mapping[T, Step], usual: Usual[T]) -> T:
        raise NotImplementedError

    def luck(self, ways: Ways[T]) -> Ways[T]:
        self.taken.append(item := self.rolled(ways))
        self.steps.append(Step("roll", item))
        return [(item, 1)]

    def choice(self, state: Any, options: Options[T], usual: Usual[T]) -> Ways[T]:
        if len(allowed := options(state)) > 1:
            self.steps.append(Step("choose", item := self.chosen(state, allowed, usual), state.seat))
        else:
            [item] = allowed
        self.taken.append(item)
        return [(item, 1)]

    def say(self, sentence: Message | Plural, **fields: Any) -> None:
        self.steps.append(said(sentence, **fields))

    def ends_in(self, state: Any) -> None:
        self.last = state


class ByDice(Listener):
    def __init__(self, dice: random.Random) -> None:
        super().__init__()
        self._dice = dice

    def rolled(self, ways: Ways[T]) -> T:
        items, weights = zip(*ways, strict=True)
        return self._dice.choices(items, [*map(float, weights)])[0]

    def chosen(self, state: Any, options: Mapping[T, Step], usual: Usual[T]) -> T:
        return self._dice.choices(usual())[0]  # one number, however many there are


class AsGiven(Listener):
    """Takes the luck and the choices from a user's lists."""

    def __init__(self, rolls: Iterable[Any], chosen: Iterable[Any]) -> None:
        super().__init__()
        self._given = {"rolls": list(rolls), "chosen": list(chosen)}

    def rolled(self, ways: Ways[T]) -> T:
        return self._next("rolls", [item for item, _ in ways])

    def chosen(self, state: Any, options: Mapping[T, Step], usual: Usual[T]) -> T:
        return self._next("chosen", list(options))

    def require_all_used(self) -> None:
        for name, left in self._given.items():
            if left:
                raise InputError(TOO_MANY(name=name, left=listed(map(shown, left))))

    def _next(self, name: str, possible: list[T]) -> T:
        if not self._given[name]:
            raise InputError(TOO_FEW(name=name, possible=shown(possible, 200)))
        if (given := self._given[name].pop(0)) not in possible:
            raise InputError(IMPOSSIBLE(name=name, given=shown(given), possible=shown(possible, 200)))
        return possible[possible.index(given)]


class Onward(Teller):
    """Goes the way that a listener has `taken`, and from there every way."""

    def __init__(self, taken: Iterable[Any]) -> None:
        self._ways: Iterator[Ways[Any]] = ([(item, 1)] for item in taken)

    def luck(self, ways: Ways[T]) -> Ways[T]:
        return next(self._ways, ways)

    def choice(self, state: Any, options: Options[T], usual: Usual[T]) -> Ways[T]:
        return next(self._ways, None) or evenly(usual())
