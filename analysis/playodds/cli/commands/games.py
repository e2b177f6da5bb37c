"""The command `games`."""

from argparse import ArgumentParser, Namespace

SUMMARY = "List the games that run by name."


def add_flags(command: ArgumentParser) -> None:
    """It has none."""


def run(arguments: Namespace) -> str:
    from playodds import registry
    from playodds.model.game import is_script
    from playodds.present.labels import title_of
    from playodds.present.messages import policy as say

    games = {name: registry.imported(entry.rules)() for name, entry in registry.entries().items()}
    rows = {say.NAME(): say.GAME()} | {name + " *" * is_script(game): title_of(game) for name, game in games.items()}
    width = max(map(len, rows)) + 2
    return "\n".join(
        [*(name.ljust(width) + title for name, title in rows.items()), "", say.HOW_TO_RUN(), say.HOW_TO_COPY(), ""]
    )
