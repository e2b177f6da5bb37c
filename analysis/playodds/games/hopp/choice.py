"""The best choice in one position of the older variant."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from playodds.engines.in_time import in_time
from playodds.games.hopp import labels
from playodds.games.hopp import messages as say
from playodds.games.hopp.exact.masks import AS_GOOD
from playodds.games.hopp.exact.options import pick_shares, swap_shares
from playodds.games.hopp.older import HoppOlder, describe_older, with_published_rules
from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.present import numbers
from playodds.present.summary import Summary
from playodds.results.plain import plain
from playodds.results.result import Result
from playodds.support import values
from playodds.support.budget import DEFAULT_MEMORY, Budget
from playodds.support.errors import InputError, listed


@dataclass(frozen=True, repr=False)
class Choice(Result):
    seat: int
    kind: str
    """"pick" chooses a colour, and "swap" a seat. Both count from 0. The seat's own number stands for no swap."""
    best: tuple[int, ...]
    shares: dict[int, float]
    """The seat's exact share after each option, if it goes on choosing best."""
    assumptions: tuple[str, ...]
    method: str = "exact"

    _presenter = __name__

    def to_dict(self) -> dict[str, Any]:
        return {**plain(self), **self._if_cut_short}

    def _rows(self) -> list[dict[str, Any]]:
        whole = {"method": self.method, "assumptions": " ".join(self.assumptions)}
        return [
            {"seat": self.seat, self.kind: option + 1, "share": share, "best": option in self.best} | whole
            for option, share in self.shares.items()
        ]

    def _summary(self) -> Summary:
        rows = [(self._action(option), numbers.percent(share, 2)) for option, share in self.shares.items()]
        return Summary(self._advice(), [("", say.SHARE()), *rows], assumptions=self.assumptions)

    def _action(self, option: int) -> str:
        if self.kind == "pick":
            return say.TAKE(number=option + 1)
        return say.STAY() if option == self.seat else say.SWAP(number=option + 1)

    def _advice(self) -> str:
        if self.kind == "pick":
            return say.SHOULD_TAKE(seat=self.seat + 1, numbers=listed([option + 1 for option in self.best], "or"))
        partners = [option + 1 for option in self.best if option != self.seat]
        if not partners:
            return say.SHOULD_STAY(seat=self.seat + 1)
        sentence = say.SHOULD_SWAP_OR_STAY if self.seat in self.best else say.SHOULD_SWAP
        return sentence(seat=self.seat + 1, numbers=listed(partners, "or"))


def best_choice(
    game: Game,
    seat: int,
    *,
    places: Sequence[int] | None = None,
    hands: Sequence[Sequence[int]] | None = None,
    to_take: int | None = None,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    seconds: float | None = None,
) -> Choice:
    """What a seat of the older variant should do against the others' styles: which colour to take, or whom to
    swap with. Seats and colours count from 0 here, and from 1 in the printed result.

    Parameters
    ----------
    game : a `HoppOlder`.
    seat : who chooses.
    places : each seat's step; by default the game's `start`, with a seat that takes toys on the ground.
    hands : `hands[seat][colour]` toys are held; by default the game's `hands`.
    to_take : the seat has slid, and has so many toys still to take. Without it, the seat has rolled the arrow.
    memory, insist : as in `solve`.
    seconds : raise `TooLarge` if it takes longer.

    Examples
    --------
    >>> po.best_choice(po.HoppOlder(), 0, hands=[[2, 0, 0, 0], [0, 4, 0, 0]], to_take=1).best
    (1,)
    """
    if not isinstance(game, HoppOlder):
        raise InputError(f"Only hopp-older has choices to make; {name_of(game)} is all luck.")
    seat = values.whole("seat", seat, 0, game.players - 1)
    kind = "swap" if to_take is None else "pick"
    if places is None:
        places = [0 if kind == "pick" and other == seat else step for other, step in enumerate(game.start)]
    steps = values.start_places(places, game.players, game.steps, labels.STEP_NOUN())
    styles = ["best" if other == seat else style for other, style in enumerate(getattr(game, f"{kind}s"))]
    asked = with_published_rules(game).replace(**{f"{kind}s": styles}, hands=game.hands if hands is None else hands)
    setup, budget = describe_older(asked), Budget.of(memory, insist)
    if to_take is None:
        solve = partial(swap_shares, setup, budget, seat, steps)
    else:
        to_take = values.whole("to_take", to_take, 1, max(game.pip_die))
        if steps[seat]:
            raise InputError(f"Seat {seat + 1} is on step {steps[seat]}, but who takes toys has just slid to step 0.")
        solve = partial(pick_shares, setup, budget, seat, steps, to_take)
    shares = in_time(seconds, solve)
    best = tuple(option for option, share in shares.items() if share >= max(shares.values()) - AS_GOOD)
    return Choice(seat, kind, best, shares, tuple(asked.assumptions()))


summary = Choice._summary
rows = Choice._rows
