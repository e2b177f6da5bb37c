"""Seeded random scripts, from a grammar of all that compiles.

In a template, a capital letter in angle brackets stands for a random piece: N a number, R a number that may be a float,
C a condition, L a list of numbers that is not empty, I anything to loop over, S a set, T a dict, M a Counter, F a
function of a number, A any value, H one for the state to hold, D a roll, draw or choice, V a variable and B a block. A
tilde begins a new line, and a dollar sign makes a name unique.

Templates that begin with ! are *wild*: they may fail, make compiled code give up, or roll without bounds.
"""

import random
import re

FRAME = """
import itertools
import math
from collections import Counter, OrderedDict, namedtuple
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum
from functools import cache
from types import MappingProxyType

import playodds as po

Card = namedtuple("Card", "steps name")
Ground, Suit = Enum("Ground", "GRASS MUD"), StrEnum("Suit", "A B")
Pace = IntEnum("Pace", "WALK RUN")


@dataclass(frozen=True)
class Square:
    toll: int


TABLE = {0: 2, 1: -1, 3: 1, 700000: 5}
PAIRS = {(0, 1): 3, (1, 1): 2, (2, 0): -2}
STARS, SAFE, SPAN = {1, 2, 8}, frozenset({0, 2, 16}), range(1, 7, 2)
ROW = [3, 0, -1, 2, 2, 7, 1, 0, 4, 5]
QUEUE, FIXED = OrderedDict({2: 1, 0: 3}), MappingProxyType({1: 1, -1: 0})
TEAMS = po.Teams({"a": [0], "b": [1, 2]})
TALLY, WORDS = Counter({2: 2, 0: 1, 5: 0}), ["red", "blue", "red", "green"]
CARDS, BOARD = (Card(1, "a"), Card(-2, "b")), [Square(0), Square(2), Square(0)]
ODDMENTS = [None, True, "", "ab", Suit.A, Ground.MUD, (), (1, "a"), [1], Square(2), Card(1, "a"), SAFE, SPAN]


def shifted(a, b=1):
    if a > b:
        return a - b
    return <E>


@cache
def halvings(number):
    return 0 if number < 2 else 1 + halvings(number // 2)


class Rules:
    def toll(self, number):
        return number % 4


class Game(Rules):
    players, size, faces, share = <P>, 3, (0, 1, 1, "arrow"), <Q>

    def setup(self):
        return po.State(n=0, on=False, at=[0, 1], grid=[[0, 1], [1, 0]])

    @property
    def corners(self):
        return [0, self.size]

    def toll(self, number):
        return super().toll(number) + 1

    def helper(self, s, turn, x):
        y, mine, own, group, table, steps = 1, s.at, [x, 2], set(), {}, 0
        <U>
        return <N>

    def liking(self, s, turn, options):
        return options[(s.n + turn.seat + len(turn.choice) + turn.roll(2)) % len(options)]

    def play(self, s, turn):
        x, y, mine, own = turn.roll(2), <K>, s.grid[turn.seat % 2], [s.n, 2]
        group, table, steps, other = set(own), {1: x, y: 2}, 0, None
        <U>
        <Z>
        turn.choose([[x, y, own, group, table, other, s.n, s.on, s.at, s.grid], None], seat=0)
        digest = int(x + 3 * y + 5 * sum(own) + s.n + 7 * s.at[0] + 11 * s.grid[0][1] + 13 * s.grid[1][0]) % 101
        turn.count("digest", digest)
        s.n, s.at[0], s.at[1] = int(s.n) % 3, int(s.at[0]) % 2, int(s.at[1]) % 2
        if digest % 3:
            s.grid = [[int(row[0]) % 2, 1] for row in s.grid]
        else:
            for row in s.grid:
                row[0], row[1] = int(row[0]) % 2, 1
        if digest % 7 == 0:
            turn.finish_highest([(digest + seat) // 2 % 2 for seat in range(self.players)])
"""
LEAVES = {
    "N": "x; y; x; y; s.n; s.on; turn.seat; self.size; 0; 1; 2; -3; s.at[0]; mine[-1]; !turn.roll(3); !bump(); !True",
    "R": "x; self.share; 0.1; 0.7; -2.5; 1.0; 3; !1e16; !float('inf')",
    "L": "s.at; mine; s.grid[1]; ROW; [x, y]; [2, 0, 1]; own; own",
    "I": "own; s.at; ROW; SPAN; (x, 1); range(3); STARS; TABLE; table.values(); !group; !table",
    "S": "group; STARS; SAFE; set(own); {x, 2}",
    "T": "table; table; TABLE; QUEUE; FIXED",
    "M": "TALLY; Counter(own); Counter([x, y, 2, y])",
    "C": "s.on; x > y; s.n; x == 1; !all(len(v) > x + 1 for v in set(WORDS))",
    "A": "x; own; None; 'a'; (x, 'b'); ODDMENTS[x % 13]; ODDMENTS[turn.roll(13) - 1]; turn.roll(ODDMENTS)",
}
PIECES = {
    "N": """(<N> + <N>); (<N> - <N>); (<N> * <N> % 50); (<N> // 2); (<N> % -3); (<N> // (abs(<N>) + 1)); (-<N>); (+<N>);
        (~int(<N>)); abs(<N>); min(<N>, <N>); max(<N>, <N>, <N>); min(<L>); max(<L>); sum(<I>); len(<L>); <L>[0];
        <L>[-1]; s.at[<N> % 2]; s.grid[<N> % 2][-(<N> % 2)]; (<N> if <C> else <N>); (<N> or <N>); (<N> and <N>); (<C>);
        <T>.get(<N>, <N>); PAIRS.get((<N>, <N>), 0); <L>.count(<N>); shifted(<N>); shifted(b=<N>, a=<N>);
        sum(k * v for k, v in enumerate(<L>) if <C>); max(<L>, key=<F>); min(<N>, <N>, key=<F>); int(<N> * self.share);
        (<N> & 5 | <N> ^ 1); (<N> << 2 >> 1); len(<S>); len(<T>); next((v for v in <I> if v > <N>), <N>);
        sum(a - b for a, b in zip(<L>, <L>)); min((v for v in <I> if <C>), default=<N>); divmod(<N>, 3)[1];
        max(<I>, default=<N>, key=<F>); sum(<I>, <N>); sum((v + <N> for v in <I>), start=<N>); max(*<L>, <N>);
        math.prod(v % 3 for v in <I>); (math.prod(<L>[:2], start=<N>) % 9); ((<N> % 4) ** 2); pow(-1, <N> % 99);
        halvings(<N>); self.toll(<N>); CARDS[<N> % 2].steps; BOARD[<N> % 3].toll; Pace.RUN; Ground.MUD.value;
        (lambda v, k: v - k)(<N>, <N>); sum(k * v for k, v in <T>.items()); len(Suit.A); next(reversed(<L>));
        sum(k * v for k, v in enumerate(<L>, start=<N>)); round(<N> / 2); math.floor(<N> / 4); math.ceil(<N> / 3);
        <M>[<N>]; <M>.total(); sum(k * v for k, v in <M>.most_common(<N> % 4 - 1)); next(iter(<L>)); own.index(own[-1]);
        len(list(itertools.product(own[:2], repeat=2))); (self.players // self.players); {1: 5, 2: -1}.get(<N>, <N>);
        {0: 7, 1: True}[<N> % 2]; [4, 0, 9][<N> % 3 - 1]; sum(sorted({<N>, <N> + 28, <N>})[1:]);
        !sum(WORDS.count(v) for v in set(WORDS[:<N> % 5])); !max((v % 3 for v in <S> | <S>), default=<N>);
        <T>.copy().pop(<N>, <N>); <T>.copy().setdefault(<N>, <N>); !<T>.pop(<N>, 0); !<T>.total(); !<S>.copy().pop();
        !int(<R>); !round(<R>); !<L>[<N>]; !<L>.index(<N>); !<T>[<N>]; !(<N> // <N>); !(<N> % <N>); !own.pop();
        !(<N> >> <N>); !((<N> * 2**57 + 2**58) % 7); !((1 << <N> % 70) % 9); !len(<A>); !(turn.rolled or 0);
        !next(v for v in <I> if <C>); !min(<S>); !turn.roll(<N> % 3); !turn.roll(<C> or 2); !<D>; !max(*<L>)""",
    "R": """<N>; (<R> + <R>); (<R> - <R>); (<R> * <R>); (<R> / <R>); (<R> // <R>); (<R> % <R>); (-<R>); abs(<R>);
        (<R> ** (<N> % 4 - 1)); (<N> ** 0.5); math.sqrt(<R>); float(<N>); min(<R>, <R>); sum([<R>, <R>, <R>, 0.1]);
        sum(v / 10 for v in <I>); sum([0.1, <N>, 0.2, <N>, 0.3], <R>); math.prod([<R>, <R>]); max([<R>, <R>])""",
    "L": """[<N>, <N>]; [v + <N> for v in <L>]; sorted(<L>); sorted(<L>, reverse=bool(<C>)); (<L> + <L>); <L>[::-1];
        <L>[:2]; list(reversed(<L>)); ([<N>] * 2); (2 * <L>[:2]); (<L> if <C> else <L>); <L>.copy(); self.corners;
        ([v for v in <I> if v != <N>] or [0]); [v for row in s.grid for v in row]; (list(<I>) or [1]); [*<I>, <N>];
        sorted(<L>, key=<F>); (sorted(<I>, reverse=<N>, key=<F>) or [2]); sorted(<S> | STARS); (list() + <L>);
        (<L>[<N>:<N>] + [<N>]); (<L>[<N>:<N>:-2] + [1]); list((*<L>, <N>)); list(tuple(<L>) + tuple());
        ([v for v, _ in <M>.most_common()] + [1]); sorted(<L> * 4, key=<F>, reverse=<N>);
        !(sorted(v // 2 for v in <S> ^ <S>) + [2]);
        [sum(v) for v in sorted({v for k in range(4) for v in itertools.combinations(<L>[:4], k)})];
        (sorted(set(<I>)) + [0]); [len(v) for v in sorted({WORDS[v % 4] for v in <L>})];
        [a - b for a, b in sorted(zip(<L>, <L>), reverse=True)]; [len(v) for v in sorted(WORDS[<N> % 3:])];
        [v for _, v in sorted([(WORDS[v % 4], v) for v in <L>])]; ![len(v) for v in sorted([('a', 1), (<A>, <A>)])];
        !turn.roll_many(<N> % 3 + 1, 3); !turn.roll_many(die=<L>, count=2)""",
    "I": """<L>; <L>; tuple(<L>); range(<N> % 3); range(<N> % 3, 4); range(<N> % 5, -2, -2); reversed(<L>);
        map(<F>, <L>); <T>.keys(); <T>.values(); <T>; set(<L>); reversed(range(3)); map(sum, zip(<L>, <L>));
        map(sum, itertools.product(<L>[:2], <L>[:2])); map(max, itertools.product(<L>[:2], repeat=2));
        map(sum, itertools.combinations(<L>[:3], <N> % 3)); map(sum, enumerate(<L>, <N>));
        map(sum, itertools.combinations_with_replacement(<L>[:2], r=2)); !<S>; !{3, 7, 11};
        filter(<F>, <I>); filter(None, <L>); <M>.elements(); (v + <N> for v in <I> if <C>); frozenset(<L>);
        map(sum, enumerate(v for v in <L> if <C>)); map(sum, set(zip(<L> * 5, range(-2, <N> % 9))));
        map(max, zip(s.at, reversed(mine[:1] * 2), strict=True)); !map(min, zip(<L>, <I>, strict=<C>))""",
    "S": """set(<I>); {<N>, <N>}; {v * 5 - <N> for v in <I>}; (<S> | <S>); (<S> & <S>); (<S> - <S>); <S>.copy(); set();
        (<S> ^ <S>); set(v * <N> for v in range(-9, 14, 2)); !{<R>, <R>}; !{<A>, 1};
        <S>.union(<L>); <S>.intersection(<L>); <S>.intersection(<S>); <S>.difference(<T>); set(frozenset(<I>));
        !frozenset(); !frozenset(<S>); !<S>.intersection([<R>, 1.0]); !set([<A>, <A>] * 5)""",
    "T": """{<N>: <N>, <N>: <N>}; {v: <N> for v in <I>}; dict(<T>); <T>.copy(); dict(); !{<A>: 1, <R>: 2}; <M>;
        dict(zip(<L>, <L>)); dict([(<N>, <N>), [1, 2]]); dict.fromkeys(<I>, <N>); !dict.fromkeys(<L>); !dict(<A>)""",
    "M": "Counter(<I>); Counter(<T>); Counter(); <M>.copy(); Counter(<T>.values()); !Counter(<A>)",
    "F": "abs; shifted; self.toll; (lambda v: v % 3); (lambda v: <N> - v); own.count; halvings; !table.get; !turn.roll",
    "C": """<N> < <N>; <N> == <N>; <N> != <N>; <N> <= <N> < <N>; <N> >= <N>; <N> in <I>; <N> not in <S>; <N> in <T>;
        (<C> and <C>); (<C> or <C>); (not <C>); any(v > <N> for v in <I>); all(<I>); <L> == <L>; <L> < <L>; <L> <= <L>;
        (<N>, <N>) in PAIRS; (<N>, <N>) >= (1, 1); <N> in range(1, 3); <S> <= <S>; <S> > <S>; <S> == <S>; bool(<L>);
        <T>.get(<N>) is None; <N> in (1, 'arrow', 2); <N> in {0, 3}; <N> in (v + <N> for v in <I>); mine is not s.at;
        (<N> > 1) is True; (<N>, <N>) in <T>.items(); CARDS[<N> % 2].name in 'abc'; BOARD[<N> % 3] == BOARD[0];
        <S>.issubset(<L>); <S>.issuperset(<L>); <S>.isdisjoint(<S>); dict(<T>) == <T>; !<T> != <T>; !<M> == <M>;
        !any(len(v) > <N> for v in set(WORDS)); (<N>, 1) in [(v, <N>) for v in <L>]; !<T> <= <T>; !(1, 2) in [(<R>, 2)];
        int(<N>) in mine; int(<N>) not in [*<L>, *ROW[:<N>]]; [*<L>, *ROW].index(5) > 11; sum((x, turn.seat, 2)) > <N>;
        isinstance(<N>, int); !<R> < <R>; !<R> == <N>; !<R> in <L>; !<R> in <S>; !<A> == <A>; !<A> < <A>; !<A> <= <A>;
        !<A> is <A>; !<A> in <A>; !<A> in <S>; !(not <A>); !<N> is False; !BOARD[<N> % 3] is BOARD[<N> % 3];
        !2 in (turn.roll(3) for v in <I>); !2 not in map(turn.roll, ROW[:1] * 3); !all(turn.roll(2) - 1 for v in <I>);
        !isinstance(<A>, str); !isinstance(<A>, tuple); !isinstance(<A>, list); !isinstance(<R>, float)""",
    "A": """<N>; <R>; <L>; <S>; <T>; (<A>, <A>); [<A>, <A>]; range(<N> % 3); (<A> or <A>); (<A> + <A>);
        <A>[<N> % 2]; <A>[1:]; [<A>][0].steps; [<A>][0].name; list(<A>); sorted(<A>); sorted([<A>, <A>, <A>]);
        max(<A>, <A>); sorted({v for v in [<A>, <A>]}); [<A>][0].copy(); [<A>][0].count(<A>);
        sum([<A>], <A>); turn.roll([<R>, <R>, <A>]); turn.choose(<A>); (<A> - <A>);
        list(enumerate(<A>)); list(zip(<I>, <A>)); halvings(<R>); turn.roll(<A>); (<A> * (<N> % 3))""",
    "D": """turn.roll(2); turn.roll([0, 2, 2]); turn.draw([1, abs(<N>) % 3, 2]); turn.draw([self.share, 1]);
        turn.choose([<N>, <N>]); turn.choose(range(2), seat=0, name='side'); (turn.roll(self.faces) == 'arrow');
        turn.choose([(1, 'a'), (<N>, 'b')])[0]; len(turn.choose(['no', 'yes'])); turn.draw([0.7, 0.3, 1 - 0.7 - 0.3]);
        sum(turn.roll_many(2, 2)); turn.roll_many(2, self.faces).count(1); turn.deal([<N>, 1, 1]); !turn.deal(own);
        !len(turn.roll_many(<N> % 3)); !turn.roll_many(1, <I>)[0]; !turn.deal(<L>); !turn.deal([(1, <R>), (1, 1)])[1];
        !turn.choose([0, 1], name=f'take {x}'); !len(turn.roll_many(<N>, <C>));
        !turn.roll(<I>); !turn.choose(<I>); !turn.draw(abs(v) for v in <I>); !len(turn.roll('ab'));
        !turn.choose(seat=<N> % self.players, options=(v + <N> for v in <L>))""",
    "H": """<L>; <S>; <T>; (<N>, <H>); [<H>, <H>]; {<N> * 20: <H>}; [s.kept, own, own]; Counter(WORDS); CARDS; SAFE;
        {None, 'a', (1, 'a'), (1, 2), Ground.MUD, Ground.GRASS, <N>}; (1, 'a'); Suit.B; !other; !<A>""",
    "V": "x; y",
    # With secrets: what a strategy reads, and steps that not all see
    "G": """len(s.deck); len(s.hands); len(s.hands[turn.seat - 1]); sum(s.hands[turn.seat]); s.die[turn.seat];
        sum(len(v) for v in s.hands); sum(map(len, s.hands)); bool(s.deck); (2 if s.hands[0] else 1); (not s.deck);
        sum(k * len(v) for k, v in enumerate(s.hands)); (turn.rolled == 1); s.hands[turn.seat].count(1);
        sum(sum(v) for k, v in enumerate(s.hands) if k == turn.seat); s.die[turn.seat - self.players]; (<G> + <G>);
        !s.code; !s.die[0]; !sum(s.die); !sum(s.hands[0]); !(1 in s.deck); !len([v for v in s.die]); !(s.deck == []);
        !len(s.hands[0] + [1]); !s.deck[0]; !len(s.hands[:1]); !len(max(s.hands, key=len)); !len(s.die[0])""",
    "J": """turn.roll(2, secret=True); sum(turn.roll_many(2, 2, secret=x > 1)); turn.choose([0, 1], secret=True);
        turn.choose_together([0, <N>])[-1]; turn.choose_together({self.players - 1: [1, 2], 0: <L>[:2]}, name='a')[0];
        (turn.show(<N>) or 1); (turn.show(own, to=0) or 0); turn.deal([0, 1]); !turn.roll(2, secret=<N>);
        !turn.choose_together(<I>)[0]; !len(turn.choose_together({<N>: <L>})); !(turn.show(1, <N>) or 1)""",
    # The parts of the frame:
    "E": "a * b; b - a; shifted(a + 4, b) % 5 if a > b - 20 else 0",
    "P": "1; 2; 3",
    "Q": "2; 0.25",
    "K": "turn.roll(2); turn.choose([0, 1]); turn.draw([2, 0, 1])",
    "U": "def bump(by=1):~    own[0] += by~    if len(own) < 4: own.append(y)~    return own[0]",
}
_GUARD = "~    steps += 1~    if steps > 12: break"
STATEMENTS = f"""<V> = <N>; <V> += <N>; <V> -= <N>; x, y = <N>, <N>; s.n = <N>; s.n += <N>; s.on = bool(<C>);
    x = y = <N>;
    s.at[<N> % 2] = <N>; mine[0] += <N>; s.at[0], mine[1] = mine[1], s.at[0]; s.at = [<N>, <N>]; s.at.sort(); pass;
    mine.reverse(); mine = s.at; s.grid[0], s.grid[1] = s.grid[1], s.grid[0]; s.grid.sort(); own.append(<N>);
    own.extend(<L>[:2]); own = list(<L>); own.insert(<N>, <N>); s.at[:] = s.at[::-1]; <V> = self.helper(s, turn, <N>);
    s.at.append(s.at.pop(0)); turn.count('seen', <N>); turn.count(Suit.B); s.grid[1] = s.at; <V> %= 5; y: int = <N>;
    own.sort(key=<F>, reverse=<N>); mine.sort(key=mine.count); own += <L>[:2]; own[<N>:<N>] = <L>[:2];
    x, *own = [1, *<L>];
    [x, y] = mine; own.extend(v for v in list(<L>) if v not in own); own.clear()~own.append(<N>); group.add(<N>);
    group.discard(<N>); table[<N>] = <N>; table = dict(<T>); group |= <S>; group -= <S>; other = <S>; other = <L>;
    group.update(<I>); table.update(<T>); table.update((v, <N>) for v in <L>); table.setdefault(<N>, <N>);
    group.clear(); table.clear(); table = Counter(<I>)~table.update(v for v in <L> if table[v] < 2); del own[1:<N>];
    table = Counter(own)~table.subtract(<I>)~table[<N>] += 1; x, y = (v + <N> for v in s.at); turn.shuffle(s.at);
    turn.count(f'at {{len(own) % 3}} and {{WORDS[turn.seat]}}'); turn.count(f'{{len(own):02d}}{{x > y}}{{None}}');
    !turn.count(f"{{(<N>)}}"); !turn.count(f"{{{{{{<A>}}}}}} {{(x, own[0])}}");
    !turn.count(f'{{s.at[0]:>3}}{{own[-1]}}');
    !turn.shuffle(own); !turn.shuffle(<A>); !group.update(<A>); !table.update(<A>); !table.subtract(own); !x, y = <I>;
    other = <T>; other = [s.n is True, s.n is False];
    other = list(<I>); other = <C>; other = group~group &= <S>; other = own~own *= 1 + (len(own) < 3);
    other = SAFE | <S>~kept = other~kept |= {{5}}; if (x := <N>) > y: y = x; assert <C> or x == x;
    if <C>:<B>; if <C>:<B>; if <C>:<B>~elif <C>:<B>~else:<B>; if <C>:<B>~elif <C>:<B>~elif <C>:<B>;
    for y in <I>:{_GUARD}<B>; for x in range(<N> % 3):<B>; for x, y in <T>.copy().items():<B>;
    for x, y in enumerate(s.at):~    if <C>: continue~    if <C>: break<B>~else:<B>;
    while len(own) < 3:{_GUARD}~    own.append(<N>)~    if <C>: break~    <V> = <N>;
    while <C>:{_GUARD}<B>~else:<B>;
    match <N>:~  case 0 | 2 if <C>:<B>~  case Pace.WALK:<B>~  case None:<B>~  case _:<B>;
    if <C> and <C> and x == 2:~    turn.finish(turn.seat)~    return;
    if <C> and y == 1:~    turn.finish(*range(<N> % self.players)); if <C> and y == 0:~    turn.finish();
    !turn.next(<N> % self.players); !turn.again(); !other = <A>; !other = <A>; !other = <A>; !other = <R>; !other = <R>;
    !<V> = <D>; !other = math.sqrt(<R>); !other = <R>;
    if <C> and y == 2:~    turn.lose(<N> % self.players); other = TEAMS['b'];
    turn.score(<N>, seat=0); turn.score(<N>);
    !turn.score(<R>, seat=<N> % 3); !turn.lasts(<R>); turn.count('seen', at=(x, 'a')); turn.count('met', y, x);
    turn.say(f'{{x}} of {{len(own)}} and {{<K>}}');
    !turn.count(amount=<R>, name=CARDS[<N> % 2].name); !own.remove(<N>); !group.remove(<N>);
    !del own[<N>]; !del table[1]; !<V> = table.pop(y); !table[<N> % 2] += <N>; !x, y = <L>[:2]; !group = <S> | set();
    !if <C> and <C>: raise ValueError; !turn.finish_highest(<L>[:self.players]); !if <C>: late = <N>~x = late;
    !if <C>: kind = Ground.MUD~if <C>: other = kind; !if <C>: f$ = lambda v: 2 * v + y~y = 1~other = [f$(<N>)];
    !for y in table.values():{_GUARD}~    table[<N>] = 1;
    !for y in group:{_GUARD}~    group.remove(y)~    group.add(<N>);
    !for y in table:{_GUARD}~    del table[y]~    table[<N>] = 1;
    !other = <A>~match other:~  case True:<B>~  case 'a':<B>"""

# Wild scripts take turns: a flat state, one that keeps a set, a dict and more, luck in setup, and secrets.
_SETUP = "def setup(self):\n        return po.State(n=0, on=False, at=[0, 1], grid=[[0, 1], [1, 0]])"
_KEEPING = "~if s.kept: group, table, other = s.kept~<Z>~s.kept = [group, table, <H>]"
FRAMES = [
    FRAME,
    FRAME.replace("[1, 0]])", "[1, 0]], kept=(STARS, {(1, 'a'): Ground.MUD, -40: CARDS[0]}, None))").replace(
        "<Z>", _KEEPING
    ),
    FRAME.replace("<Z>", _KEEPING).replace(
        _SETUP,
        """def setup(self, turn):
        s = po.State(n=turn.roll(3), on=False, at=[0, 1], grid=[[0, 1], [1, 0]], kept=[])
        turn.shuffle(s.at)
        turn.next(s.n % self.players)
        return s""",
    ),
    FRAME.replace("<Z>", "y = <J>~<Z>~x = <J>~s.deck, s.hands[0][1:] = own[: y % 3], [1] * (x % 2)")
    .replace("(s.n + turn.seat", "(<G> + s.n + turn.seat")
    .replace(
        _SETUP,
        """def setup(self, turn):
        hands, dice = [[seat] for seat in range(self.players)], [*range(self.players)]
        return po.State(
            n=0, on=False, at=[0, 1], grid=[[0, 1], [1, 0]], code=po.Hidden(1), deck=po.Hidden([2]),
            hands=po.Private(hands), die=po.Private(dice),
        )""",
    ),
]

# Each wild script shows the value of one piece, and the seeds take them in turn, so that none is left to chance.
SHOWN = [
    f"other = [other, {'list' if letter == 'I' else ''}({piece.strip().removeprefix('!')})]"
    for letter in "NRLISTMCAD"
    for piece in PIECES[letter].split(";")
]


def source(seed, wild=True, statements=4):
    dice = random.Random(seed)

    def pick(choices, blocks=True):
        templates = [each.strip() for each in choices.split(";")]
        may_be_wild = wild and dice.random() < 0.4
        fitting = [each for each in templates if (may_be_wild or each[0] != "!") and (blocks or "<B>" not in each)]
        return dice.choice(fitting).removeprefix("!")

    def filled(template, depth):
        def piece(found):
            letter = found[1]
            if letter == "B":
                return "".join(f"~    {line}" for line in block(dice.randint(1, 2), depth - 1))
            if letter == "Z":
                luck = filled("if <C>: <V> = <D>", 1)
                shown = [filled(SHOWN[seed % len(SHOWN)], 1)] if wild else []
                return "~".join([*block(statements // 2, 2), luck, *block(statements // 2, 2), *shown])
            is_leaf = letter in LEAVES and (depth <= 0 or dice.random() < 0.3)
            text = filled(pick((LEAVES if is_leaf else PIECES)[letter]), depth - 1)
            return f"({text})" if letter in "AC" else text

        return re.sub("<([A-Z])>", piece, template.replace("$", str(dice.randrange(10**9))))

    def block(count, depth):
        return [line for _ in range(count) for line in _lines(filled(pick(STATEMENTS, depth > 0), depth))]

    return ("\n" + 8 * " ").join(_lines(filled(FRAMES[seed % len(FRAMES) * wild], 2)))


def _lines(text):
    return re.split(r"(?<!\()~", text)  # after a bracket, a tilde is Python's
