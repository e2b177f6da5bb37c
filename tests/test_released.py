"""Programs written against a release keep working. The files in data/released are never edited."""

import json

import pytest
from helpers import DATA
from released import QUESTIONS

PROMISES = [
    pytest.param(subject, promised, id=f"{path.stem} {subject}")
    for path in sorted((DATA / "released").glob("*.json"))
    for subject, promised in json.loads(path.read_text()).items()
]


@pytest.mark.parametrize(("subject", "promised"), PROMISES)
def test_all_that_was_released_is_still_offered(subject, promised):
    kind, _, own = subject.partition(" ")
    assert set(promised) <= set(QUESTIONS[kind](own))
