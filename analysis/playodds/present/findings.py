"""What odds come to, in sentences."""

import math
from collections import defaultdict
from fractions import Fraction
from functools import partial
from itertools import cycle
from string import ascii_uppercase
from typing import Any

from playodds.model import hooks
from playodds.model.aims import Aim
from playodds.model.game import Game
from playodds.model.scripts.strategies import BrieflyLearnedName, LearnedName
from playodds.model.sides import Sides
from playodds.present import distribution, labels, numbers, words
from playodds.present.messages import length as lengths
from playodds.present.messages import odds as say
from playodds.present.summary import Tip
from playodds.present.wording import Wording
from playodds.results.length import is_fixed, or_none
from playodds.results.messages import STRATEGY
from playodds.results.odds import (
    EQUAL,
    GAMES_FOR_LENGTHS,
    GOOD_FOR_BEST,
    LEAST_GAP,
    LENGTHS_SIMULATED,
    OPTIONS_TIE,
    RANDOM_FOR_BEST,
    Odds,
    always_ends,
    ended_events,
    ended_length,
    has_fixed_length,
    is_for_score,
    minutes_of,
    sole_wins,
    team_win,
    worst_off,
)
from playodds.results.plain import plain
from playodds.support.errors import listed
from playodds.support.languages import game_words
from playodds.support.messages import grouped

STUCK_STATES_SHOWN = 3

_MOST_EVENTS, _COMMONEST_EVENTS = 10, 5


def fairness(odds: Odds) -> str:
    """Who is favoured, by shares; or who loses most often. In a game for the score alone, that."""
    if is_for_score(odds):
        return " ".join(distribution.scores(odds))
    if hooks.is_cooperative(odds.game):
        return wins(odds)
    if odds.allies:
        return " ".join(allies(odds))
    if not any(odds.share):
        return say.NOBODY_WINS() if odds.method == "exact" else say.NOBODY_WON()
    if odds.rotate or plays_unequally(odds):
        return _with_unequal_play(odds)
    worded, sides = Wording.of_odds(odds), worst_off(odds) if odds.gap_by == "lose" else odds.favoured
    if not sides:
        return worded(say.NOBODY_FAVOURED if odds.method == "exact" else say.NOBODY_SEEMS_FAVOURED)()
    fields = {"seats": labels.sides_text(odds.game, sides), "gap": numbers.points(odds.gap)}
    if len(sides) > 1 and odds.intervals:
        return worded(say.TOO_CLOSE)(**fields)
    return worded(say.FAVOURED)(len(sides), **fields)


def plays_unequally(odds: Odds) -> bool:
    """Whether the seats choose in different ways, so that their shares say little about the rules."""
    style_of = hooks.method(odds.game, "style_of")
    return len(set(map(style_of, range(odds.players)) if style_of else odds.strategies or ())) > 1


def _with_unequal_play(odds: Odds) -> str:
    worded, ahead = Wording.of_odds(odds), [labels.labels_in(odds)[side] for side in odds.favoured]
    gap = numbers.points(odds.gap)
    verdict = say.AHEAD(len(ahead), seats=listed(ahead), gap=gap) if ahead else worded(say.NOBODY_AHEAD)()
    return verdict if odds.rotate else f"{verdict} {worded(say.UNEQUAL_PLAY)()}"


def allied(result: Any) -> list[str]:
    """For a result with `allies`: which seats always win together."""
    game = result.game
    return [
        say.ALL_ALLIED() if len(group) == game.players else say.ALLIED(seats=labels.seats_text(game, group))
        for group in result.allies
    ]


def allies(result: Any) -> list[str]:
    """The same, and how to make them teams."""
    sides = Sides.of(result.game, result.allies)
    teams = ", ".join(f'"{name}": {list(seats)}' for name, seats in zip(cycle(ascii_uppercase), sides.seats))
    return allied(result) + [say.NO_TEAMS(teams=f"{{{teams}}}")] * bool(result.allies and len(sides) > 1)


def wins(odds: Odds) -> str:
    """How often the best and the worst side win alone, or lose; or how often all win together."""
    if hooks.is_cooperative(odds.game):
        won = say.SOLO_WINS_OFTEN if odds.players == 1 else say.TEAM_WINS_OFTEN
        return won(often=numbers.how_often(team_win(odds)))
    if odds.allies:
        return " ".join(
            say.SIDE_WINS(len(side), seats=labels.seats_text(odds.game, side), often=numbers.how_often(chance))
            for side, chance in sole_wins(odds).items()
        )
    worded, chances = Wording.of_odds(odds), odds.lose if odds.gap_by == "lose" else odds.win
    most, least = max(chances), min(chances)
    if not most:
        return say.ALWAYS_A_TIE() if odds.tie else say.NOBODY_WINS()
    if most - least <= EQUAL:
        return worded(say.EACH_WINS)(often=numbers.how_often(most))
    often, seldom = how_often_each(most, least)
    best, worst = (labels.labels_in(odds)[chances.index(chance)] for chance in (most, least))
    apart = say.WINS_ALONE_APART if odds.tie and odds.gap_by == "share" else worded(say.WINS)
    return apart(best=best, often=often, worst=worst, seldom=seldom)


def how_often_each(*chances: float) -> list[str]:
    """In percent where whole games would hide the difference."""
    texts = [numbers.how_often(chance) for chance in chances]
    return texts if len(set(texts)) > 1 else [say.IN_PERCENT_OF_GAMES(percent=numbers.percent(own)) for own in chances]


def stuck(odds: Odds) -> list[str]:
    """How often the game does not end, and where."""
    if odds.timed_out:
        endless, late = odds.endless or 0, odds.timed_out - (odds.endless or 0)
        lines = [say.SOME_GO_ROUND(often=numbers.how_often(endless))] if endless else []
        return lines + ([say.SOME_STOPPED(odds.max_turns or 0, often=numbers.how_often(late))] if late else [])
    if not odds.unfinished:
        return []
    ends = sum(odds.share) + odds.no_winner > 0
    lines = [say.SOME_NEVER_END(often=numbers.how_often(odds.unfinished)) if ends else say.NO_GAME_ENDS()]
    where = say.KEEPS_PASSING if odds._goes_round else say.STUCK_AT
    places = [where(percent=percent, state=state) for state, percent in stuck_positions(odds).items()]
    return [*lines, *[say.GOES_ROUND()] * odds._goes_round, *places[:STUCK_STATES_SHOWN]]


def stuck_positions(odds: Odds) -> dict[str, str]:
    """In words, each with how often. States that read alike count as one, and some of them may not be listed."""
    chances: dict[str, float] = defaultdict(float)
    for state, (_, chance) in zip(odds._stuck_states, odds.stuck, strict=False):
        chances[words.of_state(odds.game, state)] += chance
    percents = {state: numbers.percent(chances[state]) for state in sorted(chances, key=lambda own: -chances[own])}
    if sum(chances.values()) > (odds.unfinished or 0) - EQUAL:
        return percents
    return {state: say.AT_LEAST(percent=percent) for state, percent in percents.items()}


def length(odds: Odds) -> list[str]:
    """The mean length, then its spread. Where some games do not end, those of the others."""
    simulated = say.LENGTHS_SIMULATED(games=grouped(GAMES_FOR_LENGTHS))
    return _length(odds) + [simulated] * (LENGTHS_SIMULATED in odds.notes)


def _length(odds: Odds) -> list[str]:
    turns = ended_length(odds)
    if turns is None:
        return []
    mean, time = turns.mean(), minutes_of(odds)
    duration, same_turns = numbers.turns_and_time(mean, time, 1), always_ends(odds) and is_fixed(turns)
    if has_fixed_length(odds):
        return [lengths.ALWAYS(duration=numbers.turns_and_time(turns.median(), time))]
    if same_turns:
        first = say.FIXED_TURNS(turns=numbers.turns(turns.median()), time=numbers.clock(time or 0))
    elif not always_ends(odds):
        first = say.MEAN_LENGTH_IF_IT_ENDS(duration=duration)
    elif isinstance(mean, Fraction):
        first = say.MEAN_LENGTH_EXACTLY(duration=duration, fraction=plain(mean))
    else:
        first = say.MEAN_LENGTH(duration=duration)
    bounds = {}
    for name, over in ("half", 0.5), ("most", 0.9), ("nearly_all", 0.99):
        if (count := or_none(partial(turns.ppf, over))) is None or not math.isfinite(count):
            break
        time = minutes_of(odds, over) if odds.minutes else hooks.minutes(odds.game, count)
        by_clock = same_turns and time is not None
        bounds[name] = (
            numbers.clock(time or 0, bound=True) if by_clock else numbers.turns_and_time(count, time, bound=True)
        )
    if len(bounds) == 3 and bounds["half"] == bounds["nearly_all"]:
        return [first, say.NEARLY_ALL(nearly_all=bounds["nearly_all"])]
    spread = {3: say.ALL_QUANTILES, 2: say.QUANTILES}.get(len(bounds))
    return [first, spread(**bounds) if spread else Tip(say.SPREAD_UNKNOWN())]


def events(odds: Odds) -> list[str]:
    """Over the same games as `length`. Of many, only the commonest."""
    means, named = [], list(ended_events(odds).items())
    if more := (len(named) - _COMMONEST_EVENTS) * (len(named) > _MOST_EVENTS):
        named = sorted(named, key=lambda event: -abs(event[1]))[:_COMMONEST_EVENTS]
    for name, mean in named:
        text, bounds = numbers.amount(mean, 2), odds.intervals.get("events", {}).get(name)
        if bounds and math.isfinite(bounds[1]):
            text += f" [{numbers.span(*(numbers.amount(bound, 2) for bound in bounds))}]"
        means.append(say.EVENT(name=game_words(odds.game, name), mean=text))
    means += [say.MORE_EVENTS(count=more)] * bool(more)
    unended = say.EVENTS_UNTIL_STOPPED if odds.timed_out == 1 else say.EVENTS_IF_IT_ENDS
    return [(say.EVENTS if always_ends(odds) else unended)(events="; ".join(means))] if means else []


def refusal(result: Any) -> list[str]:
    """For a result with `refusal`: why it is not exact."""
    return [Tip(say.REFUSED(reason=result.refusal))] if result.refusal else []


def manner(result: Any) -> list[str]:
    """How the seats chose, for a result with `strategies` and `notes`."""
    if RANDOM_FOR_BEST in result.notes:
        return [say.RANDOM_FOR_BEST(), Tip(say.TRY_GOOD())]
    return strategies(result.game, result.strategies) + _good_for_best(result)


def _good_for_best(result: Any) -> list[str]:
    return [say.GOOD_FOR_BEST()] * (GOOD_FOR_BEST in result.notes)


def choices(odds: Odds) -> list[str]:
    """The strategies that the odds rest on, with their caveats."""
    lines = _rotation(odds) if odds.rotate else manner(odds)
    if OPTIONS_TIE in odds.notes and odds.aim == Aim.WIN:
        lines += [say.OPTIONS_TIE(), *[Tip(say.PLAY_FOR_THE_SCORE())] * is_for_score(odds)]
    elif OPTIONS_TIE in odds.notes:
        lines.append(say.OPTIONS_ALIKE())
    if odds.equilibrium is False and odds.aim != Aim.WIN:
        return [*lines, say.NOT_PROVED(regret=numbers.amount(odds.regret, 4))]
    if odds.equilibrium is False and odds.regret is not None and odds.regret < LEAST_GAP:
        return [*lines, say.NEARLY_EQUILIBRIUM(regret=numbers.points(2 * LEAST_GAP))]
    if odds.equilibrium is False:
        return [*lines, say.NO_EQUILIBRIUM(regret=numbers.points(1.0 if odds.regret is None else odds.regret))]
    one_of_many = (
        Wording.of_odds(odds)(say.EQUILIBRIUM) if "best" in (odds.strategies or ()) else say.COPIED_EQUILIBRIUM
    )
    return lines + [one_of_many()] * bool(odds.equilibrium)


def _rotation(odds: Odds) -> list[str]:
    names = dict.fromkeys(odds.strategies or ())
    ways = (say.SEAT_PLAYS(seat=STRATEGY(name=name), how=how(odds.game, name)) for name in names)
    in_turn = say.ROTATED_TEAMS if len(Sides.listed(odds.game).names) > 1 else say.ROTATED
    is_shared = 1 < len(names) < odds.players == len(odds.sides)
    return [
        in_turn(),
        *[say.SAME_ORDER()] * is_shared,
        *(manner(odds) if len(names) == 1 else [" ".join(ways), *_good_for_best(odds)]),
    ]


def strategies(game: Game, names: tuple[str | float, ...] | None) -> list[str]:
    if not names:
        return []
    if len(set(names)) == 1:
        return [say.ALL_PLAY(how=how(game, names[0]))]
    seats = zip(labels.seat_labels(game), names, strict=True)
    return [" ".join(say.SEAT_PLAYS(seat=seat, how=how(game, name)) for seat, name in seats)]


def how(game: Game, strategy: str | float) -> str:
    name = str(strategy)
    if isinstance(strategy, LearnedName):
        learned = say.GOOD_IN_PYTHON if isinstance(strategy, BrieflyLearnedName) else say.GOOD
        return learned(setting=f" ({name})" * (name != "good"))
    if name in ("best", "random"):
        return say.BEST() if name == "best" else say.RANDOM()
    if name[0].isdigit():
        return say.LEARNER(percent=numbers.percent(float(name), 0))
    if name.partition(":")[0] == "rollouts":
        return say.ROLLOUTS(name=name)
    return say.BY_RULE(name=words.of_strategy(game, name))
