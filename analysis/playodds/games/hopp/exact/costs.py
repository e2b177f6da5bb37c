"""What the exact solvers will take, in bytes and seconds, known before they begin. The factors are measured."""

from playodds.games.hopp.exact.patterns import bytes_of_a_pattern
from playodds.games.hopp.exact.pieces import Pieces, count_positions
from playodds.games.hopp.exact.sandboxes import Layer
from playodds.games.hopp.plain_setup import PlainSetup

FLOPS = 3e10  # of a dense matrix product
SPARSE_SECONDS = 6e-9  # for one turn of one position in one sandbox


def of_next_slide(setup: PlainSetup) -> tuple[float, float]:
    positions = count_positions(setup.players, setup.steps)
    landings = setup.players * count_positions(setup.players - 1, setup.steps)
    return 8.0 * positions * (1.5 * positions + 4 * landings), positions**2 * (positions + 2.0 * landings) / FLOPS


def of_lengths(pieces: Pieces, sandboxes: int, mean_turns: float) -> tuple[float, float]:
    memory = 8.0 * sandboxes * (pieces.size + (4 + 3 * bool(pieces.setup.pickers)) * pieces.entries)
    return memory, (3 * mean_turns + 20) * sandboxes * pieces.size * SPARSE_SECONDS / 2


class Cost:
    """Of the passes through the layers added so far, with `tracked` values for each sandbox and landing."""

    def __init__(self, pieces: Pieces, tracked: int, every_position: bool) -> None:
        self._pieces, self._tracked, self._every_position = pieces, tracked, every_position
        self._kept, self.seconds = of_next_slide(pieces.setup)
        self._widest_layer = self.sandboxes = self._patterns = 0

    def add(self, layer: Layer) -> None:
        memory, seconds = self._of_a_sandbox(options=layer.targets.shape[2])
        self._kept += layer.live * memory + len(layer.patterns.patterns) * bytes_of_a_pattern(self._pieces.setup)
        self.seconds += layer.live * seconds
        self._widest_layer = max(self._widest_layer, layer.size)
        self.sandboxes += layer.live
        self._patterns += len(layer.patterns.patterns)

    @property
    def memory(self) -> float:
        setup, landings = self._pieces.setup, self._pieces.players * self._pieces.entries
        arrays = self._tracked * (len(setup.handfuls) + 0.8 + bool(setup.best_seats))
        return self._kept + 8.0 * self._widest_layer * landings * arrays

    @property
    def memory_with_lengths(self) -> float:
        """A policy may lead to any sandbox, while simple styles need only the patterns."""
        followed = self.sandboxes if self._pieces.setup.best_seats else self._patterns
        return max(self.memory, self._kept + of_lengths(self._pieces, followed, 0)[0])

    def _of_a_sandbox(self, options: int) -> tuple[float, float]:
        pieces, setup, tracked = self._pieces, self._pieces.setup, self._tracked
        players, handful, landings = setup.players, len(setup.handfuls), setup.players * pieces.entries
        memory = 60.0 + 5 * players * options
        seconds = tracked * landings * (2 * landings / FLOPS + 3e-9 * handful * options)
        if setup.best_seats:
            masks = len(setup.pickers) * handful * pieces.entries * (1 if len(setup.colours) <= 8 else 8)
            memory, seconds = memory + masks + 3 * options * (players + 1), 3 * seconds
        if setup.swappers:
            memory += pieces.size * len(setup.swappers)
            passes = 2 * tracked * (1 + self._every_position)
            seconds += passes * pieces.rounds * players * pieces.size * SPARSE_SECONDS
        if self._every_position:
            memory += 8.0 * (tracked + 1) * landings
            seconds += (tracked + 1) * pieces.size * (2 * pieces.size / FLOPS + 4e-8 * players)
        return memory, seconds
