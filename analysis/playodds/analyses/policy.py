"""Best play in a script, for people: what to choose in a position, and what each option is worth."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from playodds.analyses.policy_columns import NEVER, are_taken, by_knowledge, by_position
from playodds.analyses.recollections import LISTING, NEVER_THERE, Recollection, Report, recollections_of
from playodds.engines.explore.calls import Question, Retrace, Walk
from playodds.engines.in_time import checked_seconds, in_time
from playodds.engines.script_engine import ScriptEngine
from playodds.engines.solve.best_play import MOST_REGRET
from playodds.model.game import require_game, takes_strategies
from playodds.model.keys import name_of
from playodds.model.scripts.given import Positions, Where
from playodds.model.scripts.given_views import GivenView
from playodds.model.scripts.referee import may_mix, set_up
from playodds.model.scripts.secrets import Secrets, Unseen
from playodds.model.scripts.state import Position, State, fields_of
from playodds.model.scripts.strategies import BEST, GOOD, Kind, Strategies, all_like, all_play_good, by_seat
from playodds.model.scripts.views import view_of
from playodds.results.labels import assumptions_of, seat_labels
from playodds.results.odds import Odds
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result
from playodds.support import clock, progress, values
from playodds.support.arrays import Array
from playodds.support.budget import DEFAULT_MEMORY, SOLVERS_SHARE, Budget
from playodds.support.errors import InputError, TooLarge, shown
from playodds.support.messages import Message

if TYPE_CHECKING:
    import pandas as pd

    from playodds.engines.solve.profile import Profile

_MERE_DOUBT = 0.1  # of the likeliest option of good: it takes those below only since it is not sure

OTHER_CHOICES = Message(
    "play comes to other choices now than while it was solved. True and the members of an IntEnum may come back "
    "from the state as plain numbers: compare them with ==, or use a plain Enum."
)
NOT_THEIR_CHOICE = Message(
    "The next choice here is that of {seat}. Add what was chosen to --chosen (in Python, chosen=)."
)
NO_ODDS_FROM_HERE = Message(
    "In a game with secrets, the odds from a state depend on what each seat has seen on the way there. "
    "Ask what a seat's options are worth, given what it knows."
)
WHOLE_POLICY = Message("A table of the whole policy")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Decision(Result):
    """One choice, and what each of its options is worth."""

    _presenter = "policy"

    game: Any
    state: State
    """As the call of `play` began. In a game with secrets, only what the chooser sees of it."""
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
    """The options that best play takes, as often as `chances` says."""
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
    together: bool = False
    """Whether others choose at the same time. `worth` is then against their mixes."""
    view: State | None = None
    """In a game with secrets: what the seat sees as it chooses. The next four belong to such a game too."""
    ignored: tuple[str, ...] = ()
    """The fields of which more was given than the seat can see."""
    histories: int = 1
    """In how many ways, which the seat can tell apart, a game comes to what was given. The figures are their mean."""
    history: tuple[Any, ...] | None = None
    """If in one: what the seat has seen rolled, shown and chosen in earlier calls."""
    reach: float | None = None
    """How often a game comes here, with these strategies."""
    _mix: tuple[float, ...] = ()

    @property
    def chances(self) -> dict[Any, float]:
        """By option: how often best play takes it, or an equal one."""
        chances = dict.fromkeys(self.options, 0.0)
        for option, chance in zip(self.options, self._chances, strict=True):
            chances[option] += chance
        return chances

    @property
    def _chances(self) -> tuple[float, ...]:
        return self._mix or tuple((option in self.best) / len(self.best) for option in self.options)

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
        fields = {key: value for key, value in vars(self).items() if key != "_mix"} | {"chances": self._chances}
        states = {"state": _blanked(fields_of(self.state)), "view": self.view and _blanked(fields_of(self.view))}
        return plain(fields | head | states)


def _blanked(value: Any) -> Any:
    """With None for each thing that is unseen."""
    if isinstance(value, Unseen):
        return None if value.length is None else [None] * value.length
    if isinstance(value, dict):
        return {name: _blanked(own) for name, own in value.items()}
    return [*map(_blanked, value)] if isinstance(value, list) else value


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


class _Asked(NamedTuple):
    """The arguments of `Policy.at`."""

    state: Where
    seat: int
    rolls: Sequence[Any]
    chosen: Sequence[Any]
    chooser: int | None

    @property
    def asker(self) -> int:
        return self.seat if self.chooser is None else self.chooser


class Policy:
    """A state is a `State`, or a dict of the fields that differ from `setup()`. It must have those that `setup(turn)`
    leaves to luck. Seats count from 0.

    In a game with secrets it is what the chooser sees. A private field may be its own entry alone, or a list with None
    for the others. Whatever else is given of their entries, or of a hidden field, is ignored.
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
        self._secrets = Secrets.of(game, self._layout)
        self._recollections: dict[Strategies, list[Recollection]] = {}
        self._reached: dict[Strategies, set[Position]] = {}
        self._engines: dict[tuple[Strategies, Position], ScriptEngine] = {}

    def at(
        self,
        state: Where = None,
        seat: int = 0,
        rolls: Sequence[Any] = (),
        chosen: Sequence[Any] = (),
        *,
        chooser: int | None = None,
    ) -> Decision:
        """The next choice when `play` is called with `state` for `seat`, after these `rolls` (draws too) and the
        options `chosen` so far. The chooser is taken to play best from here on, whatever its strategy.

        Where seats choose together, it is the choice of `chooser`, or else of `seat`. In a game with secrets, `rolls`
        and `chosen` may go back over earlier turns, to say how the game came here.

        Where that is out of reach, it raises `TooLarge`; or with `strategies="good"`, gives that player's estimates.
        """
        last = self.game.players - 1
        chooser = None if chooser is None else values.whole("chooser", chooser, 0, last)
        asked = _Asked(state, values.whole("seat", seat, 0, last), rolls, chosen, chooser)
        return in_time(self._seconds, lambda: self._decision(asked))

    def _decision(self, asked: _Asked) -> Decision:
        # A slip in what was given is found before anything is solved.
        view = GivenView(self._positions, asked.state, asked.asker) if self._secrets else None
        question = None if view else self._question(asked, self._positions.of(asked.state, asked.seat))
        try:
            with clock.share(1 / 2 if self._may_estimate else 1):
                return self._solved(question) if question else self._recalled(asked)
        except TooLarge as error:
            if not self._may_estimate or clock.current().is_interrupted:  # there would be no time to learn
                raise
            refusal = str(error.replace(alternative=""))
        if question:
            return self._estimated(question, refusal)
        assert view
        question = self._question(asked._replace(chooser=view.seat), view.any_position(asked.seat))
        found = self._estimated(question, refusal)
        return replace(found, state=view_of(found.state, view.seat), view=question.view, ignored=tuple(view.ignored))

    def _question(self, asked: _Asked, position: Position) -> Question:
        question = Retrace(self.game, asked.asker).question(position, asked.rolls, asked.chosen)
        if asked.chooser not in (None, question.seat):
            raise InputError(NOT_THEIR_CHOICE(seat=seat_labels(self.game)[question.seat]))
        return question

    def _estimated(self, question: Question, refusal: str) -> Decision:
        own = self._strategies[question.seat]
        strategies = self._strategies if own.kind is Kind.GOOD else all_like(GOOD, self._strategies)
        learned = self._engine(strategies, self._start).learned
        parts = learned.mix(*(asked := (question.position, list(question.trail), question.seat)))
        return self._answer(
            strategies,
            **self._about(question),
            worth=tuple(learned.worths(*asked)),
            best=tuple(compress(question.options, (part >= _MERE_DOUBT * max(parts) for part in parts))),
            _mix=tuple(part / sum(parts) for part in parts),
            equilibrium=None,
            method="estimated",
            refusal=refusal,
        )

    def _about(self, question: Question) -> dict[str, Any]:
        fields = {key: getattr(question, key) for key in ("rolls", "chosen", "seat", "name", "options", "together")}
        return fields | {"state": self._layout.restored(question.position[:-1])}

    def _answer(self, strategies: Strategies, **found: Any) -> Decision:
        names = tuple(each.shown for each in strategies)
        return Decision(game=self.game, strategies=names, aim=self._aim.value, **found)

    def _with_best(self, seat: int) -> Strategies:
        asked = [BEST if own == seat else each for own, each in enumerate(self._strategies)]
        return by_seat(self.game, asked, self._aim)

    def _solved(self, question: Question) -> Decision:
        strategies, decision = self._with_best(question.seat), None
        for profile in self._profiles(strategies, question.position):
            if (first := profile.table.first_of(question.key)) is not None:
                figures = self._figures(profile, question.seat, question.options, np.array([first]), np.ones(1))
                decision = self._answer(strategies, **self._about(question), **figures)
                # Else the aim may have no answer from here, and say why.
                if np.isfinite([*compress(decision.worth, decision._chances)]).all():
                    break
        if decision:
            return decision
        raise InputError(f"These strategies never choose {shown(list(question.chosen))} here. Try strategies='best'.")

    def _recalled(self, asked: _Asked) -> Decision:
        """From what the seat knows, and nothing else."""
        strategies = self._with_best(asked.asker)
        profile: Any = self._engine(strategies, self._start).solution.profile
        report = Report(self._positions, asked.state, asked.seat, asked.rolls, asked.chosen, asked.asker)
        if not profile.table.by_knowledge:
            return self._worked_out(asked, report, profile)
        known = [each for each in self._recollections_with(strategies) if asked.chooser in (None, each.seat)]
        if asked.chooser is None and report.may_be_anothers(known):
            for other in (seat for seat, each in enumerate(strategies) if each.kind is not Kind.BEST):
                with suppress(TooLarge):
                    known += [each for each in self._recollections_with(self._with_best(other)) if each.seat == other]
        fitting = report.fitting(known)
        if self._with_best(seat := fitting[0].seat) != strategies:
            return self._recalled(asked._replace(chooser=seat))
        reach = profile.reach(firsts := np.array([each.first for each in fitting]))
        calls = np.array([len(each.calls) for each in fitting])
        weights = reach * (reach > NEVER) if (reach > NEVER).any() else 1.0 * (calls == calls.min())
        likeliest, (histories,) = fitting[weights.argmax()], np.nonzero(weights)
        now = likeliest.now
        return self._answer(
            strategies,
            **{key: getattr(now, key) for key in ("state", "view", "name", "options", "together")},
            **self._figures(profile, seat, now.options, firsts[histories], weights[histories]),
            seat=seat,
            rolls=now.rolls.seen,
            chosen=now.chosen.seen,
            ignored=tuple(report.views[seat].ignored),
            histories=len(histories),
            history=likeliest.history if len(histories) == 1 else None,
            reach=float(reach[reach > NEVER].sum()),
        )

    def _worked_out(self, asked: _Asked, report: Report, profile: "Profile") -> Decision:
        """Where the seat can work out all that is hidden, and so the policy goes by the whole state."""
        strategies = self._with_best(asked.asker)
        if strategies not in self._reached:
            rows = profile.choices.graph.positions.tolist()
            self._reached[strategies] = {*map(self._layout.position_in, rows)} - {self._layout.unset}
        question = self._question(asked, report.position_among(self._reached[strategies]))
        if self._with_best(question.seat) != strategies:
            return self._recalled(asked._replace(chooser=question.seat))
        if profile.table.first_of(question.key) is None:
            raise InputError(NEVER_THERE())
        return self._solved(question)

    def _recollections_with(self, strategies: Strategies) -> list[Recollection]:
        if strategies not in self._recollections:
            profile = self._engine(strategies, self._start).solution.profile
            self._budget.require(WHOLE_POLICY(), 400.0 * len(profile.table.chances))
            best = [seat for seat, each in enumerate(strategies) if each.kind is Kind.BEST]
            remembers = profile.table.by_knowledge
            self._recollections[strategies] = recollections_of(self.game, profile, best) if remembers else []
        return self._recollections[strategies]

    def _figures(self, profile: "Profile", seat: int, options: Any, firsts: Array, weights: Array) -> dict[str, Any]:
        """Fields of a `Decision`, as the mean over the choices whose options begin at `firsts`."""
        numbers = (firsts[:, None] + np.arange(len(options))).ravel()

        def mean(figures: Array | None) -> Any:
            return None if figures is None else np.average(figures.reshape(len(firsts), -1), 0, weights)

        chances, worth = mean(profile.table.chances[numbers]), mean(profile.worth(seat, numbers))
        win, lose = mean(profile.chances_to_win(numbers)), mean(profile.chances_to_lose(seat, numbers))
        taken, gains = are_taken(profile, chances), self._aim.sign * worth if win is None else win
        # The regret is proved from the start, and a position that no game reaches may be far from it.
        is_beaten = gains.max() > np.average(gains[taken], weights=chances[taken]) + MOST_REGRET * profile.play.scale
        figures = {"worth": worth, "win": win, "lose": lose, "_mix": chances}
        return {name: None if own is None else tuple(own.tolist()) for name, own in figures.items()} | {
            "best": tuple(compress(options, taken)),
            "equilibrium": False if is_beaten and not self._secrets else profile.equilibrium,
        }

    def odds(self, state: Where = None, seat: int = 0) -> Odds:
        """The odds from the moment that `play` is called with `state` for `seat`. The length counts from there."""
        if self._secrets and not (state or seat):
            start = self._start
        elif self._secrets and any(each.needs_solver for each in self._strategies):
            raise InputError(NO_ODDS_FROM_HERE())
        else:
            start = self._positions.of(state, seat)
        return in_time(self._seconds, self._engine(self._strategies, start).solve)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each option of every choice that a best seat can face.

        The columns are `seat` and the state's numbers (`banked_0`, ...) as the call began, its `rolls` and `chosen` so
        far, the `chooser`, the `choice`'s name, the `option`, its `share`, and whether it is `best`. A state that
        holds more than numbers, or changes its shape, has a column for each field. Where the aim is not to win,
        the option's points or turns are in `worth`. In a game with a loser, `lose` has the chooser's chance to lose.

        Where seats choose together or have secrets, `chance` is the mix. With secrets, the state's columns are those
        that the chooser sees as it chooses: its own entry of a private field, and the lengths of unseen lists. Rows of
        one `knowledge` belong to one choice, with the `history` seen in earlier calls, and how often games `reach` it.
        """
        import pandas as pd

        profile = self._engine(self._strategies, self._start).solution.profile
        if profile.table.by_knowledge:
            return pd.DataFrame(by_knowledge(profile, self._layout, self._recollections_with(self._strategies)))
        walk, nested = Walk(self.game, self._strategies), profile.choices.are_nested
        positions = profile.choices.graph.positions if len(profile.play.picked) else np.zeros((0, 1))
        self._budget.require(WHOLE_POLICY(), 400.0 * len(profile.table.chances))
        questions = []
        for position in progress.steps(positions, LISTING()):  # no comprehension, which a traceback would keep going
            asked = walk.questions(self._layout.position_in(position.tolist()), nested)
            questions += [question for question in asked if self._strategies[question.seat].kind is Kind.BEST]
        if len(positions) and {question.key for question in questions} != set(profile.table.keys.tolist()):
            raise InputError(OTHER_CHOICES())
        return pd.DataFrame(by_position(profile, self._layout, questions, may_mix(self.game)))

    def _engine(self, strategies: Strategies, start: Position) -> ScriptEngine:
        if (strategies, start) not in self._engines:
            # Keep the whole game's and the latest, so that a loop over positions does not fill the memory.
            self._engines = {key: engine for key, engine in self._engines.items() if key[1] == self._start}
            self._engines[strategies, start] = ScriptEngine(self.game, self._budget, strategies, start, self._aim)
        return self._engines[strategies, start]

    def _profiles(self, strategies: Strategies, position: Position) -> Iterator["Profile"]:
        """The whole game's, which answers most questions; then this position's, for one that it cannot."""
        whole, if_known = None, self._one_question and not self._secrets
        with suppress(TooLarge), clock.share(SOLVERS_SHARE):
            whole = self._engine(strategies, self._start).solution.profile_at(position, if_known)
        if whole:
            yield whole
        own = self._engine(strategies, position).solution
        yield own.profile_at(position) or own.profile

    def __repr__(self) -> str:
        return f"Policy({self.game!r}, strategies={[each.shown for each in self._strategies]})"
