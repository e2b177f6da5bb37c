"""The lines of a script that no game reaches, in words."""

from playodds.analyses.coverage import Coverage, Unreached
from playodds.present.messages import check as say
from playodds.support.messages import grouped


def verdict(coverage: Coverage) -> str:
    if not coverage.suspects:
        return say.ALL_BUT_SWITCHED_OFF() if coverage.unreached else say.ALL_REACHED()
    count = len(coverage.suspects)
    return say.NOT_SEEN(count, games=grouped(coverage.games)) if coverage.games else say.NEVER_REACHED(count)


def passages(coverage: Coverage) -> list[str]:
    """The likely mistakes come first."""
    return [_passage(own) for own in sorted(coverage.unreached, key=lambda own: bool(own.key))]


def findings(coverage: Coverage | None) -> list[str]:
    return [verdict(coverage), *(f"- {line}" for line in passages(coverage))] if coverage else []


def _passage(own: Unreached) -> str:
    place = (say.LINE if own.first == own.last else say.LINES)(file=own.file, first=own.first, last=own.last)
    code = say.GUARDED(code=own.code, line=own.guard[0], test=own.guard[1]) if own.guard else own.code
    return say.SWITCHED_OFF(place=place, key=own.key, code=code) if own.key else f"{place}: {code}"
