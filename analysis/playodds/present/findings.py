"""What odds come to, in sentences."""

import math
from fractions import Fraction

from playodds.model import hooks
from playodds.model.game import Game
from playodds.present import labels, numbers
from playodds.present.messages import odds as say
from playodds.results.length import or_none
from playodds.results.odds import EQUAL, RANDOM_FOR_BEST, Odds, always_ends, ended_length, team_win
from playodds.results.plain import plain
from playodds.support.messages import game_words

STUCK_STATES_SHOWN = 3


def fairness(odds: Odds) -> str:
    """Who is favoured, by shares."""
    if hooks.is_cooperative(odds.game):
        return wins(odds)
    if not odds.favoured:
        return say.NOBODY_FAVOURED() if odds.method == "exact" else say.NOBODY_SEEMS_FAVOURED()
    names = labels.seat_labels(odds.game)
    fields = {"seats": numbers.all_of(names[seat] for seat in odds.favoured), "gap": numbers.points(odds.gap)}
    count = len(odds.favoured)
    return say.TOO_CLOSE(**fields) if count > 1 and odds.intervals else say.FAVOURED(count, **fields)


def wins(odds: Odds) -> str:
    """How often the best and the worst seat win alone, or the team together."""
    if hooks.is_cooperative(odds.game):
        won = say.SOLO_WINS_OFTEN if odds.players == 1 else say.TEAM_WINS_OFTEN
        return won(often=numbers.how_often(team_win(odds)))
    most, least = max(odds.win), min(odds.win)
    if not most:
        return say.ALWAYS_A_TIE() if odds.tie else say.NOBODY_WINS()
    if most - least <= EQUAL:
        return say.EACH_WINS(often=numbers.how_often(most))
    often, seldom = numbers.how_often(most), numbers.how_often(least)
    if often == seldom:  # whole games would hide the difference
        often, seldom = (say.IN_PERCENT_OF_GAMES(percent=numbers.percent(chance)) for chance in (most, least))
    best, worst = (labels.seat_labels(odds.game)[odds.win.index(chance)] for chance in (most, least))
    return (say.WINS_ALONE_APART if odds.tie else say.WINS)(best=best, often=often, worst=worst, seldom=seldom)


def stuck(odds: Odds) -> list[str]:
    """How often the game does not end, and where."""
    if odds.timed_out:
        return [say.SOME_STOPPED(odds.max_turns or 0, often=numbers.how_often(odds.timed_out))]
    if not odds.unfinished:
        return []
    ends = sum(odds.share) + odds.no_winner > 0
    lines = [say.SOME_NEVER_END(often=numbers.how_often(odds.unfinished)) if ends else say.NO_GAME_ENDS()]
    states = [
        say.STATE_WITH_CHANCE(state=position(state), percent=numbers.percent(chance)) for state, chance in odds.stuck
    ]
    return [*lines, say.STUCK_AT(states=numbers.all_of(states[:STUCK_STATES_SHOWN]))] if states else lines


def position(state: str) -> str:
    """A state's text without the name of its class."""
    return state[len("State(") : -1].replace("=", " = ") if state.startswith("State(") else state


def length(odds: Odds) -> list[str]:
    """The mean length, then its spread. Where some games do not end, those of the others."""
    turns = ended_length(odds)
    if turns is None:
        return []
    mean, game = turns.mean(), odds.game
    duration = numbers.duration(game, mean, 1)
    if not always_ends(odds):
        first = say.MEAN_LENGTH_IF_IT_ENDS(duration=duration)
    elif isinstance(mean, Fraction):
        first = say.MEAN_LENGTH_EXACTLY(duration=duration, fraction=plain(mean))
    else:
        first = say.MEAN_LENGTH(duration=duration)
    quantiles = or_none(lambda: turns.ppf([0.5, 0.9]))
    if quantiles is None or not math.isfinite(quantiles[1]):
        return [first, say.SPREAD_UNKNOWN()]
    half, most = (numbers.duration(game, count, bound=True) for count in quantiles)
    return [first, say.QUANTILES(half=half, most=most)]


def events(odds: Odds) -> list[str]:
    means = [
        say.EVENT(name=game_words(odds.game, name), mean=numbers.amount(mean, 2)) for name, mean in odds.events.items()
    ]
    return [say.EVENTS(events="; ".join(means))] if means else []


def choices(odds: Odds) -> list[str]:
    """The strategies that the odds rest on."""
    lines = [say.RANDOM_FOR_BEST()] if RANDOM_FOR_BEST in odds.notes else strategies(odds.game, odds.strategies)
    if odds.equilibrium is not None:
        regret = numbers.points(1.0 if odds.regret is None else odds.regret)
        lines.append(say.EQUILIBRIUM() if odds.equilibrium else say.NO_EQUILIBRIUM(regret=regret))
    return lines


def strategies(game: Game, names: tuple[str | float, ...] | None) -> list[str]:
    if not names:
        return []
    if len(set(names)) == 1:
        return [say.ALL_PLAY(how=_manner(names[0]))]
    seats = zip(labels.seat_labels(game), names, strict=True)
    return [" ".join(say.SEAT_PLAYS(seat=seat, how=_manner(name)) for seat, name in seats)]


def _manner(strategy: str | float) -> str:
    name = str(strategy)
    if name in ("best", "random"):
        return say.BEST() if name == "best" else say.RANDOM()
    if name[0].isdigit():
        return say.LEARNER(percent=numbers.percent(float(name), 0))
    return (say.ROLLOUTS if name.partition(":")[0] == "rollouts" else say.BY_RULE)(name=name)
