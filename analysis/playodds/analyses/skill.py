"""Luck against skill: how much a game's choices matter."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playodds.analyses.balance import Balance, balanced, unchanged
from playodds.engines.effort import Effort
from playodds.engines.in_time import in_time
from playodds.model import hooks
from playodds.model.aims import Aim, aim_of
from playodds.model.builtin import start_key
from playodds.model.game import Game, require_game, takes_strategies
from playodds.model.keys import name_of
from playodds.model.scripts.reach import has_choices
from playodds.model.scripts.strategies import by_seat, methods_of
from playodds.model.sides import Sides, columns_by_seat
from playodds.results.labels import assumptions_of
from playodds.results.odds import Odds
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result
from playodds.support import progress, values
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError, TooLarge, listed
from playodds.support.messages import Message

if TYPE_CHECKING:
    import pandas as pd

LEVELS = (0.0, 0.25, 0.5, 0.75, 1.0)
STAND_IN, GAMES_OF_THE_STAND_IN = "rollouts:5", 200

NO_CHANCE = Message("child is {child}; give how often it chooses well, as a number from 0 to 1.")
GIVE_ONE_OF = Message("Give {styles}.")
NO_CHOICES = Message("It has no choices.")
NO_SUCH_STRATEGY = Message("{game} has no strategy {unknown}. {known}")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Skill(Result):
    """In a cooperative game every share here is the team's chance to win.

    In a game with `teams` a whole team takes the place of one seat. Only the child has partners who play best.
    """

    _presenter = "skill"

    game: Game
    share: float
    """That of one best seat among random ones, averaged over the seats."""
    luck: float
    """That of a seat if all choose at random."""
    expert: str | None
    """"best"; "rollouts:N" where best play is beyond the budget; None for a game without choices."""
    duels: dict[str, dict[str, float]]
    """`duels[one][others]`: the share of one seat with one strategy among seats with another."""
    curve: dict[float, float] = field(default_factory=dict)
    """A learning child's share, by how often it chooses what is best. It begins, and all others play best."""
    child: float = 0.5
    """How often the child of `head_start` chooses what is best."""
    head_start: Balance | None = None
    """The start that evens that child and the others, for a game that has head starts. It never costs the child."""
    method: str = "exact"
    games: int | None = None
    seed: int | None = None
    error: float = 0.0
    """If simulated: each share is known to plus or minus this much, at 95%."""
    refusal: str | None = None
    """As in `Odds`."""
    allies: tuple[tuple[int, ...], ...] = ()
    """The groups of seats that always win together. Such a seat's share is then that of its group."""
    lose: dict[str, dict[str, float]] = field(default_factory=dict)
    lose_curve: dict[float, float] = field(default_factory=dict)
    """Where `turn.lose` ends the game: `duels` and `curve` again, with chances to lose."""
    aim: str = "win"
    measure: str = "share"
    """What stands for a share in all these fields: under a score aim the mean "score", and under the aim speed the
    mean "turns", unless the game can be lost."""

    @property
    def assumptions(self) -> tuple[str, ...]:
        looks_ahead = self.expert and takes_strategies(self.game)
        return assumptions_of(self.game, (self.expert,) * self.game.players if looks_ahead else None, self.aim)

    @property
    def table(self) -> "pd.DataFrame":
        """`duels` with a row for the one seat's strategy, and a column for the others'."""
        import pandas as pd

        return pd.DataFrame.from_dict(self.duels, orient="index").rename_axis(index="one seat", columns="the others")

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        fields = {key: value for key, value in vars(self).items() if key not in ("duels", "lose", "lose_curve")}
        fields |= {"lose": self.lose, "lose_curve": self.lose_curve} if self.lose else {}
        about = {"game": name_of(self.game), "setup": setup_of(self.game), "assumptions": self.assumptions}
        return plain(
            fields | about | {"table": self.duels, "head_start": self.head_start and self.head_start.to_dict()}
        )


def skill(
    game: Game,
    *,
    strategies: Any = None,
    aim: str | None = None,
    child: float = 0.5,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    seconds: float | None = None,
) -> Skill:
    """How much choices matter, and how a child who is learning fares against an adult.

    Parameters
    ----------
    game : any game. One without choices is all luck.
    strategies : those to play against each other besides "best" and "random"; by default the game's own.
    child : how often the child for whom the head start is sought chooses what is best, from 0 to 1.
    aim, exact, memory, insist, games, seed : as in `compare`.
    seconds : as in `compare`.

    Examples
    --------
    >>> round(po.skill(po.load("pig", goal=20)).share, 3)
    0.798
    """
    require_game(game)
    effort = Effort.of(memory, insist, exact, aim=aim, games=games, seed=seed)
    return in_time(seconds, lambda: skill_of(game, strategies, child, effort))


def skill_of(game: Game, strategies: Any, child: object, effort: Effort) -> Skill:
    level = float(values.amount("child", child, zero=True))
    if level > 1:
        raise InputError(NO_CHANCE(child=child))
    others, seatings = _others(game, strategies), _Seatings(game, replace(effort, strategies=None))
    if others is None:
        luck = seatings.share(None, 0) if hooks.is_cooperative(game) else seatings.mean(None, None)
        return Skill(game=game, share=luck, luck=luck, expert=None, duels={}, **seatings.method())
    try:
        seatings.mean("best", "random")
    except TooLarge as refusal:
        if effort.exact or not takes_strategies(game):
            raise
        seatings.refusal = str(refusal)
        return _without_best(seatings)
    named = {"best": "best", "random": "random"} | others
    duels = seatings.duels(named)
    # A game's own styles cannot be mixed into a child who is right only sometimes.
    levels, child_level = (sorted({*LEVELS, level}), level) if takes_strategies(game) else ([0.0, 1.0], 0.0)
    curve = seatings.curve(levels)
    return Skill(
        game=game,
        share=duels["best"]["random" if game.players > 1 else "best"],
        luck=duels["random"]["random"],
        expert="best",
        duels=duels,
        curve=curve,
        **seatings.losses(named, duels, curve),
        child=child_level,
        head_start=seatings.head_start(child_level),
        **seatings.method(),
    )


def _others(game: Any, strategies: Any) -> dict[str, Any] | None:
    """By name, the strategies besides best and random; None if the game has no choices."""
    given = strategies if isinstance(strategies, list | tuple) or strategies is None else [strategies]
    if takes_strategies(game):
        chosen = [by_seat(game, each)[0] for each in (methods_of(game) if given is None else given)]
        return {each.name: each for each in chosen} if has_choices(game, ()) else None
    styles = hooks.styles_of(game)
    if unknown := [name for name in given or () if name not in styles]:
        known = GIVE_ONE_OF(styles=listed(styles, "or")) if styles else NO_CHOICES()
        raise InputError(NO_SUCH_STRATEGY(game=name_of(game), unknown=unknown[0], known=known))
    return {name: name for name in (styles if given is None else given)} if styles else None


def _without_best(seatings: "_Seatings") -> Skill:
    """Trying each option in random games stands in. It is slow, so it meets only random seats."""
    luck, plan = seatings.mean("random", "random"), seatings.effort.plan
    seatings.effort = replace(seatings.effort, plan=replace(plan, games=plan.games or GAMES_OF_THE_STAND_IN))
    share = seatings.mean(STAND_IN, "random")
    duels = {STAND_IN: {"random": share}, "random": {"random": luck}}
    about = seatings.losses({name: name for name in duels}, duels, {}) | seatings.method()
    return Skill(game=seatings.game, share=share, luck=luck, expert=STAND_IN, duels=duels, **about)


class _Seatings:
    """Seats strategies round the game, and solves each seating once."""

    def __init__(self, game: Any, effort: Effort) -> None:
        self.game, self.effort = game, effort
        self._aim = aim_of(game, effort.aim) if takes_strategies(game) else Aim.WIN
        self._chances: dict[tuple[Any, ...] | None, dict[str, Sequence[float]]] = {}
        self._by_losing = False
        self._games: list[int] = []
        self._error = 0.0
        self.refusal: str | None = None
        self._allies: tuple[tuple[int, ...], ...] = ()

    def duels(self, named: dict[str, Any]) -> dict[str, dict[str, float]]:
        found: dict[str, dict[str, float]] = {name: {} for name in named}
        pairs = [(one, other) for one in named for other in named if self.game.players > 1 or one == other]
        for one, other in progress.steps(pairs, "Playing each strategy against each"):
            with suppress(*self._may_be_left_out):
                found[one][other] = self.mean(named[one], named[other])
        return found

    def curve(self, levels: Sequence[float]) -> dict[float, float]:
        found = {}
        for level in progress.steps(levels, "A learning child"):
            with suppress(*self._may_be_left_out):
                found[level] = self.share(self._with_child(level), 0)
        return found

    def losses(self, named: dict[str, Any], duels: dict[str, Any], levels: Iterable[float]) -> dict[str, Any]:
        """Fields of `Skill`, from the seatings that have been solved."""
        if not self._by_losing or self._measure != "share":
            return {}
        lose = {one: {other: self.mean(named[one], named[other], "lose") for other in duels[one]} for one in duels}
        return {"lose": lose, "lose_curve": {level: self.share(self._with_child(level), 0, "lose") for level in levels}}

    def head_start(self, level: float) -> Balance | None:
        if not start_key(self.game) or self._allies or self._measure != "share":
            return None
        try:
            game, effort = self._seated(self._with_child(level))
            found = balanced(game, None, effort)
        except InputError as error:  # such as a game that nobody wins, which no start can even
            if isinstance(error, TooLarge) and self.effort.exact:
                raise
            return None
        side = Sides.listed(self.game).of_seat[0]
        if found.lose_before and found.lose_after:
            return found if found.lose_after[side] <= found.lose_before[side] else unchanged(found)
        return found if found.share_after[side] >= found.share_before[side] else unchanged(found)

    def mean(self, one: Any, others: Any, key: str = "share") -> float:
        """The share of one seat or team among others, averaged over the places that it can have."""
        seats = range(self.game.players)
        places = [(seat,) for seat in seats] if hooks.is_cooperative(self.game) else Sides.of(self.game).seats
        seatings = [None if one is None else tuple(one if s in own else others for s in seats) for own in places]
        shares = [self.share(seating, own[0], key) for seating, own in zip(seatings, places, strict=True)]
        return sum(shares) / len(shares)

    def share(self, seating: tuple[Any, ...] | None, seat: int, key: str = "share") -> float:
        """That of the seat's side; with the `key` "lose", its chance to lose."""
        if seating not in self._chances:
            game, effort = self._seated(seating)
            odds = replace(effort, known=None).odds(game)
            self.refusal, self._allies = self.refusal or odds.refusal, self._allies or tuple(odds.allies)
            self._by_losing |= odds.gap_by == "lose"
            parts = columns_by_seat(game, self._allies)
            shares = [sum(odds.share[side] for side in own) for own in parts]
            if self._measure != "share":
                shares = self._amounts(odds, parts)
            self._chances[seating] = {"share": shares, "lose": Sides.listed(game).by_seat(odds.lose)}
            if odds.games:
                amounts = {"turns": [odds.intervals["length"]], "score": odds.intervals.get("score", ())}
                means = [own["mean"] for own in amounts.get(self._measure, ())]
                scale, bounds = max(map(len, parts)), means or odds.intervals[odds.gap_by]
                self._games.append(odds.games)
                self._error = max(self._error, *(scale * (high - low) / 2 for low, high in bounds))
        return float(self._chances[seating][key][seat])

    def _amounts(self, odds: Odds, parts: Sequence[Sequence[int]]) -> list[float]:
        """By seat: the mean turns, or its side's mean score in the games that end."""
        if self._measure == "turns":
            return [odds.length.mean()] * len(parts)
        return [sum(odds.score[side].mean() for side in own) if odds.score else math.nan for own in parts]

    @cached_property
    def _measure(self) -> str:
        if self._aim is not Aim.SPEED:
            return "score" if self._aim.is_score else "share"
        at_random = replace(self.effort, strategies="random").odds(self.game)
        return "turns" if hooks.is_cooperative(self.game) and not at_random.no_winner else "share"

    def method(self) -> dict[str, Any]:
        about: dict[str, Any] = {"allies": self._allies, "refusal": self.refusal}
        about |= {"aim": self._aim.value, "measure": self._measure}
        if self._games:
            about |= {"method": "simulated", "games": min(self._games), "seed": self.effort.plan.seed}
        return about | {"error": self._error}

    @property
    def _may_be_left_out(self) -> tuple[type[Exception], ...]:
        return () if self.effort.exact else (TooLarge,)

    def _with_child(self, level: float) -> tuple[Any, ...]:
        child = {0: "random", 1: "best"}.get(level, level)  # type: ignore[call-overload]
        return (child, *[child if hooks.is_cooperative(self.game) else "best"] * (self.game.players - 1))

    def _seated(self, seating: tuple[Any, ...] | None) -> tuple[Any, Effort]:
        if seating is None or takes_strategies(self.game):
            return self.game, replace(self.effort, strategies=seating and list(seating))
        try:
            return self.game.with_styles(seating), self.effort
        except InputError as refusal:  # such as several best seats where the game's solver knows only one
            raise TooLarge(refusal.cause) from None
