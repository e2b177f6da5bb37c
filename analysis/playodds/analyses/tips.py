"""Rules of thumb that a box could print, and what they are worth."""

import math
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from playodds.analyses.seatings import Seatings
from playodds.analyses.thumb.rules import Rules
from playodds.analyses.thumb.sampling import Advice, Choice, Expert, rules_for
from playodds.engines.effort import Effort
from playodds.engines.graph.policy_table import choice_key
from playodds.engines.in_time import in_time
from playodds.engines.script_engine import ScriptEngine
from playodds.model import hooks
from playodds.model.aims import aim_of
from playodds.model.game import Game, require_game, takes_strategies
from playodds.model.keys import name_of
from playodds.model.scripts.reach import has_choices
from playodds.model.scripts.referee import may_mix, secrets_of
from playodds.model.scripts.strategies import GOOD
from playodds.model.sides import Sides
from playodds.results.labels import assumptions_of
from playodds.results.odds import EQUAL
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result, presenter_of
from playodds.support import clock
from playodds.support.arrays import Array
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import TooLarge

_NONE = Rules()
_GAMES_IN_PYTHON, _CALLS_IN_PYTHON = 2500, 400_000  # at most, for rules that look ahead
# Of all that the expert has over random play: what each rule must save, and what they must together.
_LEAST_PART, _LEAST_OF_ALL = 0.002, 0.1
_PER_PART = 0.02  # likewise: what a further rule, condition or mix must gain in play
_MEASURING = 5  # the time to keep for measuring the rules, over that taken for the expert and random play
_PARTS_FOR_MIXING = 1, 0.25, 4  # likewise: guesses at what comes from keeping to the expert's mixes


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Tips(Result):
    """Each share is that of one seat or team against `opponent`, averaged over the seats. In a game for one, or a
    cooperative one, it is the chance to win if all play alike. Without choices there are none."""

    _presenter = "tips"

    game: Game
    strategy: Any = None
    """Plays `rules`, and at random where they leave a choice: for `strategies=`. In a built-in game, a style's name."""
    share: float | None = None
    random_share: float | None = None
    opponent_share: float | None = None
    opponent: str | None = None
    """"best", or else "good". A built-in game has no `good`, and takes "random"."""
    measure: str = "share"
    """As in `Skill`; likewise the rest."""
    aim: str = "win"
    method: str = "exact"
    games: int | None = None
    seed: int | None = None
    error: float = 0.0
    refusal: str | None = None
    _rules: Rules | str = _NONE
    """Those of a built-in game are a style's name."""

    @property
    def rules(self) -> tuple[str, ...]:
        """Up to three sentences, of which the first comes first. There are none where no simple rule helps."""
        return tuple(presenter_of(self).sentences(self))

    @property
    def interval(self) -> tuple[float, float] | None:
        """If simulated: where `share` lies, at 95%."""
        return (self.share - self.error, self.share + self.error) if self.games and self.share is not None else None

    @property
    def assumptions(self) -> tuple[str, ...]:
        game: Any = self.game
        if not self.opponent or takes_strategies(game):
            return assumptions_of(game, (self.opponent,) * game.players if self.opponent else None, self.aim)
        by_style = [assumptions_of(game.with_styles([style] * game.players)) for style in ("random", *game.styles)]
        return tuple(line for line in assumptions_of(game) if all(line in own for own in by_style))

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        fields = {key: value for key, value in vars(self).items() if key not in ("strategy", "_rules")}
        about = {"game": name_of(self.game), "setup": setup_of(self.game), "assumptions": self.assumptions}
        return plain(fields | about | {"rules": self.rules, "interval": self.interval})


def tips(
    game: Game,
    *,
    aim: str | None = None,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    seconds: float | None = None,
) -> Tips:
    """Up to three rules of thumb that a box could print, and how well they do.

    Parameters
    ----------
    game : any game. One without choices gets no rules.
    aim, exact, memory, insist, games, seed, seconds : as in `compare`.

    Examples
    --------
    >>> po.tips(po.load("orchard", fruit=4, raven=5, basket=1)).rules
    ('Choose the tree with the most fruit.',)
    """
    require_game(game)
    effort = Effort.of(memory, insist, exact, aim=aim, games=games, seed=seed)
    return in_time(seconds, lambda: tips_of(game, effort))


def tips_of(game: Any, effort: Effort) -> Tips:
    effort, is_script = replace(effort, strategies=None), takes_strategies(game)
    if not (has_choices(game, ()) if is_script else hooks.styles_of(game) and hooks.method(game, "tips_of")):
        return Tips(game=game)
    if not effort.refusal:
        try:
            return _against("best", game, effort)
        except TooLarge as refusal:
            if effort.exact:
                raise
            effort = effort.beyond(refusal)
    return _against(GOOD.name if is_script else "random", game, effort)


def _against(opponent: str, game: Any, effort: Effort) -> Tips:
    def share(strategy: Any, seatings: Seatings) -> float:
        return seatings.mean(strategy, strategy if hooks.is_cooperative(game) else opponent)

    seatings, began = Seatings(game, effort), clock.now()
    with clock.share(1 / 2):
        its_own, at_random = clock.in_equal_shares(partial(share, seatings=seatings), [opponent, "random"])
    sign = 1 if seatings.measure == "share" else aim_of(game, effort.aim).sign
    about = {key: value for key, value in seatings.method().items() if key != "allies"}
    about |= {"share": at_random, "random_share": at_random, "opponent_share": its_own}
    none = Tips(game=game, strategy="random", opponent=opponent, **about)
    if clock.is_up():
        return none
    rules: Rules | str
    if not takes_strategies(game):
        strategy = rules = max(hooks.styles_of(game), key=partial(share, seatings=seatings))
    elif (stake := sign * (its_own - at_random)) > EQUAL:
        # A gain that is too small to be measured may be only a habit of the learner's.
        least = max(_LEAST_PART * stake, none.error * (opponent == GOOD.name))
        to_measure = _MEASURING * (clock.now() - began) / max(clock.left(), clock.MOMENT)
        with clock.share(min(0.9, max(0.5, 1 - to_measure))):
            expert = _expert(opponent, game, effort, seatings.measure == "share")
            parts = _PARTS_FOR_MIXING[: 1 if opponent == GOOD.name else None] if may_mix(game) else (0,)
            stakes = [part * stake * len(Sides.of(game)) for part in parts]
            remembers = opponent != GOOD.name and bool(secrets_of(game))
            found, calls = rules_for(game, expert, least * len(Sides.of(game)), effort.plan.seed, stakes, remembers)
        if not (found := [each for each in found if each.rules]):
            return none
        rules = found[0]
        if len(found) > 1 and none.method == "exact":  # the luckiest of several simulations would be flattered
            rules = max(
                clock.in_time_for(found),
                key=lambda each: sign * share(each.tips, seatings) - _PER_PART * stake * each.parts,
            )
        strategy = rules.tips
        if rules.previewed:
            seatings = Seatings(game, effort, min(_GAMES_IN_PYTHON, math.ceil(_CALLS_IN_PYTHON / calls)))
    else:
        return none
    won, about = share(strategy, seatings), seatings.method()
    error = max(about["error"], none.error)
    if sign * (won - at_random) <= max(error + EQUAL, _LEAST_OF_ALL * sign * (its_own - at_random)):
        return none
    played = {key: about[key] for key in ("method", "games", "seed") if key in about}
    return replace(none, strategy=strategy, _rules=rules, share=won, error=error, **played)


def _expert(name: str, game: Any, effort: Effort, is_share: bool) -> Expert:
    engine = ScriptEngine(game, effort.budget, name, aim=effort.aim)
    mixes = may_mix(game)

    def learned(choice: Choice) -> Advice:
        asked = choice.position, choice.trail, choice.seat
        if not mixes:
            return Advice(engine.aim.sign * np.array(engine.learned.worths(*asked)))
        parts = np.array(engine.learned.mix(*asked))  # which is far surer than its worths
        return Advice(np.zeros(choice.options), parts / parts.sum(), bool(choice.together))

    if name == GOOD.name:
        return learned
    profile = engine.solution.profile
    options = np.arange(len(profile.table.chances))

    @cache
    def gains(seat: int) -> Array:
        if is_share and (winning := profile.chances_to_win(options)) is not None:
            return winning
        found = engine.aim.sign * profile.worth(seat, options)
        return np.where(np.isfinite(found), found, found[np.isfinite(found)].min())

    def expert(choice: Choice) -> Advice:
        position, trail, seat, count, together, knowledge = choice
        key = knowledge if knowledge and profile.table.by_knowledge else choice_key(position, trail, seat, together)
        if (first := profile.table.first_of(key)) is None:
            return Advice(np.zeros(count))
        own = slice(first, first + count)
        return Advice(gains(seat)[own], profile.table.chances[own] if mixes else None, mixes)

    return expert
