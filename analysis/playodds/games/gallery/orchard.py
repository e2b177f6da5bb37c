"""Orchard: pick all the fruit together before the raven arrives. First Orchard has fruit=4, raven=5, basket=1."""

from dataclasses import dataclass

import playodds as po


@dataclass
class Orchard:
    players: int = 1
    fruit: int = po.key(10, "Fruit on each tree")
    raven: int = po.key(9, "Steps of the raven")
    basket: int = po.key(2, "Fruit for a basket")
    seconds_per_turn: float = 10
    cooperative = True
    alternatives = {"raven": range(7, 12), "basket": [1, 3]}  # for playodds tune
    title = "Orchard"
    translations = po.Translations(en={"trees": "fruit|fruit"})
    assumptions = ("Nothing happens when the die shows a tree that is bare.",)

    def __post_init__(self):
        if min(self.fruit, self.raven, self.seconds_per_turn) <= 0 or self.basket < 0:
            raise po.InputError("fruit, raven and seconds_per_turn must be above 0, and basket at least 0.")

    def setup(self):
        return po.State(trees=[self.fruit] * 4, raven=0)

    def play(self, s, turn):
        face = turn.roll([0, 1, 2, 3, "basket", "raven"])
        if face == "raven":
            s.raven += 1
        elif face == "basket":
            turn.count("baskets")
            for _ in range(min(self.basket, sum(s.trees))):
                s.trees[turn.choose([tree for tree in range(4) if s.trees[tree] > 0], name="tree")] -= 1
        elif s.trees[face] > 0:
            s.trees[face] -= 1
        if sum(s.trees) == 0:
            turn.finish(turn.seat)
        elif s.raven == self.raven:
            turn.finish()

    def fullest(self, s, turn, options):
        return max(options, key=lambda tree: s.trees[tree])

    def emptiest(self, s, turn, options):
        return min(options, key=lambda tree: s.trees[tree])

    def describe(self, s, say):
        say("The trees hold {fruit} fruit.", fruit=s.trees)
        say("The raven is {n} step away.|The raven is {n} steps away.", n=self.raven - s.raven)
