"""The built-in games tell their turns from their own rules."""

import io
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import playodds as po
from playodds.analyses.match import Table
from playodds.engines.effort import Effort
from playodds.engines.simulate.traces import trace_of
from playodds.games.heli import told as heli_told
from playodds.games.heli.chapters import track_map
from playodds.games.hopp import told as hopp_told
from playodds.games.hopp.chapters import slide_map
from playodds.model.played import Played
from playodds.model.telling import Listener, evenly
from playodds.present import match as present

LANDINGS = {"off": 3, "move": 1, "x2": 1, "-2": 1} | dict.fromkeys(["red", "green", "magenta", "purple", "white"], 1)
SHORT = {"fields": [1, 3, 2, 1, 2], "landings": LANDINGS}
SMALL = {"steps": 3, "colours": [3, 2], "set_size": 3}
GAMES = [
    po.HoppToddler(players=3, steps=3, toys=3),
    po.HoppToddler(steps=3, toys=2, occupied="skip", held=[0, 1]),
    po.HoppOlder(**SMALL, picks=["blind", "blocker"], arrow="optional"),
    po.HoppOlder(**SMALL, players=3, swaps="random", swappable="on_slide"),
    po.HeliHopper(**SHORT, overshoot="stays", action_retries="none"),
    po.HeliHopper(**SHORT, players=3, white_helps="last-seat", action_retries="all"),
]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{type(game).__name__}{game.players}")


def unsolved(game, seed, choices=(), people=()):
    return Table(game, Effort.of(), people, with_chances=False).match(seed, choices)


class Odometer(Listener):
    """Takes the ways in `path` and then the first, and notes the others."""

    def __init__(self, path):
        super().__init__()
        self.ahead, self.path, self.chance, self.others = list(path), [], Fraction(1), []

    def rolled(self, ways):
        ways = list(ways)
        self.others += [] if self.ahead else [[*self.path, other] for other in range(1, len(ways))]
        self.path.append(self.ahead.pop(0) if self.ahead else 0)
        item, weight = ways[self.path[-1]]
        self.chance *= Fraction(weight) / sum(weight for _, weight in ways)
        return item

    def chosen(self, state, options, usual):
        assert set(usual()) <= set(options)
        return self.rolled(evenly(usual()))


def every_way(game, state):
    """Each told turn with its chance."""
    waiting = [[]]
    while waiting:
        [(_, after)] = game.turn(state, listener := Odometer(waiting.pop()))
        yield listener.chance, after, listener.steps
        waiting += listener.others


@pytest.mark.slow
@each_game
def test_all_the_ways_to_tell_a_turn_add_up_to_the_turn(game):
    for turn in unsolved(game, 1).turns[-3:-1]:
        told = Counter()
        for chance, after, _ in every_way(game, turn.state):
            told[after] += chance
        outcomes, listed = list(game.turn(turn.state)), Counter()
        for weight, after in outcomes:
            listed[after] += Fraction(weight) / sum(weight for weight, _ in outcomes)
        assert told == pytest.approx(listed, rel=1e-12)


@pytest.mark.slow
@each_game
def test_told_games_end_as_the_exact_solver_says(game):
    odds, host = po.solve(game), Effort.of().engine(game).host()
    traces = [trace_of(host.turns(seed), 1000) for seed in range(2000)]
    shares = np.array([[(seat in own) / len(own) for seat in range(game.players)] for *_, own in traces])
    found = np.column_stack([shares, [len(trace.states) for trace in traces]])
    errors = found.std(axis=0) / len(traces) ** 0.5
    assert np.all(abs(found.mean(axis=0) - [*odds.share, odds.length.mean()]) < 4 * errors)


@each_game
def test_a_watched_turn_can_be_replayed(game):
    match = unsolved(game, 2)
    for before, turn in zip([match.start, *match.turns], match.turns, strict=False):
        again = po.replay(game, before.state, rolls=turn.rolls, chosen=turn.chosen)
        assert (again.state, again.winners) == (turn.state, turn.winners)


@pytest.mark.parametrize(
    ("game", "asked", "words"),
    [
        (po.HoppToddler(), {"state": po.State(places=[1, 3]), "rolls": 2}, "Pliplom of Seat 2 stood there"),
        (po.HoppToddler(occupied="skip"), {"state": {"places": [1, 3]}, "rolls": [2]}, "step 4. Step 3 was occupied"),
        (po.HoppToddler(), {"state": {"places": [6, 0], "left": 1}, "rolls": [1]}, "sandbox is empty"),
        (po.HoppOlder(players=3), {"rolls": ["arrow"], "chosen": [2]}, "Swaps places with Seat 3."),
        (po.HoppOlder(swappable="on_slide"), {"rolls": ["arrow"]}, "Nobody swaps."),
        (
            po.HoppOlder(),
            {"state": {"places": [0, 5], "hands": [[0] * 4, [0, 4, 0, 0]]}, "seat": 1, "rolls": [2, 3], "chosen": [1]},
            "may take 3 toys. Takes a toy of colour 2 ▲, and now has 5 of them. That makes a set",
        ),
        (po.HeliHopper(), {"rolls": ["off", "x3"]}, "second try. Seat 1 lands on x3."),
        (po.HeliHopper(), {"state": {"places": [6, 0]}, "rolls": "x3"}, "figure is 2, and 2 x 3 = 6. Seat 1 advances"),
        (po.HeliHopper(), {"state": {"places": [36, 40]}, "rolls": "black"}, "occupied, and goes on to the goal."),
        (po.HeliHopper(), {"rolls": "-1"}, "1 - 1 leaves nothing"),
        (po.HeliHopper(), {"state": {"places": [4, 7]}, "rolls": [-1]}, "occupied, and goes on to place 8."),
        (po.HeliHopper(), {"rolls": ["magenta", "+4"], "chosen": ["+4"]}, "advances by 6, to place 6."),
        (po.HeliHopper(), {"rolls": ["magenta", "+3"], "chosen": ["+4"]}, "+3, which was not called. So the figures"),
        (po.HeliHopper(), {"rolls": ["purple", "x2", "+4"]}, "1 + 4 = 5. Seat 2 advances by 5, to place 5."),
        (po.HeliHopper(), {"state": {"places": [3, 0]}, "rolls": ["white", "move", "move"]}, "last player, Seat 2."),
        (po.HeliHopper(), {"state": {"places": [40, 0]}, "rolls": ["green", "+1"]}, "is at the goal."),
        (po.HeliHopper(overshoot="stays"), {"state": {"places": [40, 0]}, "rolls": ["black"]}, "would pass the goal"),
    ],
)
def test_a_turn_is_told_in_the_terms_of_the_rules(game, asked, words):
    assert words in " ".join(str(po.replay(game, **asked)).split())


@pytest.mark.parametrize(
    ("asked", "error"),
    [
        ({}, r"Add one of \[1, 2, 3\] to --rolls"),
        ({"rolls": [4]}, "rolls has 4, which cannot be"),
        ({"rolls": [1, 2]}, "over before it comes to 2"),
        ({"rolls": [1], "state": {"place": [1, 0]}}, "give places, held or left"),
        ({"rolls": [1], "state": {"places": [2, 2]}}, "step 2"),
    ],
)
def test_a_replay_that_does_not_fit_says_why(asked, error):
    with pytest.raises(po.InputError, match=error):
        po.replay(po.HoppToddler(), **asked)


def test_the_pictures_show_every_piece_and_toy():
    assert hopp_told.picture(6, [0, 4, 0], [2, 1], [[0, 0], [1, 2], [9, 0]]).splitlines() == [
        "[1,3]__▁▁▁▂▂▂▃▃▃[2]▅▅▅▆▆▆╲ ●● ▲",
        "[1] -  [2] ● ▲▲  [3] ●9",
    ]
    assert heli_told.picture(62, (0, 43)).splitlines() == [" 0 [1]" + "·" * 20, "41 ··[2]" + "·" * 17, "61 ·⚑"]


@pytest.mark.parametrize(
    "game", [po.HoppToddler(players=4, steps=12), po.HoppOlder(players=4), po.HeliHopper(players=6)]
)
def test_a_game_fits_a_phone_and_is_told_in_german(game):
    match = unsolved(game, 3)
    assert max(len(line) for turn in (match.start, *match.turns) for line in turn.picture.splitlines()) <= 36
    with po.use_language("de"):
        text = " ".join([*(line for turn in present.told(match) for line in turn.lines), *present.manner(match)])
    assert "Spieler 4" in text
    assert not {"Seat", "the", "and"} & set(text.split())


def played_to_the_end(table, seed):
    """Always takes the last option."""
    choices = []
    while (match := table.match(seed, choices)).pending:
        choices.append(len(match.pending.options) - 1)
    return match


@pytest.mark.slow
@pytest.mark.parametrize("keys", [{"picks": ["collector", "best"], "arrow": "optional"}, {"players": 3}])
def test_a_person_is_told_what_best_choice_says(keys):
    game = po.HoppOlder(**SMALL, **keys, pip_die=[1])
    table, kinds = Table(game, Effort.of(), people=[0]), Counter()
    for pending, *_ in (one for seed in range(6) for one in played_to_the_end(table, seed).decisions):
        _, places, colours = pending.turn.state
        hands, to_take = list(zip(*(colour.held for colour in colours), strict=True)), len(pending.turn.rolls) - 1
        choice = po.best_choice(table.host.game, 0, places=places, hands=hands, to_take=to_take or None)
        assert sorted(pending.worths().values) == pytest.approx(sorted(choice.shares.values()))
        kinds[choice.kind] += 1
    assert set(kinds) == {"pick", "swap"}


def test_a_person_can_play_a_best_seat_among_three():
    game = po.HoppOlder(**SMALL, players=3, picks=["collector", "best", "collector"])
    table = Table(game, Effort.of(), people=[0])
    match = next(match for seed in range(20) if (match := played_to_the_end(table, seed)).decisions)
    assert match.winners
    assert match.chances is match.costliest is None


@pytest.mark.slow
def test_a_call_on_magenta_is_worth_its_hit_and_its_miss():
    game = po.HeliHopper(fields=[1, 1, 1], landings={"magenta": 6, "+1": 3, "+2": 1})
    table = Table(game, Effort.of(), people=[0])
    match = next(match for seed in range(20) if (match := table.match(seed)).pending and not match.turns)
    behind, ahead = (po.solve(game.replace(start=[0, place])).win[1] for place in (0, 3))
    assert present.asked(match)[2] == ["call +1", "call +2"]
    assert match.pending.worths().values == pytest.approx([0.3 * ahead + 0.7 * behind, 0.1 + 0.9 * behind])


def test_the_terminal_tells_each_toy_and_takes_it_back(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("2\nu\n3\nq\n"))
    keys = "--set", "steps=1", "--set", "number_die=[2]", "--set", "pip_die=[3]"
    out = cli("play", "hopp-older", *keys, "--strategies", "blocker").out
    told = [line.strip() for line in out.splitlines() if line.startswith(("  Takes", "  [1] "))]
    assert told[1:] == [
        *("[1] -  [2] -", "Takes a toy of colour 2 ▲.", "[1] ▲  [2] -"),
        *("[1] -  [2] -", "Takes a toy of colour 3 ■.", "[1] ■  [2] -"),
    ]


def test_strategies_name_the_styles():
    assert po.watch(po.HoppOlder(**SMALL), strategies=["random", "blocker"]).game.picks == ("blind", "blocker")


def test_the_command_replays_spots_as_they_are_typed(cli):
    data = cli("replay", "heli-hopper", "--state", "places=[4,0]", "--rolls", "off,+3", "--json").json
    assert data["state"] == {"seat": 1, "places": [11, 0]}


@pytest.mark.slow
@pytest.mark.parametrize("game", [*GAMES[:3], po.HoppOlder(**SMALL, picks="best", swaps="best", arrow="optional")])
def test_the_slides_events_are_the_sums_over_every_told_turn(game):
    chain, host, amounts, gains = po.chain(game), Table(game, Effort.of()).host, Counter(), Counter()
    visits = np.linalg.solve(np.eye(len(chain.states)) - chain.matrix.toarray().T, np.eye(len(chain.states))[0])
    shares = dict(zip(chain.states, chain.shares, strict=True))
    for end in chain.endings:
        shares[end] = [(seat in end.winners) / len(end.winners) for seat in range(game.players)]
    for state, times in zip(chain.states, visits, strict=True):
        for chance, after, steps in every_way(game, state):
            for spot in host.spots(Played(state.seat, tuple(steps), after, after)):
                amounts[spot] += times * chance
                gains[spot] += times * chance * (shares[after][state.seat] - shares[state][state.seat])
    found = po.events(game)
    assert found.mean == pytest.approx(amounts)
    assert found.per_turn == pytest.approx({spot: amount / visits.sum() for spot, amount in amounts.items()})
    assert found.swing == pytest.approx({spot: gains[spot] / amounts[spot] for spot in amounts}, abs=1e-9)


def test_the_toddlers_slide_once_for_each_toy_and_knock_as_feelings_says():
    game = po.HoppToddler(toys=3)
    found = po.events(game, games=50)
    assert (found.mean["slides", None], found.chance["slides", None]) == (pytest.approx(3), 1)
    knock_offs = sum(mean for (event, _), mean in found.mean.items() if event == "knock-offs")
    assert knock_offs == pytest.approx(sum(po.feelings(game).knock_offs))
    assert (found.method, found.chance_method) == ("exact", "simulated")


def test_events_count_until_a_game_is_stuck():
    # Unless the first slide makes a set, the two knock each other off step 1 for ever.
    found = po.events(po.HoppOlder(steps=3, colours=[3], set_size=3, number_die=[1], pip_die=[1, 3], start=[3, 0]))
    assert (found.unfinished, found.mean) == (pytest.approx(1 / 2), {("slides", None): pytest.approx(1)})
    with pytest.raises(po.InputError, match="can never end"):
        po.events(po.HoppToddler(pip_die=[1]))


class Plain(po.HeliHopper):
    pass


@pytest.mark.slow
@pytest.mark.parametrize(
    "keys",
    [
        {"players": 3, "overshoot": "stays"},
        {"players": 3, "white_helps": "last-seat"},
        {"pilots": [{}, {"landings": {"off": 1, "+1": 1, "white": 1}}]},
    ],
)
def test_the_tracks_events_are_those_of_the_general_solver(keys):
    fast, general = (po.events(kind(**SHORT, **keys)) for kind in (po.HeliHopper, Plain))
    assert fast.mean == pytest.approx(general.mean)
    assert fast.per_turn == pytest.approx(general.per_turn)
    assert fast.swing == pytest.approx(general.swing, abs=1e-8)


@pytest.mark.slow
def test_events_beyond_the_budget_are_simulated():
    game = po.HeliHopper(**SHORT)
    exact, played = po.events(game), po.events(game, memory="1KB")
    assert (played.method, played.swing) == ("simulated", {})
    assert len(played.intervals) >= 5
    for spot, (low, high) in played.intervals.items():
        assert abs(played.mean[spot] - exact.mean[spot]) < high - low + 0.01


def test_the_slides_map_names_the_step_with_most_knock_offs_or_else_landings():
    # Each turn knocks the other off step 2 or ends the game, half and half: once in a game, on average.
    [knocking] = slide_map.sections(po.HoppToddler(steps=2, toys=1, pip_die=[2, 3], start=[0, 2]), Effort.of())
    assert "1.0 knock-offs, most often on step 2: 100% of them" in knocking.finding
    [skipping] = slide_map.sections(po.HoppToddler(occupied="skip"), Effort.of())
    assert "end most often on step 3" in skipping.finding
    assert slide_map.sections(po.HoppToddler(pip_die=[1]), Effort.of()) == []


@pytest.mark.slow
def test_the_tracks_map_names_the_best_number_or_says_that_it_is_simulated():
    game = po.HeliHopper(fields=[1, 1, 9, 1, 1, 1, 1, 1, 1, 1, 1, 1])
    [exact], [played] = (track_map.sections(game, Effort.of(memory)) for memory in (4, "1KB"))
    assert "ends on place 3, which has the number 9, raises" in exact.finding
    assert played.finding.endswith("(simulated)")
