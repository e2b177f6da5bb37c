"""Scores, and the time that a game takes."""

from playodds.support.messages import Message, Plural

MEAN_SCORE = Message("The score is {points} on average.")
MEAN_SCORE_OF = Message("The score of {side} is {points} on average.")
IF_IT_ENDS = Message("These scores are those of the games that end.")
EXACTLY = Message("{points} (exactly {fraction})")
SPREAD = Message("Its median is {median}, and in at least 8 games of 10 it is from {low} to {high}.")
ALWAYS = Message("It is the same in every game.")
SPREAD_UNKNOWN = Message("Its spread is beyond the budget.")
MEAN_TIME = Message("A game takes {time} on average.")

POINTS = Message("{number} points", "score")
WHOLE_POINTS = Plural("{n} point", "{n} points")
UP_TO = Message("up to {most} points")
OR_MORE = Message("{least} points or more")
POINTS_AXIS = Message("points", "score")
MINUTES_AXIS = Message("minutes")
CHANCE = Plural("chance per point", "chance per {n} points")
CHANCE_IN_TIME = Plural("chance per second", "chance per {n} seconds")
MEAN = Message("mean: {value}")
GAMES = Message("games", "heading")
AT_MOST = Message("come to at most")
PART = Message("{games} in {out_of}")

SCORES = Message("Scores")
SCORES_DIFFER = Message("The mean scores are from {least} to {most}.")
MEAN_SCORE_HEADING = Message("mean score")
MEAN_SCORE_TILE = Message("Average score")
MEAN_SCORE_TILE_OF = Message("Average score of {side}")
ON_AVERAGE = Message("on average")
PART_AT_MOST = Message("{part} games: at most")
