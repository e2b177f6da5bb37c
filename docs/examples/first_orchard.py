"""First Orchard: pick all the fruit before the raven arrives. All play together, so it has one player."""

from dataclasses import dataclass

import playodds as po


@dataclass(frozen=True)
class FirstOrchard:
    trees: int = 4
    fruit: int = 4
    raven_steps: int = 5
    players = 1
    assumptions = ("With the basket, the players take from the fullest tree.",)

    def start(self):
        return (self.fruit,) * self.trees, 0  # the fruit on each tree, and the raven's steps

    def turn(self, state):
        trees, raven = state
        basket = trees.index(max(trees))
        for tree in [*range(self.trees), basket]:
            after = (*trees[:tree], max(0, trees[tree] - 1), *trees[tree + 1 :])
            yield 1, (after, raven) if any(after) else po.Finished(0)
        yield 1, po.Finished() if raven + 1 == self.raven_steps else (trees, raven + 1)
