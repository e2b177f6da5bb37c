import multiprocessing
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from helpers import Endless, FirstSix
from pandas.testing import assert_frame_equal
from scipy import stats

import playodds as po
from playodds.engines.simulate import dice

GAMES = [
    po.HoppToddler(players=3),
    po.HoppOlder(picks="best", toys=12, set_size=3),
    po.HeliHopper(players=3),
    FirstSix(),
]


@pytest.mark.parametrize("game", GAMES, ids=type)
def test_the_same_seed_gives_the_same_counts_on_any_number_of_threads(game):
    one, three, other = (
        po.simulate(game, 600_001, seed, threads).to_dict() for seed, threads in ((5, 1), (5, 3), (6, 1))
    )
    assert one == three
    assert one["win"] != other["win"]
    assert sum(one["win"]) + one["tie"] == pytest.approx(1)


def assert_runs_the_same_on(executor):
    for game in (po.HoppToddler(), po.HeliHopper(), GAMES[1]):
        assert po.simulate(game, 100_000, executor=executor).to_dict() == po.simulate(game, 100_000).to_dict()
    for game in (po.HoppToddler(), po.HoppOlder()):
        sweep = {"players": [2, 3], "toys": [4, 5]}
        # A worker's BLAS may use other threads, and so round the last digit differently.
        assert_frame_equal(
            po.compare(game, **sweep, executor=executor), po.compare(game, **sweep), rtol=1e-12, atol=1e-14
        )


def test_a_process_pool_gives_the_same_results():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert_runs_the_same_on(pool)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    with distributed.Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        assert_runs_the_same_on(client.get_executor())


def test_intervals_hold_the_exact_value_95_times_in_100():
    game = po.HoppToddler(players=3, toys=6)
    exact, runs = po.solve(game), [po.simulate(game, 2000, seed, threads=1).intervals for seed in range(400)]
    for value, bounds in (
        (exact.win[0], [run["win"][0] for run in runs]),
        (exact.tie, [run["tie"] for run in runs]),
        (exact.share[1], [run["share"][1] for run in runs]),
        (exact.length.mean(), [run["length"]["mean"] for run in runs]),
    ):
        assert 0.91 < np.mean([low <= value <= high for low, high in bounds]) < 0.985
    assert np.mean([low <= exact.gap <= high for low, high in (run["gap"] for run in runs)]) > 0.93


def test_toys_by_seat_match_the_exact_distribution():
    for game in (po.HoppToddler(players=3, held=[200, 0, 199], toys=60), po.HoppOlder(picks="blind")):
        assert po.simulate(game).toy_distribution == pytest.approx(po.solve(game).toy_distribution, abs=0.008)


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        po.simulate(FirstSix(), games, threads=1, max_turns=500)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(20_000_000) < 2 * peak(2_000_000)


def test_a_game_too_large_to_explore_is_played_by_its_turns():
    odds = po.simulate(Endless(), games=5000, memory="5MB")
    assert odds.win == (1,)
    assert odds.length.mean() == pytest.approx(10, abs=0.6)
    assert po.simulate(Endless(), games=5000, memory="5MB", max_turns=10).timed_out == pytest.approx(0.9**10, abs=0.03)


def test_one_game_gives_valid_json():
    assert po.simulate(po.HoppToddler(), games=1).to_dict()["intervals"]["length"]["mean"] == [1, None]


def test_the_generator_is_xoshiro256_plus_plus():
    """Against the definition, in Python's own integers."""
    state, words = [1, 2, 3, 4], np.array([1, 2, 3, 4], np.uint64)

    def turned(word, bits):
        return (word << bits | word >> 64 - bits) % 2**64

    for _ in range(50):
        a, b, c, d = state
        assert dice.next_word(words) == (turned((a + d) % 2**64, 23) + a) % 2**64
        state = [a ^ d ^ b, b ^ c ^ a, (c ^ a ^ b << 17) % 2**64, turned(d ^ b, 45)]


def test_the_lane_die_is_even_where_its_faces_do_not_divide_the_draws():
    streams = np.random.default_rng(1).integers(2**63, size=4 * dice.STREAMS, dtype=np.uint64)
    words, rolls, counts = np.zeros(dice.STREAMS, np.uint64), np.zeros(dice.LANES, np.uint8), np.zeros(97)
    die = dice.lane_die(range(97))
    for _ in range(20_000):
        dice.roll_lanes(streams, words, words.view(np.uint16), die, dice.LANES, rolls)
        counts += np.bincount(rolls, minlength=97)
    assert stats.chisquare(counts).pvalue > 1e-3


@pytest.mark.parametrize("keys", [{"games": 0}, {"seed": -1}, {"threads": 0}, {"max_turns": 10**9}, {"executor": 4}])
def test_bad_options(keys):
    with pytest.raises(ValueError, match=next(iter(keys))):
        po.simulate(po.HoppToddler(), **keys)
