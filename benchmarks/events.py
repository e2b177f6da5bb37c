"""Events place by place, against a solve of the same game."""

from dataclasses import dataclass

from measure import goal, side_by_side

import playodds as po


@dataclass
class Track:
    """A race in which every 17th square sends a piece back."""

    squares: int
    players: int = 2
    again_on: int = 0

    def setup(self):
        return po.State(at=[0] * self.players)

    def play(self, s, turn):
        square = s.at[turn.seat] + (pips := turn.roll(6))
        turn.count("landings", at=square)
        s.at[turn.seat] = square if square % 17 else square - 11
        if square >= self.squares:
            turn.finish(turn.seat)
        elif pips == self.again_on:
            turn.again()


class Placeless(Track):
    def play(self, s, turn):
        square = s.at[turn.seat] + (pips := turn.roll(6))
        turn.count("landings")
        s.at[turn.seat] = square if square % 17 else square - 11
        if square >= self.squares:
            turn.finish(turn.seat)
        elif pips == self.again_on:
            turn.again()


def _against_a_solve(name, game):
    solving, counting = side_by_side(lambda: po.solve(game), lambda: po.events(game), rounds=3)
    detail = f"{counting:.2f} s for {len(po.events(game).mean):,} rows"
    goal(f"`events` against a solve: {name}", counting / solving, "times", at_most=2, detail=detail)


def run():
    _against_a_solve("Goose for three", po.load("goose", players=3))
    _against_a_solve("a race of three over 100 squares", Track(100, players=3))
    _against_a_solve("a race of two over 1,000 squares", Track(1000))
    _against_a_solve("a race of three in which a 6 rolls again", Track(100, players=3, again_on=6))
    for name, work in ("solve", po.solve), ("simulate", po.simulate):
        placed, placeless = side_by_side(lambda: work(Track(100, 3)), lambda: work(Placeless(100, 3)))  # noqa: B023
        goal(f"`{name}` with `at`, against without", placed / placeless, "times", at_most=1.1)
