"""Seeded random scripts, from a small grammar of all that must compile.

In a template, a capital letter in angle brackets stands for a random piece: N a number, L a list of numbers that is
not empty, C a condition, D a roll, draw or choice, V a variable and B a block.
"""

import random
import re

FRAME = """
import playodds as po

TABLE = {{0: 2, 1: -1, 3: 1, 700000: 5}}
PAIRS = {{(0, 1): 3, (1, 1): 2, (2, 0): -2}}
STARS = {{1, 2, 8}}
ROW = [3, 0, -1, 2, 2, 7, 1, 0, 4, 5]


def shifted(a, b=1):
    if a > b:
        return a - b
    return {free}


class Game:
    players, size, faces, share = {players}, 3, (0, 1, 1, "arrow"), {share}

    def setup(self):
        return po.State(n=0, on=False, at=[0, 1], grid=[[0, 1], [1, 0]])

    def helper(self, s, turn, x):
        y, mine = 1, s.at
        return {helped}

    def liking(self, s, turn, options):
        return options[(s.n + turn.seat + turn.roll(2)) % len(options)]

    def play(self, s, turn):
        x, y, mine, own = turn.roll(2), {luck}, s.grid[turn.seat % 2], [s.n]
{body}
        digest = int(x + 3 * y + 5 * sum(own) + s.n + 7 * s.at[0] + 11 * s.grid[0][1] + 13 * s.grid[1][0]) % 101
        turn.count("digest", digest)
        s.n, s.at[0], s.at[1] = int(s.n) % 3, int(s.at[0]) % 2, int(s.at[1]) % 2
        s.grid = [[int(row[0]) % 2, 1] for row in s.grid]
        if digest % 7 == 0:
            turn.finish_highest([(digest + seat) // 2 % 2 for seat in range(self.players)])
"""
LEAVES = {
    "N": "x; y; x; y; s.n; s.on; turn.seat; self.size; 0; 1; 2; -3; s.at[0]; mine[-1]",
    "L": "s.at; mine; s.grid[1]; ROW; [x, y]; [2, 0, 1]",
    "C": "s.on; x > y; s.n; x == 1",
}
PIECES = {
    "N": """(<N> + <N>); (<N> - <N>); (<N> * <N> % 50); (<N> // 2); (<N> % -3); (<N> // (abs(<N>) + 1)); (-<N>);
        abs(<N>); min(<N>, <N>); max(<N>, <N>, <N>); min(<L>); max(<L>); sum(<L>); len(<L>); <L>[0]; <L>[-1];
        s.at[<N> % 2]; s.grid[<N> % 2][-(<N> % 2)]; (<N> if <C> else <N>); (<N> or <N>); (<N> and <N>); (<C>);
        TABLE.get(<N>, <N>); PAIRS.get((<N>, <N>), 0); <L>.count(<N>); shifted(<N>); shifted(b=<N>, a=<N>);
        sum(k * v for k, v in enumerate(<L>) if <C>); max(<L>, key=lambda v: v % 3); int(<N> * self.share);
        (<N> & 5 | <N> ^ 1); (<N> << 2 >> 1); len(set(<L>)); next((v for v in <L> if v > <N>), 0);
        sum(a - b for a, b in zip(<L>, <L>)); min((v for v in <L> if <C>), default=<N>); divmod(<N>, 3)[1]""",
    "L": """[<N>, <N>]; [v + <N> for v in <L>]; sorted(<L>); sorted(<L>, reverse=True); (<L> + <L>); <L>[::-1];
        <L>[:2]; list(reversed(<L>)); ([<N>] * 2); list(range(<N> % 3 + 1)); (<L> if <C> else <L>);
        ([v for v in <L> if v != <N>] or [0]); [v for row in s.grid for v in row]; list(TABLE.values());
        sorted(<L>, key=lambda v: -abs(v)); [*<L>, <N>]; sorted(set(<L>) | STARS); (<L>[1:-1] + [<N>])""",
    "C": """<N> < <N>; <N> == <N>; <N> != <N>; <N> <= <N> < <N>; <N> >= <N>; <N> in <L>; <N> not in STARS;
        <N> in TABLE; (<C> and <C>); (<C> or <C>); (not <C>); any(v > <N> for v in <L>); all(<L>); <L> == <L>;
        <L> < <L>; (<N>, <N>) in PAIRS; (<N>, <N>) >= (1, 1); <N> in range(1, 3); set(<L>) <= set(<L>);
        TABLE.get(<N>) is None; <N> in (1, 'arrow', 2)""",
    "D": """turn.roll(2); turn.roll([0, 2, 2]); turn.draw([1, abs(<N>) % 3, 2]); turn.draw([self.share, 1]);
        turn.choose([<N>, <N>]); turn.choose(range(2), seat=0, name='side'); (turn.roll(self.faces) == 'arrow');
        turn.choose([(1, 'a'), (<N>, 'b')])[0]; len(turn.choose(['no', 'yes']))""",
    "V": "x; y",
}
STATEMENTS = """<V> = <N>; <V> += <N>; <V> -= <N>; x, y = <N>, <N>; s.n = <N>; s.n += <N>; s.on = bool(<C>);
    s.at[<N> % 2] = <N>; mine[0] += <N>; s.at[0], mine[1] = mine[1], s.at[0]; s.at = [<N>, <N>]; s.at.sort();
    mine.reverse(); mine = s.at; s.grid[0], s.grid[1] = s.grid[1], s.grid[0]; s.grid.sort(); own.append(<N>);
    own.extend(<L>[:2]); own = list(<L>); own.insert(<N>, <N>); s.at[:] = s.at[::-1]; <V> = self.helper(s, turn, <N>);
    s.at.append(s.at.pop(0)); turn.count('seen', <N>); turn.next(<N> % self.players); s.grid[1] = s.at;
    if <C>:<B>; if <C>:<B>; if <C>:<B>~elif <C>:<B>~else:<B>; for y in list(<L>)[:3]:<B>; for x in range(<N> % 3):<B>;
    for x, y in enumerate(s.at):~    if <C>: continue~    if <C>: break<B>~else:<B>;
    while len(own) < 3:~    own.append(<N>)~    if <C>: break~    <V> = <N>;
    if <C> and <C> and x == 2:~    turn.finish(turn.seat)~    return"""


def source(seed, statements=6):
    dice = random.Random(seed)

    def pick(choices):
        return dice.choice(choices.split(";")).strip()

    def filled(template, depth):
        def piece(found):
            letter = found[1]
            if letter == "B":
                return "".join(f"~    {line}" for line in block(dice.randint(1, 2), depth - 1))
            is_leaf = letter in LEAVES and (depth <= 0 or dice.random() < 0.4)
            return filled(pick((LEAVES if is_leaf else PIECES)[letter]), depth - 1)

        return re.sub("<([A-Z])>", piece, template)

    def block(count, depth):
        templates = [each for each in STATEMENTS.split(";") if depth > 0 or "<B>" not in each]
        return [line for _ in range(count) for line in filled(dice.choice(templates).strip(), depth).split("~")]

    body = [*block(statements // 2, 2), filled("if <C>: <V> = <D>", 1), *block(statements // 2, 2)]
    return FRAME.format(
        players=dice.randint(1, 3),
        share=dice.choice([2, 0.25]),
        free=dice.choice(["a * b", "b - a", "shifted(a + 4, b) % 5 if a > b - 20 else 0"]),
        helped=filled("<N>", 2),
        luck=dice.choice(["turn.roll(2)", "turn.choose([0, 1])", "turn.draw([2, 0, 1])"]),
        body="\n".join(8 * " " + line for line in body),
    )
