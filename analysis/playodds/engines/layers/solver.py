"""Solve one script by layers: guess, fall back where a guess fails, and answer from what is kept."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from playodds.engines.graph.policy_table import LookingAhead, PolicyTable
from playodds.engines.jit.explore.chunks import narrowed
from playodds.engines.jit.explore.hash_table import UNKNOWN
from playodds.engines.jit.explore.limits import Sizes
from playodds.engines.jit.explore.position_table import PositionTable
from playodds.engines.jit.translation import GaveUp
from playodds.engines.jit.trust import Differs, distrust, say_why_not
from playodds.engines.layers.chain import joined, length_in
from playodds.engines.layers.flow import ROUNDING, Flow, flow_of
from playodds.engines.layers.forecast import Forecast
from playodds.engines.layers.layering import Falls, Layering, Rules, Unfit, Unlike
from playodds.engines.layers.played import Played
from playodds.engines.layers.store import SOLVED, Store
from playodds.engines.layers.survey import VALUE_BYTES, Survey, by_layer
from playodds.engines.layers.values import TIE, Contest, Values, best_values
from playodds.engines.solve.best_play import MOST_REGRET, BestPlay
from playodds.engines.solve.choices import Choices
from playodds.engines.solve.components import OrderedGraph, ordered
from playodds.engines.solve.markov_chain import RARE, MarkovChain
from playodds.engines.solve.profile import Profile
from playodds.model.scripts.state import Position
from playodds.model.scripts.totals import events_among, in_order
from playodds.model.sides import Sides, allies_in
from playodds.results.length import Length
from playodds.results.length_table import LengthTable
from playodds.results.odds import LENGTHS_SIMULATED, OPTIONS_TIE, Odds, chances_from
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import SOLVING, Budget
from playodds.support.errors import TooLarge
from playodds.support.messages import Message, grouped, has_flags

_MOST_GUESSES = 6
_IN_THE_CHAIN = 0.7  # of what the layers' graphs would take all at once
_CELL_BYTES, _GRAPH_BYTES = 20, 400  # for a position, as in Ur

GOING_ON = Message("Going on from what was saved")
STEP = Message("{count} states, step {step} of {steps}")
SAVED = Message("{cause} The finished parts are saved, and the next try goes on from there.")


@dataclass(frozen=True, eq=False)
class Solved:
    name: str
    layering: Layering
    tops: Array
    flow: Flow
    regret: float
    options_tie: bool
    chain_memory: float
    """What the exact distribution of lengths would take."""


class LayerSolver:
    """It answers once `solve` or `recall` has succeeded. Beyond the budget it raises TooLarge."""

    def __init__(self, rules: Rules, budget: Budget, store: Store) -> None:
        self.rules, self.contest, self._budget, self._store = rules, Contest(rules), budget, store
        self._parts: dict[int, tuple[PositionTable, Values]] = {}
        self._guess: Layering | None = None
        self._forecast: str = SOLVING()
        self._chain: OrderedGraph | None = None
        self.solved: Solved

    def recall(self) -> bool:
        """Whether all of it is on disk. A layer is read when it is needed, and only then does damage show."""
        if not (solved := self._store.get(SOLVED)):
            return False
        self.solved = solved
        parts = (name for number in range(len(solved.tops)) for name in self._names(number))
        return not self.contest.sides or all(name in self._store for name in parts)

    def prepare(self, positions: float) -> bool:
        """Guess at layers, and forecast the work for about so many positions. False if the guess is of no use."""
        try:
            self._guess = self.rules.guessed()
            if self.contest.minimizers:  # the survey would come to the endings last
                self.contest.leads(self.rules.calls(self.rules.sample.before).endings)
        except (GaveUp, Unfit):
            return False
        if not self._guess.is_useful:
            return False
        folded, sample = positions / self._guess.symmetry.shifts, self._guess.measure.of(self.rules.sample.before)
        in_largest_layer = np.unique(sample, return_counts=True)[1].max() / len(sample)
        memory = folded * (self.rules.start.nbytes + _CELL_BYTES + VALUE_BYTES + in_largest_layer * _GRAPH_BYTES)
        self._forecast = Forecast(self.rules.game, folded, self._guess.symmetry.shifts, memory).begin(self._budget)
        return True

    def solve(self) -> bool:
        """Once it is prepared. False if the game turns out to need its whole graph."""
        try:
            self.solved = self._store.kept(SOLVED, self._solve)
            if self.contest.sides and not self._parts:  # some were missing on disk
                self._values(self._survey())
        except Unfit:
            self._parts = {}
            self._store.give_up()
            return False
        except BaseException as error:
            self._parts = {}
            # The reader of a page cannot raise the budget, so the next try might end at the same place.
            if isinstance(error, TooLarge) and self._store.has_parts and has_flags.get():
                raise error.replace(cause=SAVED(cause=error.cause)) from None
            raise
        return True

    def solve_in_one_layer(self, watch: Callable[[Sizes], None]) -> bool:
        """For a game of unknown size, which `watch` sees grow, and may call off.

        False if it needs its whole graph, or that may do better: with rare endings, in very long games, and on a tight
        budget where folding saves little.
        """
        is_explored = False

        def admit(endings: list[tuple[int, ...]]) -> None:
            nonlocal is_explored
            is_explored = True
            self.contest.leads(endings)

        try:
            self._guess = self.rules.only_folded()
            self.solved = self._solve(Survey(self.rules, self._guess, self._budget, self._store, "", admit, watch))
        except (Unfit, GaveUp):
            return False
        except TooLarge:
            if is_explored:
                return False
            raise
        flow = self.solved.flow
        return self.solved.regret <= MOST_REGRET and min(flow.endings.values()) >= RARE * (flow.error_bound + ROUNDING)

    def _solve(self, survey: Survey | None = None) -> Solved:
        survey, contest = survey or self._survey(), self.contest
        values = self._values(survey) if contest.sides else []
        memory = _IN_THE_CHAIN * sum(layer.memory for layer in survey.layers)
        pieces: dict[int, Played] | None = {} if memory <= self._budget.bytes else None
        with self._step(survey, 2 + bool(values)):
            flow, regret = flow_of(survey, contest, values, pieces, self._budget), 0.0
        if pieces:
            self._chain = joined([*map(pieces.pop, sorted(pieces))])
            if 2 * memory <= self._budget.bytes:  # writing and reading take a copy
                self._store.kept("chain", lambda: self._chain)
        if has_choices := any(own.has_choices for own in values):
            sign = contest.signs[survey.layering.symmetry.folded(self.rules.start)[1][0]]
            played = contest.leads(list(flow.endings)) @ np.array([*flow.endings.values()])
            gap = abs(sign * values[0].leads[0] - played) + float(values[0].slack[0]) + flow.error_bound
            regret = float(gap) / len(contest.sides)
        options_tie = has_choices and all(own.is_indifferent for own in values)
        return Solved(survey.name, survey.layering, survey.tops, flow, regret, options_tie, memory)

    def _survey(self) -> Survey:
        """A step that contradicts the measure joins the sample, and the survey begins again."""
        rules, layering, steps = self.rules, self._guess or self.rules.guessed(), [self.rules.sample]
        label = GOING_ON() if self._store.has_parts else self._forecast
        for tried in range(_MOST_GUESSES):
            try:
                with progress.bar(label):
                    return Survey(rules, layering, self._budget, self._store, str(tried), self.contest.leads)
            except Falls as fall:
                steps.append(fall.steps)
                layering = rules.layering(layering.symmetry, steps)
            except (Unlike, GaveUp):  # a folded position may be one that no game comes to
                if layering.symmetry.shifts == 1:
                    break
                layering = rules.layering(None, steps)
            except Differs as difference:
                distrust(rules.translation)
                say_why_not(rules.game, difference)
                break
            if not layering.is_useful:
                break
        raise Unfit

    def _values(self, survey: Survey) -> list[Values]:
        with self._step(survey, 2):
            values = best_values(survey, self.contest)
        self._parts = {number: (survey.layers[number].table, own) for number, own in enumerate(values)}
        return values

    def _step(self, survey: Survey, step: int) -> AbstractContextManager[object]:
        count = grouped(survey.layering.symmetry.shifts * sum(len(layer.table) for layer in survey.layers))
        return progress.bar(STEP(count=count, step=step, steps=2 + bool(self.contest.sides)))

    @property
    def caveats(self) -> dict[str, Any]:
        """As in `Profile`."""
        regret, notes = self.solved.regret, (OPTIONS_TIE,) * self.solved.options_tie
        return {"regret": regret, "equilibrium": None if regret <= MOST_REGRET else False, "notes": notes}

    def odds(self) -> Odds:
        game: Any = self.rules.game
        flow, sides, caveats = self.solved.flow, Sides.listed(game), self.caveats
        total = sum(flow.endings.values())  # every game ends, so what was left pending is shared out
        endings = {winners: chance / total for winners, chance in flow.endings.items()}
        if self.solved.chain_memory <= self._budget.bytes and (chain := self._whole_chain()):
            length = length_in(chain, self._budget, flow.turns)
        else:
            sampled = flow.lengths or self._solve().flow.lengths  # a larger budget needed none
            counts = np.bincount(list(sampled), list(sampled.values()))
            length = Length(partial(LengthTable, counts / counts.sum(), 0.0), mean=flow.turns)
            caveats["notes"] += (LENGTHS_SIMULATED,)
        return Odds(
            game=game,
            **chances_from(sides.endings(endings), len(sides)),
            unfinished=0.0,
            length=length,
            error_bound=flow.error_bound,
            events=events_among({name: flow.events[name] for name in sorted(flow.events, key=in_order)}),
            allies={group: endings[group] for group in allies_in(game, endings)},
            **caveats,
        )

    def _whole_chain(self) -> OrderedGraph | None:
        if not self._chain and 2 * self.solved.chain_memory <= self._budget.bytes:
            self._chain = self._store.get("chain")
        if not self._chain:  # it is damaged, or was too large to keep
            with suppress(Unfit):
                self._solve()
        return self._chain

    @property
    def policy(self) -> LookingAhead:
        return LookingAhead(self._table_at)

    def _table_at(self, *positions: Position) -> PolicyTable | None:
        return profile.table if (profile := self.profile_at(*positions)) else None

    def profile_at(self, *positions: Position) -> Profile | None:
        """For the choices of these calls, by looking ahead to the values after them. None unless all are known."""
        if {*map(len, positions)} != {len(self.rules.translation.start)} or not self.contest.sides:
            return None
        try:
            found, contest = self.rules.calls(np.array(positions)), self.contest
            graph, known = ordered(found.graph), np.append(contest.leads(found.endings), self._leads_at(found.exits))
        except (GaveUp, Unfit):
            return None
        if np.isnan(known).any():
            return None
        choices, leads = Choices(graph), np.append(known, np.zeros(len(graph.owners) - len(known)))
        picked = contest.shortfalls(graph, leads)[0][choices.is_option] <= TIE
        play = BestPlay(picked, contest.shares(leads)[:, None], MarkovChain(graph, self._budget), self.solved.regret)
        return Profile.of(choices, contest.stakes(graph.endings), play)

    def shares_at(self, positions: Sequence[Position]) -> list[Sequence[float] | None] | None:
        """Each side's, where a game can come. They are known only for two sides that both play best."""
        if not self.contest.minimizers or len(Sides.listed(self.rules.game)) != 2:
            return None
        shares = self.contest.shares(self._leads_at(np.array(positions).reshape(-1, self.rules.start.size))).clip(0, 1)
        return [None if np.isnan(share) else (share, 1 - share) for share in shares.tolist()]

    def _leads_at(self, positions: Array) -> Array:
        """nan where no game comes."""
        layering, tops = self.solved.layering, self.solved.tops
        (folded, shifts), leads = layering.symmetry.folded(narrowed(positions)), np.full(len(positions), np.nan)
        for number, which in by_layer(layering, tops, folded):
            if number < len(tops) and (part := self._part(number)):
                table, values = part
                numbers = table.find(folded[which])
                leads[which[numbers != UNKNOWN]] = values.leads[numbers[numbers != UNKNOWN]]
        return leads * self.contest.signs[shifts]

    def _part(self, number: int) -> tuple[PositionTable, Values] | None:
        if number not in self._parts:
            found, values = map(self._store.get, self._names(number))
            if found and values:
                self._parts[number] = PositionTable(found.positions), values
            else:  # it is damaged, or another process has made room since
                with suppress(Unfit):
                    self._values(self._survey())  # which works out only what is missing
        return self._parts.get(number)

    def _names(self, number: int) -> list[str]:
        return [f"{self.solved.name}-{kind}-{number}" for kind in ("found", "values")]
