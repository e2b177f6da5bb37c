"""What takes the place of a sentence about seats and their shares, for teams, strategies or a game with a loser."""

from typing import Any

from playodds.present.messages import any_game, balance, compare, feelings, odds, policy, recommend, skill, tune
from playodds.support.messages import Message, Plural

FOR_TEAMS: dict[Any, Any] = {
    odds.SHARE_MEANS: Message("A team's share counts its wins, and its part of each tie."),
    odds.NOBODY_FAVOURED: Message("The game is fair. No team is favoured."),
    odds.NOBODY_SEEMS_FAVOURED: Message("The simulation shows no favoured team."),
    odds.FAVOURED: Plural("{seats} is favoured, by a gap of {gap}.", "{seats} are favoured, by a gap of {gap}."),
    odds.TOO_CLOSE: Message("{seats} lead, too close to tell apart. The best and the worst team are {gap} apart."),
    odds.NOBODY_AHEAD: Message("No team comes out ahead."),
    odds.UNEQUAL_PLAY: Message(
        "The players choose in different ways, so this does not say whether the rules favour a team."
    ),
    odds.EACH_WINS: Message("Each team wins {often}."),
    odds.EQUILIBRIUM: Message(
        "No team that plays best gains by changing only its own play. "
        "Other such ways to play may exist, with other odds."
    ),
    any_game.FAIR: Message("The game is fair: no team is ahead by more than 1 game in 100."),
    any_game.SEEMS_FAIR: Message("The game looks fair: the simulation shows no favoured team."),
    any_game.UNFAIR: Message("The teams' chances are not even."),
    any_game.FAIREST: Message("The fairest is {variant}: its teams are {gap} apart."),
    balance.MISSED: Message("No head start evens the teams."),
    balance.MISSED_IN_A_SEARCH: Message("No head start that was tried evens the teams."),
    balance.GAP_MEANS: Message(
        "A share is the team's chance to come first, with ties split. The gap is the largest less the smallest."
    ),
    balance.NO_GAP: Message("Exact: from this start all teams have the same chances."),
    compare.WINS_BY_SEAT: Message("wins, by team"),
    compare.WINS_ALONE_BY_SEAT: Message("wins alone, by team"),
    compare.LOSES_BY_SEAT: Message("loses, by team"),
    compare.GAP_AXIS: Message("gap between the teams"),
    compare.GAP_MEANS: Message(
        "The gap is the best team's share of first places less the worst's, in percentage points."
    ),
    policy.SHARE: Message("the team's share"),
    recommend.EVEN: Message("Every team has the same chance to come first."),
    recommend.EFFECT["fair"]: Message("The best team gets {high} of the first places, the worst {low}."),
    recommend.WITH["fair"]: Plural(
        "With {n} toy, the best team gets {high} of the first places, the worst {low}.",
        "With {n} toys, the best team gets {high} of the first places, the worst {low}.",
    ),
    recommend.EFFECT["winner"]: Message("One team wins alone {often}."),
    recommend.NEVER["winner"]: Message("No team ever wins alone."),
    recommend.WITH["winner"]: Plural(
        "With {n} toy, one team wins alone {often}.", "With {n} toys, one team wins alone {often}."
    ),
    recommend.AS_GOOD: Message("Other counts do as well: {counts}. Of these, {toys} is the fairest to all teams."),
    recommend.MEASURES["fair"]: Message("Team advantage"),
    recommend.ADVANTAGE_AXIS: Message("Team advantage, percentage points"),
    recommend.ADVANTAGE_MEANS: Message(
        "The advantage (the gap) is the best team's share of first places less the worst's, in percentage points."
    ),
    skill.BEST_AMONG_RANDOM: Message(
        "A team that always chooses well comes first {often} against players who choose at random. "
        "Luck alone would do so {luck}."
    ),
    skill.CHILD: Message(
        "If a child begins and chooses well {level} of the time, and all others always do, "
        "the child's team comes first {often}."
    ),
    skill.CHILD_AT_RANDOM: Message(
        "If a child begins and chooses at random, and all others choose well, the child's team comes first {often}."
    ),
    skill.HEAD_START: Message("With a head start, that team comes first {often}. {starts}"),
    skill.NEEDS_NO_HEAD_START: Message("That team needs no head start."),
    skill.TABLE: Message("The table gives one team's share of first places, averaged over the teams."),
    skill.ONE_AGAINST: Message("one team, against"),
    skill.THE_CHILD: Message("the child's team"),
    tune.GAP_MOVES: Message("The gap between the teams goes from {before} to {after}."),
}

# Where the strategies take each seat in turn.
FOR_STRATEGIES: dict[Any, Any] = {
    odds.SHARE_MEANS: Message("A strategy's share counts its wins, and its part of each tie."),
    odds.NOBODY_AHEAD: Message("No strategy comes out ahead."),
    odds.EACH_WINS: Message("Each strategy wins alone {often}."),
    compare.WINS_BY_SEAT: Message("wins, by strategy"),
    compare.WINS_ALONE_BY_SEAT: Message("wins alone, by strategy"),
    compare.LOSES_BY_SEAT: Message("loses, by strategy"),
    compare.GAP_AXIS: Message("gap between the strategies"),
    compare.GAP_MEANS: Message(
        "The gap is the best strategy's share of first places less the worst's, in percentage points."
    ),
    compare.TEAMS_IN_ORDER: Message("The results are listed in this order: {teams}."),
}

# These hold for seats, teams and strategies.
FOR_A_LOSER: dict[Any, Any] = {
    odds.FAVOURED: Plural(
        "{seats} loses most often: the best and the worst are {gap} apart.",
        "{seats} lose most often: the best and the worst are {gap} apart.",
    ),
    odds.TOO_CLOSE: Message(
        "{seats} lose most often, too close to tell apart. The best and the worst are {gap} apart."
    ),
    odds.WINS: Message("{best} loses {often}, and {worst} {seldom}."),
    odds.EACH_WINS: Message("All lose equally often: each {often}."),
    any_game.FAIREST: Message("The fairest is {variant}: its chances to lose are at most {gap} apart."),
    balance.NO_GAP: Message("Exact: from this start all lose equally often."),
    balance.SHARE_NOW: Message("loses now"),
    balance.SHARE_THEN: Message("loses then"),
    balance.SHARE_AXIS: Message("chance to lose"),
    balance.GAP_MEANS: Message("The gap is the largest chance to lose less the smallest."),
    compare.GAP_AXIS: Message("gap in the chances to lose"),
    compare.GAP_MEANS: Message("The gap is the largest chance to lose less the smallest, in percentage points."),
    feelings.HOPES_MEAN: Message(
        "A turn is without hope if the mover's chance to lose is above 95%. "
        "A game counts as decided while it is 90% sure who loses."
    ),
    feelings.CHANCE_OF_SEAT: Message("chance that {seat} loses"),
    recommend.EVEN: Message("All lose equally often."),
    recommend.EFFECT["winner"]: Message("There is a clear result {often}."),
    recommend.NEVER["winner"]: Message("Every game is a tie."),
    recommend.WITH["winner"]: Plural(
        "With {n} toy, there is a clear result {often}.", "With {n} toys, there is a clear result {often}."
    ),
    recommend.MEASURES["winner"]: Message("Clear result"),
    recommend.EFFECT["tie"]: Message("There is a tie {often}."),
    recommend.NEVER["tie"]: Message("There is never a tie."),
    recommend.WITH["tie"]: Plural("With {n} toy, there is a tie {often}.", "With {n} toys, there is a tie {often}."),
    recommend.MEASURES["tie"]: Message("Tie"),
    recommend.EFFECT["fair"]: Message("The chances to lose go from {low} to {high}."),
    recommend.WITH["fair"]: Plural(
        "With {n} toy, the chances to lose go from {low} to {high}.",
        "With {n} toys, the chances to lose go from {low} to {high}.",
    ),
    recommend.ADVANTAGE_MEANS: Message(
        "The advantage (the gap) is the largest chance to lose less the smallest, in percentage points."
    ),
    skill.BEST_AMONG_RANDOM: Message(
        "Those who always choose well lose {often} against players who choose at random. "
        "With luck alone they would lose {luck}."
    ),
    skill.CHILD: Message(
        "A child who begins, and chooses well {level} of the time, loses {often} against those who always do."
    ),
    skill.CHILD_AT_RANDOM: Message(
        "A child who begins, and chooses at random, loses {often} against those who choose well."
    ),
    skill.HEAD_START: Message("With a head start, that child loses {often}. {starts}"),
    skill.TABLE: Message("The table gives the chance to lose, averaged over the places at the table."),
    skill.SHARE_AXIS: Message("chance to lose"),
    skill.CURVE: Message("As a child learns, its chance to lose goes from {least} to {most}."),
    tune.GAP_MOVES: Message("The gap in the chances to lose goes from {before} to {after}."),
}
