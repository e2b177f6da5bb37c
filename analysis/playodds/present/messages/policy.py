"""A choice in a script, the list of games, and a new script."""

from playodds.support.messages import Message

BEST_IS = Message("{seat} does best with {options} (exact).")
SEEMS_BEST = Message("{seat} seems to do best with {options} (estimated).")
ESTIMATES = Message(
    "The figures are its estimates, for all playing on in that way. Options that are close may rank otherwise."
)
ALL_ALIKE = Message("For {seat}, every option is as good as the others (exact).")
OPTION = Message("option")
AN_OPTION = Message('"{text}"')
SHARE = Message("share")
CHANCE_TO_WIN = Message("chance to win")
CHANCE_TO_LOSE = Message("chance to lose")
POINTS_TO_COME = Message("points still to come, on average")
TURNS_TO_COME = Message("turns to go with this one, on average")
MAY_NOT_END = Message("may not end")
LOSS = Message("worse by, in percentage points")
BY_SHARE = Message("Best play goes by the share of first places, because not every game ends with just one loser.")
ROLLED = Message("Rolled or drawn since: {rolls}.")
CHOSEN = Message("Chosen since: {chosen}.")
ALL_PLAY_BEST = Message("The figures hold if all further choices are the best ones.")
OTHERS_PLAY = Message("The figures hold if the seats go on to play like this, in order: {strategies}.")
ONE_OF_MANY = Message("This is one equilibrium; others may exist.")
NO_EQUILIBRIUM = Message("No equilibrium was found, so this advice is only close to the best.")

NAME = Message("name")
GAME = Message("game")
HOW_TO_RUN = Message("Ask about one with: playodds odds pig")
HOW_TO_COPY = Message(
    "Those marked * are short scripts. Start your own from one with: playodds new mygame.py --like pig"
)
WRITTEN = Message("Wrote {path}, a copy of {title}. Change its rules, then run: playodds odds {argument}")
