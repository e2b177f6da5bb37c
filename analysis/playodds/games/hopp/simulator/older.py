"""The older variant. The pieces of a thousand games move in lockstep; those who slide pick one by one.

It also tells the story of the toddler game, which is the case of one colour, no sets and no arrow.
"""

from typing import NamedTuple

import numpy as np

from playodds.engines.simulate.dice import LANES, STREAMS, below, lane_die, roll_lanes, seed_streams, u8, u64
from playodds.engines.simulate.story import LEADER, leading, note_lead
from playodds.engines.simulate.tally import Tally, all_timed_out
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.games.hopp.policy import Policy
from playodds.games.hopp.simulator.older_choices import (
    BEST,
    COLLECTOR,
    PICKS,
    any_bit,
    choose,
    find_position,
    find_sandbox,
)
from playodds.games.hopp.simulator.story import KNOCK_OFFS, KNOCKED, record_game
from playodds.games.hopp.simulator.toddler import make_way
from playodds.support.arrays import Array
from playodds.support.kernels import helper, kernel

ARROW = 128
LEADER_SWAP, RANDOM_SWAP, BEST_SWAP = range(3)
SWAPS = {"leader": LEADER_SWAP, "random": RANDOM_SWAP, "best": BEST_SWAP}


class Rules(NamedTuple):
    die: Array
    partner_die: Array
    handfuls: Array
    box: Array
    start: Array
    held: Array
    picks: Array
    swaps: Array
    steps: int
    set_size: int
    skip: bool
    may_stay: bool
    on_slide_only: bool
    half_time: int
    """The toys taken at half time; 0 to tell no story."""


class Lookup(NamedTuple):
    """A policy's arrays."""

    keys: Array
    sandboxes: Array
    positions: Array
    picker: Array
    picks: Array
    swapper: Array
    swaps: Array


class OlderSimulator:
    batch = 2**15

    def __init__(self, setup: PlainSetup, policy: Policy | None = None, half_time: int = 0) -> None:
        self.somebody_climbs = any(face not in (0, "arrow") for face in setup.move_die)
        self.rules = Rules(
            die=lane_die([ARROW if face == "arrow" else min(int(face), setup.steps + 1) for face in setup.move_die]),
            partner_die=lane_die(range(1, setup.players)),
            handfuls=np.array(setup.handful_die),
            box=np.array([(colour.left, *colour.held) for colour in setup.colours], np.uint8).T.copy(),
            start=np.array(setup.start, np.uint8),
            held=np.array(setup.held),
            picks=np.array([PICKS[style] for style in setup.picks]),
            swaps=np.array([SWAPS[style] for style in setup.swaps]),
            steps=setup.steps,
            set_size=setup.set_size,
            skip=setup.occupied == "skip",
            may_stay=setup.arrow == "optional",
            on_slide_only=setup.swappable == "on_slide",
            half_time=half_time,
        )
        self.lookup = None
        if policy:
            picker, swapper = (
                np.cumsum([seat in seats for seat in range(setup.players)]) - 1
                for seats in (policy.pickers, policy.swappers)
            )
            self.lookup = Lookup(
                policy.keys, policy.sandboxes, policy.positions, picker, policy.picks, swapper, policy.swaps
            )

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        if not self.somebody_climbs:
            return all_timed_out(games)
        players, most = len(self.rules.start), int(self.rules.box[0].sum() + self.rules.held.max())
        shapes = (2**players, max_turns + 1, (players, most + 1), 1, (KNOCK_OFFS + players, 2), 2 * most + 1)
        endings, lengths, toys, sets, story, margins = counts = tuple(np.zeros(s, np.int64) for s in shapes)
        longest = _play(self.rules, self.lookup, games, state, stop, *counts)
        return Tally.of(games, endings, lengths[: longest + 1], toys=toys, sets=sets, story=story, margins=margins)


@kernel
def _play(
    rules: Rules,
    lookup: Lookup | None,
    games: int,
    state: Array,
    stop: Array,
    endings: Array,
    lengths: Array,
    toy_counts: Array,
    sets: Array,
    story: Array,
    margins: Array,
) -> int:
    players, colours, toys, longest = len(rules.start), rules.box.shape[1], np.int64(rules.box[0].sum()), 0
    streams, words = np.empty(4 * STREAMS, np.uint64), np.empty(STREAMS, np.uint64)
    draws = words.view(np.uint16)
    seed_streams(state, streams)
    # A finished game hands its lane to the last running one. Its toys stay where `game_of` points.
    places, game_of = np.empty((players, LANES), np.uint8), np.empty(LANES, np.uint32)
    rolls, partner, target = np.empty(LANES, np.uint8), np.empty(LANES, np.uint8), np.empty(LANES, np.uint8)
    sliders = np.empty(LANES + 1, np.uint32)
    boxes, left = np.empty((LANES, players + 1, colours), np.uint8), np.empty(LANES, np.int64)
    totals, notes = np.empty((LANES, players), np.int64), np.zeros((LANES, KNOCKED + players), np.int64)
    tied, order = np.empty(2 * colours + 66, np.int64), np.empty(colours, np.int64)
    key = np.empty(players + colours * (players + 1), np.uint8)
    for first in range(0, games, LANES):
        lanes = min(LANES, games - first)
        _deal(rules, toys, places, game_of, boxes, left, totals, notes)
        for turn in range(1, len(lengths)):
            seat = (turn - 1) % players
            roll_lanes(streams, words, draws, rules.die, lanes, rolls)
            if rules.may_stay or rules.on_slide_only:
                for lane in range(lanes):
                    if rolls[lane] == ARROW:
                        partner[lane] = _partner(rules, places, lane, seat, state, tied)
            elif rules.swaps[seat] == RANDOM_SWAP:
                roll_lanes(streams, words, draws, rules.partner_die, lanes, partner)
            else:
                _highest_other(places, seat, lanes, target, partner)
            if lookup is not None and rules.swaps[seat] == BEST_SWAP:
                for lane in range(lanes):
                    if rolls[lane] == ARROW:
                        row = find_sandbox(boxes[game_of[lane]], rules.set_size, lookup.keys, key, order)
                        position = find_position(places, lane, seat, rules.steps, lookup.positions)
                        partner[lane] = any_bit(
                            lookup.swaps[lookup.swapper[seat], lookup.sandboxes[row], position], state, tied
                        )
            if rules.half_time and not rules.skip:
                _note_knocks(places, seat, lanes, rolls, game_of, notes)
            sliding = _move(places, seat, rules.skip, u8(rules.steps), lanes, rolls, partner, target, sliders)
            for slider in range(sliding - 1, -1, -1):
                lane = sliders[slider]
                game = game_of[lane]
                winners = _take_handful(
                    rules,
                    lookup,
                    seat,
                    places,
                    lane,
                    game,
                    boxes,
                    left,
                    totals,
                    notes,
                    toys,
                    state,
                    tied,
                    key,
                    order,
                )
                if winners:
                    sets[0] += winners < 0
                    endings[abs(winners)] += 1
                    lengths[turn] += 1
                    lanes -= 1
                    game_of[lane] = game_of[lanes]
                    for piece in range(players):
                        places[piece, lane] = places[piece, lanes]
                        toy_counts[piece, totals[game, piece]] += 1
                    if rules.half_time:
                        record_game(totals[game], abs(winners), notes[game], story, margins)
            longest = max(longest, turn)
            if lanes == 0 or stop[0]:
                break
    return longest


@helper
def _deal(
    rules: Rules,
    toys: int,
    places: Array,
    game_of: Array,
    boxes: Array,
    left: Array,
    totals: Array,
    notes: Array,
) -> None:
    players = len(places)
    for seat in range(players):
        for game in range(LANES):
            places[seat, game], totals[game, seat] = rules.start[seat], rules.held[seat]
    for game in range(LANES):
        game_of[game], left[game] = game, toys
    for colour in range(rules.box.shape[1]):
        for row in range(players + 1):
            count = rules.box[row, colour]
            for game in range(LANES):
                boxes[game, row, colour] = count
    for game in range(LANES if rules.half_time else 0):
        for column in range(notes.shape[1]):
            notes[game, column] = -(column == LEADER) * 1
        note_lead(leading(totals[game]), players, False, notes[game])


@helper
def _highest_other(places: Array, seat: int, lanes: int, highest: Array, partner: Array) -> None:
    for later in range(1, len(places)):
        other, distance = places[(seat + later) % len(places)], u8(later)
        for lane in range(lanes):
            higher = (other[lane] > highest[lane]) | (distance == u8(1))
            partner[lane] = distance if higher else partner[lane]
            highest[lane] = other[lane] if higher else highest[lane]


@helper
def _partner(rules: Rules, places: Array, lane: int, seat: int, state: Array, tied: Array) -> int:
    """Where not every swap is open: how many turns later a simple style's partner moves, or 0 for no swap."""
    own, count, highest = places[seat, lane], 0, -1
    for later in range(1, len(places)):
        other = int(places[(seat + later) % len(places), lane])
        if (rules.on_slide_only and (own == 0 or other == 0)) or (rules.may_stay and other <= own):
            continue
        if rules.swaps[seat] == RANDOM_SWAP:
            tied[count] = later
            count += 1
        elif other > highest:
            tied[0], count, highest = later, 1, other
    return tied[below(state, count)] if count else 0


@helper
def _note_knocks(places: Array, seat: int, lanes: int, rolls: Array, game_of: Array, notes: Array) -> None:
    for other in range(len(places)):
        for lane in range(lanes):
            if rolls[lane] and places[other, lane] == places[seat, lane] + rolls[lane]:
                notes[game_of[lane], KNOCKED + other] += 1


@helper
def _move(
    places: Array,
    seat: int,
    skip: bool,
    steps: int,
    lanes: int,
    rolls: Array,
    partner: Array,
    target: Array,
    sliders: Array,
) -> int:
    """Move or swap in every lane. Lists the lanes that slide in `sliders`, and returns their number."""
    own = places[seat]
    for lane in range(lanes):
        target[lane] = u8(0) if rolls[lane] == u8(ARROW) else rolls[lane]
    make_way(places, seat, skip, lanes, target)  # a piece that stays meets nobody above the ground
    for later in range(1, len(places)):
        other, distance = places[(seat + later) % len(places)], u8(later)
        for lane in range(lanes):
            swapping = (rolls[lane] == u8(ARROW)) & (partner[lane] == distance)
            mine, theirs = target[lane], other[lane]
            target[lane] = theirs if swapping else mine
            other[lane] = mine if swapping else theirs
    for lane in range(lanes):
        own[lane] = u8(0) if target[lane] > steps else target[lane]
    sliding = u64(0)
    for lane in range(lanes):
        sliders[sliding] = lane
        sliding += u64(target[lane] > steps)
    return np.int64(sliding)  # type: ignore[return-value]


@helper
def _take_handful(
    rules: Rules,
    lookup: Lookup | None,
    seat: int,
    places: Array,
    lane: int,
    game: int,
    boxes: Array,
    left: Array,
    totals: Array,
    notes: Array,
    toys: int,
    state: Array,
    tied: Array,
    key: Array,
    order: Array,
) -> int:
    """Returns a bit for each winner, negated for a set, or 0 if the game goes on."""
    box, style, hand = boxes[game], rules.picks[seat], u64(1 + seat)
    pips = rules.handfuls[u64(below(state, len(rules.handfuls)))]
    colour, decided = u64(0), False
    for to_take in range(min(pips, left[game]), 0, -1):
        if not decided:
            colour = u64(choose(style, box, seat, to_take, left[game], rules.set_size, state, tied))
            # A collector's open colour only gets better with every toy.
            decided = style == COLLECTOR and box[hand, colour] + box[0, colour] >= rules.set_size
        if lookup is not None and style == BEST:
            sandbox = lookup.sandboxes[find_sandbox(box, rules.set_size, lookup.keys, key, order)]
            position = find_position(places, lane, seat + 1, rules.steps, lookup.positions)
            colour = u64(order[any_bit(lookup.picks[lookup.picker[seat], sandbox, to_take - 1, position], state, tied)])
        box[0, colour] -= 1
        box[hand, colour] += 1
        totals[game, u64(seat)] += 1
        left[game] -= 1
        if rules.half_time:
            note_lead(leading(totals[game]), len(places), toys - left[game] == rules.half_time, notes[game])
        if box[hand, colour] == rules.set_size:
            return -(1 << seat)
    return 0 if left[game] else leading(totals[game])
