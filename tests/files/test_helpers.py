"""The modules beside a game's file belong to that game, as they were when it was loaded."""

import copy
import multiprocessing
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

import playodds as po

GAME = """
from dataclasses import dataclass
import playodds as po
{top}

def faces():
    {late}
    return FACES

@dataclass
class FirstOne:
    players: int = 2

    def setup(self):
        return po.State()

    def play(self, s, turn):
        if turn.roll(faces()) == 1:
            turn.finish(turn.seat)
"""
# The imports at the top, those inside a function, the file with the number, and other files.
WAYS = {
    "module": ("from board import FACES", "", "board.py", {}),
    "late": ("", "from board import FACES", "board.py", {}),
    "helper of a helper": ("from board import FACES", "", "die.py", {"board.py": "from die import *"}),
    "late in a helper": (
        "import board",
        "FACES = board.faces()",
        "die.py",
        {"board.py": "def faces():\n    import die\n    return die.FACES"},
    ),
    "package": ("from box import FACES", "", "box/die.py", {"box/__init__.py": "from .die import FACES"}),
    "plain folder, late": ("", "import box.dice.red; FACES = box.dice.red.FACES", "box/dice/red.py", {}),
    "by name": ("import importlib.util", "FACES = importlib.import_module('bo' + 'ard').FACES", "board.py", {}),
    "__import__": ("FACES = __import__('board', None, None, []).FACES", "", "board.py", {}),
}


def written(folder, faces, way="module"):
    top, late, holder, others = WAYS[way]
    for name, text in {"game.py": GAME.format(top=top, late=late), holder: f"FACES = {faces}", **others}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder / "game.py"


def first_wins(*faces):
    return pytest.approx([own / (2 * own - 1) for own in faces])


def wins(*games, executor=None):
    named = {str(number): game for number, game in enumerate(games)}
    return list(po.compare(named, executor=executor).query("seat == 0")["win"])


@pytest.fixture(autouse=True)
def own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize("way", WAYS)
def test_two_folders_share_no_helper(cli, tmp_path, way):
    old, new = written(tmp_path / "old", 6, way), written(tmp_path / "new", 2, way)
    sys.path.insert(0, str(old.parent))  # as for a program that lies there
    assert [own["win"][0] for own in cli("compare", old, new, "--json").json] == first_wins(6, 2)


@pytest.mark.parametrize("way", WAYS)
def test_a_game_keeps_the_helpers_that_it_was_loaded_with(tmp_path, pool, way):
    games = [po.load(written(tmp_path / "game", faces, way)) for faces in (6, 2)]
    written(tmp_path / "game", 3, way)
    assert wins(*games, executor=pool) == wins(*games) == first_wins(6, 2)


def test_a_game_may_put_another_games_folder_on_the_path(tmp_path):
    base, house = written(tmp_path, 6), tmp_path / "variants" / "house.py"
    house.parent.mkdir()
    top = f"import sys\nif {str(tmp_path)!r} not in sys.path: sys.path.append({str(tmp_path)!r})"
    (tmp_path / "shared_die.py").write_text("FACES = 2")
    house.write_text(GAME.format(top=top, late="from shared_die import FACES"))
    assert wins(po.load(base), po.load(house)) == first_wins(6, 2)


def test_a_game_travels_without_its_files(tmp_path, pool):
    file = written(tmp_path / "game", 6)
    old = po.load(file)
    file.write_text(file.read_text().replace("== 1", "<= 3"))
    new = copy.deepcopy(po.load(file))
    shutil.rmtree(file.parent)
    assert wins(old, new, executor=pool) == first_wins(6, 2)
    assert po.simulate(old, 200, executor=pool).win == po.simulate(old, 200).win


@pytest.mark.slow
def test_the_same_on_dask(tmp_path):
    from distributed import Client

    games = [po.load(written(tmp_path, faces, "late in a helper")) for faces in (6, 2)]
    written(tmp_path, 3, "late in a helper")
    with Client(n_workers=1, host="127.0.0.1", dashboard_address=None) as client:
        assert wins(*games, executor=client.get_executor()) == first_wins(6, 2)


def test_a_function_alone_travels_until_a_helper_is_edited(tmp_path, pool):
    def travelled(game):
        return pool.submit(pickle.loads, pickle.dumps(sys.modules[type(game).__module__].faces)).result()

    file = written(tmp_path, 6, "late")
    assert travelled(po.load(file))() == 6
    game = po.load(file)
    written(tmp_path, 2, "late")
    with pytest.raises(po.InputError, match="has changed since it was loaded"):
        travelled(game)
    assert wins(game, executor=pool) == first_wins(6)


@pytest.mark.slow
def test_a_helper_may_use_numbas_cache(tmp_path):
    file = written(tmp_path, 6)
    file.with_name("board.py").write_text("import numba\n@numba.njit(cache=True)\ndef six(): return 6\nFACES = six()")
    for _ in range(2):
        subprocess.run([sys.executable, "-m", "playodds", "odds", file], check=True)
        file.write_text(file.read_text() + "# edited\n")


def test_a_plain_folder_does_not_yield_to_another_games_package(tmp_path):
    old = po.load(written(tmp_path / "old", 6, "package"))
    assert wins(old, po.load(written(tmp_path / "new", 2, "plain folder, late"))) == first_wins(6, 2)


def test_a_missing_helper_is_not_taken_from_another_game(tmp_path):
    po.load(written(tmp_path / "old", 6))
    file = written(tmp_path / "new", 2)
    file.with_name("board.py").unlink()
    with pytest.raises(po.InputError, match=r"game\.py, line 4: ModuleNotFoundError: No module named 'board'"):
        po.load(file)


def test_a_file_beside_the_game_hides_no_library_and_nothing_is_written_there(tmp_path):
    file = written(tmp_path, 6)
    file.write_text("import numbers, numpy\n" + file.read_text())
    for name in ("numbers", "numpy", "playodds"):
        (tmp_path / f"{name}.py").write_text("1 / 0")
    assert wins(po.load(file)) == first_wins(6)
    assert {path.suffix for path in tmp_path.iterdir()} == {".py"}


def test_a_package_reads_its_own_data(tmp_path):
    file = written(tmp_path, 6, "package")
    (tmp_path / "box/faces.txt").write_text("4")
    (tmp_path / "box/die.py").write_text(
        "from importlib.resources import files\nFACES = int((files(__package__) / 'faces.txt').read_text())"
    )
    assert wins(po.load(file)) == first_wins(4)


@pytest.mark.parametrize(
    ("way", "holder", "text", "message"),
    [
        ("module", "board.py", "\nFACES = 1 / 0", "board.py, line 2: ZeroDivisionError"),
        ("module", "board.py", "FACES =", "SyntaxError: invalid syntax (board.py, line 1)"),
        ("module", "board.py", "FASES = 6", "cannot import name 'FACES' from 'board'"),
        ("late in a helper", "die.py", "FASES = 6", "module 'die' has no attribute 'FACES'"),
    ],
)
def test_a_mistake_in_a_helper_names_it(cli, tmp_path, way, holder, text, message):
    file = written(tmp_path, 6, way)
    (tmp_path / holder).write_text(text)
    result = cli("odds", file)
    assert result.status == 2
    assert message in result.err
