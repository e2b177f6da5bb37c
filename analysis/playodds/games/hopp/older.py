"""Hopp und Hui!, older children's variant: swap places, take handfuls, and win with a set or the most toys."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, Self

from playodds.games.hopp import assumptions, labels, messages, told
from playodds.games.hopp.common import MOST_TOYS, Hopp, Title, as_published
from playodds.games.hopp.exact.best_play import best_policy
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.older_keys import RULEBOOK_TOYS, checked_colours, checked_hands, checked_number_die, spread
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.games.hopp.policy import KEPT, Policy, kept_policy
from playodds.games.hopp.slide import ARROW, Places, climb, knock_chances, swap
from playodds.games.hopp.styles import PICKS, SWAPS, Colour, aimed_at, swap_partners, toys_by_seat
from playodds.model.builtin import AUTO
from playodds.model.game import Finished, leaders
from playodds.model.keys import name_of
from playodds.model.played import Step, said
from playodds.model.telling import SILENT, Teller, evenly
from playodds.model.words import key
from playodds.support import values
from playodds.support.budget import Budget
from playodds.support.errors import InputError, listed


class State(NamedTuple):
    seat: int
    places: Places
    colours: tuple[Colour, ...]


Outcomes = Iterator[tuple[Fraction, State | Finished]]


@dataclass(frozen=True, kw_only=True)
class HoppOlder(Hopp):
    """Hopp und Hui! for older children.

    Parameters
    ----------
    players, steps, start, seconds_per_turn, names, first : as in `HoppToddler`.
    toys : in place of `colours`: so many toys, spread over four colours. The rulebook plays with all 20.
    colours : the toys of each colour, those in `hands` included.
    set_size : so many toys of one colour win at once.
    pip_die : the faces of the die that says how many toys a slide brings.
    number_die : the faces of the die for moving; "arrow" swaps two pieces.
    picks : how toys are chosen: "blind", "collector", "blocker" or "best". One for all, or a list by seat.
    swaps : whom to swap with: "leader", "random" or "best". One for all, or a list by seat.
    hands : for a game under way: `hands[seat][colour]` toys are held already.
    arrow : whether the swap is "compulsory" or "optional".
    swappable : which pieces can swap: "all", or only those "on_slide".

    Examples
    --------
    >>> game = po.HoppOlder(hands=[[4, 0, 0, 0], [0, 1, 0, 0]])
    >>> po.solve(game).favoured
    (0,)
    """

    title = Title(messages.OLDER_TITLE)
    styles = ("collector", "blocker")
    _rivals = {"colours": "toys"}  # noqa: RUF012
    _by_seat = ("names", "start", "picks", "swaps", "hands")

    players: int = 2
    toys: int = AUTO
    colours: Sequence[int] = key(AUTO, labels.COLOURS)
    set_size: int = key(5, labels.SET_SIZE)
    steps: int = key(6, labels.STEPS)
    pip_die: Sequence[int] = key((1, 1, 2, 2, 3, 3), labels.TOY_DIE, hint=labels.FACES)
    number_die: Sequence[Any] = key(
        (0, 1, 2, 3, 4, ARROW), labels.NUMBER_DIE, hint=labels.NUMBER_DIE_HINT, values=labels.NUMBER_DIE_VALUES
    )
    picks: Sequence[str] = key("collector", labels.PICKS, values=labels.PICKS_VALUES)
    swaps: Sequence[str] = key("leader", labels.SWAPS, values=labels.SWAPS_VALUES)
    start: Any = key(AUTO, labels.START, hint=labels.START_HINT, unit=labels.STEP)
    seconds_per_turn: float = 12
    names: Sequence[str] | None = None
    first: str | int | None = None
    hands: Sequence[Sequence[int]] | None = key(None, labels.HELD, hint=labels.HANDS_HINT)
    arrow: str = key("compulsory", labels.ARROW, values=labels.ARROW_VALUES)
    swappable: str = key("all", labels.SWAPPABLE, values=labels.SWAPPABLE_VALUES)

    def turn(self, state: State, teller: Teller = SILENT) -> Outcomes:
        """Each way that the turn from `state` can go: its chance, and the next state or the end."""
        seat, places, colours = state
        following = (seat + 1) % self.players
        # A subclass is never told, so its own `_handful` needs no teller.
        handful = self._handful if teller is SILENT else partial(self._handful, teller=teller)
        for face, chance in teller.luck(evenly(self.number_die)):
            if face == ARROW:
                teller.say(told.ROLLS_THE_ARROW)
                for other, choice in teller.choice(state, self._swap_options, partial(self._swap_partners, state)):
                    teller.say(told.NO_SWAP if other == seat else told.SWAPS, other=other)
                    yield chance * choice, State(following, swap(places, seat, other), colours)
                continue
            after, slid = climb(places, seat, face, self.steps, "knock", teller)
            if not slid:
                yield chance, State(following, after, colours)
                continue
            for pips, roll in teller.luck(evenly(self.pip_die)):
                teller.say(told.MAY_TAKE, n=pips)
                yield from handful(State(seat, after, colours), pips, chance * roll)

    def _handful(self, state: State, pips: int, chance: Fraction, teller: Teller = SILENT) -> Outcomes:
        """Take toys one at a time, until the handful is full, a set is complete or the sandbox is empty."""
        seat, places, colours = state
        left = sum(colour.left for colour in colours)
        sandboxes = {colours: chance}
        for to_take in range(min(pips, left), 0, -1):
            before, sandboxes = sandboxes, {}
            for colours, chance in before.items():
                now = State(seat, places, colours)
                for c, choice in teller.choice(now, _toy_options, partial(self._picks, now, to_take)):
                    after = (*colours[:c], colours[c].taken_by(seat), *colours[c + 1 :])
                    teller.say(told.TAKES, colour=told.colour_name(c), n=after[c].held[seat])
                    if after[c].held[seat] == self.set_size:
                        teller.say(told.A_SET)
                        teller.ends_in(State(seat, places, after))
                        yield chance * choice, Finished(seat, scores=toys_by_seat(after), cause="set")
                    else:
                        sandboxes[after] = sandboxes.get(after, 0) + chance * choice
        for colours, chance in sandboxes.items():
            if pips >= left:
                teller.say(told.SANDBOX_EMPTY)
                teller.ends_in(State(seat, places, colours))
                yield chance, Finished(*leaders(toys_by_seat(colours)).winners, scores=toys_by_seat(colours))
            else:
                yield chance, State((seat + 1) % self.players, places, colours)

    def _picks(self, state: State, to_take: int) -> list[int]:
        seat, places, colours = state
        if self.picks[seat] == "best":
            return policy_of(self).picks_at(seat, places, colours, to_take)
        every_toy = [c for c, colour in enumerate(colours) for _ in range(colour.left)]
        return aimed_at(self.picks[seat], colours, seat, to_take, self.set_size) or every_toy

    def _swap_partners(self, state: State) -> list[int]:
        style = self.swaps[state.seat]
        partners = swap_partners(style, state.places, state.seat, self.arrow, self.swappable)
        return policy_of(self).swaps_at(*state) if style == "best" and len(partners) > 1 else partners

    def _swap_options(self, state: State) -> dict[int, Step]:
        seat, places, _ = state
        partners = swap_partners("best", places, seat, self.arrow, self.swappable)
        return {other: said(messages.STAY) if other == seat else said(told.SWAP, other=other) for other in partners}

    def __getstate__(self) -> dict[str, Any]:
        """A copy leaves the policy behind, which can take gigabytes."""
        return {key: value for key, value in vars(self).items() if key != KEPT}

    def scores(self, state: State) -> tuple[int, ...]:
        """Each seat's toys in `state`."""
        return toys_by_seat(state.colours)

    def final_odds(self, ends: Sequence[tuple[float, Finished]]) -> dict[str, Any]:
        """Also the chance that a set ends the game."""
        found = super().final_odds(ends)
        return found and found | {"set_win": min(1.0, float(sum(chance for chance, end in ends if end.cause == "set")))}

    def setbacks(self, state: State) -> tuple[float, ...]:
        """By seat: the chance of being knocked off in the turn from `state`."""
        return knock_chances(state.places, state.seat, self.number_die)

    def advised_toys(self) -> range:
        """The rulebook plays with all its toys; any other count is a house rule."""
        return range(RULEBOOK_TOYS, RULEBOOK_TOYS + 1)

    def alternatives(self) -> dict[str, list[Any]]:
        """By key: the values that `tune` tries, all of which can be played with what is in the box."""
        offered: dict[str, list[Any]] = {"steps": [4, 5, 6], "set_size": [3, 4, 5], "start": self._head_starts()}
        return offered if self.hands else offered | {"toys": [12, 16, RULEBOOK_TOYS]}

    def style_of(self, seat: int) -> tuple[str, str]:
        """How a seat picks, and how it swaps."""
        return self.picks[seat], self.swaps[seat]

    def with_styles(self, by_seat: Sequence[str]) -> Self:
        """A copy in which each seat picks and swaps in one way: "best", "random" or one of `styles`."""
        picks = ["blind" if style == "random" else style for style in by_seat]
        ways = SWAPS if _has_say_in_swaps(self) else ()
        return self.replace(picks=picks, swaps=[style if style in ways else "leader" for style in by_seat])

    def tips_of(self, style: str) -> list[str]:
        """One of `styles` as rules of thumb."""
        rules = [messages.SPOIL] * (style == "blocker") + [messages.COLLECT]
        swaps = [messages.SWAP_UP if self.arrow == "optional" else messages.SWAP_HIGHEST]
        return [rule() for rule in rules + swaps * _has_say_in_swaps(self)]

    def assumptions(self) -> list[str]:
        """Every assumption that a result for this setup rests on."""
        return assumptions.of_older(self)

    @classmethod
    def _overridden(cls, keys: Mapping[str, Any], changes: Mapping[str, Any]) -> Self:
        if "toys" in changes and "colours" in {**keys, **changes}:  # spread these toys over those colours
            keys, others = ({key: value for key, value in own.items() if key != "toys"} for own in (keys, changes))
            return super()._overridden(keys, others).replace(toys=changes["toys"])
        return super()._overridden(keys, changes)

    def _with_changes(self, changes: Mapping[str, Any]) -> Self:
        if changes.get("toys") is not None:
            colours = checked_colours(changes.get("colours") or self.colours, None)
            toys = values.whole("toys", changes["toys"], 1, MOST_TOYS)
            changes = {**changes, "colours": colours if sum(colours) == toys else spread(toys, len(colours))}
        # A style that all seats share goes with any number of players.
        shared = {key: getattr(self, key)[0] for key in ("picks", "swaps") if len(set(getattr(self, key))) == 1}
        return super()._with_changes({**shared, **changes})

    def __post_init__(self) -> None:
        self._settle_slide()
        colours = checked_colours(self.colours, self.toys)
        set_size = values.whole("set_size", self.set_size, 1, values.LARGEST_NUMBER)
        self._settle(
            colours=colours,
            toys=sum(colours),
            set_size=set_size,
            number_die=checked_number_die(self.number_die),
            picks=values.words_by_seat("picks", self.picks, self.players, PICKS),
            swaps=values.words_by_seat("swaps", self.swaps, self.players, SWAPS),
            hands=checked_hands(self.hands, self.players, colours, set_size),
            arrow=values.word("arrow", self.arrow, ["compulsory", "optional"]),
            swappable=values.word("swappable", self.swappable, ["all", "on_slide"]),
        )
        best = [seat + 1 for seat in range(self.players) if "best" in (self.picks[seat], self.swaps[seat])]
        if self.players > 2 and len(best) > 1:
            raise InputError(messages.SEVERAL_BEST(seats=listed(best), players=self.players))
        self._turn_to_first(self.names)
        hands = self.hands or [[0] * len(colours)] * self.players
        sandbox = tuple(Colour(toys - sum(held), tuple(held)) for toys, *held in zip(colours, *hands, strict=True))
        self._begin(self.start, State(0, self.start, sandbox))


def _has_say_in_swaps(game: HoppOlder) -> bool:
    return ARROW in game.number_die and (game.players > 2 or game.arrow == "optional")


def describe_older(game: HoppOlder) -> PlainSetup:
    return PlainSetup(
        players=game.players,
        steps=game.steps,
        start=tuple(game.start),
        move_die=tuple(game.number_die),
        handful_die=tuple(game.pip_die),
        colours=game.start().colours,
        held=game.scores(game.start()),
        set_size=game.set_size,
        picks=tuple(game.picks),
        swaps=tuple(game.swaps) if _has_say_in_swaps(game) else ("leader",) * game.players,
        arrow=game.arrow,
        swappable=game.swappable,
    )


def policy_of(game: HoppOlder, budget: Budget | None = None) -> Policy:
    """What the best seats do, which only the solver knows."""

    def solve() -> Policy:
        setup = describe_older(with_published_rules(game))
        return best_policy(Layout(setup, budget or Budget(), tracked=len(setup.best_seats)))

    return kept_policy(game, solve)


def with_published_rules(game: HoppOlder) -> HoppOlder:
    """The game as a plain `HoppOlder`, for which best play can be solved. A subclass must change no rule."""
    if type(game) is HoppOlder:
        return game
    published = as_published(game)
    rules = ("turn", "_handful", "_picks", "_swap_partners")
    changed = [rule for rule in rules if getattr(type(game), rule) is not getattr(HoppOlder, rule)]
    if changed or game.start() != published.start():
        raise InputError(messages.OWN_RULES(game=name_of(game), rules=listed(changed or ["start"])))
    return published


def _toy_options(state: State) -> dict[int, Step]:
    return {c: said(told.TAKE, colour=told.colour_name(c)) for c, colour in enumerate(state.colours) if colour.left}
