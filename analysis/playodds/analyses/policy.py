"""Best play in a script, for people: what to choose in a position, and what each option is worth."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.engines.explore.calls import Question, Retrace, Walk
from playodds.engines.in_time import checked_seconds, in_time
from playodds.engines.script_engine import ScriptEngine
from playodds.engines.solve.best_play import MOST_REGRET
from playodds.model.aims import Aim
from playodds.model.game import require_game, takes_strategies
from playodds.model.keys import name_of
from playodds.model.scripts.given import Positions, Where
from playodds.model.scripts.referee import set_up
from playodds.model.scripts.state import Position, State, fields_of
from playodds.model.scripts.strategies import BEST, GOOD, Kind, Strategies, all_like, all_play_good, by_seat
from playodds.results.labels import assumptions_of
from playodds.results.odds import Odds
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result
from playodds.support import clock, progress
from playodds.support.budget import DEFAULT_MEMORY, SOLVERS_SHARE, Budget
from playodds.support.errors import InputError, TooLarge, shown
from playodds.support.messages import Message

if TYPE_CHECKING:
    import pandas as pd

    from playodds.engines.solve.profile import Profile

OTHER_CHOICES = Message(
    "play comes to other choices now than while it was solved. True and the members of an IntEnum may come back "
    "from the state as plain numbers: compare them with ==, or use a plain Enum."
)
LISTING = Message("Listing choices")
WHOLE_POLICY = Message("A table of the whole policy")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Decision(Result):
    """One choice, and what each of its options is worth."""

    _presenter = "policy"

    game: Any
    state: State
    """As the call of `play` began."""
    rolls: tuple[Any, ...]
    """Those of that call so far; likewise `chosen`."""
    chosen: tuple[Any, ...]
    seat: int
    """The seat that chooses."""
    name: str
    options: tuple[Any, ...]
    worth: tuple[float, ...]
    """By option, if the seat goes on choosing best: its share, or a team's chance to win. For another aim, the mean
    points or turns still to come, or the worst infinity if the game then may not end."""
    best: tuple[Any, ...]
    """The options that best play takes, equally likely."""
    strategies: tuple[Any, ...]
    equilibrium: bool | None
    """As in `Odds`."""
    aim: str = "win"
    win: tuple[float, ...] | None = None
    """For the aim speed: by option, the chance to win, which comes first."""
    lose: tuple[float, ...] | None = None
    """Where `turn.lose` can end the game: by option, the chance to lose, as in `Odds`."""
    method: str = "exact"
    """Or "estimated", by the strategy good, where best play is out of reach. `best` is then what that takes."""
    refusal: str | None = None
    """As in `Odds`."""

    @property
    def shares(self) -> dict[Any, float]:
        """`worth` by option."""
        return dict(zip(self.options, self.worth, strict=True))

    @property
    def assumptions(self) -> tuple[str, ...]:
        return assumptions_of(self.game, self.strategies, self.aim)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        head = {"game": name_of(self.game), "setup": setup_of(self.game), "assumptions": self.assumptions}
        return plain(vars(self) | head | {"state": fields_of(self.state)})


def policy(
    game: Any,
    *,
    strategies: Any = None,
    aim: str | None = None,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    seconds: float | None = None,
) -> "Policy":
    """Best play in a script, to ask about. Nothing is solved until it is needed.

    Parameters
    ----------
    game : a script with choices.
    strategies, aim, memory, insist : as in `solve`.
    seconds : the most time that `at` and `odds` may take for one question.

    Examples
    --------
    >>> advice = po.policy(po.load("pig", goal=20)).at({"banked": [0, 5], "pot": 12})
    >>> advice.best, round(advice.shares["hold"], 3)
    (('roll',), 0.421)
    """
    return Policy(game, Budget.of(memory, insist), strategies, aim, seconds=seconds)


class Policy:
    """A state is a `State`, or a dict of the fields that differ from `setup()`. It must have those that `setup(turn)`
    leaves to luck. Seats count from 0.
    """

    def __init__(
        self,
        game: Any,
        budget: Budget,
        strategies: Any = None,
        aim: str | None = None,
        *,
        one_question: bool = False,
        may_estimate: bool = False,
        seconds: float | None = None,
    ) -> None:
        """For `one_question`, only what can follow the position asked about is solved."""
        require_game(game)
        if not takes_strategies(game):
            raise InputError(f"{name_of(game)} is not a script with turn.choose, so it has no policy.")
        self.game, self._budget, self._strategies = game, budget, by_seat(game, strategies, aim)
        checked_seconds(seconds)
        self._aim, self._seconds = self._strategies[0].aim, seconds
        self._may_estimate = may_estimate or all_play_good(self._strategies)
        self._layout, self._start = set_up(game)
        self._positions, self._one_question = Positions(game), one_question
        self._engines: dict[tuple[Strategies, Position], ScriptEngine] = {}

    def at(self, state: Where = None, seat: int = 0, rolls: Sequence[Any] = (), chosen: Sequence[Any] = ()) -> Decision:
        """The next choice when `play` is called with `state` for `seat`, after these `rolls` (draws too) and the
        options `chosen` so far. The chooser is taken to play best from here on, whatever its strategy.

        Where that is out of reach, it raises `TooLarge`; or with `strategies="good"`, gives that player's estimates.
        """
        return in_time(self._seconds, lambda: self._decision(state, seat, rolls, chosen))

    def _decision(self, state: Where, seat: int, rolls: Sequence[Any], chosen: Sequence[Any]) -> Decision:
        question = Retrace(self.game).question(self._positions.of(state, seat), rolls, chosen)
        try:
            with clock.share(1 / 2 if self._may_estimate else 1):
                return self._solved(question)
        except TooLarge as error:
            if not self._may_estimate:
                raise
            refusal = str(error.replace(alternative=""))
        return self._estimated(question, refusal)

    def _estimated(self, question: Question, refusal: str) -> Decision:
        own = self._strategies[question.seat]
        strategies = self._strategies if own.kind is Kind.GOOD else all_like(GOOD, self._strategies)
        learned = self._engine(strategies, self._start).learned
        return self._answer(
            question,
            strategies,
            worth=tuple(learned.worths(question.position, list(question.trail))),
            best=(question.options[np.argmax(learned.mix(question.position, list(question.trail)))],),
            equilibrium=None,
            method="estimated",
            refusal=refusal,
        )

    def _answer(self, question: Question, strategies: Strategies, **found: Any) -> Decision:
        return Decision(
            game=self.game,
            state=self._layout.restored(question.position[:-1]),
            **{key: getattr(question, key) for key in ("rolls", "chosen", "seat", "name", "options")},
            strategies=tuple(each.shown for each in strategies),
            aim=self._aim.value,
            **found,
        )

    def _solved(self, question: Question) -> Decision:
        asked = [BEST if own == question.seat else each for own, each in enumerate(self._strategies)]
        strategies, decision = by_seat(self.game, asked, self._aim), None
        for profile in self._profiles(strategies, question.position):
            if (first := profile.table.first_of(question.key)) is not None:
                options = first + np.arange(len(question.options))
                taken, worth = profile.table.chances[options] > 0, profile.worth(question.seat, options)
                win, lose = profile.chances_to_win(options), profile.chances_to_lose(question.seat, options)
                # The regret is proved from the start, and a position that no game reaches may be far from it.
                gains = self._aim.sign * worth if win is None else win
                falls_short = gains.max() > gains[taken].min() + MOST_REGRET * profile.play.scale
                decision = self._answer(
                    question,
                    strategies,
                    worth=tuple(worth.tolist()),
                    best=tuple(option for option, is_taken in zip(question.options, taken, strict=True) if is_taken),
                    equilibrium=False if falls_short else profile.equilibrium,
                    win=None if win is None else tuple(win.tolist()),
                    lose=None if lose is None else tuple(lose.tolist()),
                )
                if np.isfinite(worth[taken]).all():  # else the aim may have no answer from here, and say why
                    break
        if decision:
            return decision
        raise InputError(f"These strategies never choose {shown(list(question.chosen))} here. Try strategies='best'.")

    def odds(self, state: Where = None, seat: int = 0) -> Odds:
        """The odds from the moment that `play` is called with `state` for `seat`. The length counts from there."""
        return in_time(self._seconds, self._engine(self._strategies, self._positions.of(state, seat)).solve)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each option of every choice that a best seat can face.

        The columns are `seat` and the state's numbers (`banked_0`, ...) as the call began, its `rolls` and `chosen` so
        far, the `chooser`, the `choice`'s name, the `option`, its `share`, and whether it is `best`. A state that
        holds more than numbers, or changes its shape, has a column for each field. Where the aim is not to win,
        the option's points or turns are in `worth`. In a game with a loser, `lose` has the chooser's chance to lose.
        """
        import pandas as pd

        profile = self._engine(self._strategies, self._start).solution.profile
        walk, nested = Walk(self.game, self._strategies), profile.choices.are_nested
        positions = profile.choices.graph.positions if len(profile.play.picked) else np.zeros((0, 1))
        self._budget.require(WHOLE_POLICY(), 400.0 * len(profile.table.chances))
        questions = []
        for position in progress.steps(positions, LISTING()):  # no comprehension, which a traceback would keep going
            asked = walk.questions(self._layout.position_in(position.tolist()), nested)
            questions += [question for question in asked if self._strategies[question.seat].kind is Kind.BEST]
        if len(positions) and {question.key for question in questions} != set(profile.table.keys.tolist()):
            raise InputError(OTHER_CHOICES())
        own = _option_columns(profile, questions)
        sizes = [len(question.options) for question in questions]
        columns = self._state_columns([question.position for question in questions])
        movers = np.array([question.position[-1] for question in questions], int)
        named = {f"s_{name}" if name in (*own, "seat") else name: column for name, column in columns.items()}
        return pd.DataFrame(
            {name: np.repeat(column, sizes) for name, column in {"seat": movers, **named}.items()} | own
        )

    def _state_columns(self, positions: list[Position]) -> dict[str, Any]:
        layout = self._layout
        if layout.is_flat and all(len(position) == layout.width + 1 for position in positions):
            numbers = np.array(positions, int).reshape(-1, layout.width + 1)
            return dict(zip(layout.number_names, numbers.T, strict=False))
        states = [layout.restored(position[:-1]) for position in positions]
        return {name: np.fromiter((getattr(state, name) for state in states), object) for name in layout.example}

    def _engine(self, strategies: Strategies, start: Position) -> ScriptEngine:
        if (strategies, start) not in self._engines:
            # Keep the whole game's and the latest, so that a loop over positions does not fill the memory.
            self._engines = {key: engine for key, engine in self._engines.items() if key[1] == self._start}
            self._engines[strategies, start] = ScriptEngine(self.game, self._budget, strategies, start, self._aim)
        return self._engines[strategies, start]

    def _profiles(self, strategies: Strategies, position: Position) -> Iterator["Profile"]:
        """The whole game's, which answers most questions; then this position's, for one that it cannot."""
        if not self._one_question:
            with suppress(TooLarge):
                with clock.share(SOLVERS_SHARE):
                    whole = self._engine(strategies, self._start).solution.profile
                yield whole
        yield self._engine(strategies, position).solution.profile

    def __repr__(self) -> str:
        return f"Policy({self.game!r}, strategies={[each.shown for each in self._strategies]})"


def _option_columns(profile: "Profile", questions: list[Question]) -> dict[str, Any]:
    table, sizes = profile.table, np.array([len(question.options) for question in questions], int)
    firsts = table.firsts[table.keys.searchsorted(np.array([question.key for question in questions], np.uint64))]
    options = np.repeat(firsts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())

    def repeated(field: str) -> Any:
        return np.repeat(np.fromiter((getattr(each, field) for each in questions), object, len(questions)), sizes)

    choosers, worth = repeated("seat").astype(int), np.zeros(len(options))
    for seat in set(choosers.tolist()):
        worth[choosers == seat] = profile.worth(seat, options[choosers == seat])
    return {
        "rolls": repeated("rolls"),
        "chosen": repeated("chosen"),
        "chooser": choosers,
        "choice": repeated("name"),
        "option": [option for question in questions for option in question.options],
        **({"share": worth} if profile.sides.aim is Aim.WIN else {"worth": worth}),
        **({} if (win := profile.chances_to_win(options)) is None else {"share": win}),
        **({} if (lose := profile.chances_to_lose(choosers, options)) is None else {"lose": lose}),
        "best": table.chances[options] > 0,
    }
