"""The hosts of games with `turn`: a user's, which shows only where each turn leads, and a built-in one."""

import dataclasses
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, ClassVar, TypeVar

from playodds.engines.event_sums import turn_end
from playodds.engines.host import Host
from playodds.engines.solution import Solution, StateValues
from playodds.model import hooks
from playodds.model.game import Finished
from playodds.model.played import Ask, Pending, Played, Step, Worths
from playodds.model.scripts.totals import Spot
from playodds.model.story import Scores
from playodds.model.telling import AsGiven, ByDice, Listener, Onward, Usual
from playodds.model.turns import checked_start, read_turn
from playodds.support import values
from playodds.support.budget import Budget
from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import Message

T = TypeVar("T")
_SECONDS_FOR_CHANCES = 8
MOVER_GUESSED = "mover-guessed"  # among the `notes` of events

NO_ROLLS = Message("Its rules list only where a turn can lead, so rolls and choices cannot be told.")
IN_ORDER = Message("Its rules do not say whose turn it is, so the seats are taken to move in order.")
THE_END = Message("This turn ends the game.")
NO_FIELD = Message("The state has no field {name} that can be given; give {known}.")
WHOLE_STATE = Message("The states of this game have no named fields. In Python, give a whole one, such as {start}.")
OTHER_MOVER = Message("In the state {state} it is another seat's turn. Give a state in which the seat is to move.")
UNFIT_STATE = Message("The rules cannot play from the state {state}: {error}")


def for_chances(budget: Budget) -> Budget:
    return budget if budget.insists else dataclasses.replace(budget, seconds=_SECONDS_FOR_CHANCES)


class TurnHost(Host):
    """A turn is one piece of luck: which of its possible outcomes it is, counted from 0."""

    def __init__(self, solution: Solution, people: tuple[int, ...] = ()) -> None:
        super().__init__(solution, people)
        self._scores, self._start = hooks.method(self.game, "scores"), checked_start(self.game.start())
        self.notes = self._notes()

    def turns(self, seed: int, ask: Ask | None = None) -> Iterator[Played]:
        return self.turns_by(random.Random(seed), ask)

    def turns_by(self, dice: random.Random, ask: Ask | None = None) -> Iterator[Played]:
        state = self._start
        yield Played(None, (), state, state, None, self._scores_in(state), self.picture(state) if ask else "")
        for number in count():
            listener = _Seated(dice, self, state, ask) if ask and self.people else ByDice(dice)
            yield (turn := self._turn(state, self.mover(state, number), listener, bool(ask)))
            if turn.winners is not None:
                return
            state = turn.position

    def replayed(self, where: Any, seat: int, rolls: Sequence[Any], chosen: Sequence[Any]) -> tuple[Any, Played]:
        """The state that `where` and `seat` mean, and the turn from it."""
        seat = values.whole("seat", seat, 0, self.game.players - 1)
        state = self._state_with(where or {}, seat) if isinstance(where, Mapping | None) else where
        listener = AsGiven(map(self.spelled, rolls), map(self.spelled, chosen))
        try:
            if seat not in (0, mover := self.mover(state, seat)):  # 0 is the default
                raise InputError(OTHER_MOVER(state=shown(state)))
            turn = self._turn(state, mover, listener, True)
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            if isinstance(error, InputError):
                raise
            raise InputError(UNFIT_STATE(state=shown(state), error=f"{type(error).__name__}: {error}")) from error
        listener.require_all_used()
        return state, turn

    def mover(self, state: Any, turns: int) -> int:
        """As the game says, or else as after so many `turns` in order."""
        own = mover(state) if (mover := hooks.method(self.game, "mover")) else getattr(state, "seat", None)
        return own if isinstance(own, int) else turns % self.game.players

    def spots(self, turn: Played) -> list[Spot]:
        """Its events, as `StateValues.event_sums` has them."""
        return [] if turn.winners is not None else [turn_end(turn.scores[0][turn.seat or 0])]

    def picture(self, state: Any) -> str:
        return ""

    def spelled(self, given: Any) -> Any:
        """A user's roll or option, as the rules have it."""
        return given

    def _solved_values(self) -> StateValues | None:
        return self.solution.values(for_chances(self.solution.budget))

    def _notes(self) -> tuple[Message, ...]:
        is_guessed = self.mover(self._start, 0) != self.mover(self._start, 1)  # never with one player
        return NO_ROLLS, *[IN_ORDER] * is_guessed

    def _outcome(self, state: Any, listener: Listener) -> Any:
        chances, targets = zip(*read_turn(self.game, state, self.solution.budget), strict=True)
        [(index, _)] = listener.luck(enumerate(chances))
        if isinstance(targets[index], Finished):
            listener.say(THE_END)
        return targets[index]

    def _turn(self, state: Any, seat: int, listener: Listener, draws: bool) -> Played:
        after = self._outcome(state, listener)
        if isinstance(after, Finished):
            scores = (after.scores,) if after.scores and self._scores else self._scores_in(state)
            turn = Played(seat, tuple(listener.steps), listener.last, None, tuple(sorted(after.winners)), scores)
        else:
            turn = Played(seat, tuple(listener.steps), after, after, None, self._scores_in(after))
        return turn._replace(picture=self.picture(turn.state)) if draws else turn

    def _scores_in(self, state: Any) -> tuple[Scores, ...]:
        return (tuple(self._scores(state)),) if self._scores else ()

    def _state_with(self, fields: Mapping[str, Any], seat: int) -> Any:
        """The first state with these fields changed."""
        start: Any = self._start
        is_dataclass = dataclasses.is_dataclass(start)
        known = [field.name for field in dataclasses.fields(start)] if is_dataclass else getattr(start, "_fields", ())
        if not known and (fields or seat):
            raise InputError(WHOLE_STATE(start=shown(start)))
        _require_known(fields, known)
        changes = ({"seat": seat} if "seat" in known else {}) | {name: _frozen(fields[name]) for name in fields}
        return dataclasses.replace(start, **changes) if is_dataclass else start._replace(**changes) if known else start


class ToldHost(TurnHost):
    """The game's `turn` takes a `Teller`, and its states are named tuples with the mover's `seat`."""

    legend: ClassVar[Message]
    """How to read the picture."""
    keys: ClassVar[Mapping[str, str]]
    """The fields that a user can give of a state, each with the key that checks it and begins a game there."""

    def worths(self, state: Any, taken: Sequence[Any], options: Iterable[Any]) -> Worths | None:
        """Of the options of the choice that comes in the turn from `state`, after what was `taken`."""
        if not self.chances([]):
            return None
        turns = (self.game.turn(state, Onward([*taken, option])) for option in options)
        return Worths(tuple(sum(float(p) * self._share(after, state.seat) for p, after in turn) for turn in turns))

    def _share(self, after: Any, seat: int) -> float:
        if isinstance(after, Finished):
            return (seat in after.winners) / len(after.winners)
        assert self._values
        return self._values.shares_at(after)[seat]

    def _notes(self) -> tuple[Message, ...]:
        return (self.legend,)

    def _outcome(self, state: Any, listener: Listener) -> Any:
        [(_, after)] = self.game.turn(state, listener)
        return after

    def _state_with(self, fields: Mapping[str, Any], seat: int) -> Any:
        _require_known(fields, list(self.keys))
        return self.game.replace(**{self.keys[name]: fields[name] for name in fields}).start()._replace(seat=seat)


class _Seated(ByDice):
    """Asks the people for their choices in the turn from `state`."""

    def __init__(self, dice: random.Random, host: Any, state: Any, ask: Ask) -> None:
        super().__init__(dice)
        self._host, self._state, self._ask = host, state, ask

    def chosen(self, state: Any, options: Mapping[T, Step], usual: Usual[T]) -> T:
        if state.seat not in self._host.people:
            return super().chosen(state, options, usual)
        so_far = Played(state.seat, tuple(self.steps), state, None, picture=self._host.picture(state))
        worths = partial(self._host.worths, self._state, tuple(self.taken), list(options))
        return list(options)[self._ask(Pending(state.seat, "", tuple(options.values()), so_far, worths))]


def _require_known(names: Iterable[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(NO_FIELD(name=shown(name), known=listed(known, "or")))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
