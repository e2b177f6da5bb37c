"""A game in the terminal. All that it remembers is the seed, the person's choices, and what it has printed."""

import signal
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, islice, product
from numbers import Real
from typing import TextIO

from playodds.analyses.match import Match, Table
from playodds.present import match as present
from playodds.present.messages.match import NO_WORTHS
from playodds.present.summary import WIDTH
from playodds.support import progress
from playodds.support.errors import listed
from playodds.support.messages import Message
from playodds.support.sealing import true_seed
from playodds.support.values import folded

KEYS = Message("Type an option, or ? for what each is worth, u to undo your last choice, q to quit.")
KEYS_WITHOUT_UNDO = Message("Type an option, or ? for what each is worth, q to quit.")
NO_UNDO = Message("In this game no choice can be taken back, since you would then know too much.")
NO_CHOICES = Message("Nobody chooses anything in this game. Press Enter for each of your turns, or type q to quit.")
YOUR_TURN = Message("Your turn. Press Enter.")
NOT_AN_OPTION = Message("That is none of the options.")
NOTHING_TO_UNDO = Message("You have made no choice yet.")
UNDONE = Message("Your last choice is taken back. The dice stay the same.")
AFTER_THE_END = Message("Type u to undo your last choice, or press Enter to leave.")
TO_GO_ON = Message("To go on from here, repeat the command with {flags}")
BEST = Message("best", "option")

SEALED = "sealed-"
"""Before a seed from which `watch` cannot tell the game."""
_WORTH, _UNDO, _QUIT = ("?", "hint", "worth"), ("u", "undo"), ("q", "quit", "exit")
_LETTERS = "abcdefghijklmnoprstvwxyz"


class Sitting:
    def __init__(self, table: Table, seed: int, choices: list[int], out: TextIO, is_sealed: bool = False) -> None:
        self._table, self._choices, self._out = table, choices, out
        self._seed = true_seed(f"{seed} {table.people}") if is_sealed else seed
        self._seed_typed = f"{SEALED * is_sealed}{seed}"
        self._keys = KEYS_WITHOUT_UNDO if table.is_sealed else KEYS
        self._printed = 0  # lines of the game

    def play(self) -> None:
        match, has_choices = self._table.match(self._seed, self._choices), self._table.host.has_choices
        self._say(present.title(match), *present.manner(match), self._keys() if has_choices else NO_CHOICES(), "")
        # With a handler of its own, which the clock leaves alone, Ctrl-C says how to go on.
        before = signal.signal(signal.SIGINT, _interrupt)
        try:
            while self._goes_on(match):
                match = self._table.match(self._seed, self._choices)
        except (EOFError, KeyboardInterrupt):
            chosen = ",".join(str(option + 1) for option in self._choices)
            self._say("", TO_GO_ON(flags=f"--seed {self._seed_typed}" + (chosen and f" --choices {chosen}")))
        except BrokenPipeError:
            pass
        finally:
            signal.signal(signal.SIGINT, before)

    def _goes_on(self, match: Match) -> bool:
        """Tell what is new, and take the person's answer."""
        turns = present.told(match)
        if not self._table.host.has_choices:
            for turn, told in zip((match.start, *match.turns), turns, strict=True):
                if turn.seat in match.people and self._read(YOUR_TURN()) in _QUIT:
                    raise EOFError
                self._say(*_lines(told))
        else:
            self._tell([*turns, present.asked(match)[0]] if match.pending else turns)
        if match.pending:
            self._answer(match)
            return True
        self._say("", present.result(match))
        with progress.shown():
            self._say(*filter(None, [present.costliest(match)]))
        with suppress(EOFError, KeyboardInterrupt):
            may_undo = bool(self._choices) and not self._table.is_sealed
            return may_undo and self._read(AFTER_THE_END()) in _UNDO and self._undo()
        return False

    def _tell(self, turns: list[present.Told]) -> None:
        """What has not been printed yet. After an undo that is nothing, so the last turn is told again."""
        lines = [line for turn in turns for line in _lines(turn)]
        settled = len(lines) - len(turns[-1].picture.splitlines())  # a turn that goes on gets a new picture
        self._say(*(_lines(turns[-1]) if settled < self._printed else lines[self._printed :]))
        self._printed = settled

    def _answer(self, match: Match) -> None:
        assert match.pending
        so_far, question, options = present.asked(match)
        keys = _keys(match.pending.options, options)
        menu = [option if keys is options else f"{key}) {option}" for key, option in zip(keys, options, strict=True)]
        line = f"{question}  {listed(menu, 'or') if keys is options else '   '.join(menu)}"
        prompt = [line] if keys is options or len(line) <= WIDTH else [question, *(f"  {entry}" for entry in menu)]
        self._say(*filter(None, [so_far.state]))
        while True:
            typed = self._read(*prompt)
            if found := [index for own in (keys, options) for index, one in enumerate(own) if folded(one) == typed]:
                return self._choices.append(found[0])
            if typed in _QUIT:
                raise EOFError
            if typed in _WORTH:
                self._say(*_worths(match, menu))
            elif typed not in _UNDO:
                self._say(f"{NOT_AN_OPTION()} {self._keys()}")
            elif self._undo():
                return None

    def _undo(self) -> bool:
        if self._table.is_sealed:
            self._say(NO_UNDO())
            return False
        had_chosen = bool(self._choices)
        self._say(UNDONE() if had_chosen else NOTHING_TO_UNDO())
        del self._choices[-1:]
        return had_chosen

    def _read(self, *question: str) -> str:
        self._say(*question)
        print("> ", end="", file=self._out, flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not (line and sys.stdin.isatty()):  # a terminal shows what is typed by itself
            print(line.strip(), file=self._out)
        if not line:
            raise EOFError
        return folded(line)

    def _say(self, *lines: str) -> None:
        for line in lines:
            wrapped = textwrap.fill(line, WIDTH, subsequent_indent="  " * line.startswith(" "), break_on_hyphens=False)
            print(wrapped, file=self._out, flush=True)


def _interrupt(*_: object) -> None:
    raise KeyboardInterrupt


def _keys(options: Sequence[object], labels: list[str]) -> list[str]:
    """What to type for each. No numbering stands beside numbers, since it would be mistaken for them."""
    if all(isinstance(one, Real) and not isinstance(one, bool) for one in options):
        return labels
    if not any(label[:1].isdigit() for label in labels):
        return [str(number) for number in range(1, len(labels) + 1)]
    letters = ("".join(key) for length in count(1) for key in product(_LETTERS, repeat=length))
    return list(islice(letters, len(labels)))


def _lines(turn: present.Told) -> list[str]:
    return [turn.heading, *(f"  {line}" for line in (*turn.lines, *turn.picture.splitlines()))]


def _worths(match: Match, menu: list[str]) -> list[str]:
    with progress.shown():
        found = present.worths(match)
    if not found:
        return [NO_WORTHS()]
    width, pairs = max(map(len, menu)), zip(menu, found[1], strict=True)
    return [found[0], *(f"  {option:{width}}  {text:>7}  {BEST() * is_best}" for option, (text, _, is_best) in pairs)]
