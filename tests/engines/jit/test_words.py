"""What `say` tells and where an event happens, in Python and compiled."""

from enum import IntEnum, StrEnum

import pytest
from twins import assert_same_games, assert_same_graph, seated

import playodds as po
from playodds.engines.jit.translating.values import Unsupported
from playodds.engines.jit.translation import translate

NAMES = {0: "red", 1: "green", 2: "blue"}
Floor, Room = IntEnum("Floor", "LOW HIGH"), StrEnum("Room", "HALL ATTIC")


class Dealer:
    def get(self, pile):
        return pile.pop()


DEALERS = Dealer(), Dealer()


class Silent:
    players, dealer = 2, Dealer()

    def setup(self):
        return po.State(at=0, hand=[0, 1, 2])

    def play(self, s, turn):
        s.at += (pips := turn.roll(2))
        turn.count("steps", pips)
        if s.at > 2:
            turn.finish(turn.seat)

    def name_of(self, card):
        if card not in NAMES:
            return "none"
        words = [NAMES[card].title()]
        words.append("card")
        return " ".join(words)

    def throw(self, turn):
        return f"throws {turn.roll(2)}"

    def tell(self, turn, text):
        turn.say(text.upper() + "!")


class Wordy(Silent):
    def play(self, s, turn):
        s.at += (pips := turn.roll(2))
        turn.count("steps", pips, at="square " + str(s.at))
        if s.at > 2:
            turn.finish(turn.seat)
        text = f"{NAMES[turn.seat].upper()!r:>8} rolls {pips / 3:.1f}" if pips > 1 else "%d pip" % pips  # noqa: UP031
        text += " and holds {}".format(", ".join(map(self.name_of, sorted(s.hand, key=lambda card: -card))))
        parts = []
        for card in s.hand:
            if NAMES[card].startswith("g"):
                parts.append(self.name_of(card) * 2)
        if parts:
            turn.say(text + "; ".join(parts))
        turn.say("On {square}.", square=NAMES.get(s.at, str(s.at)).strip())


class Meddling(Silent):
    """Its words roll and deal, each only where Python would."""

    def play(self, s, turn):
        sides = 2 + s.at
        text = f"{turn.roll(sides)} first" if s.at else self.name_of(turn.roll(2))
        self.tell(turn, f"{text}, then {s.at > 1 and self.throw(turn)}")
        turn.say("{cards}", cards=", ".join(NAMES[turn.deal(s.hand)].upper() for _ in s.hand[:1]))
        held = s.hand
        held.append(1)
        turn.say(f"{self.dealer.get(held)} of {held}")
        held.append(2)
        turn.count("steps", at=(s.at, f"die {turn.roll(2)}"))
        s.at += turn.rolled
        if s.at > 2:
            turn.finish(s.hand[0] % 2)


class Places(Silent):
    def play(self, s, turn):
        s.at += (pips := turn.roll(3))
        where = f"room {s.at}"
        turn.count(f"pips {pips}", 0.5 * (pips - 2), where)
        turn.count("{odd}", at="hall " + str(s.at - 1) + NAMES[turn.seat])
        turn.count("kinds", 1 - 2 * turn.seat, [None, True, Floor.HIGH, Room.HALL, [2, "a"], (-1, 0)][turn.roll(6) - 1])
        turn.count("hits", pips > 1, s.at)
        if s.at > 2:
            turn.finish(turn.seat)


def lines_of(game):
    sources = translate(game, seated(game, "random", places=False)).sources
    return [line for source in sources.values() for line in source.splitlines() if "m[1] =" not in line]


def test_words_and_places_leave_no_code_behind():
    assert lines_of(Wordy()) == lines_of(Silent())


def test_words_that_the_rules_read_are_not_taken_out():
    class Reading(Silent):
        def play(self, s, turn):
            text = "{}".format(turn.roll(2))  # noqa: UP032
            turn.say(text)
            turn.finish(len(text))

    with pytest.raises(Unsupported, match="format"):
        lines_of(Reading())


def summed(s, turn):
    cards = (s.hand.pop() for _ in range(1))
    turn.say(str(sum(cards)))


def mapped(s, turn):
    turn.say(str(sum(map(lambda _: s.hand.pop(), [1]))))  # noqa: C417


def looped(s, turn):
    for card in (s.hand.pop() for _ in range(1)):
        turn.say(f"{card}")


def extended(s, turn):
    cards = []
    cards.extend(s.hand.pop() for _ in range(1))
    turn.say(str(cards))


def asked(s, turn):
    turn.say(f"{DEALERS[turn.seat].get(s.hand)}")


@pytest.mark.parametrize("tell", [summed, mapped, looped, extended, asked])
def test_what_words_do_to_the_game_is_never_lost(tell):
    class Telling(Silent):
        telling = staticmethod(tell)

        def play(self, s, turn):
            self.telling(s, turn)
            turn.finish(len(s.hand) % 2)

    with pytest.raises(Unsupported, match=r"iterator|generator|Dealer|get"):
        lines_of(Telling())


def test_a_helper_for_words_may_count_under_any_name():
    class Counting(Silent):
        def play(self, s, turn):
            turn.say(self.hit(turn))
            turn.finish(0)

        def hit(self, turn):
            referee = turn
            referee.count("hits")
            return "A hit."

    assert any("count(" in line for line in lines_of(Counting()))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "places"), [(Meddling(), False), (Meddling(), True), (Places(), True)])
def test_compiled_code_does_as_python_does(game, places):
    assert_same_graph(game, places=places)
    assert bool(assert_same_games(game, places=places).hits) == places
