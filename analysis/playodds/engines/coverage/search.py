"""Look for the games that reach a script's lines. Every choice is open, so no strategy can hide a line."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from playodds.engines.coverage.lines import Lines
from playodds.engines.explore.scripts import Explorer
from playodds.engines.jit.explore.limits import Limits, Sizes
from playodds.engines.jit.translating.values import Unsupported
from playodds.engines.jit.translation import GaveUp, Translation, translate
from playodds.engines.jit.trust import require_tested_numba
from playodds.engines.simulate.scripts import Player, uniforms
from playodds.model.keys import name_of
from playodds.model.scripts.strategies import RANDOM
from playodds.model.scripts.turn import Script
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge

_TURNS_OF_A_GAME, _TURNS_IN_PYTHON, _COMPILED_GAMES = 1000, 10_000, 20_000
_SECONDS_IN_PYTHON = 1
_DICE = np.random.SeedSequence(0).generate_state(4, np.uint64)


class _AllReached(Exception):
    pass


def search(game: Script, lines: Lines, budget: Budget, is_solved: bool) -> int | None:
    """Returns in how many random games the lines that are left were sought, or None if no game can reach them."""
    games = play(game, lines, _TURNS_IN_PYTHON)
    if not lines.pending():
        return None
    if is_solved:
        with suppress(TooLarge):
            _explore(game, lines, budget)
            return None
    return _COMPILED_GAMES if _flagged(game, lines, partial(_play_compiled, game)) else games


def play(game: Script, lines: Lines, turns: int) -> int:
    """Random games in Python, until no line is left or they have taken so many turns. Returns their number."""
    games = known = 0
    with lines.traced():
        player = Player(game, (RANDOM,) * game.players, None, uniforms(_DICE).__next__)
        while turns > 0:
            games, turns = games + 1, turns - player.play_game(player.start, _TURNS_OF_A_GAME)[1]
            if len(lines.reached) > known and not lines.pending():
                break
            known = len(lines.reached)
    return games


def _explore(game: Script, lines: Lines, budget: Budget) -> None:
    """Every position, until no line is left."""
    explorer = Explorer(game, (RANDOM,) * game.players, budget)

    def goes_on() -> bool:
        with lines.traced():
            return bool(lines.pending()) and not explorer.run(_SECONDS_IN_PYTHON) and bool(lines.pending())

    if goes_on() and not _flagged(game, lines, partial(_explore_compiled, game, budget)):
        while goes_on():
            pass


def _flagged(game: Script, lines: Lines, run: Callable[[Translation, Array], None]) -> bool:
    """Run the script compiled, with a flag for each line that is left. False if that cannot tell of them all."""
    places = list(dict.fromkeys(lines.pending()))
    flags = np.zeros(len(places), np.uint8)
    addresses = {place: flags.ctypes.data + number for number, place in enumerate(places)}
    try:
        require_tested_numba()
        translation = translate(game, (RANDOM,) * game.players, flags=addresses)
        with suppress(_AllReached):
            run(translation, flags)
    except (Unsupported, GaveUp):
        return False
    lines.reached.update(place for place, flag in zip(places, flags, strict=True) if flag)
    # A helper that only words what `say` tells is not compiled.
    return all(passage[:2] in translation.places for passage in lines.unreached() if passage[:2] in places)


def _explore_compiled(game: Script, budget: Budget, translation: Translation, flags: Array) -> None:
    from playodds.engines.jit.explore.explorer import explore

    limits = Limits(name_of(game), budget, scout=lambda times: 0)

    def check(sizes: Sizes) -> None:
        if flags.all():
            raise _AllReached
        limits.check(sizes)

    explore(translation, (RANDOM,) * game.players, check, require_room=limits.require_room)


def _play_compiled(game: Script, translation: Translation, flags: Array) -> None:
    from playodds.engines.jit.simulate.batch import Batch

    stop = np.zeros(1, np.uint8)
    Batch(translation, (RANDOM,) * game.players, None, _COMPILED_GAMES, _DICE, _TURNS_OF_A_GAME, stop).play()
