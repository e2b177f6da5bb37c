"""The default games as anybody would first write them in numba: one game at a time, with numpy's dice.

Each returns the wins by seat (then the ties) and the histogram of lengths.
"""

import numpy as np
from numba import njit

# Helpers are compiled as ours are, so that the comparison is of methods and not of call overhead.
inlined = njit(forceinline=True, _nrt=False)

STEPS, SET_SIZE, ARROW = 6, 5, 5
OFF, BLANK, MOVE, RED, BLUE, YELLOW, GREEN, MAGENTA, PURPLE, WHITE, BLACK, CALCULATING = range(12)
TIMES = np.array([0] * CALCULATING + [2, 3, 1, 1, 1, 1, 1])
PLUS = np.array([0] * CALCULATING + [0, 0, 1, 2, 3, 4, -1])
WEIGHTS = np.array([20.0, 20, 10] + [2] * 8 + [4, 3, 4, 5, 4, 4, 6])
HARDER = WEIGHTS * np.where(np.arange(len(WEIGHTS)) == OFF, 2, 1)
NORMAL, HARD = np.cumsum(WEIGHTS) / WEIGHTS.sum(), np.cumsum(HARDER) / HARDER.sum()
TRACK = np.array([1] + [1, 2, 3, 4] * 10)
CALLS = np.array([CALCULATING + np.argmax((WEIGHTS * (n * TIMES + PLUS + 1))[CALCULATING:]) for n in range(5)])


@inlined
def _climb(places, seat, pips):
    step = places[seat] + pips
    if step > STEPS:
        places[seat] = 0
        return True
    for other in range(len(places)):
        if places[other] == step:
            places[other] = 0
    places[seat] = step
    return False


@inlined
def _winner(totals):
    best, winner = -1, 0
    for seat in range(len(totals)):
        if totals[seat] > best:
            best, winner = totals[seat], seat
        elif totals[seat] == best:
            winner = len(totals)
    return winner


@njit
def toddler(games, players, toys):
    wins, lengths = np.zeros(players + 1, np.int64), np.zeros(10_000, np.int64)
    places, totals = np.zeros(players, np.int64), np.zeros(players, np.int64)
    for _ in range(games):
        places[:], totals[:] = 0, 0
        left, seat, turns = toys, 0, 0
        while left:
            if _climb(places, seat, 1 + int(3 * np.random.random())):
                totals[seat] += 1
                left -= 1
            turns += 1
            seat = seat + 1 if seat + 1 < players else 0
        wins[_winner(totals)] += 1
        lengths[turns] += 1
    return wins, lengths


@inlined
def _collect(hands, seat, box, left):
    most, ties, chosen = -1, 0, -1
    for colour in range(4):
        if hands[seat, colour] + box[colour] >= SET_SIZE:
            if hands[seat, colour] > most:
                most, ties, chosen = hands[seat, colour], 1, colour
            elif hands[seat, colour] == most:
                ties += 1
                if np.random.random() * ties < 1:
                    chosen = colour
    if chosen < 0:
        toy = int(left * np.random.random())
        while toy >= 0:
            chosen += 1
            toy -= box[chosen]
    return chosen


@njit
def older(games, players):
    wins, lengths = np.zeros(players + 1, np.int64), np.zeros(10_000, np.int64)
    places, totals = np.zeros(players, np.int64), np.zeros(players, np.int64)
    hands, box = np.zeros((players, 4), np.int64), np.zeros(4, np.int64)
    for _ in range(games):
        places[:], totals[:], hands[:], box[:] = 0, 0, 0, 5
        left, seat, turns, winner = 20, 0, 0, -1
        while left and winner < 0:
            face = int(6 * np.random.random())
            if face == ARROW:
                leader = (seat + 1) % players
                for later in range(2, players):
                    if places[(seat + later) % players] > places[leader]:
                        leader = (seat + later) % players
                places[seat], places[leader] = places[leader], places[seat]
            elif face and _climb(places, seat, face):
                for _ in range(min(left, 1 + int(3 * np.random.random()))):
                    colour = _collect(hands, seat, box, left)
                    box[colour] -= 1
                    hands[seat, colour] += 1
                    totals[seat] += 1
                    left -= 1
                    if hands[seat, colour] == SET_SIZE:
                        winner = seat
                        break
            turns += 1
            seat = seat + 1 if seat + 1 < players else 0
        wins[winner if winner >= 0 else _winner(totals)] += 1
        lengths[turns] += 1
    return wins, lengths


@inlined
def _fly(hard, retry):
    table = HARD if hard else NORMAL
    for _ in range(1 + retry):
        draw, spot = np.random.random(), 0
        while table[spot] < draw:
            spot += 1
        if spot != OFF:
            break
    return spot


@inlined
def _result(places, seat, spot):
    return max(0, TRACK[places[seat]] * TIMES[spot] + PLUS[spot])


@inlined
def _taken(places, place):
    for other in places:  # noqa: SIM110 (numba has no generator expressions)
        if other == place:
            return True
    return False


@inlined
def _move(places, seat, distance):
    if distance:
        place = max(0, places[seat] + distance)
        while place and _taken(places, place):
            place += 1 if distance > 0 else -1
        places[seat] = place
    return places[seat] >= len(TRACK)


@inlined
def _land(places, seat, spot):
    return _move(places, seat, -1 if spot == MOVE else _result(places, seat, spot))


@njit
def heli(games, players):
    wins, lengths = np.zeros(players + 1, np.int64), np.zeros(10_000, np.int64)
    places, results = np.zeros(players, np.int64), np.zeros(players, np.int64)
    for _ in range(games):
        places[:] = 0
        seat, turns, won = 0, 0, False
        while not won:
            spot = _fly(False, True)
            if spot <= MOVE or spot >= CALCULATING:
                won = _land(places, seat, spot)
            elif spot <= YELLOW:
                won = _land(places, seat, _fly(True, True))
            elif spot == GREEN:
                for _ in range(3):
                    won = won or _move(places, seat, _result(places, seat, _fly(False, False)))
            elif spot == MAGENTA:
                call = CALLS[TRACK[places[seat]]]
                if _fly(False, False) == call:
                    won = _move(places, seat, _result(places, seat, call) + 1)
            elif spot == PURPLE:
                for flyer in range(players):
                    results[flyer] = _result(places, flyer, _fly(False, False))
                highest = results.max()
                for later in range(players):
                    if results[(seat + later) % players] == highest:
                        won = won or _move(places, (seat + later) % players, highest)
            elif spot == WHITE:
                last = seat
                for later in range(1, players):
                    if places[(seat + later) % players] < places[last]:
                        last = (seat + later) % players
                won = _land(places, seat, _fly(False, True)) or _land(places, last, _fly(False, True))
            else:
                won = _move(places, seat, 4)
            turns += 1
            seat = seat + 1 if seat + 1 < players else 0
        wins[places.argmax()] += 1
        lengths[turns] += 1
    return wins, lengths
