"""Both variants in the same terms, as plain data for the solvers and simulators.

The toddler game is the older one with the pip die for moving, one toy for each slide, and one colour that never
makes a set.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from playodds.games.hopp.slide import Places
from playodds.games.hopp.styles import Colour


@dataclass(frozen=True, kw_only=True)
class PlainSetup:
    players: int
    steps: int
    start: Places
    move_die: tuple[int | str, ...]
    handful_die: tuple[int, ...]
    colours: tuple[Colour, ...]
    """Where the toys are that can be part of a set."""
    held: tuple[int, ...]
    """Each seat's toys in all."""
    set_size: int
    picks: tuple[str, ...]
    swaps: tuple[str, ...]
    """Where the arrow never leaves a choice, every style is given as "leader"."""
    occupied: str = "knock"
    arrow: str = "compulsory"
    swappable: str = "all"

    @property
    def toys(self) -> int:
        """Those in the sandbox."""
        return sum(colour.left for colour in self.colours)

    @cached_property
    def handfuls(self) -> tuple[float, ...]:
        """Item k is the chance that a slide brings k + 1 toys, if so many are left."""
        faces = Counter(min(pips, self.toys) for pips in self.handful_die)
        return tuple(faces[toys] / len(self.handful_die) for toys in range(1, max(faces) + 1))

    @property
    def pickers(self) -> tuple[int, ...]:
        """The seats whose picks are best."""
        return tuple(seat for seat, style in enumerate(self.picks) if style == "best")

    @property
    def swappers(self) -> tuple[int, ...]:
        """The seats whose swaps are best."""
        return tuple(seat for seat, style in enumerate(self.swaps) if style == "best")

    @property
    def best_seats(self) -> tuple[int, ...]:
        """The seats that need a policy."""
        return tuple(sorted({*self.pickers, *self.swappers}))
