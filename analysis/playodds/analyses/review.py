"""All that a report says about any game, as results."""

from dataclasses import dataclass, replace
from functools import partial

from playodds.analyses.balance import Balance, balanced
from playodds.analyses.coverage import Coverage, coverage_of
from playodds.analyses.evaluator import Evaluator, if_possible
from playodds.analyses.events import events_of, may_count_places
from playodds.analyses.feelings import Feelings, feelings_of
from playodds.analyses.goals import FAIR_GAP
from playodds.analyses.skill import Skill, skill_of
from playodds.analyses.sweeps import Setup, setup_with
from playodds.analyses.tips import Tips, tips_of
from playodds.analyses.tune import Tuning, tuned
from playodds.analyses.tuning.objective import Objective
from playodds.analyses.tuning.offer import Offer
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.aims import Aim
from playodds.model.builtin import start_key
from playodds.model.game import Game
from playodds.model.keys import keys_of
from playodds.model.scripts.strategies import GOOD
from playodds.results.events import Events
from playodds.results.odds import RANDOM_FOR_BEST, Odds, always_ends, is_for_score, kept_scores, team_win

# A cooperative game is taken to need a change unless it is won this often, give or take so much.
TEAM_GOAL, TEAM_REACH = 0.6, 0.2
# Good play is slow. For skill these are the games of each seating.
_GAMES_FOR_VERDICT, _GAMES_FOR_SKILL, _GAMES_FOR_FEELINGS = 10_000, 1000, 200


@dataclass(frozen=True)
class Review:
    """A part is None where it does not apply, or is beyond the budget."""

    odds: Odds
    by_players: list[tuple[Odds, Setup]]
    skill: Skill | None
    feelings: Feelings | None
    needs_fix: bool
    head_start: Balance | None
    rule_change: Tuning | None
    has_score: bool
    """`scores(s)` counts only for one who plays alone: among several, it mostly says who leads a race."""
    coverage: Coverage | None = None
    events: Events | None = None
    """Only where they have places."""
    tips: Tips | None = None
    with_good: Odds | None = None
    """A second opinion, where `odds` are those of random choices because best play is out of reach."""

    @property
    def fix(self) -> Balance | Tuning | None:
        """Rules are tuned only where the head start is not enough, and it is then among the changes."""
        return self.rule_change or self.head_start

    @property
    def verdict_changes(self) -> bool | None:
        """With good play. None if the simulation cannot tell, or there is no verdict on the wins."""
        random, good = self.odds, self.with_good
        if not good or random.allies or not is_judged_by_wins(random):
            return None
        if not (always_ends(random) and always_ends(good)):
            return always_ends(random) != always_ends(good)
        if hooks.is_cooperative(random.game):
            is_across = (team_win(random) < TEAM_GOAL) != (team_win(good) < TEAM_GOAL)
            return self.needs_fix != needs_fix(good) or (self.needs_fix and is_across)
        if needs_fix(good):
            return not (self.needs_fix and set(random.favoured) & set(good.favoured))
        # Good play has fewer games, in which a gap is easily missed.
        return self.needs_fix and (good.intervals["gap"][1] < random.intervals["gap"][0] or None)


def review(odds: Odds, effort: Effort) -> Review:
    game, aside = odds.game, effort.aside()
    as_played = Evaluator(aside)
    as_played.follow(odds.notes)
    is_large, is_amiss = RANDOM_FOR_BEST in odds.notes, needs_fix(odds)
    for_choices = aside.beyond(odds.refusal or "") if is_large else aside
    for_tips = replace(for_choices, plan=replace(aside.plan, games=None, precision=None))  # they may play in Python
    head_start = rule_change = None
    if is_amiss and always_ends(odds) and start_key(game):
        head_start = if_possible(game, effort, lambda: balanced(game, None, as_played.effort, within=FAIR_GAP))
    if is_amiss and not (head_start and head_start.goal_met):
        goal, within = (TEAM_GOAL, TEAM_REACH) if hooks.is_cooperative(game) else ("fair", FAIR_GAP)
        objective = Objective.of(game, goal, None, within)
        rule_change = if_possible(game, effort, lambda: tuned(Offer(game, {}), objective, aside, None, head_start))
    return Review(
        odds,
        _by_players(game, aside),
        if_possible(game, effort, lambda: skill_of(game, None, 0.5, _with_fewer(for_choices, _GAMES_FOR_SKILL)))
        if odds.strategies
        else None,
        None
        if is_for_score(odds)
        else if_possible(game, effort, lambda: feelings_of(game, False, _with_fewer(for_choices, _GAMES_FOR_FEELINGS))),
        is_amiss,
        head_start,
        rule_change,
        bool(kept_scores(odds) or (game.players == 1 and if_possible(game, effort, lambda: len(odds.score)))),
        coverage_of(game, aside, odds.method == "exact"),
        _events_by_place(odds, effort),
        if_possible(game, effort, lambda: tips_of(game, for_tips)) if odds.strategies else None,
        _with_good(game, for_choices),
    )


def _with_fewer(effort: Effort, games: int) -> Effort:
    """At most so many games, if the game is too large to solve."""
    plan = replace(effort.plan, games=min(games, effort.plan.games or games))
    return replace(effort, plan=plan, known=None) if effort.refusal else effort


def _with_good(game: Game, effort: Effort) -> Odds | None:
    good = replace(_with_fewer(effort, _GAMES_FOR_VERDICT), strategies=GOOD)
    return if_possible(game, effort, lambda: good.odds(game)) if effort.refusal else None


def _events_by_place(odds: Odds, effort: Effort) -> Events | None:
    if not (odds.events and may_count_places(odds.game)):
        return None
    found = if_possible(odds.game, effort, lambda: events_of(odds.game, effort))
    return found if found and any(at is not None for _, at in found.per_turn) else None


def is_judged_by_wins(odds: Odds) -> bool:
    """Those who play together for a score may lose on purpose, so how often they win says nothing of the rules."""
    return not (is_for_score(odds) or (hooks.is_cooperative(odds.game) and Aim(odds.aim).is_score))


def needs_fix(odds: Odds) -> bool:
    if odds.allies:
        return False
    if not always_ends(odds):
        return True
    if not is_judged_by_wins(odds):
        return False
    if hooks.is_cooperative(odds.game):
        # A game that cannot be lost is played for its time or its score.
        return odds.no_winner > 0 and abs(team_win(odds) - TEAM_GOAL) > TEAM_REACH
    return bool(odds.favoured) and odds.gap > FAIR_GAP


def _by_players(game: Game, effort: Effort) -> list[tuple[Odds, Setup]]:
    """The numbers of players with which the rules work, all with the same strategies."""
    setups = []
    for players in hooks.player_counts_of(game) if "players" in keys_of(game) else ():
        setup = if_possible(game, effort, partial(setup_with, game, {"players": players}))
        odds = setup and if_possible(game, effort, partial(effort.odds, setup.game))
        # Rules that were written for two may run with three, and then leave a seat out.
        if setup and odds and (players == game.players or min(getattr(odds, odds.gap_by)) > 0):
            setups.append(setup)
    return Evaluator(effort).answers(setups, lambda odds, setup: (odds, setup)) if len(setups) > 1 else []
