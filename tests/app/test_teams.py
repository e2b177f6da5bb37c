"""A game of teams, and one with a loser, in the app."""

import pytest
from app_server import App
from browsers import settled
from playwright.sync_api import expect

PAIRS = """    teams = po.Teams({"Red": [0, 2], "Blue": [1, 3]})\n"""


@pytest.fixture
def team_file(own_file):
    """Whoever first throws heads wins for the team: Red does so in 2 games of 3."""
    own_file.write_text(own_file.read_text().replace("players: int = 2\n", f"players: int = 4\n{PAIRS}"))
    return own_file


def test_a_loser_is_shown_and_compared(ask, own_file):
    own_file.write_text(own_file.read_text().replace("else turn.finish(turn.seat)", "else turn.lose(turn.seat)"))
    pinned, now = (ask("odds", own_file, changes={"players": players})["answer"] for players in "23")
    assert [(label, text) for label, _, text in now["bars"]] == [
        ("Seat 1 loses", "57.1%"),
        ("Seat 2 loses", "28.6%"),
        ("Seat 3 loses", "14.3%"),
    ]
    assert now["measures"][:2] == [["Gap in the chances to lose", "42.9 percentage points"], ["Ties", "0%"]]
    rows = ask("compare", own_file, pinned=pinned["digest"], now=now["digest"])["comparison"]["rows"]
    assert rows[0] == ["Seat 1 loses", "66.7%", "57.1%", "-9.5"]


@pytest.mark.browser
@pytest.mark.xdist_group("app")
def test_teams_are_shown_pinned_and_evened(visit, team_file):
    with App(team_file) as app:
        page = visit(f"{app.address}?goal=3")
        figures, differences = page.locator("#figures"), page.locator("#differences")
        settled(page, "exact").click("#pin")
        page.fill("#key-goal", "1")
        expect(figures).to_contain_text("66.7%")
        expect(figures).to_contain_text("Team Red wins")
        expect(differences.locator("tr", has_text="Team Blue wins")).to_contain_text("33.3%")
        page.fill("#key-goal", "3")
        settled(page).click("#balance")
        expect(page.locator("#advice")).to_contain_text("Blue")
        page.fill("#key-players", "3")
        expect(page.locator("#key-players-problem")).to_contain_text("Every seat is in exactly one team")
        page.goto("about:blank")
