"""Shut the Box: roll, and shut tiles that add up to the roll. Shut them all to win."""

from dataclasses import dataclass

import playodds as po


@dataclass
class ShutTheBox:
    tiles: int = po.key(9, "Tiles")
    seconds_per_turn: float = 10
    players = 1
    alternatives = {"tiles": [6, 7, 8, 10]}  # for playodds tune
    title = "Shut the Box"
    translations = po.Translations(en={"up": "open tile|open tiles"})
    assumptions = ("Once every tile above 6 is shut, the player may roll one die in place of two.",)

    def __post_init__(self):
        if min(self.tiles, self.seconds_per_turn) <= 0:
            raise po.InputError("tiles and seconds_per_turn must be above 0.")

    def setup(self):
        return po.State(up=[True] * self.tiles)

    def play(self, s, turn):
        dice = 2 if any(s.up[6:]) else turn.choose([1, 2], name="dice")
        pips = sum([turn.roll(6) for _ in range(dice)])
        ways = [()]
        for tile in range(1, self.tiles + 1):
            if s.up[tile - 1]:
                ways += [(*way, tile) for way in ways if sum(way) + tile <= pips]
        ways = [way for way in ways if sum(way) == pips]
        if not ways:
            turn.say("No open tiles add up to {pips}.", pips=pips)
            turn.finish()
            return
        for tile in turn.choose(ways, name="tiles"):
            s.up[tile - 1] = False
            turn.count("tiles shut")
        if not any(s.up):
            turn.finish(turn.seat)

    def highest(self, s, turn, options):
        return 1 if turn.choice == "dice" else max(options, key=lambda way: way[::-1])

    def describe(self, s, say):
        say("Still open: {tiles}.", tiles=[tile for tile, up in enumerate(s.up, 1) if up])
