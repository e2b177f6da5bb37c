"""The page Heli Hopper at home, in a real browser."""

import json

import pytest
from app_server import App
from browsers import PHONE, TOO_WIDE
from helpers import DATA, ROOT
from playwright.sync_api import expect

import playodds as po

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("app")]
expect.set_options(timeout=60_000)  # only so that a failing test ends
SAMPLES = DATA / "format-2"
MARKUP = "<img src=x>"


def settled(page, state="exact"):
    expect(page.locator("body")).to_have_attribute("data-state", state)


def downloaded(page, button, folder):
    with page.expect_download(timeout=120_000) as download:
        page.click(button)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


@pytest.fixture
def returning(visit, app):
    """A browser with what the second release saved in it, and from which the samples app-* were downloaded."""
    entries = json.loads((SAMPLES / "browser.json").read_text(encoding="utf-8"))
    origin = {"origin": app.address.rstrip("/"), "localStorage": [{"name": k, "value": v} for k, v in entries.items()]}
    return lambda path: visit(app.address + path, storage_state={"origins": [origin]})


def test_a_family_finds_its_head_start_on_a_phone_and_loses_nothing(visit, tmp_path):
    with App() as app:
        page = visit(f"{app.address}heli-hopper", viewport=PHONE, has_touch=True)
        page.fill("#fields", "1 2 3 4 1 2 3 4 1 2")
        for pilot, (name, misses, hits) in enumerate([("Mum", 4, 8), (MARKUP, 9, 3)]):
            page.fill(f"#name-{pilot}", name)
            page.check(f"#flying-{pilot}")
            for spot in ["off"] * misses + ["+2"] * hits:
                page.tap(f'[data-spot="{spot}"]')
        page.check("#youngest-1")
        page.tap('[data-spot="black"]')
        page.tap("#undo")
        settled(page, "done")
        page.goto("about:blank")
        app.stop()
        app.start()
        page.goto(f"{app.address}heli-hopper")
        settled(page, "done")
        game = po.HeliHopper(fields=[1, 2, 3, 4, 1, 2, 3, 4, 1, 2], flights=downloaded(page, "#export", tmp_path))
        fair = po.balance(game)
        assert [dict(pilot.landings) for pilot in game.pilots] == [{"off": 9, "+2": 3}, {"off": 4, "+2": 8}]
        low, high = fair.start_interval[0]
        expect(page.locator("#outcome")).to_contain_text(f"{MARKUP}: field {fair.start[0]} ({low} to {high})")
        assert page.evaluate(TOO_WIDE) == 0
        page.goto("about:blank")


def test_flights_come_in_as_the_commands_read_them(visit, app):
    page = visit(f"{app.address}heli-hopper")
    page.set_input_files("#import", flights := ROOT / "docs/examples/flights.csv")
    settled(page, "done")
    assert (
        page.locator(".name").evaluate_all("all => all.map(own => own.value)") == po.HeliHopper(flights=flights).names
    )


def test_flights_that_an_earlier_release_saved_open_whole_and_can_be_undone(returning, tmp_path):
    page = returning("heli-hopper")
    settled(page, "done")
    expect(page.locator("#fields")).to_have_value("1 2 3, 4 1 2")
    expect(page.locator("#spots")).to_have_value("x2 +1 +5")
    expect(page.locator("#flying-1")).to_be_checked()
    flown, saved = downloaded(page, "#export", tmp_path), SAMPLES / "app-flights.csv"
    assert po.HeliHopper(flights=flown).pilots == po.HeliHopper(flights=saved).pilots
    for _ in ("black", "+5", "+5", "the removal of a pilot"):
        page.click("#undo")
    imported = po.HeliHopper(flights=SAMPLES / "german.csv").pilots
    flown = downloaded(page, "#export", tmp_path)
    assert po.HeliHopper(flights=flown).pilots == (*imported, po.Pilot("Opa", {"off": 1}))
