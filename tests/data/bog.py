import playodds as po


class Bog:
    """A six wins, and a one sinks the game for ever."""

    players = 2

    def setup(self):
        return po.State(sunk=False)

    def play(self, s, turn):
        face = turn.roll(6)
        if face == 6 and not s.sunk:
            turn.finish(turn.seat)
        s.sunk = s.sunk or face == 1
