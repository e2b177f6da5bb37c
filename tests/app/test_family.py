"""The page Heli Hopper at home, on a phone with a touch screen, through `--host`."""

import json

import pytest
from app_server import App, until
from browsers import PHONE, TOO_WIDE, UNFOLD, axe_violations, settled
from helpers import DATA
from playwright.sync_api import expect

import playodds as po

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("app")]
SAMPLES = DATA / "format-2"
SAVED_AS = "playodds:family:heli-hopper"
ENTRIES = f"localStorage['{SAVED_AS}']"
MARKUP = "<img src=x>"
FIELDS = [1, 2, 3, 4, 1, 2, 3, 4, 1, 2]
LAST_WEEK = "Landung;Mum;Ida;Opa\ndaneben;4;9;1\n+2;8;3;1\n"
PLACES = "all => all.map((own) => [own.dataset.spot, own.offsetLeft, own.offsetTop])"


@pytest.fixture(scope="module")
def home():
    with App("--host", "localhost") as running:
        yield running


@pytest.fixture
def phone(visit, home):
    def opened(lang="en", app=home, **options):
        options |= {"viewport": PHONE, "has_touch": True, "is_mobile": True}
        return settled(visit(f"{app.address}heli-hopper?lang={lang}", **options))

    return opened


def fly(page, flights):
    """Name the pilots, and tap their landings."""
    for pilot, (name, spots) in enumerate(flights.items()):
        if pilot > 1:
            page.tap("#add")
        page.fill(f"#name-{pilot}", name)
        page.tap(f"#flying-{pilot}")
        land(page, *spots)
    return page


def land(page, *spots):
    for spot in spots:
        page.tap(f'[data-spot="{spot}"]')


def has_flights(page, counts):
    expect(page.locator("#flyers span")).to_have_text(list(counts))
    expect(page.locator("#flyers small")).to_have_text(list(map(str, counts.values())))


def another_tab(page):
    (tab := page.context.new_page()).goto(page.url)
    return settled(tab)


def load(page, text, name="old.csv"):
    with settled(page).expect_file_chooser() as chooser:
        page.tap("#choose")
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")})
    expect(dialog := page.locator("#dialog")).to_be_in_viewport(ratio=1)
    return dialog


def downloaded(page, button, folder):
    with settled(page).expect_download() as download:
        page.tap(button)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def undo_alone(page, words):
    settled(page).evaluate("document.getElementById('history').open = true")
    page.locator("#steps li", has_text=words).first.get_by_role("button").tap()


def test_a_family_finds_its_head_start_on_the_board_and_loses_nothing(phone, tmp_path):
    with App("--host", "localhost") as app:
        page = fly(phone(app=app), {"Mum": ["off"] * 4 + ["+2"] * 8, MARKUP: ["off"] * 9 + ["+2"] * 3})
        page.fill("#fields", " ".join(map(str, FIELDS)))
        settled(page).tap("#youngest-1")
        expect(page.locator("#begins")).to_contain_text(MARKUP)
        page.goto("about:blank")
        app.stop()
        app.start()
        page.goto(f"{app.address}heli-hopper")
        settled(page, "done")
        game = po.HeliHopper(fields=FIELDS, flights=downloaded(page, "#export", tmp_path))
        assert [dict(pilot.landings) for pilot in game.pilots] == [{"off": 9, "+2": 3}, {"off": 4, "+2": 8}]
        fair = po.balance(game)
        start, (_, high) = fair.start[0], fair.start_interval[0]
        expect(page.locator("#verdict")).to_have_text(f"{MARKUP} starts {start} fields ahead. {MARKUP} begins.")
        for words in (f"count {start} fields", f"printed on that field is {FIELDS[start - 1]}.", f"to {high})"):
            expect(page.locator("#outcome")).to_contain_text(words)
        picture = [f"{printed}{MARKUP * (place == start)}" for place, printed in enumerate(FIELDS, 1)]
        expect(page.locator(".board .field")).to_have_text(["1Start", *picture[1:]])
        expect(page.locator(".board .before b")).to_have_text(["Mum"])
        expect(page.locator("#made-up")).to_be_hidden()
        assert (axe_violations(page), page.evaluate(TOO_WIDE)) == ([], 0)
        page.tap("#all-odds")
        expect(page.locator("#figures")).to_contain_text(f"{po.solve(game.replace(start=fair.start)).win[0]:.1%}")
        page.goto("about:blank")


def test_a_made_up_track_says_so_beside_the_answer_and_nobody_is_sent_to_field_0(phone):
    page = phone()
    load(page, "landing,Mum,Ida\nblack,10,10").get_by_role("button", name="Ida").tap()
    expect(page.locator("#made-up")).to_contain_text("made-up track")
    expect(page.locator("#made-up")).to_be_visible()
    expect(page.locator("#gist")).to_contain_text("Made-up track!")
    page.fill("#fields", "1 2")
    expect(page.locator("#verdict")).to_have_text("Nobody gets a head start. Ida begins.")
    assert "field 0" not in page.inner_text("main")
    expect(page.locator("#outcome > :first-child")).to_contain_text("No start makes this race even")


def test_a_file_is_added_without_a_removed_pilot_and_can_be_undone_alone(phone):
    page = fly(phone(), {"Mum": ["off"], "Ida": ["x2", "x2"], "Opa": ["red"]})
    page.tap("#remove-2")
    dialog = load(page, LAST_WEEK)
    has_flights(page, {"Mum": 1, "Ida": 2})
    expect(dialog.get_by_label("Opa")).not_to_be_checked()
    assert axe_violations(settled(page)) == []
    expect(page.locator("#add-flights")).to_have_class("main")
    page.tap("#add-flights")
    expect(dialog.locator("tbody tr")).to_have_text(["Mum13", "Ida14"])
    page.tap("#close")
    expect(load(page, LAST_WEEK)).to_contain_text("would count them twice")
    expect(dialog.locator(".main")).to_have_count(0)
    page.tap("#close")
    page.tap("#flying-0")
    land(page, "blue")
    undo_alone(page, "old.csv")
    has_flights(page, {"Mum": 2, "Ida": 2})


@pytest.mark.parametrize("step", ["replace", "clear"])
def test_flights_come_back_after_a_reload_and_add_up_with_later_ones(phone, step):
    page = fly(phone(), {"Mum": ["off"], "Ben": ["x2", "x2"]})
    if step == "replace":
        load(page, LAST_WEEK)
        page.tap("#replace-flights")
        page.tap("#close")
    else:
        settled(page).tap("#clear")
    has_flights(page, {"replace": {"Mum": 12, "Ida": 12, "Opa": 2}, "clear": {"Mum": 0, "Ben": 0}}[step])
    expect(page.locator("#undo")).to_be_in_viewport(ratio=1)
    settled(page).tap("#flying-1")
    land(page, "blue")
    expect(page.locator("#latest")).to_contain_text("blue")
    page.reload()
    undo_alone(page, step)
    has_flights(page, {"replace": {"Mum": 1, "Ben": 2, "Ida": 1}, "clear": {"Mum": 1, "Ben": 3}}[step])


def test_too_many_pilots_cannot_be_added_until_some_are_left_out(phone):
    page = fly(phone(), {"Mum": ["off"], "Ida": []})
    dialog = load(page, "landing,A,B,C,D,E\noff,1,1,1,1,1")
    expect(page.locator("#add-flights")).to_be_disabled()
    dialog.get_by_label("E", exact=True).tap()
    page.tap("#add-flights")
    has_flights(page, {"Mum": 1, "Ida": 0} | dict.fromkeys("ABCD", 1))


def test_sheets_as_families_keep_them_load_and_a_doubt_is_told(phone):
    page = phone("de")
    for text, mama, note in [
        ("Woche;Pilot;Landung;Würfe\n1;Mama;x2;5\n1;Ole;x2;1\n2;Mama;x2;6\n2;Ole;x2;1\n", 11, []),
        ("Nr;Landung;Mama;Ole;Insgesamt\n1;leer;4;1;5\n2;3;2;1;3\n;Summe;6;2;8\n", 6, []),
        ("Datum;Name;Landung\n1.2.2025;Mama;Neben dem Plan\n1.2.2025;Ole;Auf dem Plan, kein Feld\n", 1, []),
        ("name;landing\nMama;Missed the plan\nOle;On the plan, no field\n", 1, []),
        ("name;landing\nMama;Missed the board\nOle;On the board, no field\n", 1, []),
        ("Name;Landung;Anzahl\nMama;x2;3\nMama;Rot;\nOle;x2;1\nOle;Rot;\n", 4, ["In 2 Zeilen"]),
        ("Name;Landung;Serien\n" + "Mama;x2;3\nOle;x2;2\n" * 2, 2, ["'Serien' wird nicht gelesen"]),
    ]:
        expect(load(page, text).locator("[role=status] p")).to_contain_text(note)
        has_flights(page, {"Mama": mama, "Ole": 2 if mama > 1 else 1})
        page.tap("#undo-file")


def test_a_refusal_is_in_view_in_german_with_a_template_that_loads(phone, tmp_path):
    page = fly(phone("de"), {"Mama": ["off"], "Jörg": []})
    expect(load(page, "Pilot;Landung\nMama;grnü")).to_contain_text("old.csv, Zeile 2: 'grnü' ist keine")
    blank = downloaded(page, "#dialog-template", tmp_path).read_text(encoding="utf-8-sig")
    assert blank.startswith("Landung;Mama;Jörg\nNeben dem Plan;;\n")
    page.tap("#close")
    expect(load(page, "PK\x00 a workbook")).to_contain_text("Speichern Sie")
    page.tap("#close")
    load(page, blank.replace("x2;;", "x2;2;5"))
    page.tap("#add-flights")
    has_flights(page, {"Mama": 3, "Jörg": 5})


def test_the_page_asks_who_is_the_youngest_and_the_answer_says_who_begins(phone):
    page = phone()
    page.fill("#fields", "1 2")
    expect(dialog := load(page, LAST_WEEK)).to_contain_text("Who is the youngest?")
    dialog.get_by_role("button", name="Ida").tap()
    expect(page.locator("#verdict")).to_contain_text("Ida begins.")
    settled(page).tap("#remove-1")
    expect(page.locator("#begins")).to_contain_text("Who is the youngest?")
    expect(page.locator("#begins")).to_be_in_viewport()
    expect(page.locator("#verdict")).to_contain_text("Who is the youngest?")
    page.locator("#outcome").get_by_role("button", name="Opa").tap()
    expect(page.locator("#verdict")).to_contain_text("Opa begins.")


def test_removing_a_pilot_moves_no_landing_and_a_second_tap_removes_nobody(phone):
    page = fly(phone(), {"A": [], "B": [], "C": [], "D": []})
    page.tap("#flying-2")
    page.locator("#remove-0").scroll_into_view_if_needed()
    box = page.locator("#remove-0").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    land(page, "x2")
    has_flights(page, {"B": 0, "C": 1, "D": 0})
    page.tap("#remove-1")
    page.tap('[data-spot="x2"]', force=True)
    expect(page.locator("#landings-hint")).to_have_text("First choose who is flying.")
    page.locator(".removed", has_text="C removed").get_by_role("button").tap()
    has_flights(page, {"B": 0, "C": 1, "D": 0})


def test_undo_takes_back_one_step_and_can_itself_be_taken_back(phone):
    page = fly(phone(), {"A": ["red"], "B": [], "C": ["off"]})
    page.tap("#remove-2")
    page.tap("#add")
    page.press("#name-1", "End")
    page.keyboard.type("en")
    page.fill("#fields", "1 2")
    page.tap("#undo")
    expect(page.locator("#fields")).to_have_value("")
    has_flights(page, {"A": 1, "Ben": 0, "Pilot 4": 0})
    for third in ({"Pilot 4": 0}, {}, {"C": 1}, {"C": 0}):
        page.tap("#undo")
        has_flights(page, {"A": 1, "B": 0, **third})
    page.tap("#redo")
    has_flights(page, {"A": 1, "B": 0, "C": 1})


def test_an_earlier_landing_is_corrected_alone(phone, tmp_path):
    page = fly(phone(), {"A": ["red", "x2"], "B": ["red"]})
    undo_alone(page, "A: red")
    has_flights(page, {"A": 1, "B": 1})
    flown = po.HeliHopper(flights=downloaded(page, "#export", tmp_path)).pilots
    assert flown == (po.Pilot("A", {"x2": 1}), po.Pilot("B", {"red": 1}))


def test_after_a_reload_the_buttons_are_in_place_before_the_server_answers(phone):
    page = fly(phone("de"), {"A": ["off"], "B": []})
    page.fill("#fields", "1 2 3")
    page.fill("#spots", "3x, plus5 -1 x2 +7")
    expect(page.locator("#calculating button")).to_have_count(5)
    before = settled(page).locator("[data-spot]").evaluate_all(PLACES)
    held = []
    page.route("**/api/start*", lambda route: held.append(route))
    page.reload()
    assert page.locator("[data-spot]").evaluate_all(PLACES) == before
    until(lambda: page.title() and held)[0].continue_()
    settled(page, "missing")
    assert page.locator("[data-spot]").evaluate_all(PLACES) == before


def test_two_tabs_add_up(phone):
    page = fly(phone(), {"A": ["off"], "B": []})
    other = another_tab(page)
    land(other, "red")
    expect(page.locator("#latest")).to_have_text("B: red")
    land(page, "red")
    has_flights(page, {"A": 1, "B": 2})


def test_a_tab_that_slept_overwrites_nothing_and_its_undo_still_works(phone):
    page = phone()
    page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    page.reload()
    load(page, LAST_WEEK)
    other = another_tab(page)
    other.tap("#flying-0")
    land(other, "red", "red")
    has_flights(other, {"Mum": 14, "Ida": 12, "Opa": 2})
    until(lambda: page.evaluate(ENTRIES) == other.evaluate(ENTRIES))  # each tab has a process, and a copy
    page.tap("#undo-file")
    has_flights(page, {"Pilot 1": 0, "Pilot 2": 0, "Mum": 2})


def test_with_full_storage_the_page_says_so_and_keeps_its_taps_when_another_tab_saves(phone):
    page = fly(phone(), {"A": ["off"], "B": []})
    has_flights(page, {"A": 1, "B": 0})
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    land(page, "red", "red")
    expect(page.locator("#unsaved")).to_be_in_viewport()
    other = another_tab(page)
    land(other, "blue")
    expect(page.locator("#flyers small")).to_have_text(["1", "3"])


def test_steps_beyond_the_last_thousand_keep_their_flights(phone):
    page = fly(phone(), {"A": [], "B": [], "C": ["red"]})
    page.tap("#remove-0")
    has_flights(page, {"B": 0, "C": 1})
    page.evaluate("for (let tap = 0; tap < 1005; tap++) document.querySelector('[data-spot=off]').click()")
    expect(page.locator(".removed")).to_have_count(0)
    page.reload()
    has_flights(page, {"B": 0, "C": 1006})


def test_the_page_says_that_safari_forgets_and_offers_the_download(phone):
    page = phone(color_scheme="dark")
    expect(page.locator("#kept")).to_contain_text("Safari")
    page.tap("#kept + p #export")
    expect(page.locator("#dialog")).to_contain_text("There are no flights yet.")
    page.tap("#close")
    land(page, "off")
    page.evaluate(UNFOLD)
    assert axe_violations(settled(page)) == []


def test_flights_that_an_earlier_release_saved_open_whole_and_can_be_undone(phone, home, tmp_path):
    entries = json.loads((SAMPLES / "browser.json").read_text(encoding="utf-8"))
    page = phone(storage_state=home.stored(entries))
    expect(page.locator("#verdict")).to_contain_text("Ida begins.")
    expect(page.locator("#fields")).to_have_value("1 2 3, 4 1 2")
    expect(page.locator("#spots")).to_have_value("x2 +1 +5")
    expect(page.locator("#flying-1")).to_be_checked()
    flown, saved = downloaded(page, "#export", tmp_path), SAMPLES / "app-flights.csv"
    assert po.HeliHopper(flights=flown).pilots == po.HeliHopper(flights=saved).pilots
    undo_alone(page, "Opa removed")
    has_flights(page, {"Jörg": 9, "Ida": 10, "Opa": 1})
    for _ in ("black", "+5", "+5"):
        page.tap("#undo")
    has_flights(page, {"Jörg": 9, "Ida": 7, "Opa": 1})
    joerg, ida = po.HeliHopper(flights=SAMPLES / "german.csv").pilots
    flown = downloaded(page, "#export", tmp_path)
    assert po.HeliHopper(flights=flown).pilots == (ida, po.Pilot("Opa", {"off": 1}), joerg)


def test_steps_that_an_earlier_release_saved_are_undone_alone_across_a_removal(phone, home):
    def unnamed(*tables):
        return {"pilots": [{"name": "", "landings": own} for own in tables], "youngest": 0, "flying": 0}

    steps = [
        {"what": "Pilot 3: red", "pilot": 2, "spot": "red"},
        {"what": "Pilot 1 removed", "before": unnamed({"off": 5}, {"off": 2}, {"red": 1})},
        {"what": "Pilot 1: x2", "pilot": 0, "spot": "x2"},
    ]
    entries = {"fields": "1 2", "spots": "x2", "steps": steps, **unnamed({"off": 2, "x2": 1}, {"red": 1})}
    page = phone(storage_state=home.stored({SAVED_AS: json.dumps(entries)}))
    undo_alone(page, "Pilot 3: red")
    expect(page.locator("#flyers small")).to_have_text(["3", "0"])
    undo_alone(page, "Pilot 1 removed")
    expect(page.locator("#flyers small")).to_have_text(["5", "3", "0"])


def test_firefox_loads_a_file_and_downloads_the_flights(firefox, home, tmp_path):
    (path := tmp_path / "old.csv").write_text(LAST_WEEK.replace("Opa", "Jörg"), encoding="cp1252")
    firefox.navigate(f"{home.address}heli-hopper")
    firefox.execute_script("document.getElementById('import').hidden = false")  # or the driver cannot reach it
    firefox.find_element("id", "import").send_keys(str(path))
    until(lambda: firefox.find_elements("id", "close"))[0].click()
    firefox.execute_script("document.getElementById('export').click()")  # an answer may move it meanwhile
    saved = firefox.downloads / "flights.csv"
    until(lambda: saved.exists() and saved.stat().st_size)
    assert po.HeliHopper(flights=saved).pilots == po.HeliHopper(flights=path).pilots
    firefox.navigate("about:blank")
