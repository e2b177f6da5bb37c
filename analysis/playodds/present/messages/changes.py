"""Changes to a game's keys."""

from playodds.support.messages import Message, Plural

CHANGE = Message("Change “{key}” from {old} to {new}.")
SET = Message("Set “{key}” to {new}.")
RULE = Message("{key}: {new} instead of {old}.")
SWITCH_ON = Message("Play with the rule “{key}”.")
SWITCH_OFF = Message("Play without the rule “{key}”.")
KEY_TRIED = Message("“{key}” {values}")
HEAD_STARTS = Message("head starts")
WITH_RULE = Message("with “{key}”")
WITHOUT_RULE = Message("without “{key}”")
VALUES_TRIED = Plural("“{key}” with {n} other value", "“{key}” with {n} other values")
AS_IT_IS = Message("rules as they are")
SETTING = Message("{key}: {value}")
INSTEAD = Message("“{key}” is {new} instead of {old}.")
CHANGED_RULES = Message("Changed rules: {changes}")

STARTS_ON = Message("{player} starts on {start}.")
STARTS_WITH = Message("{player} starts with {start}.")
GETS_A_HEAD_START = Message("{player} gets a head start of {start}.")
NO_HEAD_START = Message("Nobody gets a head start.")
IN_TURN_ORDER = (
    Message("The first player"),
    Message("The second player"),
    Message("The third player"),
    Message("The fourth player"),
    Message("The fifth player"),
    Message("The sixth player"),
)
