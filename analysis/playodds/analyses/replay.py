"""One call of `play` with given rolls and choices, so that a rulebook's example can be a test."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from playodds.engines.explore.calls import Retrace
from playodds.model.game import is_script, require_game
from playodds.model.keys import name_of
from playodds.model.played import Played
from playodds.model.scripts import mistakes
from playodds.model.scripts.given import Positions, Where
from playodds.model.scripts.purity import Watch
from playodds.model.scripts.state import State, fields_of
from playodds.model.sides import Winners
from playodds.results.plain import plain, setup_of
from playodds.results.result import Result
from playodds.support.errors import InputError
from playodds.support.messages import Message

NO_SCRIPT = Message("{game} is not a script with play(s, turn), so it has no rolls to give. Watch it instead.")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Replay(Result):
    """What one call of `play` has done."""

    _presenter = "replay"

    game: Any
    before: State
    state: State
    next_seat: int | None
    """The same seat after `turn.again`. None if the game is over."""
    winners: Winners | None
    """None if the game goes on."""
    ends_turn: bool
    events: dict[str, Any]
    points: tuple[int, ...]
    """By seat, from `turn.score`."""
    _played: Played

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        head = {"game": name_of(self.game), "setup": setup_of(self.game), "seat": self._played.seat}
        own = {name: value for name, value in vars(self).items() if name not in ("game", "_played")}
        return plain(head | own | {"before": fields_of(self.before), "state": fields_of(self.state)})


def replay(
    game: Any, state: Where = None, seat: int = 0, rolls: Sequence[Any] = (), chosen: Sequence[Any] = ()
) -> Replay:
    """One call of a script's `play`, with the luck and the choices that you give.

    Parameters
    ----------
    game : a script.
    state : a `State`, or a dict of the fields that differ from `setup()`, and all that it leaves to luck.
    seat : whose turn it is, from 0.
    rolls : each result of luck in order: a face, the index of a draw, a dealt item, or the list of a `roll_many`
        or a `shuffle`.
    chosen : the option taken at each choice of two or more, in order.

    Examples
    --------
    >>> po.replay(po.load("goose"), rolls=[4, 2]).state.at  # the bridge leads from 6 to 12
    [12, 0]
    """
    require_game(game)
    if not is_script(game):
        raise InputError(NO_SCRIPT(game=name_of(game)))
    position, referee = Positions(game).of(state, seat), Retrace(game)
    watch, layout = Watch(game, referee.strategies), referee.layout
    following = referee.played(position, rolls, chosen)
    watch.check(mistakes.origin(layout, position))
    is_over = referee.winners is not None
    after = referee.state if is_over else layout.state_at(following)
    played = Played(position[-1], tuple(referee.steps), after, None if is_over else following, referee.winners)
    return Replay(
        game=game,
        before=layout.state_at(position),
        state=after,
        next_seat=None if is_over else following[-1],
        winners=referee.winners and tuple(referee.winners),
        ends_turn=referee.ends_turn,
        events=played.events,
        points=tuple(played.points[own] for own in range(game.players)),
        _played=played,
    )
