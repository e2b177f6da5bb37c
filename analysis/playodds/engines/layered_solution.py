"""A script's `Solution`, which folds its seats once the graph proves middling, and turns to layers if large."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playodds.engines.explore.attempts import Listener
from playodds.engines.graph.policy_table import PolicyTable
from playodds.engines.jit.explore.limits import Sizes
from playodds.engines.jit.translating.values import Unsupported
from playodds.engines.jit.translation import Translation, translate
from playodds.engines.layers.store import SOLVED, UNFIT, Store, has_solved
from playodds.engines.solution import Solution
from playodds.model.aims import Aim
from playodds.model.scripts.reach import calls_on_turn, has_choices
from playodds.model.scripts.referee import may_mix, set_up
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Kind, Strategies
from playodds.model.scripts.totals import Kept
from playodds.model.scripts.turn import Script
from playodds.model.sides import Sides
from playodds.results.odds import Odds
from playodds.support import progress
from playodds.support.budget import GB, Budget
from playodds.support.errors import InputError, TooLarge

if TYPE_CHECKING:
    from playodds.engines.layers.solver import LayerSolver

LARGE = 1e6
"""From a census of so many positions on, layers are tried even if the whole graph might fit."""
_HOPELESS, _LEAST_BYTES = 64 * GB, 60  # for a position, which seats that are alike may share
_MOST_NUMBERS = 200  # in a state. Layers save edges, and with more it is the states that fill the memory
_PLAIN = Kind.BEST, Kind.RANDOM, Kind.FUNCTION


class _Large(Exception):
    pass


class _Folded(Exception):
    """The odds are known, so the whole graph is not needed."""


@dataclass
class Census(Listener):
    fewest: float = 0
    is_reason_to_stop: Callable[[], bool] | None = None
    solve_folded: Callable[[Callable[[Sizes], None]], bool] | None = None

    def is_middling(self, check: Callable[[Sizes], None]) -> None:
        if self.solve_folded and self.solve_folded(check):
            raise _Folded

    def has_at_least(self, positions: float) -> None:
        self.fewest = positions
        if positions >= LARGE and self.is_reason_to_stop and self.is_reason_to_stop():
            raise _Large


def has_layers(game: Script, strategies: Strategies, start: Position | None) -> bool:
    """Whether layers may serve, as far as that shows before the game is played."""
    is_plain = all(each.kind in _PLAIN and each.aim is Aim.WIN and not each.wants_places for each in strategies)
    if not is_plain or may_mix(game):
        return False
    sides = Sides.of(game)
    best = {sides.of_seat[seat] for seat, each in enumerate(strategies) if each.needs_solver}
    may_be_many = len(best) > 1 and len(sides) > 2  # equilibria
    if best and has_choices(game, strategies) and (may_be_many or calls_on_turn(game, "lose")):
        return False  # layers keep one value for a position, so no chances to lose
    layout, first = set_up(game)
    is_small_and_flat = len(start or first) - 1 == layout.width <= _MOST_NUMBERS
    return is_small_and_flat and Kept.of(game, strategies) == Kept()


def forecast(fewest: float) -> float:
    """The positions of a game with this census. The larger a game, the more of them random games never see."""
    return fewest * (3 + fewest / 800_000)  # as in Ur with 4 to 7 pieces, and in Goose for four


class LayeredSolution(Solution):
    """Layers give the odds, and what the options are worth. All else takes the whole graph."""

    def __init__(
        self,
        game: Script,
        budget: Budget,
        *more: Any,
        census: Census,
        seated: Strategies,
        start: Any,
        may_fold: bool,
        **further: Any,
    ) -> None:
        """`census` is the one that its space's explorer tells. `may_fold` is for the odds of a middling game."""
        super().__init__(game, budget, *more, **further)
        self._census, self._seated, self._start, self._may_fold = census, seated, start, may_fold
        self._layers_refusal: InputError | None = None
        self._folded: LayerSolver | None = None

    def odds(self) -> Odds:
        self._census.solve_folded = self._solve_folded if self._may_fold else None
        try:
            layers = self._folded or self.by_layers()
        except _Folded:
            layers = self._folded
        finally:
            self._census.solve_folded = None
        return self._labelled(layers.odds()) if layers else super().odds()

    def _solve_folded(self, check: Callable[[Sizes], None]) -> bool:
        solver = self._solver(Store(self.game, None))
        with progress.in_its_place():
            self._folded = solver if solver.solve_in_one_layer(check) else None
        return bool(self._folded)

    def policy_to_play(self, may_stand_in: bool) -> tuple[PolicyTable, dict[str, Any]]:
        """A table of all choices is far quicker to play by, and so is a stand-in."""
        if may_stand_in or self.has_profile:
            return super().policy_to_play(may_stand_in)
        if not ((known := self.by_layers(if_known=True)) and known.solved.chain_memory > self.budget.bytes):
            with suppress(TooLarge):
                return super().policy_to_play(may_stand_in)
        if layers := self.by_layers():
            return layers.policy, layers.caveats
        return super().policy_to_play(may_stand_in)  # which remembers its refusal

    def by_layers(self, if_known: bool = False) -> "LayerSolver | None":
        return (vars(self).get("_layers") or self._kept) if if_known else self._layers

    @cached_property
    def _layers(self) -> "LayerSolver | None":
        if self.has_profile or self._kept or self._fits_whole():
            return self._kept
        if self._promising and not self._layers_refusal:
            with self._remembering_refusal():
                return self._promising if self._promising.solve() else None
        if self._layers_refusal:
            raise self._layers_refusal.replace()
        return None

    def _fits_whole(self) -> bool:
        """A forecast is only a guess, so one that refuses layers leaves the whole graph its chance."""
        self._census.is_reason_to_stop = lambda: bool(self._promising)
        try:
            return not self._layers_refusal and bool(self.profile)
        except (_Large, TooLarge):
            return False
        finally:
            self._census.is_reason_to_stop = None

    @cached_property
    def _promising(self) -> "LayerSolver | None":
        """If the script compiles, has layers or seats that are alike, and is forecast to fit."""
        positions = forecast(self._census.fewest)
        has_hope = 0 < positions * _LEAST_BYTES / self.game.players <= max(self.budget.bytes, _HOPELESS)
        if has_hope and UNFIT not in self._store:
            with self._remembering_refusal():
                return solver if (solver := self._solver()).prepare(positions) else None
        return None

    @contextmanager
    def _remembering_refusal(self) -> Iterator[None]:
        try:
            yield
        except TooLarge as refusal:  # a copy has no traceback, which holds all the layers
            self._layers_refusal = refusal.replace(alternative=self._instead or refusal.alternative)

    @cached_property
    def _kept(self) -> "LayerSolver | None":
        """Solved before, and still on disk."""
        with suppress(Unsupported):
            if has_solved(self.game) and SOLVED in self._store and (solver := self._solver()).recall():
                return solver
        return None

    @cached_property
    def _translation(self) -> Translation:
        return translate(self.game, self._seated, self._start)

    @cached_property
    def _store(self) -> Store:
        """The translation has every key and constant that the rules read."""
        own, kinds = self._translation, [each.kind for each in self._seated]
        return Store(self.game, (own.sources, own.image.tobytes(), own.start, own.texts, kinds))

    def _solver(self, store: Store | None = None) -> "LayerSolver":
        from playodds.engines.layers.layering import Rules
        from playodds.engines.layers.solver import LayerSolver

        return LayerSolver(Rules(self.game, self._seated, self._translation), self.budget, store or self._store)
