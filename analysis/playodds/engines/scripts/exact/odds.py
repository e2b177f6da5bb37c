"""From a solution to its odds."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from playodds.engines.scripts.exact.lengths import EndedGames, length_of
from playodds.engines.scripts.exact.ordering import OrderedGraph
from playodds.engines.scripts.exact.solution import Solution
from playodds.model.scripts import mistakes
from playodds.model.scripts.referee import set_up
from playodds.results.odds import OPTIONS_TIE, Odds, allies_in, chances_from, stuck_in
from playodds.support.arrays import Array
from playodds.support.budget import Budget

_MOST_STUCK = 5


def odds_of(game: Any, solution: Solution, strategies: tuple[Any, ...] | None, budget: Budget, exactly: bool) -> Odds:
    played, flow = solution.play.played, solution.play.flow
    chain = played.loose  # which is tight wherever there are traps
    forever = _in_traps(game, chain)
    zero: Any = Fraction(0) if exactly else 0.0
    endings: Any = flow.endings
    turns: Any = flow.turns
    events: dict[str, Any] = flow.events
    unfinished: Any = min(1.0, sum(flow.trapped.values(), 0.0))
    if exactly:
        from playodds.engines.scripts.exact.rational import totals_exactly

        endings, turns, events = totals_exactly(played.tight, budget)
        unfinished = 1 - sum(endings, zero)
    layout, _ = set_up(game)
    likeliest = sorted(flow.trapped.items(), key=lambda trap: -trap[1])[:_MOST_STUCK]
    traps = [(_positions_in(chain, block), chance) for block, chance in likeliest]
    by_winners, ended = dict(zip(chain.endings, endings, strict=True)), EndedGames(played, budget)
    return Odds(
        game=game,
        **chances_from(by_winners, game.players, zero),
        unfinished=unfinished,
        length=length_of(played, flow, math.inf if unfinished else turns, float(unfinished), ended, budget),
        error_bound=0.0 if exactly else flow.error_bound,
        events=events | forever,
        _ended_events=ended.events if unfinished and events else None,
        strategies=strategies,
        allies={group: by_winners[group] for group in allies_in(game, by_winners)},
        **caveats_of(solution),
        **stuck_in(game, [(repr(layout.restored(own[0, :-1].tolist())), chance, len(own)) for own, chance in traps]),
    )


def caveats_of(solution: Solution) -> dict[str, Any]:
    """Fields of `Odds`, for any result that rests on this solution's choices."""
    notes = (OPTIONS_TIE,) * solution.options_tie
    return {"regret": solution.regret, "equilibrium": solution.equilibrium, "notes": notes}


def _in_traps(game: Any, chain: OrderedGraph) -> dict[str, float]:
    """The events that a stuck game goes on counting, which have no finite mean. Refuses a turn that is stuck."""
    traps = np.flatnonzero(chain.traps)
    if not len(traps):
        return {}
    first_edges = chain.bounds[chain.blocks]
    endless = traps[~np.logical_or.reduceat(chain.ends_turn[chain.codes], first_edges[:-1])[traps]]
    if len(endless):
        position = tuple(_positions_in(chain, endless[0])[0].tolist())
        raise mistakes.at_position(game, set_up(game)[0], position, mistakes.ENDLESS_TURN)
    used = np.unique(chain.codes[np.repeat(chain.traps, np.diff(first_edges))])
    signs = {name: set(np.sign(amounts[used]).tolist()) - {0} for name, amounts in chain.events.items()}
    return {name: sum(sign * math.inf for sign in found) for name, found in signs.items() if found}


def _positions_in(chain: OrderedGraph, block: int) -> Array:
    return chain.positions[(chain.roots >= chain.blocks[block]) & (chain.roots < chain.blocks[block + 1])]
