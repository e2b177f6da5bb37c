"""The best choice in one position of the older variant."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from playodds.games.hopp.exact.backward import pull
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.exact.swaps import AS_GOOD
from playodds.games.hopp.older import HoppOlder
from playodds.games.hopp.slide import others
from playodds.games.hopp.styles import Colour
from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.present.summary import Summary
from playodds.present.wording import percent
from playodds.results.plain import plain
from playodds.results.result import Result
from playodds.support import values
from playodds.support.budget import DEFAULT_MEMORY, Budget
from playodds.support.errors import InputError, listed


@dataclass(frozen=True, repr=False)
class Choice(Result):
    seat: int
    kind: str
    """"pick" chooses a colour, and "swap" a seat. Both count from 0."""
    best: tuple[int, ...]
    shares: dict[int, float]
    """The seat's exact share after each option, if it goes on choosing best."""
    assumptions: tuple[str, ...]
    method: str = "exact"

    _presenter = __name__

    def to_dict(self) -> dict[str, Any]:
        return plain(self)

    def _rows(self) -> list[dict[str, Any]]:
        whole = {"method": self.method, "assumptions": " ".join(self.assumptions)}
        return [
            {"seat": self.seat, self.kind: option + 1, "share": share, "best": option in self.best} | whole
            for option, share in self.shares.items()
        ]

    def _summary(self) -> Summary:
        action = "take colour" if self.kind == "pick" else "swap with seat"
        rows = [(f"{action} {option + 1}", percent(share, 2)) for option, share in self.shares.items()]
        title = f"Seat {self.seat + 1} should {action} {listed((option + 1 for option in self.best), 'or')} (exact)."
        return Summary(title, [("", "share"), *rows], assumptions=self.assumptions)


def best_choice(
    game: Game,
    seat: int,
    *,
    places: Sequence[int] | None = None,
    hands: Sequence[Sequence[int]] | None = None,
    to_take: int | None = None,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
) -> Choice:
    """What `seat` should do against the others' styles: which colour to take, if it has slid and has
    `to_take` toys still to take, or without `to_take`, whom to swap with.

    `places` are the steps (all 0 by default), and `hands[seat][colour]` the toys held (none by default).
    """
    if not isinstance(game, HoppOlder):
        raise InputError(f"Only hopp-older has choices to make; {name_of(game)} is all luck.")
    seat = values.whole("seat", seat, 0, game.players - 1)
    key, steps = (
        "swaps" if to_take is None else "picks",
        values.start_places(places, game.players, game.steps, "step"),
    )
    game = game.replace(**{key: ["best" if s == seat else style for s, style in enumerate(getattr(game, key))]})
    colours = _colours(game, hands)
    if to_take is not None:
        to_take = values.whole("to_take", to_take, 1, max(game.pip_die))
        if steps[seat]:
            raise InputError(f"Seat {seat + 1} is on step {steps[seat]}, but who takes toys has just slid to step 0.")
    layout = Layout(game, Budget.of(memory, insist), colours=colours, arrays=len(game._best_seats))
    solved, own, following = (
        pull(layout, game._best_seats),
        game._best_seats.index(seat),
        (seat + 1) % game.players,
    )
    if to_take is None:
        after = layout.pieces.swapped[layout.pieces.number[steps[seat:] + steps[:seat]]]
        shares = dict(zip(others(seat, game.players), solved.before_slide[own, following, after].tolist(), strict=True))
    else:
        entry = layout.pieces.number[steps[following:] + steps[:following]]
        later = solved.after_a_toy[seat][min(to_take, layout.patterns.toys) - 1][own, :, entry]
        order = sorted(range(len(colours)), key=lambda colour: colours[colour].reduced(game.set_size))
        targets = zip(order, layout.layers[0].targets[seat, 0], strict=False)
        shares = {colour: float(later[target]) for colour, target in targets if target >= 0}
    shares = dict(sorted(shares.items()))
    best = tuple(option for option, share in shares.items() if share >= max(shares.values()) - AS_GOOD)
    return Choice(seat, key.removesuffix("s"), best, shares, tuple(game.assumptions()))


def _colours(game: HoppOlder, hands: object) -> list[Colour]:
    count = len(game.colours)
    rows = [[0] * count] * game.players if hands is None else values.by_seat("hands", hands, game.players)
    held = [values.wholes("a hand", row, 0, game.set_size - 1, values.MOST_TOYS) for row in rows]
    if any(len(hand) != count for hand in held):
        raise InputError(f"Each hand needs {count} numbers: the toys that it holds of each colour.")
    colours = [Colour(toys - sum(own), tuple(own)) for toys, *own in zip(game.colours, *held, strict=True)]
    for number, colour in enumerate(colours):
        if colour.left < 0:
            raise InputError(
                f"The hands hold {sum(colour.held)} toys of colour {number + 1}, which has {game.colours[number]}."
            )
    if not any(colour.left for colour in colours):
        raise InputError("The hands hold every toy, so the game is over.")
    return colours


summary = Choice._summary
rows = Choice._rows
