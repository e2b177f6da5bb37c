import json
import shutil
from pathlib import Path

import pytest
from app_server import App
from helpers import DATA

from playodds.app.shelf import Shelf
from playodds.app.worker import Job
from playodds.engines.effort import Effort


@pytest.fixture
def own_file(tmp_path):
    return Path(shutil.copy(DATA / "coin_race.py", tmp_path))


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """A running app. It was given the game in `app.file`, which the page knows as `app.own`."""
    file = Path(shutil.copy(DATA / "coin_race.py", tmp_path_factory.mktemp("designer")))
    with App(file) as running:
        running.file, running.own = file, running.page_data()["named"]
        yield running


@pytest.fixture
def edit(app):
    """`edit(old, new)` changes the running app's game file, until the test ends."""
    original = app.file.read_text()
    yield lambda old, new: app.file.write_text(original.replace(old, new))
    app.file.write_text(original)


@pytest.fixture
def ask():
    """`ask(task, GAME, **request)` runs a task in this process, and gives its last event of each type."""

    def events(task, game, **request):
        job = Job(task, Shelf(str(game)).named, request, "en")
        return {event["type"]: json.loads(json.dumps(event, allow_nan=False)) for event in job.events(Effort.of())}

    return events
