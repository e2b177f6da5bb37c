"""Single games, turn by turn: to watch, or to take a seat in."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from playodds.engines.effort import Effort
from playodds.engines.engine import Engine
from playodds.engines.in_time import in_time
from playodds.model import hooks
from playodds.model.aims import aim_of
from playodds.model.game import Game, takes_strategies
from playodds.model.keys import name_of
from playodds.model.played import Pending, Played
from playodds.model.scripts.reach import calls_on_turn
from playodds.model.scripts.veils import Peek
from playodds.model.scripts.views import turn_seen
from playodds.model.sides import Sides, Winners
from playodds.results.labels import assumptions_of
from playodds.results.odds import chances_from
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result, presenter_of
from playodds.support import clock, progress, values
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError
from playodds.support.messages import Message, Plural

WHICH = ("any", "longest", "shortest", "stuck")
GAMES, MAX_TURNS = 1000, 10_000
_FURTHER_FOR_STUCK = 5  # times as many games, since that search ends with its first find

PLAYING = Message("Playing games")
NONE_STUCK = Plural(
    "No stuck game was found among {n} game. Try more with --games (in Python, games=).",
    "No stuck game was found among {n} games. Try more with --games (in Python, games=).",
)
NONE_ENDS = Plural(
    "No game came to an end, among {n} game. Watch any one to see why.",
    "No game came to an end, among {n} games. Watch any one to see why.",
)
STALE = Message("These choices do not fit this game. Its rules may have changed since they were made.")
DISCREET = Message(
    "a mistake in the script stops this game. To say more could give away a secret: "
    "check the game, or watch it without a seat."
)
ONE_PERSON = Message(
    "Only one person can play this game here, since each would see the others' secrets or choices. Take one seat."
)


class StaleChoices(InputError):
    """A person's choices belong to other rules, or to another seed."""


class Answered(NamedTuple):
    pending: Pending
    option: int
    turn: int
    """Counted from 1."""


class _Unanswered(BaseException):
    """Leaves the rules half way. It is no Exception, so that no script catches it."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Match(Result):
    """One game. The start and each turn have the `seat` that moved, its `rolls`, the options `chosen`, its `events`,
    and the `state` after it."""

    _presenter = "match"

    game: Game
    seed: int | None
    """The one that gives this game with `which="any"`. None where it would give a person too much away."""
    start: Played
    turns: tuple[Played, ...]
    winners: Winners | None
    """The seats that have a part of first place. None if the game is not over."""
    chances: tuple[tuple[float, ...] | None, ...] | None = None
    """At the start and after each turn: each side's share, where that is known. A cooperative game has one side."""
    measure: str = "share"
    """"lose" where `turn.lose` can end the game. The `chances` are then those to lose."""
    method: str | None = None
    """Of the chances: "exact" or "learned"."""
    _may_tie: bool = False
    strategies: tuple[Any, ...] | None = None
    aim: str | None = None
    which: str = "any"
    games: int = 1
    """It was picked among so many."""
    seat: int | None = None
    """The seat whose view it is."""
    has_secrets: bool = False
    """If so, a seat's view holds only what that seat knows."""
    stuck_after: int | None = None
    """After so many turns, it only went round the same positions. `turns` holds little of that."""
    stopped_after: int | None = None
    """The turns played, if it was stopped. None if it is known never to end."""
    notes: tuple[Message, ...] = ()
    people: tuple[int, ...] = ()
    """The seats that people hold. The rest is about them."""
    pending: Pending | None = None
    decisions: tuple[Answered, ...] = ()

    @property
    def costliest(self) -> int | None:
        """The index of the decision that was furthest from the best, if any is known to be worse."""
        costs = [
            (worths.measure != "speed", cost, -index)  # winning comes before speed
            for index, (pending, option, _) in enumerate(self.decisions)
            if (worths := pending.worths()) and (cost := worths.costs[option])
        ]
        return -max(costs)[2] if costs else None

    @property
    def assumptions(self) -> tuple[str, ...]:
        return assumptions_of(self.game, self.strategies, self.aim)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        names = "seed", "which", "games", "seat", "strategies", "winners", "stuck_after", "stopped_after"
        own = {name: getattr(self, name) for name in (*names, "measure", "method", "assumptions")} | self._if_cut_short
        start, *turns = presenter_of(self).records(self)
        return plain({"game": name_of(self.game), "setup": setup_of(self.game), **own, "start": start, "turns": turns})


def watch(
    game: Game,
    seed: int = 1,
    *,
    strategies: Any = None,
    which: str = "any",
    seat: int | None = None,
    aim: str | None = None,
    games: int | None = None,
    max_turns: int | None = None,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    seconds: float | None = None,
) -> Match:
    """One game, told turn by turn: rolls, choices, events, what changed, and each side's chance.

    Parameters
    ----------
    game : any game.
    seed : the same seed gives the same game.
    which : "any", or the "longest", the "shortest" or the first "stuck" one among many games.
    seat : tell only what this seat sees. Without it, a game's secrets are told too.
    games : how many to pick from. By default 1,000, or fewer if they are long.
    max_turns : a game is stopped after so many turns; by default 10,000.
    strategies, aim, memory, seconds : as in `solve`.
    insist : work out the chances even where that takes long.

    Examples
    --------
    >>> len(po.watch(po.load("snakes-and-ladders", players=1), which="shortest").turns) < 12
    True
    """
    effort = Effort.of(memory, insist, False, strategies, aim, games=games, seed=seed, max_turns=max_turns)
    return in_time(seconds, lambda: Table(game, effort).pick(which, effort.plan.seed, seat))


class Table:
    """A game with its seats taken. It keeps what was solved or learned, and nothing of any one match.

    `people` are the seats whose choices are given from outside. If it `may_stand_in`, another strategy takes the
    place of a `best` that is out of reach, even one asked for by name. An `engine` may have solved the game already.
    """

    def __init__(
        self,
        game: Game,
        effort: Effort,
        people: Sequence[int] = (),
        *,
        with_chances: bool = True,
        may_stand_in: bool = False,
        engine: Engine | None = None,
    ) -> None:
        if (styles := hooks.styles_of(game)) and effort.strategies is not None and not takes_strategies(game):
            named = values.words_by_seat("strategies", effort.strategies, game.players, ["best", "random", *styles])
            by_seat = [styles[0] if seat in people else style for seat, style in enumerate(named)]
            game, effort = game.with_styles(by_seat), replace(effort, strategies=None)  # type: ignore[attr-defined]
        self.game, self.people, self._effort, self._with_chances = game, tuple(people), effort, with_chances
        engine = engine or effort.engine(game)
        if may_stand_in:
            engine.strategies = None  # as for the default, which gives way where best play is out of reach
        self.host, self._max_turns = engine.host(self.people), effort.plan.max_turns or MAX_TURNS
        self.is_sealed = bool(people) and self.host.may_mix
        """Whether the seed, or a choice taken back, would tell a person what they may not know."""
        if self.is_sealed and self.people[1:]:
            raise InputError(ONE_PERSON())

    def match(self, seed: int, choices: Sequence[int] = (), seat: int | None = None) -> Match:
        """The game of this seed, as far as the people's `choices` take it. Each is the index of an option.

        It is as `seat` sees it, or a person who plays alone.
        """
        seat = self.people[0] if len(self.people) == 1 else seat
        with self._discreet(seat):
            match = self._whole(seed, choices, self._with_chances and (seat is None or not self.host.has_secrets))
        return match if seat is None else seen_by(match, seat)

    @contextmanager
    def _discreet(self, seat: int | None) -> Iterator[None]:
        """Keeps from a seat the state and the values that a script's mistake would name."""
        try:
            yield
        except InputError as error:
            if seat is None or not self.host.has_secrets or not (error.state or error.place):
                raise
            cause = error.cause if isinstance(error.__cause__, Peek) else DISCREET()  # which names only a field
            raise InputError(cause, place=error.place) from None

    def _whole(self, seed: int, choices: Sequence[int], with_chances: bool) -> Match:
        played, decisions, pending = list[Played](), list[Answered](), None

        def ask(question: Pending) -> int:
            question = question._replace(worths=self._discreet(question.seat)(question.worths))  # may run the script
            if len(decisions) == len(choices):
                raise _Unanswered(question)
            decisions.append(Answered(question, choices[len(decisions)], len(played)))
            if decisions[-1].option not in range(len(question.options)):
                raise _Unanswered(None)
            return decisions[-1].option

        try:
            for turn in islice(self.host.turns(seed, ask), self._max_turns + 1):
                played.append(turn)
        except _Unanswered as stop:
            if (pending := stop.args[0]) is None:
                raise StaleChoices(STALE()) from None
        if len(decisions) < len(choices):
            raise StaleChoices(STALE())
        found: dict[str, Any] = {}
        if played[-1].winners is None and not pending:
            found["stopped_after"] = self._max_turns if len(played) > self._max_turns else None
            found["stuck_after"] = after = _stuck_after(played, is_endless=not found["stopped_after"])
            played = played if after is None else played[: after + 1 + 2 * self.game.players]
        return Match(
            game=self.game,
            seed=None if self.is_sealed else seed,
            has_secrets=self.host.has_secrets,
            start=played[0],
            turns=tuple(played[1:]),
            winners=played[-1].winners and tuple(played[-1].winners),
            **found | (self._chances(played) if with_chances else {}),
            strategies=self.host.strategies,
            aim=self._effort.aim,
            notes=self.host.notes,
            people=self.people,
            pending=pending,
            decisions=tuple(decisions),
        )

    def pick(self, which: str, seed: int, seat: int | None = None) -> Match:
        """One of the games that follow from this seed."""
        which, games = values.word("which", which, WHICH), 1
        seat = None if seat is None else values.whole("seat", seat, 0, self.game.players - 1)
        if which != "any":
            with self._discreet(seat):
                seed, games = self._search(which, seed)
        return replace(self.match(seed, seat=seat), which=which, games=games)

    def _search(self, which: str, seed: int) -> tuple[int, int]:
        """The seed of that game, and the number of games played."""
        lengths, games = {}, 0
        for games, (own, played) in enumerate(self._games(seed, _FURTHER_FOR_STUCK if which == "stuck" else 1), 1):
            if played[-1].winners is not None:
                lengths[own] = len(played)
            elif which == "stuck":
                return own, games
        if which == "stuck" or not lengths:
            raise InputError((NONE_STUCK if which == "stuck" else NONE_ENDS)(games))
        return (max if which == "longest" else min)(lengths, key=lengths.__getitem__), games

    def _games(self, seed: int, times: int) -> Iterator[tuple[int, list[Played]]]:
        """Limited by turns and not by the clock, so that every machine picks the same."""
        asked, turns = self._effort.plan.games, 0
        seeds = ((seed * 1_000_000 + number) % 2**64 for number in range(asked or times * GAMES))
        for own in progress.steps(clock.in_time_for(seeds), PLAYING()):
            yield own, (played := list(islice(self.host.turns(own), self._max_turns + 1)))
            if (turns := turns + len(played)) > times * self.host.turns_to_scan and not asked:
                return

    def _chances(self, played: list[Played]) -> dict[str, Any]:
        """Fields of `Match`."""
        winners, sides = played[-1].winners, Sides.listed(self.game)
        if not (found := self.host.chances([turn.position for turn in played if turn.winners is None])):
            return {}
        last = [] if winners is None else [chances_from({sides.winning(winners): 1.0}, len(sides))[found.measure]]
        rows = [row and tuple(row) for row in [*found.rows, *last]]
        if hooks.is_cooperative(self.game):
            rows = [row and (min(1.0, sum(row)),) for row in rows]
        return {"chances": tuple(rows), "measure": found.measure, "method": found.method, "_may_tie": found.may_tie}


def seen_by(match: Match, seat: int) -> Match:
    """The one place where a seat's view is made."""
    if not match.has_secrets:
        return replace(match, seat=seat)

    def asked(pending: Pending) -> Pending:
        return pending._replace(turn=turn_seen(game, pending.turn, seat))

    game: Any = match.game
    start, *turns = (turn_seen(game, turn, seat) for turn in (match.start, *match.turns))
    if match.winners is not None and aim_of(game, match.aim).is_score and not calls_on_turn(game, "score"):
        turns[-1] = turns[-1]._replace(scores=match.turns[-1].scores[-1:])  # the points that it was played for
    return replace(
        match,
        seat=seat,
        start=start,
        turns=tuple(turns),
        chances=None,
        method=None,
        pending=match.pending and asked(match.pending),
        decisions=tuple(own._replace(pending=asked(own.pending)) for own in match.decisions),
    )


def _stuck_after(played: list[Played], is_endless: bool) -> int | None:
    """The turns before a game that did not end came among the positions that it then kept returning to."""
    positions = [turn.position for turn in played]
    if is_endless:
        return positions.index(positions[-1])
    half, most = len(positions) // 2, 3 * len(positions) // 4
    loop = set(positions[half:most])
    if not loop.issuperset(positions[most:]) or 20 * len(loop) > most - half:  # too few rounds to tell
        return None
    return max((turn + 1 for turn in range(half) if positions[turn] not in loop), default=0)
