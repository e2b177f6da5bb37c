"""Programs written against a release keep working. The files in data/released are never edited."""

import json

import pytest
from helpers import DATA
from released import QUESTIONS

RELEASES = {path.stem: json.loads(path.read_text()) for path in sorted((DATA / "released").glob("*.json"))}
SUBJECTS = [
    pytest.param(subject, marks=[pytest.mark.slow] * subject.startswith(("tables", "run")))
    for subject in sorted(set().union(*RELEASES.values()))
]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_all_that_was_released_is_still_offered(subject):
    kind, _, own = subject.partition(" ")
    offered = set(QUESTIONS[kind](own))
    for release, promises in RELEASES.items():
        assert set(promises.get(subject, ())) - offered == set(), release
