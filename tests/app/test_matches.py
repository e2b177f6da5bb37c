"""Watching and playing in the app."""

import re

import pytest
from app_server import App, until
from browsers import DESKTOP, PHONE, TOO_WIDE, UNFOLD, axe_violations, settled
from playwright.sync_api import expect

import playodds as po

pytestmark = pytest.mark.xdist_group("app")

TOSS = "s.heads[turn.seat] += turn.roll(list(self.faces))"
# Whoever begins wins by taking sure heads. After a toss, it takes a head (1 in 2) not to fall behind.
SURE_OR_TOSS = 's.heads[turn.seat] += 1 if turn.choose(["<b>sure", "toss"]) == "<b>sure" else turn.roll([0, 1])'
PLAYED = "playodds:played-1"
# Browsers hold such entries, so the same seed and choices must go on giving the same game, and the same check.
SAVED = """[{"game": "pig", "changes": {"goal": "20"}, "seat": "1", "seed": "3", "choices": [0], "turns": 1,
"check": 2951099610}]"""


def ready(page):
    return settled(page, "ready")


def tap(page, button):
    ready(page).click(button)
    return ready(page)


def report_on(page):
    return ready(page).locator("#turns .turn").all_text_contents()


def test_the_person_has_the_seat_as_written_whoever_begins(ask):
    events = ask("match", "hopp-toddler", changes={"names": ["Ada", "Ben"], "first": "2"}, seat="1")
    assert (events["form"]["seats"], events["match"]["halts"][:2]) == (["Ada", "Ben"], [2, 4])
    assert "(Ada), you" in events["match"]["turns"][2]["heading"]


@pytest.mark.parametrize(
    ("game", "sent", "cause"),
    [
        ("pig", {"changes": {"@strategies": ["os.getcwd"]}}, "none of the choices"),
        ("pig", {"seat": "3"}, "@seat is '3'"),
        ("pig", {"seed": "1+1"}, "@seed is '1\\+1'"),
        ("hopp-toddler", {"seat": "1", "choices": [0]}, "The rules have changed"),
    ],
)
def test_a_request_is_only_numbers_and_entries_of_menus(ask, game, sent, cause):
    with pytest.raises(po.InputError, match=cause):
        ask("match", game, **sent)


@pytest.mark.slow
def test_one_worker_keeps_the_solved_game_and_takes_no_other(app, edit):
    log = app.file.with_suffix(".log")
    edit(TOSS, f"with open({str(log)!r}, 'a') as log: print(os.getpid(), file=log)\n        {SURE_OR_TOSS}")

    def calls(task, goal, **request):
        log.write_text("")
        assert "problem" not in app.ask(f"/api/{task}", game=app.own, changes={"goal": goal}, **request)
        return log.read_text().split()

    first, others = calls("match", "9", seat="1"), calls("odds", "9") + calls("match", "8", seat="1")
    move = calls("match", "9", seat="1", choices=[0])
    assert (set(move), set(move) & set(others)) == (set(first), set())
    assert len(move) < 20 < 81 < len(first)  # a solve calls `play` in each of the positions


@pytest.mark.slow
def test_where_best_play_is_out_of_reach_the_opponent_learns_and_the_page_says_so(own_file):
    own_file.write_text(own_file.read_text().replace(TOSS, SURE_OR_TOSS))
    with App(own_file, "--memory", "1kB") as app:
        changes = {"players": "3", "goal": "3", "@strategies": ["", "best", "random"]}
        match = app.ask("/api/match", game=app.page_data()["named"], changes=changes, seat="1", worth=True)["match"]
    assert re.search("Seat 2 .*learned.*Seat 3 chooses at random.*learned play stands in", " ".join(match["basis"]))
    assert "estimated" in match["asked"]["remark"]


@pytest.mark.browser
def test_one_tap_leads_from_the_odds_to_a_game_that_can_be_stepped_through_and_sent_on(visit, app):
    game = po.HoppToddler(toys=5)
    match = po.watch(game)
    page = visit(f"{app.address}?game=hopp-toddler&toys=5", viewport=PHONE)
    page.get_by_role("link", name="Watch").click()
    assert len(report_on(page)) == len(match.turns) + 1
    for button in ("#next", "#next", "#previous"):
        page.click(button)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#now")).to_contain_text(match.to_frame().text[1])
    expect(page.locator("#legend")).to_contain_text(f"Seat 1 {match.chances[2][0]:.0%}")
    for part in ("#curve", "#picture", "#now", "#next"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    box = (curve := page.locator("#curve svg")).bounding_box()
    curve.click(position={"x": box["width"] * 7 / len(match.turns), "y": 20})
    expect(page.locator("#turns [aria-current]")).to_contain_text("Turn 7:")

    tap(page, "#shortest").keyboard.press("End")
    shortest = po.watch(game, which="shortest")
    expect(page).to_have_url(re.compile(f"toys=5&@seed={shortest.seed}&@turn={len(shortest.turns)}&"))
    colleague = visit(page.url)
    assert (report_on(colleague), colleague.inner_text("#now")) == (report_on(page), page.inner_text("#now"))
    page.click("#stuck")
    expect(page.locator("#problem")).to_have_text(re.compile(r"^No stuck game was found among [\d,]+ games\.$"))
    page.go_back()
    expect(page.locator("#turns .turn")).to_have_count(len(match.turns) + 1)


@pytest.mark.browser
def test_a_game_is_played_with_hints_and_undo_and_ends_with_the_costliest_choice(visit, app, edit):
    edit(TOSS, SURE_OR_TOSS)
    page = tap(visit(f"{app.address}play?goal=2&@seed=1", viewport=PHONE), "#worth")
    expect(page.locator("#options button")).to_have_text(["<b>sure 100% best", "toss 50.0%"])
    for button in page.locator("#options button, #undo").all():
        box = button.bounding_box()
        assert (box["height"] >= 44, PHONE["height"] * 0.7 < box["y"] < PHONE["height"] - 44) == (True, True)
    start = report_on(page)
    after_a_toss = report_on(tap(page, "#option-1"))
    assert report_on(tap(page, "#undo")) == start != after_a_toss
    assert report_on(tap(page, "#option-1")) == after_a_toss  # undo buys no new luck
    tap(page, "#option-0")
    expect(page.locator("#prompt")).to_contain_text("came in turn 1. You chose “toss”, but “<b>sure”")
    assert report_on(tap(page, "#again")) == start
    page.click("#rules > summary")
    page.select_option("#seat", "2")
    ready(page).select_option("#key-of-strategies-0", "random")
    expect(page.locator("#turns")).to_contain_text("You play as Seat 2. Seat 1 chooses at random.")
    expect(page.locator("#key-of-strategies-1")).to_be_hidden()


@pytest.mark.browser
def test_no_game_is_lost_to_a_reload_a_language_another_tab_or_a_restart(visit):
    with App() as app:
        page = visit(f"{app.address}play?game=pig&goal=20", storage_state=app.stored({PLAYED: SAVED}))
        assert report_on(page)[-1].endswith("Rolls 5. Chooses “roll”. Rolls 5.")
        (tab := page.context.new_page()).goto(page.url)
        ready(tab)
        ours = report_on(tap(page, "#option-0"))
        expect(tab.locator("#turns .turn")).to_have_text(ours)
        tab.goto(f"{app.address}play?game=hopp-toddler")
        theirs = report_on(tap(tap(tab, "#option-0"), "#option-0"))  # a game without choices goes turn by turn
        assert theirs[-1].startswith("Turn 4: Seat 2")
        app.stop()
        app.start()
        page.click("nav a[lang=de]")
        expect(page.locator("#turns")).to_contain_text("Würfelt")
        page.click("nav a[lang=en]")
        page.wait_for_url("**lang=en")
        assert report_on(page) == ours
        tab.reload()
        assert report_on(tab) == theirs
        tap(page, "#new").click("#rules > summary")
        expect(page.locator("#earlier a")).to_have_text([re.compile("^Hopp.*turn 3$"), "Pig, at turn 1"])
        page.context.close()


@pytest.mark.browser
def test_a_game_with_secrets_has_no_undo_and_outlasts_a_restart(visit):
    with App() as app:
        address = f"{app.address}play?game=mau-mau&players=2&@strategies.2=random&@seed=1"
        page = visit(address, viewport=PHONE, storage_state=app.stored({"playodds:ticket": '"1"'}))
        dealt = report_on(page)
        assert ("Seat 1 holds" in dealt[1], "Seat 2 holds" in dealt[1]) == (True, False)
        expect(page.locator("#undo")).to_be_hidden()
        page.reload()
        assert report_on(page) == dealt
        ours = report_on(tap(page, "#option-0"))
        app.stop()
        app.start()
        page.reload()
        assert report_on(page) == ours != dealt
        page.context.close()


@pytest.mark.browser
def test_a_game_with_secrets_is_watched_whole_or_from_one_seat(visit, app):
    page = visit(f"{app.address}watch?game=mau-mau&players=2&@strategies.1=random&@strategies.2=random", viewport=PHONE)
    assert "Secret: Seat 1 holds" in report_on(page)[0]
    page.select_option("#seat", "2")
    expect(page.locator("#basis")).to_contain_text("only what Seat 2 sees")
    view = " ".join(report_on(tap(page, "#any")))
    assert ("Seat 1 holds" in view, "Seat 2 holds" in view) == (False, True)
    expect(page).to_have_url(re.compile("@seat=2&@seed=2"))
    assert (axe_violations(page), page.evaluate(TOO_WIDE)) == ([], 0)


@pytest.mark.browser
@pytest.mark.parametrize("damage", ["null", "7", '{"game": "pig"}', '{"changes": {"goal": null}, "choices": []}'])
def test_a_damaged_entry_costs_no_other_game(visit, app, damage):
    games = SAVED.replace("[", f"[{damage}, ", 1)
    page = visit(f"{app.address}play?game=pig&goal=20", storage_state=app.stored({PLAYED: games}))
    assert report_on(page)[-1].endswith("Rolls 5. Chooses “roll”. Rolls 5.")


@pytest.mark.browser
def test_with_full_storage_a_game_does_not_fall_back_to_its_saved_moves(visit, app):
    page = tap(visit(f"{app.address}play?game=pig&goal=20&@seed=3"), "#option-0")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    latest = report_on(tap(page, "#option-0"))
    expect(page.locator("#unsaved")).to_be_in_viewport()
    tap(page, "#new").go_back()
    expect(page.locator("#turns .turn")).to_have_text(latest)


@pytest.mark.browser
def test_a_tab_that_slept_catches_up_when_it_is_looked_at(visit, app):
    page = visit(f"{app.address}play?game=pig&goal=20&@seed=3")
    page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    ready(page).reload()
    (tab := ready(page).context.new_page()).goto(page.url)
    latest = report_on(tap(tab, "#option-0"))
    until(lambda: page.evaluate(f"'{PLAYED}' in localStorage"))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#turns .turn")).to_have_text(latest)


@pytest.mark.browser
def test_the_address_keeps_the_seed_0(visit, app):
    assert "@seed=0" in ready(visit(f"{app.address}watch?@seed=0")).evaluate("location.search")


@pytest.mark.browser
def test_a_game_that_no_longer_fits_the_script_is_not_played_differently(visit, app, edit):
    edit(TOSS, SURE_OR_TOSS)
    page = visit(f"{app.address}play?goal=5")
    before = report_on(tap(page, "#option-0"))
    edit(TOSS, SURE_OR_TOSS.replace("+= 1", "+= 2"))
    expect(page.locator("#problem")).to_contain_text("The rules have changed since you began this game")
    expect(page.locator("#options")).to_be_hidden()
    edit(TOSS, f"{SURE_OR_TOSS}  # as it was")
    expect(page.locator("#problem")).to_be_empty()
    assert report_on(page) == before


@pytest.mark.browser
@pytest.mark.parametrize(("viewport", "scheme", "lang"), [(DESKTOP, "light", "en"), (PHONE, "dark", "de")], ids=str)
def test_the_keyboard_is_enough_axe_finds_nothing_and_names_stay_text(visit, app, viewport, scheme, lang):
    setup = f"game=hopp-toddler&toys=2&names.1=<i>{'Ada' * 20}&@seed=1&lang={lang}"
    page = ready(visit(f"{app.address}play?{setup}", viewport=viewport, color_scheme=scheme))

    def faults():
        page.evaluate(UNFOLD)
        expect(page.locator("#turns")).to_contain_text("<i>Ada")
        return axe_violations(page), page.evaluate(TOO_WIDE), page.locator("main i").count()

    assert faults() == ([], 0, 0)
    page.focus("#option-0")
    while page.locator("#option-0").count():
        page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_be_focused()
    assert faults() == ([], 0, 0)
    page.goto(f"{app.address}watch?{setup}")
    ready(page).get_by_role("slider").press("ArrowRight")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuenow", "1")
    assert faults() == ([], 0, 0)
