"""The running app: its guards, its budgets, and its command."""

import json
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from app_server import JSON, App, until

from playodds.app.guards import is_own_host

REQUEST = json.dumps({"game": "pig", "changes": {"goal": "far"}})


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def worker_of(file):
    """The process in which the game has begun to make trouble."""
    note = file.with_suffix(".pid")
    pid = int(until(lambda: note.exists() and note.read_text()))
    note.unlink()
    return pid


def test_it_listens_on_loopback_alone(app):
    listening = [own.laddr for own in psutil.Process(app.process.pid).net_connections() if own.status == "LISTEN"]
    assert listening == [("127.0.0.1", app.port)]


def test_only_its_own_host_and_origin_are_answered(app):
    own = f"localhost:{app.port}"
    assert app.status("/api/odds", REQUEST, JSON | {"Host": own, "Origin": f"http://{own}"}) == 200
    for host in ("elsewhere.example", f"localhost.example:{app.port}", "localhost@elsewhere.example", ""):
        assert app.status("/", headers={"Host": host}) == 403
        assert app.status("/api/odds", REQUEST, JSON | {"Host": host, "Origin": f"http://{host}"}) == 403
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1", f"https://127.0.0.1:{app.port}"):
        assert app.status("/api/odds", REQUEST, JSON | {"Origin": origin}) == 403
    assert app.status("/api/odds", REQUEST, {"Content-Type": "text/plain"}) == 403
    with app.opened("/") as response:
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_the_network"),
    [("[::1]:80", True, True), ("192.0.2.7:80", False, True), ("elsewhere.example", False, False)],
)
def test_an_address_is_a_host_only_where_others_may_come_in(host, on_loopback, on_the_network):
    assert (is_own_host(host, "127.0.0.1"), is_own_host(host, "0.0.0.0")) == (on_loopback, on_the_network)


def test_a_request_can_name_no_file_and_no_function(app):
    for game in (str(app.file), f"{app.file}:CoinRace", "coin_race.py", ["pig"], None):
        assert app.status("/api/odds", json.dumps({"game": game})) == 400
    for path in ("/api/playodds.cli:main", "/pig/api/odds", "/heli-hopper/api/odds"):
        assert app.status(path, REQUEST) == 404
    for path in ("/static/../server.py", "/static/%2e%2e/server.py", f"/static/{app.file}", "/coin_race.py"):
        assert app.status(path) == 404
    assert str(app.file.parent) not in app.text("/")


def test_a_malformed_request_is_refused(app):
    for body in ("", "[]", b"\xff", "[" * 100_000, '{"game": "pig", "a": ' + "[" * 500 + "]" * 500 + "}"):
        assert app.status("/api/odds", body) == 400
    assert app.status("/api/odds", " " * (4 * 2**20 + 1)) == 413


@pytest.mark.slow
def test_ten_visitors_at_once_get_their_own_answers_in_their_own_language(app):
    def visit(players):
        lang = "de" if players % 2 else "en"
        return app.ask(f"/api/odds?lang={lang}", game=app.own, changes={"players": str(players)})["answer"]["bars"]

    spinning = json.dumps({"game": app.own, "changes": {"trouble": "spin"}})
    with app.opened("/api/odds", spinning), ThreadPoolExecutor(10) as visitors:
        busy = worker_of(app.file)
        answers = dict(zip(range(2, 12), visitors.map(visit, range(2, 12)), strict=True))
        assert not is_gone(busy)
    until(lambda: is_gone(busy))  # hanging up has cancelled it
    for players, bars in answers.items():
        assert [chance for _, chance, _ in bars] == pytest.approx(
            [2**seat / (2**players - 1) for seat in range(players)][::-1]
        )
        assert ("," in bars[0][2]) == bool(players % 2)


def test_the_page_opens_in_the_browsers_language(app):
    assert '<html lang="de">' in app.text("/", {"Accept-Language": "fr;q=1, de-AT;q=0.8"})
    assert '<html lang="en">' in app.text("/?lang=en", {"Accept-Language": "de"})
    assert '<html lang="en">' in app.text("/?lang=xx")


@pytest.mark.parametrize("module", ["coin_goal", "coins.rules.goal"])
def test_a_module_beside_the_game_is_read_again_when_it_is_saved(app, edit, module):
    helper = app.file.parent / f"{module.replace('.', '/')}.py"
    helper.parent.mkdir(parents=True, exist_ok=True)
    edit("import os\n", f"import os\nfrom {module} import GOAL\n")
    app.file.write_text(app.file.read_text().replace("goal: int = 1", "goal: int = GOAL"))
    stamps = set()
    for goal in (2, 3):
        helper.write_text(f"GOAL = {goal}")
        assert app.ask("/api/odds", game=app.own)["answer"]["digest"]["texts"]["goal"] == str(goal)
        stamps.add(app.text("/api/stamp"))
    assert len(stamps) == 2


@pytest.mark.slow
def test_budgets_hold_against_code_that_never_looks_up_and_no_worker_outlives_the_server(own_file):
    with App(own_file, "--seconds", "4", "--memory", "50MB", "--set", "goal=7") as app:
        own = app.page_data()["named"]

        def answer_to(**changes):
            return app.ask("/api/odds", game=own, changes=changes)

        assert "more than the 0.05 GB" in answer_to(trouble="swell")["problem"]["text"]
        assert is_gone(worker_of(own_file))
        assert "longer than the 4 seconds" in answer_to(trouble="spin")["problem"]["text"]
        assert is_gone(worker_of(own_file))
        assert "stopped unexpectedly" in answer_to(trouble="exit")["problem"]["text"]
        assert answer_to(players="x")["form"]["controls"][1]["text"] == "7"
        with app.opened("/api/odds", json.dumps({"game": own, "changes": {"trouble": "spin"}})):
            worker_of(own_file)
            children = app.children()
            app.stop(signal.SIGKILL)
        until(lambda: all(is_gone(child.pid) for child in children))


@pytest.mark.slow
def test_a_call_that_may_never_end_is_named_while_it_runs(app, edit):
    edit("        s.heads[turn.seat] +=", "        n = 0\n        while n != 7: n += 2\n        s.heads[turn.seat] +=")
    with app.opened("/api/odds", json.dumps({"game": app.own})) as response:
        stall = next(event for event in map(json.loads, response) if event["type"] == "stall")
    assert dict(stall["excerpt"])[stall["line"]].strip() == "while n != 7: n += 2"


def test_errors_come_in_the_language_of_each_request(app):
    for lang, said in (("en", "give a whole number"), ("de", "ganze Zahl"), ("en", "give a whole number")):
        assert (
            said
            in app.ask(f"/api/odds?lang={lang}", game="hopp-toddler", changes={"toys": "x"})["form"]["problems"]["toys"]
        )
    with app.opened("/api/odds?lang=de", "[]") as response:
        assert "nur als einfache JSON-Objekte" in response.read().decode()


@pytest.mark.slow
def test_neither_the_current_folder_nor_the_systems_file_types_break_it(tmp_path):
    (launcher := tmp_path / "launcher.py").write_text(
        "import mimetypes\nfrom playodds.cli import run\n"
        "for ending in ('.js', '.css', '.svg'): mimetypes.add_type('text/plain', ending)\n"
        "if __name__ == '__main__': run()"
    )
    (home := tmp_path / "home").mkdir()
    for name in ("numbers", "random", "signal"):
        (home / f"{name}.py").write_text("raise SystemExit")
    with App(command=(sys.executable, launcher), cwd=home) as app:
        assert "answer" in app.ask("/api/odds", game="hopp-toddler")
        for name, kind in {"page.js": "text/javascript", "app.css": "text/css", "icon.svg": "image/svg+xml"}.items():
            with app.opened(f"/static/{name}") as response:
                assert response.headers.get_content_type() == kind


def test_without_the_extra_the_command_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    refused = cli("app")
    assert (refused.status, 'pip install ".[app]"' in refused.err) == (2, True)


def test_the_command_refuses_what_it_cannot_serve(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for arguments, cause in (
            ([], f"Port {port} is in use"),
            (["pigg"], "Did you mean 'pig'?"),
            (["missing.py"], "missing.py is not a file"),
            (["--set", "goal=3"], "--set needs a GAME"),
            (["--seconds", "0"], "--seconds is '0'"),
            (["--host", ""], "--host is empty"),
        ):
            refused = cli("app", "--port", port, "--no-browser", *arguments)
            assert (refused.status, cause in refused.err) == (2, True), refused.err
