"""What rules of thumb win against perfect play. Their strategy is solved here anew."""

from measure import goal

import playodds as po


def run():
    pig = po.load("pig")
    found = po.tips(pig)
    share = po.solve(pig, strategies=[found.strategy, "best"], rotate=True).share[0]
    goal("Tips against best, Pig to 100", 100 * share, "%", at_least=48, detail=" ".join(found.rules))
    orchard = po.load("orchard")
    found = po.tips(orchard)
    loss = po.solve(orchard).win[0] - po.solve(orchard, strategies=found.strategy).win[0]
    goal("Tips behind best, Orchard", 100 * round(loss, 9), "points", at_most=0.1, detail=" ".join(found.rules))
