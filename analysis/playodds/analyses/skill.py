"""Luck against skill: how much a game's choices matter."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from playodds.analyses.balance import Balance, balanced, unchanged
from playodds.analyses.seatings import Seatings
from playodds.engines.effort import Effort
from playodds.engines.in_time import in_time
from playodds.model import hooks
from playodds.model.builtin import start_key
from playodds.model.game import Game, require_game, takes_strategies
from playodds.model.keys import name_of
from playodds.model.scripts.reach import has_choices
from playodds.model.scripts.strategies import GOOD, Kind, by_seat, methods_of
from playodds.model.sides import Sides
from playodds.results.labels import assumptions_of
from playodds.results.odds import GOOD_FOR_BEST
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result
from playodds.support import clock, progress, values
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError, TooLarge, listed
from playodds.support.messages import Message

if TYPE_CHECKING:
    import pandas as pd

LEVELS = (0.0, 0.25, 0.5, 0.75, 1.0)
T = TypeVar("T")

NO_CHANCE = Message("child is {child}; give how often it chooses well, as a number from 0 to 1.")
GIVE_ONE_OF = Message("Give {styles}.")
DUELS = Message("Playing each strategy against each")
CHILD = Message("A learning child")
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
    """"best"; beyond the budget "good", or a built-in game's strongest style; None for a game without choices."""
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
    others, effort = _others(game, strategies), replace(effort, strategies=None)
    seatings = Seatings(game, effort)
    if others is None:
        luck = seatings.share(None, 0) if hooks.is_cooperative(game) else seatings.mean(None, None)
        return Skill(game=game, share=luck, luck=luck, expert=None, duels={}, **seatings.method())
    try:
        with clock.share(1 if effort.exact else 1 / 2):
            if not effort.refusal:
                seatings.mean("best", "random")
    except TooLarge as refusal:
        if effort.exact or "best" in others or not (others or takes_strategies(game)):
            raise
        effort = effort.beyond(refusal)
    if effort.refusal:
        return (_with_good if takes_strategies(game) else _with_style)(Seatings(game, effort), others, level)
    return _measured(seatings, "best", "best", others, level)


def _with_good(seatings: Seatings, others: dict[str, Any], level: float) -> Skill:
    is_taken = "good" in others and others["good"].kind is not Kind.GOOD  # by a method of the game
    expert = by_seat(seatings.game, "good:1")[0] if is_taken else GOOD
    seatings.seated((expert,))  # which learns, before the time is shared out
    return _measured(seatings, expert.name, expert, others, level)


def _with_style(seatings: Seatings, styles: dict[str, Any], level: float) -> Skill:
    with clock.share(1 / 4):
        shares = _where_possible(lambda style: seatings.mean(style, "random"), list(styles), DUELS(), seatings.effort)
    strongest = max(shares, key=shares.__getitem__)
    return _measured(seatings, strongest, strongest, styles, level)


def _measured(seatings: Seatings, name: str, expert: Any, others: dict[str, Any], level: float) -> Skill:
    game, named = seatings.game, {name: expert, "random": "random"} | others
    # A game's own styles cannot be mixed into a child who is right only sometimes.
    levels, level = (sorted({*LEVELS, level}), level) if takes_strategies(game) else ([0.0, 1.0], 0.0)
    pairs = [(one, other) for one in named for other in named if game.players > 1 or one == other]

    def duel(pair: tuple[str, str], key: str = "share") -> float:
        return seatings.mean(named[pair[0]], named[pair[1]], key)

    def with_child(level: float) -> tuple[Any, ...]:
        child = {0.0: "random", 1.0: expert}.get(level, level)
        return (child, *[child if hooks.is_cooperative(game) else expert] * (game.players - 1))

    def table(found: dict[tuple[str, str], float]) -> dict[str, dict[str, float]]:
        return {one: {other: found[one, other] for other in named if (one, other) in found} for one in named}

    with clock.share(1 / 2):
        duels = _where_possible(duel, pairs, DUELS(), seatings.effort)
    with clock.share(1 / 2 if start_key(game) else 1):
        curve = _where_possible(lambda level: seatings.share(with_child(level), 0), levels, CHILD(), seatings.effort)
    losses: dict[str, Any] = {}
    if seatings.by_losing and seatings.measure == "share":
        losses["lose"] = table({pair: duel(pair, "lose") for pair in duels})
        losses["lose_curve"] = {own: seatings.share(with_child(own), 0, "lose") for own in curve}
    return Skill(
        game=game,
        share=duels[name, "random" if game.players > 1 else name],
        luck=duels["random", "random"],
        expert=name,
        duels=table(duels),
        curve=curve,
        **losses,
        child=level,
        head_start=_head_start(seatings, with_child(level)),
        **seatings.method(),
    )


def _where_possible(answer: Callable[[T], float], questions: Sequence[T], label: str, effort: Effort) -> dict[T, float]:
    found = {}
    for number, question in enumerate(progress.steps(questions, label)):
        with clock.share(1 / (len(questions) - number)), suppress(*() if effort.exact else (TooLarge,)):
            found[question] = answer(question)
    return found


def _head_start(seatings: Seatings, with_child: tuple[Any, ...]) -> Balance | None:
    if not start_key(seatings.game) or seatings.allies or seatings.measure != "share":
        return None
    try:
        game, effort = seatings.seated(with_child)
        found = balanced(game, None, effort)
        found = replace(found, notes=(GOOD_FOR_BEST,)) if effort.refusal and takes_strategies(game) else found
    except InputError as error:  # such as a game that nobody wins, which no start can even
        if isinstance(error, TooLarge) and seatings.effort.exact:
            raise
        return None
    side = Sides.listed(game).of_seat[0]
    if found.lose_before and found.lose_after:
        return found if found.lose_after[side] <= found.lose_before[side] else unchanged(found)
    return found if found.share_after[side] >= found.share_before[side] else unchanged(found)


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
