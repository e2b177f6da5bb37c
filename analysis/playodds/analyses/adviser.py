"""What advice on toy counts needs to know of a game besides its odds."""

from collections.abc import Mapping
from typing import Any, ClassVar

from playodds import registry
from playodds.analyses.candidate import Candidate
from playodds.model import hooks

NEARBY = 3


class Adviser:
    """Serves any game with a key `toys`. A built-in game names a subclass in the registry, and subclasses of that
    game inherit it.
    """

    toys_in_box: ClassVar[int | None] = None
    """Where this is known, every count up to it is looked at as a house rule."""

    def __init__(self, game: Any) -> None:
        self.game = game

    def advised(self) -> tuple[int, ...]:
        """The rulebook's counts, from the game's method `advised_toys`. A single count is a rule, not a range."""
        return tuple(sorted(self.game.advised_toys())) if hasattr(self.game, "advised_toys") else ()

    def nearby(self) -> list[int]:
        """For a game whose rulebook gives no counts: its `alternatives`, or else the real games near its own."""
        own = hooks.toys_of(self.game) or self.game.players
        around = range(max(min(own, self.game.players), own - NEARBY), own + NEARBY + 1)
        return sorted({own, *hooks.alternatives_of(self.game).get("toys", around)})

    def house_counts(self) -> list[int]:
        """The other counts that make a real game: at least one toy for each player, and no more than there are."""
        advised = self.advised()
        most = self.toys_in_box or max(advised, default=0)
        return [toys for toys in range(self.game.players, most + 1) if toys not in advised]

    def styles(self) -> Mapping[str, Mapping[str, Any]]:
        """Ways to play that the rulebook leaves open: by name, the keys that they change."""
        return {}

    def on_count(self, toys: int) -> list[str]:
        """Sentences on what else changes with this many toys."""
        return []

    def on_styles(self, goal: str, styles: Mapping[str, Candidate]) -> list[str]:
        """Sentences on how far the answer moves between the `styles`."""
        return []


def adviser_for(game: Any) -> Adviser:
    entry = registry.ancestor_of(type(game))
    kind: type[Adviser] = registry.imported(entry.adviser) if entry and entry.adviser else Adviser
    return kind(game)
