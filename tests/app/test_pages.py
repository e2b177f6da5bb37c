"""The app's pages in a real browser."""

import base64
import io
import json
import os
import re
import shlex
import subprocess
import sys

import pytest
from app_server import App, until
from browsers import DESKTOP, PHONE, TOO_WIDE, UNFOLD, axe_violations, settled
from helpers import DATA, ROOT
from playwright.sync_api import expect
from pypdf import PdfReader

import playodds as po

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("app")]
SAMPLES = DATA / "format-2"
EXACT = "[data-state=exact] #figures"  # a simulation may hit the same figure, and then move on


def shows(page, game):
    expect(page.locator(EXACT)).to_contain_text(f"{po.solve(game).win[0]:.1%}")


def downloaded(page, button, folder):
    with settled(page).expect_download() as download:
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
    expect(page.locator("#figures")).to_contain_text(f"{po.solve(po.HoppToddler(toys=8)).win[0]:.1%}")


def test_pin_fix_apply_and_download(visit, app, tmp_path):
    page = visit(f"{app.address}?game=hopp-toddler")
    settled(page, "exact")
    page.click("#pin")
    settled(page).click("#balance")
    settled(page).click("#apply")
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
    shows(page, po.HeliHopper())


def test_saving_the_file_updates_the_page_and_a_mistake_keeps_the_last_answer(visit, app, edit):
    page = visit(app.address)
    expect(page.locator(EXACT)).to_contain_text("66.7%")
    edit("faces: tuple = (0, 1)", "faces: tuple = (0, 0, 1)")
    expect(page.locator(EXACT)).to_contain_text("60.0%")
    edit("s.heads[turn.seat] +=", "s.haeds[turn.seat] +=")
    expect(page.locator("#problem")).to_contain_text("s.haeds[turn.seat] +=")
    expect(page.locator("#figures")).to_contain_text("60.0%")


def test_a_parent_has_the_toy_count_on_the_first_screen_and_can_take_a_house_rule(visit, app):
    page = visit(f"{app.address}?game=hopp-toddler", viewport=PHONE, has_touch=True)
    page.tap("#children-4")
    page.select_option("#matters", "winner")
    page.select_option("#time", "10")
    expect(page.locator("#advised")).to_have_text("4 toys computed exactly")
    for part in ("#children", "#matters", "#time", "#advised", "#use-count"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0
    settled(page).tap("#use-count")
    shows(page, po.HoppToddler(players=4, toys=4))
    page.select_option("#time", "")
    page.select_option("#matters", "nobody-loses")
    rule = po.recommend(po.HoppToddler(players=4), "nobody-loses")
    expect(page.locator("#advised")).to_contain_text(f"{rule.toys} toys")
    page.tap("#children-3")
    rule = po.recommend(po.HoppToddler(players=3), "nobody-loses").house_rule
    settled(page).locator(".other", has_text=f"With {rule.toys} toys").get_by_role("button").tap()
    shows(page, po.HoppToddler(players=3, toys=rule.toys))


def test_a_phone_shows_the_whole_title_of_a_game(visit, app):
    page = visit(f"{app.address}?game=hopp-toddler&lang=de", viewport=PHONE)
    expect(page.locator("#use-count")).to_be_in_viewport(ratio=1)
    drawn = page.locator(".wrapping").evaluate("(menu) => getComputedStyle(menu, '::after').content")
    assert (drawn, page.evaluate(TOO_WIDE)) == ('"Hopp und Hui!, Variante für die Kleinen"', 0)


def test_the_address_holds_the_setup_for_back_a_second_tab_and_a_colleague(visit, app):
    page = visit(f"{app.address}?game=hopp-toddler")
    shows(page, po.HoppToddler())
    standard = page.url
    page.press("#key-toys", "ArrowUp")
    settled(page).fill("#key-start-1", "2")
    shows(page, ours := po.HoppToddler(toys=8, start=[0, 2]))
    assert page.url == f"{app.address}?game=hopp-toddler&toys=8&start.2=2&lang=en"
    shows(visit(page.url), ours)
    (tab := page.context.new_page()).goto(standard)
    shows(tab, po.HoppToddler())
    tab.fill("#key-players", "3")
    shows(tab, po.HoppToddler(players=3))
    page.reload()
    shows(page, ours)
    page.select_option("#game", "orchard")
    page.go_back()
    shows(page, ours)
    page.go_back()
    shows(page, po.HoppToddler(toys=8))
    expect(page.locator("#key-start-1")).to_have_value("0")
    page.click("nav a[lang=de]")
    expect(page.locator("#headline")).to_contain_text("8 Spielsachen")


def test_a_link_carries_the_flights_or_says_that_it_has_lost_them(visit, app):
    page = visit(f"{app.address}?game=heli-hopper&fields=1+2+1")
    page.set_input_files("#key-flights", flights := ROOT / "docs/examples/flights.csv")
    shows(page, game := po.HeliHopper(fields=[1, 2, 1], flights=flights))
    shows(visit(page.url), game)
    cut = visit(page.url.partition("#")[0])
    expect(cut.locator("#key-flights-problem")).to_contain_text("does not hold this file")
    expect(cut.locator("#figures")).to_be_empty()


def test_an_unknown_game_or_key_is_said(visit, app):
    page = visit(f"{app.address}?game=chess&players=5")
    expect(page.locator("#notice")).to_contain_text("the game “chess”, which this app does not have")
    expect(page.locator("#key-players")).to_have_value("2")
    page.goto(f"{app.address}?game=hopp-toddler&toyz=5&lang=de")
    expect(page.locator("#notice")).to_contain_text("keine Regel „toyz“")
    page.fill("#key-toys", "viele")
    expect(page.locator("#key-toys-problem")).to_contain_text("„Spielsachen“ ist 'viele'")
    expect(page.locator("#notice")).to_be_empty()


def test_where_best_play_is_out_of_reach_all_agree_with_the_answer(visit, own_file, cli, tmp_path):
    """Like Ludo with one seat on `foremost`, but small, and so with a small budget."""
    rolls = "turn.roll(list(self.faces)) * turn.choose([1, 2])"
    keen = "    def keen(self, s, turn, options):\n        return 2\n"
    own_file.write_text(own_file.read_text().replace("turn.roll(list(self.faces))", rolls) + keen)
    with App(own_file, "--memory", "1kB") as app:
        page = visit(f"{app.address}?goal=6&@strategies.2=keen")
        expect(page.locator("#standing")).to_contain_text("the simulation stands")
        expect(page.locator("#standing")).not_to_contain_text("More games")
        _, *arguments = shlex.split(page.inner_text("#command"))
        same = cli("simulate", *arguments[1:], "--json").json
        assert (same["strategies"], f"{same['games']:,} games" in page.inner_text("#method")) == (
            ["random", "keen"],
            True,
        )
        expect(page.locator("#figures")).to_contain_text(f"{same['win'][0]:.1%}")
        assert downloaded(page, "#setup", tmp_path).read_text().strip() == page.inner_text("#command")
        settled(page).click("#balance")
        expect(page.locator("#advice")).to_contain_text("at random")
        assert not re.search("--(memory|insist|games)", page.inner_text("main"))
        report = downloaded(page, "#report", tmp_path).read_text(encoding="utf-8")
        page.goto("about:blank")
    assert ("at random" in report, re.findall("--(?:memory|insist|games)", report)) == (True, [])


def test_a_child_has_one_name_whoever_begins(visit, app):
    page = visit(f"{app.address}?game=hopp-toddler&lang=de")
    page.select_option("#key-first", "2")
    settled(page).click("#balance")
    expect(page.locator("#advice .lead")).to_contain_text("Person A")
    expect(page.locator("#advice .lead")).to_be_in_viewport()
    settled(page).click("#apply")
    boxes = page.locator("fieldset:has(#key-start-0)")
    expect(boxes.get_by_label("Person A")).to_have_value("1")
    expect(boxes.get_by_label("Person B")).to_have_value("0")


def test_the_pinned_rules_keep_their_own_names(visit, app):
    page = visit(f"{app.address}?game=hopp-toddler&names.1=Ada&names.2=Ben&first=2")
    settled(page).click("#pin")
    page.fill("#key-names-1", "Cleo")
    page.select_option("#key-first", "1")
    expect(page.locator("#differences tr", has_text="Who begins").locator("td")).to_have_text(["Ben", "Ada", ""])


def test_a_goal_and_a_time_limit_are_honoured_or_said_and_stay_with_their_game(visit, app):
    page = visit(app.address)
    page.select_option("#goal", "tie")
    page.fill("#minutes", "0,5")
    settled(page).click("#balance")
    expect(page.locator("#advice")).to_contain_text("A head start only evens the chances. For “A shared first place”")
    expect(page.locator("#advice")).to_contain_text("does not fit into 0.5 minutes: it takes 1 minute")
    page.goto(f"{app.address}?game=pig&goal=4&@goal=tie")
    settled(page).click("#tune")
    expect(page.locator("#advice .lead")).to_contain_text("“A shared first place” is out of reach")
    page.fill("#minutes", "9")
    page.select_option("#game", "hopp-toddler")
    expect(page.locator("#matters")).to_have_value("fair")
    expect(page.locator("#minutes")).to_have_value("")


def test_a_game_for_a_score_asks_for_the_points_to_aim_for(visit, app):
    page = visit(f"{app.address}?game=honey-pot&dice=1&rounds=2")
    page.fill("#average", "10.5")
    settled(page).click("#tune")
    settled(page).click("#apply")
    expect(page.locator("#verdict")).to_contain_text("10.50 points on average")
    page.select_option("#key-of-aim", "win")
    page.select_option("#goal", "0.5")
    expect(page.locator("#average")).to_be_hidden()


def test_the_count_for_other_children_cannot_be_taken_while_the_server_is_slow(visit, app):
    page = visit(f"{app.address}?game=hopp-toddler")
    expect(page.locator("#advised")).to_contain_text("toys")
    held = []
    page.route("**/api/**", lambda route: held.append(route))
    page.click("#children-4")
    expect(page.locator("#reasons")).to_have_css("pointer-events", "none")


def test_the_controls_show_what_the_answer_uses(visit, app, edit):
    page = visit(app.address)
    page.focus("#key-goal")
    edit("goal: int = 1", "goal: int = 2")
    expect(page.locator("#key-goal")).to_have_value("2")
    page.goto(f"{app.address}?game=hopp-older&steps=2&colours=3+3&set_size=3")
    page.fill("#key-toys", "4")
    shows(page, po.HoppOlder(steps=2, colours=[2, 2], set_size=3))
    expect(page.locator("#key-colours")).to_have_value("2, 2")
    page.evaluate(UNFOLD)
    page.fill("#key-colours", "4 1")
    expect(page.locator("#key-toys")).to_have_value("5")


def test_a_step_suits_the_number(visit, app):
    page = visit(f"{app.address}?seconds_per_turn=0.29")
    settled(page, "exact")
    page.evaluate(UNFOLD)
    for wanted in ("0.3", "0.31"):
        settled(page).get_by_label("Seconds for a turn: more").click()
        expect(page.locator("#key-seconds_per_turn")).to_have_value(wanted)


def test_a_report_is_finished_after_an_edit(visit, app):
    page = visit(f"{app.address}?goal=2")
    held = []
    page.route("**/api/report*", lambda route: held.append(route))
    settled(page).click("#report")
    page.fill("#key-goal", "3")
    expect(page.locator("#command")).to_contain_text("goal=3")
    with page.expect_download():
        until(lambda: page.title() and held)[0].continue_()
    expect(page.locator("#saved")).to_contain_text("for the rules as they were")


def test_a_broken_file_keeps_nothing_of_the_game_before_and_shows_the_line(visit, app, edit):
    edit("def play(", "def paly(")
    page = visit(f"{app.address}?game=pig&goal=6")
    expect(page.locator("#tune")).to_be_visible()
    page.select_option("#game", app.own)
    expect(page.locator("#problem mark")).to_contain_text("def paly(")
    expect(page.locator("main button:visible, #command:visible")).to_have_count(0)


def test_an_endless_loop_shows_its_line_and_leaves_with_the_edit_that_ends_it(visit, app, edit):
    loop = "        n = self.goal\n        while n != 1:\n            n += 2\n            n += 2\n"
    edit("        return po.State(", f"{loop}        return po.State(")
    page = visit(app.address)
    settled(page, "exact")
    page.fill("#key-goal", "2")
    expect(page.locator("#problem mark")).to_contain_text("while n != 1:")
    expect(page.locator("#key-goal-problem")).to_be_empty()
    page.fill("#key-goal", "1")
    expect(page.locator("#problem")).to_be_empty()


@pytest.fixture
def returning(visit, app):
    """A browser with what the second release saved in it, and from which the samples app-* were downloaded."""
    entries = json.loads((SAMPLES / "browser.json").read_text(encoding="utf-8"))
    return lambda path: visit(app.address + path, storage_state=app.stored(entries))


def test_rules_and_a_pin_that_an_earlier_release_saved_open_whole(returning, app, tmp_path):
    page = returning("?game=hopp-toddler&toys=3")  # a colleague's link comes first
    shows(page, po.HoppToddler(toys=3))
    page.goto(f"{app.address}?game=hopp-toddler")
    expect(page.locator("#differences")).to_contain_text("52.4%")
    expect(page.locator("#notice")).to_contain_text("last used in this browser")
    for game, name in {"hopp-toddler": "toddler", "hopp-older": "older", "heli-hopper": "heli"}.items():
        page.select_option("#game", game)
        assert po.load(downloaded(page, "#setup", tmp_path)) == po.load(SAMPLES / f"app-{name}.toml")
    for game, name in {"pig": "pig", "snakes-and-ladders": "snakes"}.items():
        page.select_option("#game", game)
        expect(page.locator("#command")).to_have_text((SAMPLES / f"app-{name}-command.txt").read_text())
    settled(page).click("#back")
    shows(page, po.HoppToddler(toys=5))


KEEP_WAITING = """() => {
  document.body.dataset.state = "waiting";
  document.querySelector("#count")?.setAttribute("aria-busy", true);
  document.getAnimations().forEach((own) => own.finish());
}"""


@pytest.mark.parametrize(("viewport", "scheme", "lang"), [(DESKTOP, "light", "en"), (PHONE, "dark", "de")], ids=str)
@pytest.mark.parametrize(("path", "state"), [("?game=hopp-older&", "exact"), ("heli-hopper?", "missing")])
def test_axe_finds_nothing(visit, app, path, state, viewport, scheme, lang):
    page = visit(f"{app.address}{path}lang={lang}", viewport=viewport, color_scheme=scheme)
    settled(page, state)
    page.evaluate(UNFOLD)
    assert (page.get_attribute("html", "lang"), axe_violations(page), page.evaluate(TOO_WIDE)) == (lang, [], 0)
    page.evaluate(KEEP_WAITING)
    assert axe_violations(page) == []  # figures that are dimmed can still be read


def in_firefox(firefox, selector, wanted):
    script = f"return document.querySelector('{selector}')?.textContent ?? ''"
    until(lambda: wanted in firefox.execute_script(script))


def press(firefox, button):
    """The driver's own click would miss if an answer arrived and moved the button."""
    assert firefox.find_element("id", button).is_displayed()
    firefox.execute_script(f"document.getElementById('{button}').click()")


def test_firefox_opens_a_shared_address_goes_back_downloads_and_prints(visit, firefox, app):
    sender = visit(f"{app.address}?game=hopp-toddler")
    sender.fill("#key-toys", "5")
    sender.fill("#key-names-1", "Jörg & Ida")
    expect(sender).to_have_url(re.compile("Ida"))
    firefox.navigate(sender.url)
    in_firefox(firefox, EXACT, "52.4%")
    in_firefox(firefox, EXACT, "Jörg & Ida")
    press(firefox, "setup")
    until(lambda: (saved := firefox.downloads / "hopp-toddler.toml").exists() and saved.stat().st_size)
    assert po.load(firefox.downloads / "hopp-toddler.toml") == po.HoppToddler(toys=5, names=["", "Jörg & Ida"])
    press(firefox, "reset")
    in_firefox(firefox, EXACT, "51.9%")
    firefox.go_back()
    in_firefox(firefox, EXACT, "52.4%")
    in_firefox(firefox, "#advised", "toys")
    assert_prints_the_answer(base64.b64decode(firefox._send_message("WebDriver:Print", {}, key="value")))
    firefox.navigate("about:blank")


def test_firefox_downloads_a_report_that_opens(firefox, app):
    firefox.navigate(f"{app.address}?goal=2")
    in_firefox(firefox, "#command", "goal=2")
    press(firefox, "report")
    in_firefox(firefox, "#saved", "coinrace-report.html")
    until(lambda: (saved := firefox.downloads / "coinrace-report.html").exists() and "</html>" in saved.read_text())
    firefox.navigate((firefox.downloads / "coinrace-report.html").as_uri())
    in_firefox(firefox, "h1", "How fair is Coin race?")
    firefox.navigate("about:blank")


def test_chromium_prints_the_answer(visit, app):
    page = visit(f"{app.address}?game=hopp-toddler&toys=5")
    shows(page, po.HoppToddler(toys=5))
    expect(page.locator("#advised")).to_contain_text("toys")
    assert_prints_the_answer(page.pdf())


def assert_prints_the_answer(pdf):
    text = "".join("".join(own.extract_text().split()) for own in PdfReader(io.BytesIO(pdf)).pages)
    assert ("52.4%" in text, "Howmanytoys?" in text, "Download" in text) == (True, True, False)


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
