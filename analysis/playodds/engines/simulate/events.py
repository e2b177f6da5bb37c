"""Every event at every place, from simulated games."""

from dataclasses import replace

from playodds.engines.simulate.intervals import mean_interval, proportion
from playodds.engines.simulate.plan import Plan
from playodds.engines.simulate.run import GAMES, GAMES_IN_PYTHON, MAX_TURNS_IN_PYTHON, run
from playodds.engines.simulate.tally import Simulator, Tally
from playodds.model.game import Game
from playodds.model.scripts.totals import in_order
from playodds.model.sides import Sides
from playodds.results.events import Chances, Events

_PILOT_GAMES = 100
_TURNS_EACH = 300  # of longer games, fewer are played


def played_events(game: Game, simulator: Simulator, plan: Plan, most_games: int | None = None) -> Events:
    """`simulator` counts places. `most_games` is for a plan that names no number."""
    plan, sides = replace(plan, max_turns=plan.max_turns or MAX_TURNS_IN_PYTHON), Sides.listed(game)
    if not (plan.games or plan.precision):
        games = min(most_games or GAMES, GAMES_IN_PYTHON if getattr(simulator, "in_python", False) else GAMES)
        pilot = run(simulator, replace(plan, games=_PILOT_GAMES), sides)[0]
        turns = (_turns_that_ended(pilot) + _turns_stopped(pilot, plan)) / pilot.games
        plan = replace(plan, games=max(_PILOT_GAMES, int(round(games * min(1, _TURNS_EACH / turns), -2))))
    tally, plan = run(simulator, plan, sides)
    games, ended, spots = tally.games, tally.endings.total(), sorted(tally.events, key=in_order)
    if _leaves_out_stopped(tally):
        turns, row = _turns_that_ended(tally), 0
    else:
        turns, row = _turns_that_ended(tally) + _turns_stopped(tally, plan), 1
    sums = {spot: tally.events[spot][0].tolist() for spot in spots if ended}
    chances = {spot: tally.hits[spot] / games for spot in spots}
    return Events(
        game=game,
        mean={spot: total / ended for spot, (total, _) in sums.items()},
        per_turn={spot: float(tally.events[spot][row, 0]) / turns for spot in spots},
        _chances=lambda: Chances(
            chances, games, plan.seed, {spot: proportion(chance, games) for spot, chance in chances.items()}
        ),
        unfinished=tally.timed_out / games,
        method="simulated",
        games=games,
        seed=plan.seed,
        max_turns=plan.max_turns,
        intervals={spot: mean_interval(total, squares, ended) for spot, (total, squares) in sums.items()},
    )


def _leaves_out_stopped(tally: Tally) -> bool:
    """Once any game has ended, one that is seen to be endless is not played on."""
    return bool(tally.endless and tally.endings)


def _turns_that_ended(tally: Tally) -> float:
    return float(tally.counts["lengths"] @ range(len(tally.counts["lengths"])))


def _turns_stopped(tally: Tally, plan: Plan) -> float:
    return 0 if _leaves_out_stopped(tally) else tally.timed_out * (plan.max_turns or 0)
