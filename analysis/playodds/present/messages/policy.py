"""A choice in a script, the list of games, and a new script."""

from playodds.support.messages import Message, Plural

BEST_IS = Message("{seat} does best with {options} (exact).")
SEEMS_BEST = Message("{seat} seems to do best with {options} (estimated).")
BEST_MIXES = Message("{seat} does best to mix: {mix} (exact).")
SEEMS_TO_MIX = Message("{seat} seems to do best to mix: {mix} (estimated).")
MEAN_MIX = Message("Over all the ways to come here, {seat} does best with {mix} (exact).")
SO_OFTEN = Message("{option} {often}")
THE_REST = Message("something else")
HOW_OFTEN = Message("how often")
WHY_MIX = Message("Let a die decide, so that nobody can guess your choice or learn from it.")
TOGETHER = Message("The others choose at the same time. The figures are against their choices on average.")
ONLY_WHAT_IT_KNOWS = Message("The figures rest only on what {seat} knows.")
IGNORED = Message("What {seat} cannot see of {fields} was ignored.")
EARLIER = Message("Seen in earlier turns: {history}.")
HISTORIES = Plural(
    "A game can come here in {n} way.",
    "A game can come here in {n} ways, and a seat remembers which. The figures are their mean, by how often each comes "
    "up. To ask about yours, list all that was chosen since the start in --chosen, and all that was rolled or shown in "
    "--rolls (in Python, chosen= and rolls=).",
)
OFF_THE_PATH = Message(
    "With these strategies no game comes here, so somebody has slipped. The figures take any slip to be as likely as "
    "any other."
)
LOOKS_BETTER = Message(
    "Then another option looks better. Best play keeps to one that is safe even if the slip was a trick."
)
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
