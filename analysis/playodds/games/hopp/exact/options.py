"""What each option of one choice is worth to a seat, with the first sandbox of a setup."""

from playodds.games.hopp.exact.backward import Shares, work_back
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.exact.patterns import NO_TOY
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.games.hopp.slide import Places
from playodds.support.budget import Budget


def swap_shares(setup: PlainSetup, budget: Budget, seat: int, places: Places) -> dict[int, float]:
    """By partner, for a seat that has rolled the arrow. The seat itself stands for no swap."""
    layout, solved, row = _solved(setup, budget, seat)
    pieces, following = layout.pieces, (seat + 1) % setup.players
    position = pieces.position_of(places, seat)
    shares = solved.before_roll[row, following, pieces.swapped[position]]
    by_distance = {partner: (partner - seat) % setup.players for partner in range(setup.players)}
    return {partner: float(shares[later]) for partner, later in by_distance.items() if pieces.allowed[position, later]}


def pick_shares(setup: PlainSetup, budget: Budget, seat: int, places: Places, to_take: int) -> dict[int, float]:
    """By colour, for a seat that has slid and has `to_take` toys still to take."""
    layout, solved, row = _solved(setup, budget, seat)
    entry = layout.pieces.position_of(places, seat + 1)
    by_sandbox = solved.after_a_toy[seat, min(to_take, setup.toys) - 1][row, :, entry]
    # A pattern's options are its colours in sorted order.
    order = sorted(range(len(setup.colours)), key=lambda colour: setup.colours[colour].reduced(setup.set_size))
    targets = sorted(zip(order, layout.layers[0].targets[seat, 0], strict=False))
    return {colour: float(by_sandbox[target]) for colour, target in targets if target != NO_TOY}


def _solved(setup: PlainSetup, budget: Budget, seat: int) -> tuple[Layout, Shares, int]:
    """The last is the seat's row among the tracked seats."""
    tracked = sorted({seat, *setup.best_seats})
    layout = Layout(setup, budget, tracked=len(tracked))
    return layout, work_back(layout, tracked), tracked.index(seat)
