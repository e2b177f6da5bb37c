import csv
import io
import json
import os
import signal
import subprocess
import sys
from fractions import Fraction

import pytest
from helpers import ROOT

import playodds as po
from playodds.model.keys import keys_of

EXAMPLES = ROOT / "docs/examples"
PLAYODDS = [sys.executable, "-m", "playodds"]
ODDS_KEYS = {
    "game",
    "players",
    "toys",
    "method",
    "setup",
    "assumptions",
    "win",
    "tie",
    "all_tie",
    "no_winner",
    "unfinished",
    "share",
    "gap",
    "length",
}


def test_odds_as_json(cli):
    odds = cli("odds", "hopp-toddler", "--players", 3, "--toys", 9, "--set", "occupied=skip", "--json").json
    assert set(odds) >= ODDS_KEYS
    assert set(odds["length"]) == {"mean", "std", "median", "p90", "p99", "pmf", "tail"}
    assert odds["tie"] == pytest.approx(0.8222085829811485)
    assert po.solve(po.HoppToddler(**odds["setup"])).to_dict() == odds


def test_fractions(cli):
    odds = cli("odds", "hopp-toddler", "--fractions", "--json").json
    assert sum(map(Fraction, odds["win"])) == 1
    assert float(Fraction(odds["length"]["mean"])) == pytest.approx(33.499547892246845)
    assert odds["tie"] == "0"


@pytest.mark.parametrize(
    "game",
    [
        ["hopp-toddler", "--set", "pip_die=[1]"],
        ["hopp-older", "--set", "number_die=[0,arrow]"],
        ["heli-hopper", "--players", 6, "--set", "landings={off=1}"],
    ],
)
def test_a_game_that_never_ends(cli, game):
    odds, played = cli("odds", *game, "--json").json, cli("simulate", *game, "--games", 100, "--json").json
    assert (odds["unfinished"], odds["length"]["mean"], odds["length"]["median"]) == (1, None, None)
    assert (played["unfinished"], played["timed_out"]) == (None, 1)
    assert "never ends" in cli("odds", *game).out


@pytest.mark.slow
def test_too_large_is_simulated_and_labelled_or_refused(cli):
    game = ["heli-hopper", "--players", 6, "--games", 2000]
    odds = cli("odds", *game, "--json").json
    assert (odds["method"], odds["games"], len(odds["intervals"]["win"])) == ("simulated", 2000, 6)
    assert "simulated" in cli("odds", *game).out
    assert cli("odds", *game, "--exact").status == 2
    best = cli("odds", "hopp-older", "--set", "picks=best", "--memory", "1MB")
    assert best.status == 2
    assert "best seat needs the exact solver" in best.err


def test_compare_takes_ranges_lists_and_arrays(cli):
    flags = ["--players", "2,3", "--toys", "1-2,5", "--vary", "pip-die=[[1,2],[3]]", "--vary", "occupied=knock,skip"]
    setups = [odds["setup"] for odds in cli("compare", "hopp-toddler", *flags, "--json").json]
    assert len({json.dumps(setup) for setup in setups}) == 24
    assert (setups[-1]["players"], setups[-1]["toys"], setups[-1]["pip_die"]) == (3, 5, [3])
    assert len(cli("compare", "hopp-toddler", *flags, "--csv").out.splitlines()) == 1 + 12 * 5


COMMANDS = [
    ["odds"],
    ["simulate", "--games", 100],
    ["check", "--games", 100],
    ["compare", "--vary", "seconds_per_turn=5,6"],
    ["balance"],
    ["feelings"],
]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize("game", ["hopp-toddler", "hopp-older", "heli-hopper"])
def test_every_form_states_its_assumptions(cli, game, command):
    marker = "illustration" if game == "heli-hopper" else "may move or take"
    text, table, data = (cli(command[0], game, *command[1:], *form) for form in ([], ["--csv"], ["--json"]))
    assert marker in text.out
    assert all(marker in row["assumptions"] for row in csv.DictReader(io.StringIO(table.out)))
    assert marker in json.dumps(data.json)


def test_advice_as_json(cli):
    advice = cli("recommend", "hopp-older", "--goal", "Nobody-Loses", "--toys", "7-9", "--json").json
    assert (advice["toys"], [own["toys"] for own in advice["candidates"]]) == (8, [7, 8, 9])
    starts = cli("balance", "hopp-toddler", "--max-start", 0, "--json").json
    assert (starts["start"], starts["gap_after"]) == ([0, 0], starts["gap_before"])
    assert (
        cli("best", "hopp-older", "--seat", 2, "--hands", "[[0,0,0,0],[0,0,4,0]]", "--take", 1, "--json").json[
            "shares"
        ]["2"]
        == 1
    )


def test_flights_bring_an_interval(cli):
    odds = cli("odds", EXAMPLES / "race.toml", "--json").json
    low, high = odds["flight_intervals"]["win"][0]
    assert low < odds["win"][0] < high
    assert "95% interval" in cli("odds", EXAMPLES / "race.toml").out


def test_a_users_own_game(cli, tmp_path):
    assert cli("odds", f"{EXAMPLES}/first_orchard.py:FirstOrchard", "--json").json["no_winner"] == pytest.approx(
        0.3686426934
    )
    (path := tmp_path / "mine.py").write_text(
        "from __future__ import annotations\n"
        "from dataclasses import dataclass\nimport playodds as po\nprint('loading')\n"
        "@dataclass\nclass Coin:\n    Luck: float\n    players = 2\n    def start(self): return 0\n"
        "    def turn(self, state): return [(self.Luck, po.Finished(0)), (1 - self.Luck, po.Finished(1))]\n"
    )
    assert cli("odds", f"{path}:Coin", "--set", "Luck=1/3", "--fractions", "--json").json["win"] == ["1/3", "2/3"]
    assert [odds["win"][0] for odds in cli("compare", f"{path}:Coin", "--vary", "Luck=0.25,1/2", "--json").json] == [
        0.25,
        0.5,
    ]
    for flags, message in (([], "Luck"), (["--set", "Luck=much"], "Luck is 'much'; give a number")):
        result = cli("odds", f"{path}:Coin", *flags)
        assert (result.status, result.out) == (2, "")
        assert message in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("odds hopp-toddler --players 5", "from 2 to 4"),
        ("odds hopp-toddler --toys 0", "from 1 to 200"),
        ("odds hopp-toddler --set toy=3", "Did you mean 'toys'"),
        ("odds hopp-toddler --set source=3", "no key 'source'"),
        ("odds hopp-toddler --set toys", "KEY=VALUE"),
        ("odds hopp-toddler --set start=[2,2]", "two pieces on step 2"),
        ("odds hopp-todler", "Did you mean 'hopp-toddler'"),
        ("odds missing.toml", "missing.toml cannot be read"),
        ("odds missing.py:Game", "not a file"),
        ("odds heli-hopper --toys 3", "no key 'toys'"),
        ("odds hopp-toddler --memory lots", "500MB"),
        ("odds hopp-toddler --json --csv", "not allowed with"),
        ("odds hopp-toddler --players 4 --toys 12 --fractions", "fractions"),
        ("compare hopp-toddler --toys 9-3", "smaller number first"),
        ("compare hopp-toddler --players 2-5", "players is 5"),
        ("compare hopp-toddler --toys 1-200 --vary steps=1-20 --players 2-4", "10,000 setups"),
        ("recommend hopp-toddler --goal fun", "nobody-loses"),
        ("recommend hopp-toddler --minutes -1", "above 0"),
        ("recommend heli-hopper", "no toys"),
        ("simulate hopp-toddler --games 0", "games is '0'"),
        ("best hopp-older --seat 3", "from 1 to 2"),
        ("best hopp-older --hands [[4,0,0,0],[4,0,0,0]]", "8 toys of colour 1"),
        ("report --players 5", "hopp-toddler: players is 5"),
        ("report --set toy=5", "Did you mean 'toys'"),
        ("sheet Ada ada", "different names"),
        ("", "COMMAND"),
    ],
)
def test_bad_input(cli, arguments, message):
    result = cli(*arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_help_lists_every_key(cli):
    words = cli("odds", "--help").out.split()
    assert all(key in words for kind in (po.HoppToddler, po.HoppOlder, po.HeliHopper) for key in keys_of(kind))


@pytest.mark.parametrize(
    ("arguments", "heavy"), [(["--help"], "numpy"), (["odds", "hopp-toddler"], "numba pandas matplotlib")]
)
def test_quick_commands_import_nothing_heavy(arguments, heavy):
    code = (
        f"import sys, playodds.cli as c; c.main({arguments}); sys.exit(any(m in sys.modules for m in {heavy.split()}))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.parametrize("arguments", [["--help"], ["compare", "hopp-toddler", "--toys", "1-20", "--json"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PLAYODDS, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_ctrl_c_ends_a_command_without_a_traceback(tmp_path):
    (path := tmp_path / "stuck.py").write_text(
        "class Stuck:\n    players = 1\n    def start(self): return 0\n"
        "    def turn(self, state):\n        print('busy', flush=True)\n        sum(range(10**15))\n"
    )
    process = subprocess.Popen(
        [*PLAYODDS, "odds", f"{path}:Stuck"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert process.stderr.readline() == b"busy\n"
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == (b"", -signal.SIGINT)
    finally:
        process.kill()


def test_csv_counts_seats_and_choices_from_one_and_leaves_a_users_keys_alone(cli, tmp_path):
    def columns(result, *names):
        return [tuple(row[name] for name in names) for row in csv.DictReader(io.StringIO(result.out))]

    (path := tmp_path / "mine.py").write_text(
        "from dataclasses import dataclass\nimport playodds as po\n"
        "@dataclass\nclass Mine:\n    swap: int = 0\n    pick: str = ''\n    seat: int = 0\n    players = 1\n"
        "    def start(self): return 0\n    def turn(self, state): return [(1, po.Finished(0))]\n"
    )
    compared = cli("compare", f"{path}:Mine", "--vary", "swap=3", "--vary", "pick=red", "--vary", "seat=5", "--csv")
    assert columns(compared, "swap", "pick", "setup_seat", "seat") == [("3", "red", "5", "1")]
    assert columns(cli("best", "hopp-older", "--seat", 2, "--csv"), "seat", "swap") == [("2", "1")]
