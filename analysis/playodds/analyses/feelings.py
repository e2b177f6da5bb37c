"""What a game feels like to a child: turns without hope, changes of lead, comebacks and empty hands."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.engines.effort import Effort
from playodds.engines.engine import MAX_TURNS_IN_PYTHON, Engine
from playodds.engines.in_time import in_time
from playodds.engines.solution import StateValues
from playodds.model import hooks
from playodds.model.game import Game, is_script
from playodds.model.keys import name_of
from playodds.model.scripts.reach import calls_on_turn
from playodds.model.scripts.secrets import chooses_together
from playodds.model.scripts.strategies import GOOD
from playodds.model.sides import Sides, columns_by_seat
from playodds.results.labels import assumptions_of
from playodds.results.odds import EQUAL, GOOD_FOR_BEST, chances_from
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result
from playodds.support import clock
from playodds.support.budget import DEFAULT_MEMORY, SOLVERS_SHARE
from playodds.support.errors import InputError, TooLarge
from playodds.support.messages import Message

if TYPE_CHECKING:
    from playodds.engines.learned_values import LearnedValues

HOPELESS, DECIDED = 0.05, 0.9
SAMPLE_GAMES, GAMES_WITH_GOOD = 4, 400

NO_SCORES = Message("{game} has no scores(s) that say who leads, so a simulation has nothing to tell.")
UNLIKE_TEAMS = Message("The scores of these teams cannot be compared, so there are no comebacks or margins to tell.")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Feelings(Result):
    """Margins, lead changes and comebacks need `scores` and no allies, and are otherwise empty or None.
    A team's score is its seats' sum, so teams must be of one size. A margin or a comeback needs a sole winner.

    Turns without hope, open turns and swings need the chances in every position, exact or as good play estimates them,
    and are otherwise None.
    """

    _presenter = "feelings"

    game: Game
    margin: dict[int, float]
    """The chance of each margin: the winner's score less the best other's. It is 0 in a tie."""
    lead_changes: float | None
    """How often, on average, the sole lead passes from one child to another."""
    comeback: float | None
    """The chance that a child who is behind at half time wins alone."""
    half_time: int | None
    """The leader's score at half time, or in a game of toys, how many have been taken."""
    no_toy: float | None = None
    """The chance that some child ends with no toy."""
    knock_offs: tuple[float, ...] | None = None
    """How often each seat is knocked off, on average."""
    method: str = "exact"
    games: int | None = None
    seed: int | None = None
    intervals: dict[str, Any] = field(default_factory=dict)
    hopeless_turns: tuple[float, ...] | None = None
    """For each seat, the mean number of its turns that begin with a share below 5%. A team counts as one."""
    open_turns: float | None = None
    """The mean number of turns that begin with no outcome at 90% or more: until then, the game is not decided."""
    decided_turns: float | None = None
    """The mean number of the other turns. No turn counts once a game is stuck."""
    swings: tuple[Any, ...] = ()
    """A few sample games. Each has a row for the start and for after each turn, with every side's share."""
    are_estimates: bool = False
    """Whether these four rest on the chances that the strategy good has learned."""
    strategies: tuple[Any, ...] | None = None
    aim: str | None = None
    """If one was asked for."""
    notes: tuple[str, ...] = ()
    refusal: str | None = None
    """These three are as in `Odds`."""
    allies: tuple[tuple[int, ...], ...] = ()
    """The groups of seats that always win together. Each counts as one in the turns without hope and the open ones."""
    measure: str = "share"
    """"lose" where `turn.lose` ends the game. Swings then hold chances to lose, a turn is without hope if that of the
    mover is above 95%, and a game is decided once it is 90% sure of each side whether it loses."""

    @property
    def assumptions(self) -> tuple[str, ...]:
        return assumptions_of(self.game, self.strategies, self.aim)

    @property
    def mean_margin(self) -> float | None:
        """Over the games that end."""
        total = sum(self.margin.values())
        return sum(margin * chance for margin, chance in self.margin.items()) / total if total else None

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        game = {"game": name_of(self.game), "setup": setup_of(self.game)}
        return plain(vars(self) | game | {"mean_margin": self.mean_margin, "assumptions": self.assumptions})


def feelings(
    game: Game,
    *,
    simulate: bool = False,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    strategies: Any = None,
    aim: str | None = None,
    seconds: float | None = None,
) -> Feelings:
    """What the players live through: exact within the budget, and otherwise simulated, by default with good play.

    Parameters
    ----------
    game : any game. With `scores` there are also margins, lead changes and comebacks.
    simulate : simulate those even where they could be solved.
    exact, memory, insist, games, seed, strategies, aim : as in `compare`. The seed also picks the sample games.
    seconds : as in `compare`.

    Examples
    --------
    >>> [round(turns, 2) for turns in po.feelings(po.load("goose")).hopeless_turns]
    [1.03, 0.98]
    """
    effort = Effort.of(memory, insist, exact, strategies, aim, games=games, seed=seed)
    return in_time(seconds, lambda: feelings_of(game, simulate, effort))


def has_unlike_teams(game: Game) -> bool:
    """Whether its teams differ in size, or its half time is told by seat."""
    sides = Sides.listed(game)
    is_by_seat = hooks.method(game, "half_time") or hooks.method(game, "scores_at_half_time") or hooks.toys_of(game)
    return bool(sides.names) and (bool(is_by_seat) or len(set(map(len, sides.seats))) > 1)


def feelings_of(game: Game, simulate: bool, effort: Effort) -> Feelings:
    if simulate and effort.exact:
        raise InputError("simulate and exact contradict each other; give one of them.")
    engine = effort.engine(game)
    has_story = bool(hooks.method(game, "scores")) and not hooks.is_cooperative(game) and not has_unlike_teams(game)
    if simulate and not has_story:
        raise InputError(UNLIKE_TEAMS() if has_unlike_teams(game) else NO_SCORES(game=name_of(game)))
    engine, effort, stand_in = _within_reach(engine, effort)
    no_story: dict[str, Any] = {"margin": {}, "lead_changes": None, "comeback": None, "half_time": None}
    found = _story(engine, simulate, effort) if has_story else dict(no_story)
    try:
        if not simulate:
            # Where there is a story, the hopes are left out rather than waited for.
            found |= _hopes(engine, effort.aside(30) if has_story else effort)
    except TooLarge as refusal:
        if not has_story:
            raise
        found["refusal"] = str(refusal)
    if found.get("allies"):  # who never lead or win alone
        found |= no_story | {"intervals": {}}
    if found.get("measure") == "lose" and not any(found["margin"]):  # the others always share first place
        found |= {"margin": {}, "comeback": None, "half_time": None}
    found.setdefault("strategies", engine.strategy_names)
    found["aim"] = effort.aim
    return Feelings(game=game, **found | stand_in)


def _within_reach(engine: Engine, effort: Effort) -> tuple[Engine, Effort, dict[str, Any]]:
    """With good in place of the default best play if that is out of reach, and the fields that say so."""
    if effort.strategies is not None or effort.exact or not engine.strategy_names:
        return engine, effort, {}
    try:
        with clock.share(1 / 2):
            if not effort.refusal and engine.solution.profile:
                return engine, effort, {}
    except TooLarge as refusal:
        effort = effort.beyond(refusal)
    effort = replace(effort, strategies=GOOD, plan=replace(effort.plan, games=effort.plan.games or GAMES_WITH_GOOD))
    return effort.engine(engine.game), effort, {"notes": (GOOD_FOR_BEST,), "refusal": effort.refusal}


def _story(engine: Engine, simulate: bool, effort: Effort) -> dict[str, Any]:
    about: dict[str, Any] = {"method": "simulated", "seed": effort.plan.seed}
    if not (simulate or effort.refusal):
        try:
            with clock.share(1 if effort.exact else SOLVERS_SHARE):
                return dict(vars(engine.solution.story(lambda: effort.odds(engine.game))))
        except TooLarge as refusal:
            if effort.exact:
                raise
            about["refusal"] = str(refusal)
    story = engine.played_story(effort.plan, clock.share(1 / 3)(lambda: effort.aside().odds(engine.game)))
    notes = {key: note for key, note in engine.simulation_notes.items() if key in ("strategies", "notes", "refusal")}
    return vars(story) | notes | about


def _hopes(engine: Engine, effort: Effort) -> dict[str, Any]:
    seed = effort.plan.seed
    refusal: InputError = TooLarge(effort.refusal)
    if not effort.refusal:
        try:
            solution = engine.solution
            # The values take the whole graph, so the odds come from that too.
            measure = solution.odds().gap_by if is_script(engine.game) and solution.profile else "share"
            values = solution.values(effort.budget) if measure == "share" else solution.chances_to_lose()
            return _hopes_by(values, measure, engine, seed)
        except TooLarge as error:
            refusal = error.replace()  # without all that was explored
    if effort.exact or not (estimates := engine.estimated_values(effort.plan)):
        raise refusal
    about = {"method": "simulated", "seed": seed, "are_estimates": True, "refusal": str(refusal)}
    return _hopes_by(estimates, estimates.measure, engine, seed) | about | {"games": estimates.games}


def _all_move_at_once(game: Any) -> bool:
    """Whether the seats only choose together, and the rules never ask whose turn it is."""
    return is_script(game) and chooses_together(game) and not any(calls_on_turn(game, n) for n in ("seat", "choose"))


def _hopes_by(values: "StateValues | LearnedValues", measure: str, engine: Engine, seed: int) -> dict[str, Any]:
    game, sides, allies = engine.game, Sides.listed(engine.game), values.allies
    of_seats = np.zeros((len(sides), game.players))
    for seat, columns in enumerate(columns_by_seat(game, allies)):
        of_seats[columns, seat] = 1
    are_alone = len(Sides.of(game, allies)) == game.players and not sides.names
    all_move = _all_move_at_once(game) and not hooks.is_cooperative(game)  # whose seats' turns are added up
    hopeless, knows_movers, decided, total = [0.0] * game.players, True, 0.0, 0.0
    for mover, visits, chances in values.visited():
        if measure == "lose":
            hopes, surest = 1 - chances[:, sides.of_seat], np.maximum(chances, 1 - chances).min(axis=1)
        else:
            hopes = chances if are_alone else chances @ of_seats
            surest = np.maximum(1 - chances.sum(axis=1), hopes.max(axis=1, initial=0))  # nobody may win
        if mover is None:
            knows_movers = False
        else:
            for seat in range(game.players) if all_move else [mover]:
                hopeless[seat] += float(visits @ (hopes[:, seat] < HOPELESS - EQUAL))
        decided += float(visits @ (surest >= DECIDED - EQUAL))
        total += float(visits.sum())
    swings = []
    for states, _, winners in islice(engine.traces(seed, min(MAX_TURNS_IN_PYTHON, 4 * int(total) + 20)), SAMPLE_GAMES):
        last = [] if winners is None else [chances_from({sides.winning(winners): 1.0}, len(sides))[measure]]
        swings.append(np.array([*map(values.shares_at, states), *last], float))
    return {
        "hopeless_turns": tuple(hopeless) if knows_movers else None,
        "open_turns": total - decided,
        "decided_turns": decided,
        "swings": tuple(swings),
        "allies": tuple(allies),
        "measure": measure,
    }
