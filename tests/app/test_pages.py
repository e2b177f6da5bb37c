"""The app's pages in a real browser."""

import json
import os
import subprocess
import sys

import pytest
from app_server import App, until
from browsers import DESKTOP, PHONE, TOO_WIDE, UNFOLD, axe_violations
from helpers import DATA, ROOT
from playwright.sync_api import expect

import playodds as po

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("app")]
expect.set_options(timeout=60_000)  # only so that a failing test ends
SAMPLES = DATA / "format-2"


def settled(page, state="exact"):
    expect(page.locator("body")).to_have_attribute("data-state", state)


def shows(page, game):
    expect(page.locator("#figures")).to_contain_text(f"{po.solve(game).win[0]:.1%}")


def downloaded(page, button, folder):
    with page.expect_download(timeout=120_000) as download:
        page.click(button)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_the_answer_follows_the_keyboard_and_a_bad_value_is_blamed_on_its_control(visit, app):
    page = visit(f"{app.address}?game=hopp-toddler")
    shows(page, po.HoppToddler())
    page.press("#key-toys", "ArrowUp")
    shows(page, po.HoppToddler(toys=8))
    page.fill("#key-toys", "many")
    expect(page.locator("#key-toys-problem")).to_contain_text("many")
    shows(page, po.HoppToddler(toys=8))


def test_pin_fix_apply_and_download(visit, app, tmp_path):
    page = visit(f"{app.address}?game=hopp-toddler")
    settled(page)
    page.click("#pin")
    page.click("#balance")
    page.click("#apply")
    fair = po.HoppToddler(start=po.balance(po.HoppToddler()).start)
    shows(page, fair)
    expect(page.locator("#differences")).to_contain_text("51.9")
    assert po.load(downloaded(page, "#setup", tmp_path)) == fair


def test_a_script_gives_its_report_and_its_command_line(visit, app, tmp_path):
    page = visit(app.address)
    page.fill("#key-goal", "2")
    expect(page.locator("#command")).to_contain_text("goal=2")
    assert "How fair is Coin race?" in downloaded(page, "#report", tmp_path).read_text(encoding="utf-8")


def test_a_large_game_shows_a_labelled_simulation_and_a_change_cancels_the_work(visit, app):
    page = visit(f"{app.address}?game=heli-hopper")
    page.fill("#key-players", "4")
    expect(page.locator("#method")).to_contain_text("imulated")
    page.fill("#key-players", "2")
    settled(page)
    shows(page, po.HeliHopper())


def test_saving_the_file_updates_the_page_and_a_mistake_keeps_the_last_answer(visit, app, edit):
    page = visit(app.address)
    expect(page.locator("#figures")).to_contain_text("66.7%")
    edit("faces: tuple = (0, 1)", "faces: tuple = (0, 0, 1)")
    expect(page.locator("#figures")).to_contain_text("60.0%")
    edit("s.heads[turn.seat] +=", "s.haeds[turn.seat] +=")
    expect(page.locator("#problem")).to_contain_text("s.haeds[turn.seat] +=")
    expect(page.locator("#figures")).to_contain_text("60.0%")


@pytest.fixture
def returning(visit, app):
    """A browser with what the second release saved in it, and from which the samples app-* were downloaded."""
    entries = json.loads((SAMPLES / "browser.json").read_text(encoding="utf-8"))
    origin = {"origin": app.address.rstrip("/"), "localStorage": [{"name": k, "value": v} for k, v in entries.items()]}
    return lambda path: visit(app.address + path, storage_state={"origins": [origin]})


def test_rules_and_a_pin_that_an_earlier_release_saved_open_whole(returning, tmp_path):
    page = returning("?game=hopp-toddler")
    expect(page.locator("#differences")).to_contain_text("52.4%")
    for game, name in {"hopp-toddler": "toddler", "hopp-older": "older", "heli-hopper": "heli"}.items():
        page.select_option("#game", game)
        settled(page)
        assert po.load(downloaded(page, "#setup", tmp_path)) == po.load(SAMPLES / f"app-{name}.toml")
    for game, name in {"pig": "pig", "snakes-and-ladders": "snakes"}.items():
        page.select_option("#game", game)
        expect(page.locator("#command")).to_have_text((SAMPLES / f"app-{name}-command.txt").read_text())
    page.click("#back")
    shows(page, po.HoppToddler(toys=5))


@pytest.mark.parametrize(("viewport", "scheme", "lang"), [(DESKTOP, "light", "en"), (PHONE, "dark", "de")], ids=str)
@pytest.mark.parametrize(("path", "state"), [("?game=hopp-older&", "exact"), ("heli-hopper?", "missing")])
def test_axe_finds_nothing(visit, app, path, state, viewport, scheme, lang):
    page = visit(f"{app.address}{path}lang={lang}", viewport=viewport, color_scheme=scheme)
    settled(page, state)
    page.evaluate(UNFOLD)
    assert (page.get_attribute("html", "lang"), axe_violations(page), page.evaluate(TOO_WIDE)) == (lang, [], 0)


def test_firefox_gets_an_answer(firefox, app):
    firefox.navigate(f"{app.address}?game=hopp-toddler")
    until(lambda: "51.9%" in firefox.execute_script("return document.getElementById('figures').textContent"))
    firefox.navigate("about:blank")


def test_it_runs_from_an_installed_wheel(visit, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-index",
        "--target",
        tmp_path / "site",
    ]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    installed = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    where = subprocess.check_output([sys.executable, "-c", "import playodds; print(playodds.__file__)"], **installed)
    assert where.decode().startswith(str(tmp_path))
    with App(**installed) as app:
        page = visit(f"{app.address}?game=hopp-toddler&lang=de")
        expect(page.locator("#figures")).to_contain_text("51,9")
        page.goto(f"{app.address}heli-hopper")
        settled(page, "missing")
        page.goto("about:blank")
