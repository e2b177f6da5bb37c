"""How well the strategy good plays, and how long it learns. Times leave compiling out."""

from dataclasses import dataclass
from itertools import combinations

from drafts import NightFlight, Shedding
from measure import goal, seconds
from shelf import RingRace

import playodds as po
from playodds.engines.jit.learn.survey import survey_of
from playodds.engines.jit.learn.training import train
from playodds.engines.jit.translation import translate
from playodds.model.aims import aim_of

GAMES = 60_000


@dataclass
class FiveDice:
    """Like Yahtzee for one, with a bonus for the upper boxes and none for a second five of a kind."""

    players = 1
    aim = "high-score"

    def setup(self):
        return po.State(boxes=[None] * 13)

    def play(self, s, turn):
        dice = turn.roll_many(5)
        for _ in range(2):
            held = turn.choose(sorted({held for size in range(6) for held in combinations(dice, size)}), name="hold")
            dice = sorted([*held, *turn.roll_many(5 - len(held))])
        box = turn.choose([box for box in range(13) if s.boxes[box] is None], name="box")
        s.boxes[box] = self.points(box, dice)
        if None not in s.boxes:
            turn.finish(0)

    def points(self, box, dice):
        if box < 6:
            return (box + 1) * dice.count(box + 1)
        alike = sorted([dice.count(pips) for pips in range(1, 7)])
        run = longest = 0
        for pips in range(1, 7):
            run = (run + 1) * (pips in dice)
            longest = max(longest, run)
        fits = alike[-1] >= 3, alike[-1] >= 4, alike[-2:] == [2, 3], longest >= 4, longest == 5, alike[-1] == 5, True
        return fits[box - 6] * (sum(dice), sum(dice), 25, 30, 40, 50, sum(dice))[box - 6]

    def scores(self, s):
        points = [own or 0 for own in s.boxes]
        return [sum(points) + 35 * (sum(points[:6]) >= 63)]


def foremost(s, turn, options):
    return max(options)


def learning_seconds(game):
    survey = survey_of(game, aim_of(game))
    translation = translate(game, survey.seats)
    train(game, survey, translation, 0.01)  # which compiles
    return seconds(lambda: train(game, survey, translation, 1))


def share_against(game, rival, games=GAMES):
    """In percent, of one good seat among rivals."""
    return 100 * po.simulate(game, games, strategies=["good", *[rival] * (game.players - 1)], rotate=True).share[0]


def run():
    pig, ur, ludo = po.load("pig"), po.load("ur", pieces=3), po.load("ludo")
    games = pig, ur, ludo, Shedding(), NightFlight(), FiveDice(), po.load("mau-mau")
    times = {type(game).__name__: learning_seconds(game) for game in games}
    goal("Learning, the slowest of seven games", max(times.values()), "s", at_most=30, detail=max(times, key=times.get))
    solvable = ("Pig to 100", pig, 48), ("Ur with 3 pieces", ur, 47)
    for name, game, least in (
        *solvable,
        ("Liar's dice", po.load("liars-dice"), 45),
        ("the staircase", po.load("staircase"), 38),
    ):
        share = po.solve(game, strategies=["good", "best"], rotate=True).share[0]
        goal(f"good against best, {name}", 100 * share, "%", at_least=least)
    for game, rival in (ludo, "foremost"), (RingRace(), foremost), (Shedding(), "wilds_last"):
        work = f"good against a written strategy, {type(game).__name__}"
        goal(work, share_against(game, rival), "%", at_least=100 / game.players)
    for players in 2, 3:
        share = share_against(po.load("mau-mau", players=players), "keep_jacks")
        goal(f"good against keep_jacks, Mau-Mau for {players}", share, "%", at_least=100 / players)
    good, *written = (
        100 * sum(po.simulate(NightFlight(), GAMES, strategies=own).share)
        for own in ("good", "straggler_first", "furthest")
    )
    goal("good against a written strategy, NightFlight", good, "%", at_least=max(written))
    goal("good against rollouts:20, Ludo", share_against(ludo, "rollouts:20", 1000), "%", at_least=25)
    slow = seconds(lambda: po.simulate(ludo, 100, strategies="rollouts:20", threads=1)) / 100
    quick = seconds(lambda: po.simulate(ludo, 20_000, strategies="good", threads=1)) / 20_000
    goal("good beside rollouts:20, Ludo", slow / quick, "times as fast", at_least=20)
    goal(
        "good alone, FiveDice", po.simulate(FiveDice(), 5000, strategies="good").score[0].mean(), "points", at_least=180
    )
