"""Tell the host who sees each roll and choice. A script without secrets gets none of these lines."""

from playodds.engines.jit.translating.body import Body
from playodds.engines.jit.translating.values import NOTHING, ZERO, Unsupported, Value, Word
from playodds.engines.jit.words import AUDIENCE, EVERYONE


def _is_told(f: Body) -> bool:
    """A strategy's luck is its own."""
    return bool(f.program.secrets) and not f.choosing


def seen_by_nobody(f: Body) -> None:
    if _is_told(f):
        f.emit(f"m[{AUDIENCE}] = 0")


def seen_unless(f: Body, secret: Value, seat: Value = NOTHING) -> None:
    """Before a step whose result may be the secret of this seat, or of the mover."""
    seats = EVERYONE if secret == ZERO else f.run("audience", f.as_word(secret), f.as_word(seat))
    if _is_told(f):
        f.emit(f"m[{AUDIENCE}] = {seats}")
    elif secret != ZERO and not (f.choosing or f.program.is_setting_up):  # a secret in a game that seemed to have none
        f.emit(f"require({seats} == {EVERYONE})")


def observed(f: Body, operation: str, result: Word) -> Word:
    if _is_told(f):
        f.do(operation, result)
    return result


def marked(f: Body, value: Value) -> Value:
    """The layout has the marks already."""
    if not f.program.is_setting_up:
        raise Unsupported("Private or Hidden outside setup")
    return value
