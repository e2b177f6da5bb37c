"""Runs one call of `play`, and holds what each method of `turn` means. Subclasses say how the dice fall."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import takewhile
from numbers import Integral
from types import FrameType
from typing import Any

from playodds.model.game import is_script
from playodds.model.scripts import arguments, mistakes, watchdog
from playodds.model.scripts.endless import endless_loop
from playodds.model.scripts.marks import Mark, Private
from playodds.model.scripts.reach import UNSET, constants_of, functions_of, mentions
from playodds.model.scripts.secrets import Secrets, chooses_together
from playodds.model.scripts.state import STRAY_MARK, Layout, Position, State, TooLong, copied, marks_of
from playodds.model.scripts.strategies import RANDOM, Kind, Strategies
from playodds.model.scripts.totals import SECONDS, Spot, Total, final_scores
from playodds.model.scripts.tuples import marked, with_lists
from playodds.model.scripts.turn import Script
from playodds.model.scripts.veils import VeiledState, VeiledTurn, bindings
from playodds.model.sides import Sides
from playodds.model.sides import Winners as Winners
from playodds.support.errors import InputError, Place, TooLarge, shown
from playodds.support.messages import grouped
from playodds.support.signatures import signature_of

GO_ON = bytes(1)
MOST_DICE = 10_000
MOST_ROLLS_IN_A_CALL = 100_000
QUIET_TURNS = 16  # between two looks at a game that goes on without luck or choices. A power of 2.
_CALLS_TO_TRY = 300
ASKED_FIRST = {Kind.BEST: -2, Kind.LEARNER: -1}  # in `choose_together`; any other kind has the rank 0


def set_up(game: Script) -> tuple[Layout, Position]:
    """The layout of a script's state, and the position from which a game begins."""
    has_luck = any(each.default is each.empty and each.kind < each.VAR_POSITIONAL for each in _parameters(game.setup))
    state = Rehearsal(game).set_up() if has_luck else game.setup()
    constants = partial(constants_of, game)
    try:
        layout = Layout(mistakes.checked_state(state), constants)
        _check_marks(state, game.players)
    except InputError as error:
        raise error.replace(place=mistakes.place_of(game.setup)) from None
    if has_luck:
        return layout, layout.unset
    if listed := with_lists(state):
        # A state of only numbers has always taken a tuple for a list, and scripts count on that. So it keeps its
        # tuples only for a script that is seen to need them.
        as_lists = Layout(listed, constants)
        calls = _ListTrial(game, as_lists, layout.example).calls_survived()
        if calls == _CALLS_TO_TRY or calls >= Rehearsal(game, layout).calls_survived():
            layout = as_lists
    return layout, layout.position(State(**layout.example), 0)


def secrets_of(game: Script) -> Secrets:
    return Secrets.of(game, set_up(game)[0])


def may_mix(game: Any) -> bool:
    """Whether a seat may have to keep the others guessing."""
    return is_script(game) and (bool(secrets_of(game)) or chooses_together(game))


def _check_marks(state: State, players: int) -> None:
    for name, mark in marks_of(state):
        value = getattr(state, name, None)
        if isinstance(value, Mark):
            raise InputError(STRAY_MARK(name=f"s.{name}", value=shown(value)))
        if mark is Private and not _is_by_seat(value, players):
            raise InputError(mistakes.NOT_BY_SEAT(name=f"s.{name}", value=shown(value), players=players))


def _is_by_seat(value: Any, players: int) -> bool:
    return (isinstance(value, list | tuple) or (hasattr(value, "ndim") and value.ndim > 0)) and len(value) == players


def _parameters(function: Callable[..., Any]) -> Iterable[Any]:
    return signature_of(function).parameters.values()


class Referee:
    """The `turn` that a script is given (see `Turn`). After `call`, these say what happened:

    - `winners`: None while the game goes on.
    - `ends_turn`: False if the same turn goes on.
    - `noted`: pairs of a `Total` and what was added to it.
    - `trail`: a number for each die, draw, dealt or shuffled item and choice: its index among all that could come.
      Choices made together enter it once all have been made.
    """

    stop: Any = GO_ON
    """Once `stop[0]` is set, a long call is broken off."""
    together: int
    """While `choose_together` asks a seat: how many it has asked, with this one. Otherwise 0."""

    def __init__(self, game: Script, strategies: Strategies, opening: tuple[Layout, Position] | None = None) -> None:
        self.game: Any = game
        self.strategies, self.players = strategies, int(game.players)
        self.layout, self.start = opening or set_up(game)
        self._choosers = [each.chooser(game) if each.kind is Kind.FUNCTION else None for each in strategies]
        self._has_to_veil = any(self._choosers) and bool(self.secrets)
        self.sides = Sides.of(game)
        self._final_scores = final_scores(game, strategies)
        self._in_strategy = False
        self._trail_before_strategy: list[int] = []
        self._interruption, self._was_stopped = InputError(mistakes.BROKEN_OFF()), False
        self.forced: list[int] = []
        """The trail that the next call must begin with, last first."""

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets.of(self.game, self.layout)

    def evenly(self, count: int) -> int:
        """Decide among `count` things that are equally likely."""
        raise NotImplementedError

    def by_weight(self, weights: list[Any]) -> int:
        raise NotImplementedError

    def face_of(self, faces: Sequence[Any]) -> int:
        """Roll a die: the index of the first face that equals the one rolled."""
        return faces.index(faces[self.evenly(len(faces))])

    def faces_of(self, count: int, faces: Sequence[Any]) -> Sequence[int]:
        """Roll several dice: for each what `face_of` gives, in rising order."""
        return sorted([self.face_of(faces) for _ in range(count)])

    def open_choice(self, options: list[Any], seat: int) -> int:
        """Decide for a seat that is not random, a function or learned."""
        raise NotImplementedError

    def pick(self, options: list[Any], seat: int) -> int:
        """The index that a seat's strategy takes among several options."""
        if chooser := self._choosers[seat]:
            return self._ask(chooser, options, seat)
        if self.strategies[seat].kind is Kind.RANDOM:
            return self.evenly(len(options))
        if learned := self.strategies[seat].learned:
            parts, (well, badly) = learned.mix(self.position, self.trail, seat), self.strategies[seat].odds
            if (whole := sum(parts)) == 1 and not badly:
                return parts.index(1)
            return self.by_weight([badly * whole + well * len(options) * own for own in parts])
        return self.open_choice(options, seat)

    def pick_together(self, offers: dict[int, list[Any]]) -> list[int]:
        """An index for each seat that has several options in a `choose_together`. None may go by another's."""
        picked: dict[int, int] = {}
        # To a solver, the picks of settled strategies are luck that comes after its own.
        for seat in sorted(offers, key=lambda seat: ASKED_FIRST.get(self.strategies[seat].kind, 0)):
            self.together += 1
            picked[seat] = self.pick(offers[seat], seat)
        self.together = 0
        return [picked[seat] for seat in offers]

    def call(self, position: Position) -> Position:
        """Run `play` once, or else a `setup` that takes `turn`, and return the position that follows."""
        state = self._begin(position)
        if not watchdog.on_duty.locked():
            watchdog.watch(Referee.call.__code__, _is_to_end)
        try:
            returned = self._set_up() if self.in_setup else self.game.play(state, self)
            if returned is not None or self.seat != position[-1]:
                raise InputError(mistakes.NOT_IN_PLACE() if returned is not None else mistakes.SEAT_SET())
            if self.winners is not None:
                self.ends_turn = True
                if self._final_scores:
                    self._score_all(self._final_scores(state))
                return position
            if not self.ends_turn and self._following is not None and not self.in_setup:
                raise InputError(mistakes.AGAIN_AND_NEXT())
            if self.layout.marks:
                self._check_marks()
        except Exception as error:
            raise mistakes.in_play(self.game, self.strategies, self.layout, position, error) from error
        except watchdog.Interrupt:
            raise mistakes.in_play(self.game, self.strategies, self.layout, position, self._interruption) from None
        following = (self.seat + self.ends_turn) % self.players if self._following is None else self._following
        try:
            return self.layout.position(self.state, following)
        except TypeError as error:
            raise self._misfit(position, TooLarge if isinstance(error, TooLong) else InputError) from None

    def _set_up(self) -> Any:
        self.state = mistakes.checked_state(self.game.setup(self))
        if self.winners is not None or not self.ends_turn:
            raise InputError(mistakes.NOT_IN_SETUP())
        if self.layout.example and set(marks_of(self.state)) != set(self.layout.marks):
            raise InputError(mistakes.OTHER_MARKS())
        self.ends_turn = False

    def _check_marks(self) -> None:
        _check_marks(self.state, self.players)

    def scores_at(self, position: Position) -> tuple[Any, ...]:
        """For a script with `scores`. Before the luck of `setup`, all seats are level."""
        scores = tuple(self.game.scores(self.layout.state_at(position)))
        return (sum(scores) / len(scores),) * len(scores) if position == self.layout.unset else scores

    def _begin(self, position: Position) -> State:
        self.position, self.seat = position, position[-1]
        self.in_setup = position == self.layout.unset
        self.rolled: Any = None
        self._seen_rolls: tuple[Any, Any] = None, None  # the latest that the mover saw, and that all saw
        self.choice = ""
        self.together = 0
        self.winners: Winners | None = None
        self.ends_turn = True
        self.noted: tuple[tuple[Total, Any], ...] = ()
        self.trail: list[int] = []
        self._following: int | None = None
        self.state = self.layout.state_at(position)
        return self.state

    def _misfit(self, position: Position, kind: type[InputError]) -> InputError:
        """Play the call again, watching for the line at which the state goes wrong."""
        fault, place = self.layout.fault(self.state), mistakes.place_of(self.game.setup)
        if not self.in_setup:
            self.forced = self.trail[::-1]
            again = self._begin(position)
            place = mistakes.spoiling_line(self.game, lambda: self.game.play(again, self), self.layout, again)
        return kind(fault, place=place, state=mistakes.origin(self.layout, position))

    def roll(self, die: Any, *, secret: bool = False) -> Any:
        if type(die) is int and die > 0:
            index = self.forced.pop() if self.forced else self.evenly(die)
            self.rolled = index + 1
        elif isinstance(die, list | tuple | range) and die:
            index = self.forced.pop() if self.forced else self.face_of(die)
            self.rolled = die[index]
        else:
            return Referee.roll(self, arguments.die(die, "roll"), secret=secret)
        self.trail.append(index)
        if secret or self._has_to_veil:
            self._note_roll(secret, "roll")
        return self.rolled

    def roll_many(self, count: Any, die: Any = 6, *, secret: bool = False) -> list[Any]:
        if not (type(count) is int or isinstance(count, Integral)) or not 0 <= int(count) <= MOST_DICE:
            raise InputError(arguments.NO_COUNT(count=shown(count), most=grouped(MOST_DICE)))
        sides = die if type(die) is int and die > 0 else arguments.die(die, "roll_many")
        faces = range(1, sides + 1) if isinstance(sides, int) else sides
        if self.forced or not count:
            indices: Sequence[int] = [self.forced.pop() for _ in range(count)]
        else:
            indices = self.faces_of(int(count), faces)
        self.trail += indices
        self.rolled = [faces[index] for index in indices]
        if secret or self._has_to_veil:
            self._note_roll(secret, "roll_many")
        return self.rolled

    def _note_roll(self, secret: Any, method: str) -> None:
        if secret:
            self._keep_secret(secret, method)
        if not self._in_strategy:
            seen = copied(self.rolled)  # the script may go on to keep secrets in its list
            self._seen_rolls = seen, self._seen_rolls[1] if secret else seen

    def deal(self, pile: list[Any]) -> Any:
        if not arguments.pile(pile, "deal"):
            raise InputError(arguments.EMPTY_PILE())
        self.rolled = self._take(pile)
        return self.rolled

    def shuffle(self, items: list[Any]) -> None:
        left = list(arguments.pile(items, "shuffle"))
        items[:] = [self._take(left) for _ in items]

    def _take(self, pile: list[Any]) -> Any:
        index = self.forced.pop() if self.forced else self.face_of(pile)
        self.trail.append(index)
        return pile.pop(index)

    def draw(self, weights: Iterable[Any]) -> int:
        listed = arguments.weights(weights)
        self.rolled = index = self.forced.pop() if self.forced else self.by_weight(listed)
        self.trail.append(index)
        return index

    def choose(self, options: Iterable[Any], seat: int | None = None, name: str = "", *, secret: bool = False) -> Any:
        listed, seat = self._offer(options, seat, "choose")
        if secret:
            self._keep_secret(secret, "choose")
        if len(listed) == 1:
            return listed[0]
        self.choice = name
        index = self.forced.pop() if self.forced else self.pick(listed, seat)
        self.trail.append(index)
        return listed[index]

    def choose_together(self, options: Any, name: str = "") -> list[Any]:
        offers = self._offers(options)
        several = {seat: listed for seat, listed in offers.items() if len(listed) > 1}
        self.choice = name
        is_forced = len(self.forced) >= len(several)
        indices = [self.forced.pop() for _ in several] if is_forced else self.pick_together(several)
        self.trail += indices
        picked = dict(zip(several, indices, strict=True))
        return [listed[picked.get(seat, 0)] for seat, listed in offers.items()]

    def _offer(self, options: Any, seat: int | None, method: str) -> tuple[list[Any], int]:
        """The options as a list, and who chooses among them."""
        if self._in_strategy or self.in_setup:
            self._only_in_play(method)
            raise InputError(mistakes.NOT_IN_SETUP())
        listed = options if type(options) is list and options else arguments.options(options, method)
        return listed, self.seat if seat is None else self._checked(seat, method)

    def _offers(self, options: Any) -> dict[int, list[Any]]:
        """The options of each seat that `choose_together` asks."""
        if not isinstance(options, Mapping):
            shared = arguments.for_every_seat(self._offer(options, None, "choose_together")[0])
            options = dict.fromkeys(range(self.players), shared)
        offers = (
            self._offer(own, self._checked(seat, "choose_together"), "choose_together") for seat, own in options.items()
        )
        return {seat: listed for listed, seat in offers}

    def _ask(self, chooser: Callable[..., Any], options: list[Any], seat: int) -> int:
        kept, before = (self.seat, self.rolled, self.trail), self._snapshot()
        self._trail_before_strategy = self.trail
        if veils := self._has_to_veil:
            self.rolled = copied(self._seen_rolls[seat != self.seat])
        self.seat, self.trail, self._in_strategy = seat, [], True
        try:
            picked = self._ask_veiled(chooser, options) if veils else chooser(self.state, self, options.copy())
        finally:
            (self.seat, self.rolled, self.trail), self._in_strategy = kept, False
        if self._snapshot() != before:
            raise mistakes.of_strategy(chooser, mistakes.CHANGES_STATE())
        if picked not in options:
            raise mistakes.of_strategy(chooser, mistakes.NO_OPTION(picked=shown(picked), options=shown(options)))
        return options.index(picked)

    def _ask_veiled(self, chooser: Callable[..., Any], options: list[Any]) -> Any:
        self._check_marks()
        before = bindings(view := VeiledState(self.state, self.seat))
        picked = chooser(view, VeiledTurn(self), options.copy())
        if bindings(view) != before:
            raise mistakes.of_strategy(chooser, mistakes.CHANGES_STATE())
        return picked

    def _snapshot(self) -> object:
        try:
            return self.layout.position(self.state, 0)
        except TypeError:  # within a call, the state may hold anything
            return repr(self.state)

    def _keep_secret(self, secret: Any, method: str) -> None:
        if secret != 1:
            raise InputError(arguments.NO_FLAG(method=method, secret=shown(secret)))
        if not (self.in_setup or self._in_strategy or self.secrets):  # the engines would take the game to be open
            raise InputError(mistakes.SECRET_IN_DISGUISE(method=method))

    def show(self, value: Any, to: int | None = None) -> None:
        self._only_in_play("show")
        if to is not None:
            self._checked(to, "show")

    def again(self) -> None:
        self._only_in_play("again")
        self.ends_turn = False

    def next(self, seat: int) -> None:
        self._only_in_play("next")
        self._following = self._checked(seat, "next")

    def count(self, name: str, amount: Any = 1, at: Any = None) -> None:
        self._only_in_play("count")
        if not isinstance(name, str) or not (type(amount) is int or arguments.is_finite(amount)):
            raise InputError(mistakes.BAD_COUNT(name=shown(name), amount=shown(amount)))
        place = arguments.place(at)
        if not self.strategies[0].wants_places:
            self.noted += ((name, amount),)
        elif amount:  # an amount of 0 is no occurrence
            self.noted += ((Spot(str.__str__(name), place), amount),)

    def score(self, points: Any, seat: int | None = None) -> None:
        self._only_in_play("score")
        if not (type(points) is int or isinstance(points, Integral)):
            raise InputError(arguments.NO_POINTS(points=shown(points)))
        self.noted += ((self.seat if seat is None else self._checked(seat, "score"), int(points)),)

    def _score_all(self, scores: Any) -> None:
        by_seat = list(scores) if isinstance(scores, Iterable) and not isinstance(scores, dict | set) else []
        if len(by_seat) != self.players or not all(isinstance(points, Integral) for points in by_seat):
            raise InputError(arguments.NO_SCORES(scores=shown(scores)))
        self.noted += tuple(enumerate(map(int, by_seat)))

    def lasts(self, seconds: Any) -> None:
        self._only_in_play("lasts")
        if not (type(seconds) is int or arguments.is_finite(seconds)) or seconds < 0:
            raise InputError(arguments.NO_SECONDS(seconds=shown(seconds)))
        self.noted += ((SECONDS, seconds),)

    def say(self, text: Any, /, **fields: Any) -> None:
        self._only_in_play("say")

    def finish(self, *seats: int) -> None:
        self._only_in_play("finish")
        winners = {self._checked(seat, "finish") for seat in seats}
        if self.winners is None:
            self.winners = self.sides.with_partners(winners)

    def lose(self, seat: int) -> None:
        self._only_in_play("lose")
        loser = self._checked(seat, "lose")
        if self.winners is None:
            self.winners = self.sides.against(loser)

    def finish_highest(self, scores: Sequence[Any]) -> None:
        if not hasattr(scores, "__len__") or isinstance(scores, dict) or len(scores) != self.players:
            raise InputError(mistakes.BAD_SCORES(scores=shown(scores)))
        top = max(scores)
        self.finish(*(seat for seat, score in enumerate(scores) if score == top))

    def _checked(self, seat: Any, method: str) -> int:
        if (type(seat) is int or isinstance(seat, Integral)) and 0 <= int(seat) < self.players:
            return int(seat)
        hint = mistakes.SEVERAL_SEATS() if method == "finish" else ""
        raise InputError(mistakes.BAD_SEAT(method=method, seat=shown(seat), last=self.players - 1, hint=hint))

    def _only_in_play(self, method: str) -> None:
        if self._in_strategy:
            raise InputError(mistakes.IN_A_STRATEGY(method=method))


class Rehearsal(Referee):
    """Tries a script out, with the same dice in every process. It takes rare outcomes as often as any others."""

    def __init__(self, game: Script, layout: Layout | None = None) -> None:
        layout = layout or Layout(State())
        super().__init__(game, (RANDOM,) * game.players, (layout, layout.position(State(**layout.example), 0)))
        self._dice = random.Random(0)

    def set_up(self) -> State:
        """For a `setup` that takes `turn`."""
        self.call(self.layout.unset)
        return self.state

    def states(self, calls: int) -> Iterator[State]:
        """The state after each call, in game after game from the layout's example."""
        position = self.start
        for _ in range(calls):
            following = self.call(position)
            position = following if self.winners is None else self.start
            yield self.state

    def calls_survived(self) -> int:
        calls = 0
        with suppress(InputError):
            for _ in self.states(_CALLS_TO_TRY):
                calls += 1
        return calls

    def evenly(self, count: int) -> int:
        if len(self.trail) >= MOST_ROLLS_IN_A_CALL:
            raise InputError(mistakes.ENDLESS_LUCK())
        return self._dice.randrange(count)

    def by_weight(self, weights: list[Any]) -> int:
        possible = [index for index, weight in enumerate(weights) if weight]
        return possible[self.evenly(len(possible))]


class _ListTrial(Rehearsal):
    """Has lists for the tuples of `given`. To compare one with a tuple is a mistake, since they are never equal."""

    def __init__(self, game: Script, layout: Layout, given: dict[str, Any]) -> None:
        super().__init__(game, layout)
        self._given = given

    def states(self, calls: int) -> Iterator[State]:
        """Only while the state keeps its shape, as it does in every script that counts on lists."""
        return takewhile(lambda _: len(self.position) == len(self.start), super().states(calls))

    def _begin(self, position: Position) -> State:
        state = super()._begin(position)
        if len(position) == len(self.start):
            for name, given in self._given.items():
                setattr(state, name, marked(getattr(state, name), given))
        return state


class _Understudy(Referee):
    """Plays again, with the same dice, a call that another referee is still in."""

    def __init__(self, other: Referee) -> None:
        super().__init__(other.game, other.strategies, (other.layout, other.start))
        self.secrets = other.secrets  # to work that out takes a lock, which would spoil the proof
        trail, rolls = (other._trail_before_strategy, other.trail) if other._in_strategy else (other.trail, [])
        self.position, self.forced, self._strategys_rolls = other.position, trail[::-1], rolls[::-1]

    def evenly(self, count: int) -> int:
        return self._strategys_rolls.pop()

    def by_weight(self, weights: list[Any]) -> int:
        return self._strategys_rolls.pop()

    def endless_loop(self) -> Place | None:
        functions = functions_of(self.game, self.strategies)
        named = [mention for function in functions for mention in mentions(self.game, function)]
        state = self._begin(self.position)
        return endless_loop(
            lambda: self._set_up() if self.in_setup else self.game.play(state, self),
            lambda: (len(self.forced), len(self._strategys_rolls), [mention.value() for mention in named]),
            fixed=(self, self.game, UNSET),
        )


def _is_to_end(call: FrameType, running: FrameType, is_overdue: bool) -> bool:
    """For the watchdog. A call that is only slow may go on."""
    referee: Referee = call.f_locals["self"]
    if is_overdue and not referee.stop[0]:
        where = str(mistakes.running_line(referee.game, referee.strategies, running))
        if loop := _Understudy(referee).endless_loop():
            referee._interruption = InputError(mistakes.ENDLESS_LOOP(), place=loop)
            return True
        if not referee.secrets:  # or a person who plays would read them
            where = f"{where}, {mistakes.origin(referee.layout, referee.position)}"
        mistakes.warn_of_long_call(referee.game, where)
    # A call may only be waiting for the GIL, which other threads leave to it once they are stopped too.
    was_stopped, referee._was_stopped = referee._was_stopped, bool(referee.stop[0])
    return was_stopped or referee._interruption.place is not None
