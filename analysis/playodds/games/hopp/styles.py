"""How children choose in the older variant of Hopp und Hui!: which toy to pick, and whom to swap with."""

from collections.abc import Sequence
from typing import NamedTuple

from playodds.games.hopp.slide import GROUND, others

PICKS = ("blind", "collector", "blocker", "best")
SWAPS = ("leader", "random", "best")


class Colour(NamedTuple):
    """Where the toys of one colour are."""

    left: int
    held: tuple[int, ...]

    def is_open(self, seat: int, set_size: int) -> bool:
        return self.held[seat] + self.left >= set_size

    def taken_by(self, seat: int) -> "Colour":
        return Colour(self.left - 1, (*self.held[:seat], self.held[seat] + 1, *self.held[seat + 1 :]))

    def reduced(self, set_size: int) -> "Colour":
        """Without the toys that can no longer be part of a set: those only count toward a seat's total."""
        return Colour(self.left, tuple(n * self.is_open(seat, set_size) for seat, n in enumerate(self.held)))


def toys_by_seat(colours: Sequence[Colour]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(colour.held for colour in colours), strict=True)))


def aimed_at(style: str, colours: Sequence[Colour], seat: int, to_take: int, set_size: int) -> list[int]:
    """The colours, equally likely, that a simple style reaches for. No colour means a blind draw."""
    if style == "blind":
        return []
    own = {c: colour.held[seat] for c, colour in enumerate(colours) if colour.is_open(seat, set_size)}
    if style == "blocker" and not any(held + to_take >= set_size for held in own.values()):
        threats = {c: _threat(colour, seat, set_size) for c, colour in enumerate(colours)}
        if any(threats.values()):
            return _highest(threats)
    return _highest(own)


def swap_partners(
    style: str, places: Sequence[int], seat: int, arrow: str = "compulsory", swappable: str = "all"
) -> list[int]:
    """The seats, equally likely, that a simple style swaps with; for "best", all that the rules allow.

    The mover's own seat stands for no swap.
    """
    partners = others(seat, len(places))
    if swappable == "on_slide":
        partners = [other for other in partners if GROUND not in (places[seat], places[other])]
    if arrow == "optional":
        if style == "best":
            return [*partners, seat]
        partners = [other for other in partners if places[other] > places[seat]]
    if not partners:
        return [seat]
    return [max(partners, key=places.__getitem__)] if style == "leader" else partners


def _threat(colour: Colour, seat: int, set_size: int) -> int:
    return max(colour.held[o] * colour.is_open(o, set_size) for o in others(seat, len(colour.held)))


def _highest(scores: dict[int, int]) -> list[int]:
    top = max(scores.values(), default=0)
    return [key for key, score in scores.items() if score == top]
