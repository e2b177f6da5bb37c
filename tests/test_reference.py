import json

import pytest
from helpers import DATA

import playodds as po

# Each setup holds the keys of a setup file.
REFERENCE = json.loads((DATA / "reference.json").read_text())["rows"]


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: str(list(row["setup"].values()))[:60])
def test_matches_an_independent_solver(row):
    setup = dict(row["setup"])
    odds = po.solve(po.load(setup.pop("game"), **setup))
    if "seat" in row:
        assert odds.share[row["seat"]] == pytest.approx(row["seat_share"], abs=1e-9)
        return
    for key in ("win", "tie", "all_tie", "share"):
        assert getattr(odds, key) == pytest.approx(row[key], abs=1e-9)
    assert odds.length.mean() == pytest.approx(row["mean"], abs=1e-9)
    assert sum(turns * odds.length.pmf(turns) for turns in range(600)) == pytest.approx(row["mean"], abs=1e-9)
    assert odds.error_bound < 1e-12
