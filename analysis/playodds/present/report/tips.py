"""Tips in a chapter, and on its card."""

from playodds.analyses.tips import Tips
from playodds.present import labels, numbers, tips
from playodds.present.messages import tips as say
from playodds.present.report.common import stem
from playodds.present.report.page import Block, Bullets, Heading, Note, Section, Table


def tips_section(found: Tips | None) -> list[Section]:
    if not found:
        return []
    note = " ".join([*tips.caveats(found), numbers.source_note(found)])
    table = Table(stem(found.game, "tips"), say.WHAT_THEY_ARE_WORTH(), tips.table(found), tips.rows(found), note)
    rules: list[Block] = [Bullets(found.rules), *tips.how_to_follow(found)] if found.rules else []
    return [Section(say.TIPS(), [*rules, table], numbers.marked(tips.verdict(found), found))]


def tips_on_card(found: Tips | None, is_changed: bool = False, has_other_rules: bool = False) -> list[Block]:
    """`is_changed`: whether the card advises a head start or other rules. Under those, a tip's numbers may be wrong."""
    if not found or (has_other_rules and any(map(str.isdigit, "".join(found.rules)))):
        return []
    worth = numbers.marked(tips.verdict(found), found)
    lines = [say.IN_ORDER()] * (len(found.rules) > 1) + [f"{labels.size_of(found.game)}: {worth}"]
    note = Note(" ".join(lines + [say.WITHOUT_THE_CHANGE()] * is_changed))
    return [Heading(say.TIPS()), Bullets(found.rules), note] if found.rules else [Note(worth)]
