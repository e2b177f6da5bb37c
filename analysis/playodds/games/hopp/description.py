"""From a game of either variant to the plain `Setup` that its solvers and simulators read."""

from playodds.games.hopp.older import HoppOlder
from playodds.games.hopp.plain_setup import Setup
from playodds.games.hopp.slide import ARROW
from playodds.games.hopp.styles import Colour
from playodds.games.hopp.toddler import HoppToddler


def describe_toddler(game: HoppToddler) -> Setup:
    return Setup(
        players=game.players,
        steps=game.steps,
        start=tuple(game.start),
        move_die=tuple(game.pip_die),
        handful_die=(1,),
        colours=(Colour(game.toys, (0,) * game.players),),
        held=tuple(game.held),
        set_size=game.toys + 1,
        picks=("blind",) * game.players,
        swaps=("leader",) * game.players,
        occupied=game.occupied,
    )


def describe_older(game: HoppOlder) -> Setup:
    leaves_a_choice = ARROW in game.number_die and (game.players > 2 or game.arrow == "optional")
    return Setup(
        players=game.players,
        steps=game.steps,
        start=tuple(game.start),
        move_die=tuple(game.number_die),
        handful_die=tuple(game.pip_die),
        colours=game.start().colours,
        held=game.scores(game.start()),
        set_size=game.set_size,
        picks=tuple(game.picks),
        swaps=tuple(game.swaps) if leaves_a_choice else ("leader",) * game.players,
        arrow=game.arrow,
        swappable=game.swappable,
    )
