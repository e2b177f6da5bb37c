"""One call of `play` with given rolls and choices, so that a rulebook's example can be a test."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from playodds.engines.effort import engine_for
from playodds.engines.explore.calls import Retrace, as_list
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
from playodds.support.budget import Budget


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Replay(Result):
    """What one call of `play` has done."""

    _presenter = "replay"

    game: Any
    before: Any
    state: Any
    """None after the last turn of a user's game with `turn`, whose rules give no state there."""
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
        return plain(head | own | {name: _by_field(own[name]) for name in ("before", "state")})


def replay(
    game: Any, state: Where = None, seat: int = 0, rolls: Sequence[Any] = (), chosen: Sequence[Any] = ()
) -> Replay:
    """One call of a script's `play`, or one turn of any other game, with the luck and the choices that you give.

    Parameters
    ----------
    game : any game.
    state : a `State`, or a dict of the fields that differ from `setup()`, and all that it leaves to luck.
    seat : whose turn it is, from 0.
    rolls : each result of luck in order: a face, the index of a draw, a dealt item, or the list of a `roll_many`
        or a `shuffle`. For Heli Hopper each spot, and for your own game with `turn` the index of the outcome.
    chosen : the option taken at each choice of two or more, in order.

    Examples
    --------
    >>> po.replay(po.load("goose"), rolls=[4, 2]).state.at  # the bridge leads from 6 to 12
    [12, 0]
    """
    require_game(game)
    if not is_script(game):
        return _of_a_turn(game, state, seat, rolls, chosen)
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


def _of_a_turn(game: Any, state: Any, seat: int, rolls: Sequence[Any], chosen: Sequence[Any]) -> Replay:
    host: Any = engine_for(game, Budget()).host()
    where = fields_of(state) if isinstance(state, State) else state
    before, played = host.replayed(where, seat, as_list(rolls), as_list(chosen))
    return Replay(
        game=game,
        before=before,
        state=played.state,
        next_seat=host.mover(played.state, played.seat + 1) if played.winners is None else None,
        winners=played.winners,
        ends_turn=True,
        events={},
        points=(0,) * game.players,
        _played=played,
    )


def _by_field(state: Any) -> Any:
    return fields_of(state) if isinstance(state, State) else state._asdict() if hasattr(state, "_asdict") else state
