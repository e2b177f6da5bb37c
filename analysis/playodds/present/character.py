"""What a fix does to ties and length, in sentences."""

from playodds.analyses.character import MORE_TIES, MUCH_LONGER, MUCH_SHORTER, Effect
from playodds.model import hooks
from playodds.model.game import Game
from playodds.present import numbers
from playodds.present.messages import character as say
from playodds.support.errors import listed


def effects(game: Game, effect: Effect | None, *, ties: bool = True) -> list[str]:
    """Without `ties` where they are the goal, and have been stated."""
    if effect is None:
        return []
    lines = [_ties(effect)] if ties and not hooks.is_cooperative(game) else []
    if effect.after.mean_turns is not None:
        lines.append(_length(effect, numbers.turns_and_time(effect.after.mean_turns, effect.after.mean_minutes, 1)))
    return [numbers.marked(" ".join(lines), effect)] if lines else []


def warning(effect: Effect | None, *, ties: bool = True, length: bool = True) -> list[str]:
    """For a fix that was asked for although it does not keep the game's character."""
    wanted = [MORE_TIES] * (not ties) + [MUCH_SHORTER, MUCH_LONGER] * (not length)
    breaches = [say.BREACHES[own]() for own in (effect.breaches if effect else ()) if own not in wanted]
    return [say.ANOTHER_GAME(how=listed(breaches))] if breaches else []


def cells(effect: Effect | None) -> list[str]:
    """For a table: ties in 100 games and mean minutes, before and after."""
    if effect is None:
        return ["", ""]
    both = effect.before, effect.after
    ties = [numbers.number(100 * own.tie) for own in both]
    minutes = [numbers.amount(own.mean_minutes) for own in both]
    return [numbers.marked(say.BEFORE_AND_AFTER(before=one, after=other), effect) for one, other in (ties, minutes)]


def _ties(effect: Effect) -> str:
    if not effect.before.tie and not effect.after.tie:
        return say.NO_TIES()
    before, after = numbers.percent(effect.before.tie), numbers.percent(effect.after.tie)
    return (say.TIES_STAY if before == after else say.TIES)(before=before, after=after)


def _length(effect: Effect, after: str) -> str:
    if effect.before.mean_turns is None:
        return say.LENGTH_THEN(after=after)
    before = numbers.turns_and_time(effect.before.mean_turns, effect.before.mean_minutes, 1)
    if not effect.before.always_ends:
        return say.LENGTH_IF_IT_ENDS(before=before, after=after)
    return (say.LENGTH_STAYS if before == after else say.LENGTH)(before=before, after=after)
