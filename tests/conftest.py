import json
import os
from dataclasses import dataclass
from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings

from playodds.cli import main

pytest_plugins = ["browsers"]

os.environ["PLAYODDS_QUIET"] = "1"  # or stderr would depend on the machine's speed, in subprocesses too
os.environ["PLAYODDS_STATE_DIR"] = str(Path(__file__).parent / "data" / "state")  # the same sealed games everywhere
matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        return Run(status, *capsys.readouterr())

    return run
