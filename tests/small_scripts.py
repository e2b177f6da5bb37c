"""Small scripts that several test files use."""

from dataclasses import dataclass

import playodds as po


def script(play, players=1, members=None, **fields):
    """A script from a function (s, turn), and the fields of its state."""

    class Small:
        def setup(self):
            return po.State(**fields)

    Small.play, Small.players = staticmethod(play), players
    for name, member in (members or {}).items():
        setattr(Small, name, member)
    return Small()


@dataclass
class Doors:
    """Seat 1 picks a door: seat 0 wins behind one with 1 in 4, behind the other with 3 in 4."""

    players: int = 2

    def setup(self):
        return po.State()

    def play(self, s, turn):
        faces = turn.choose([1, 3], seat=1, name="door")
        turn.finish(0 if turn.roll(4) <= faces else 1)

    def generous(self, s, turn, options):
        return max(options)
