"""One setup's odds."""

from playodds.support.messages import Message, Plural

TITLE = Message("{headline} ({method})")
SHARE = Message("share")
CHANCE = Message("chance")
SEAT_WINS = Message("{seat} wins")
SEAT_WINS_ALONE = Message("{seat} wins alone")
IS_THE_LOSER = Message("{seat} is the only loser")
LOSES_IN_ALL = Message("loses in all")
OF_WHICH_ALL_TIE = Message("of which everybody ties")
TEAM_WINS = Message("The game is won")
TEAM_LOSES = Message("The game is lost")
NEVER_ENDS = Message("Never ends")
STOPPED = Message("Stopped unfinished")
CHANCE_OF_ENDING = Message("how often the game ends this way")

SHARE_MEANS = Message("A seat's share counts its wins, and its part of each tie.")
LOSES_MEANS = Message(
    "“Loses in all” counts every game that ends without a part of first place. The gap compares these chances."
)
TEAM_WINS_OFTEN = Message("The players win together {often}.")
SOLO_WINS_OFTEN = Message("The game is won {often}.")
NOBODY_FAVOURED = Message("The game is fair. No seat is favoured.")
NOBODY_SEEMS_FAVOURED = Message("The simulation shows no favoured seat.")
FAVOURED = Plural(
    "{seats} is favoured: the best and the worst seat are {gap} apart.",
    "{seats} are favoured: the best and the worst seat are {gap} apart.",
)
TOO_CLOSE = Message("{seats} lead, too close to tell apart. The best and the worst seat are {gap} apart.")
NOBODY_AHEAD = Message("No seat comes out ahead.")
AHEAD = Plural(
    "{seats} comes out ahead: the best and the worst are {gap} apart.",
    "{seats} come out ahead: the best and the worst are {gap} apart.",
)
UNEQUAL_PLAY = Message("The seats choose in different ways, so this does not say whether the rules favour a seat.")
ALLIED = Message("{seats} always win together.")
NO_TEAMS = Message(
    "If they are a team, add teams = po.Teams({teams}) to the game's class, with names of your own. "
    "Only then can playodds say whether this game is fair, and how to fix it."
)
ONE_LEFT_OUT = Message(
    "Every tie leaves out just one player. If that player is the loser, end the game with turn.lose(seat), "
    "and the results say who loses how often."
)
ALL_ALLIED = Message(
    "All seats always win or lose together. If they are one team, add cooperative = True to the game's class."
)
SIDE_WINS = Plural("{seats} wins {often}.", "{seats} win together {often}.")
WINS = Message("{best} wins {often}, and {worst} {seldom}.")
WINS_ALONE_APART = Message("{best} wins alone {often}, and {worst} {seldom}.")
IN_PERCENT_OF_GAMES = Message("in {percent} of games")
EACH_WINS = Message("Each seat wins alone {often}.")
ALWAYS_A_TIE = Message("Every game that has a winner is a tie.")
NOBODY_WINS = Message("Nobody ever wins.")
NOBODY_WON = Message("Nobody won any of the simulated games.")
SET_DECIDES = Message("A complete set decides {often}.")

NO_GAME_ENDS = Message("With these rules the game never ends.")
SOME_NEVER_END = Message("The game gets stuck {often}, and then never ends.")
SOME_GO_ROUND = Message(
    "The game never ends {often}: the same positions come round again and again, with no luck to break out."
)
SOME_STOPPED = Plural(
    "The game was still running after {n} turn {often}, and was stopped there.",
    "The game was still running after {n} turns {often}, and was stopped there.",
)
STUCK_AT = Message("In {percent} of games it stops in this position. {state}")
GOES_ROUND = Message("Play then goes round and round, and never comes to a finish.")
KEEPS_PASSING = Message("In {percent} of games it keeps coming back to this position. {state}")
AT_LEAST = Message("at least {percent}")
FIXED_TURNS = Message("Every game takes {turns}, and on average {time}.")
MEAN_LENGTH = Message("A game takes {duration} on average.")
MEAN_LENGTH_EXACTLY = Message("A game takes {duration} on average, exactly {fraction} turns.")
MEAN_LENGTH_IF_IT_ENDS = Message("The games that end take {duration} on average.")
NEARLY_ALL = Message("At least 99 in 100 are over within {nearly_all}.")
QUANTILES = Message("Half of them are over within {half}, and 9 in 10 within {most}.")
LENGTHS_SIMULATED = Message("The average length is exact. How much it varies comes from {games} simulated games.")
ALL_QUANTILES = Message(
    "Half of them are over within {half}, 9 in 10 within {most}, and 99 in 100 within {nearly_all}."
)
SPREAD_UNKNOWN = Message("The spread of lengths is beyond the budget. See --memory and --insist, or simulate.")
EVENTS = Message("Counted in an average game: {events}.")
EVENTS_IF_IT_ENDS = Message("Counted in the games that end, on average: {events}.")
EVENTS_UNTIL_STOPPED = Message("Counted until a game was stopped, on average: {events}.")
EVENT = Message("“{name}” {mean}")
MORE_EVENTS = Message("and {count} more")
INTERVALS = Message("All of these numbers are simulated. Brackets give 95% intervals.")
REFUSED = Message("The exact solver refused: “{reason}”")
TOO_FEW_GAMES = Message("There are too few games to say how sure the mean length is.")

ALL_PLAY = Message("Choices are made {how}.")
SEAT_PLAYS = Message("{seat} chooses {how}.")
ROTATED = Message("The strategies take each seat in turn, and the results are averages over the seats.")
SAME_ORDER = Message(
    "The players keep their order round the table, so two with the same strategy may fare differently."
)
ROTATED_TEAMS = Message("The strategies play for each team in turn, and the results are averages over the teams.")
BEST = Message("as well as possible")
RANDOM = Message("at random")
LEARNER = Message("as well as possible {percent} of the time, and otherwise at random")
GOOD = Message("as playodds has learned by playing itself{setting}, which is not perfect")
GOOD_IN_PYTHON = Message(
    "as playodds has learned by playing itself{setting}, which is not perfect, and from fewer games than usual, "
    "since this script runs in Python"
)
ROLLOUTS = Message("by trying each option in random games ({name})")
BY_RULE = Message("by the rule “{name}”")
RANDOM_FOR_BEST = Message("Best play cannot be worked out here, so random choices stand in for it.")
TRY_GOOD = Message('For players who have learned the game, add --strategies good (in Python, strategies="good").')
GOOD_FOR_BEST = Message("Best play cannot be worked out here, so good play stands in for it: learned, and not perfect.")
EQUILIBRIUM = Message(
    "No seat that plays best gains by changing only its own play. Other such ways to play may exist, with other odds."
)
COPIED_EQUILIBRIUM = Message(
    "The learners copy one way to play well. Other such ways to play may exist, with other odds."
)
OPTIONS_TIE = Message("Every option wins equally often for its chooser, so the length is that of random choices.")
PLAY_FOR_THE_SCORE = Message('To play for the points, give the script aim = "high-score" or "low-score", or add --aim.')
OPTIONS_ALIKE = Message("Every option serves the aim equally well, so best play is random play.")
NOT_PROVED = Message("This play is not proved to be the best: a player's mean might yet be better by up to {regret}.")
NEARLY_EQUILIBRIUM = Message(
    "No seat could gain even {regret} by changing only its own play. "
    "Other such ways to play may exist, with other odds."
)
NO_EQUILIBRIUM = Message(
    "No way to play was found that all best seats would keep to: one of them could still gain up to {regret}."
)
