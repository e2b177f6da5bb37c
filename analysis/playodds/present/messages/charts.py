"""Words that any chart or summary may have."""

from playodds.support.messages import Message

MINUTES = Message("minutes")
ASSUMPTIONS = Message("Assumptions")
