"""The report's frame in Chromium and Firefox: `make test-browser`."""

import base64
import csv
import io
import re
from xml.etree import ElementTree

import pytest
from app_server import PATIENCE, until
from browsers import DESKTOP, PHONE, RUN_AXE, TOO_WIDE, UNFOLD, axe_source, axe_violations
from matplotlib.image import imread
from playwright.sync_api import expect
from pypdf import PdfReader
from worded_games import Bog, Cherries, code_in

import playodds as po
from playodds.games.gallery.goose import Goose

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("report")]
BOXES = ["card-hopp-und-hui.html", "card-heli-hopper.html"]


@pytest.fixture(scope="module")
def cherries(tmp_path_factory):
    """A user's game with a changed rule, which a head start does not quite even."""
    folder = tmp_path_factory.mktemp("cherries")
    return po.report(Cherries(cherries_needed=5), folder, games=1000, lang="de", figure_titles=False)


@pytest.fixture(scope="module")
def bog(tmp_path_factory):
    return po.report(Bog(), tmp_path_factory.mktemp("bog"), games=1000)


@pytest.fixture(scope="module")
def goose(tmp_path_factory):
    """Solved for two players, and simulated for four."""

    class TwoOrFour(Goose):
        player_counts = (2, 4)

    return po.report(TwoOrFour(), tmp_path_factory.mktemp("goose"), games=1000, memory="200MB")


def unfolded(page):
    page.evaluate(UNFOLD)
    return page


def printed_by(firefox, width=21.0, height=29.7):
    # Marionette's Python client has no method for this WebDriver command.
    pdf = firefox._send_message("WebDriver:Print", {"page": {"width": width, "height": height}}, key="value")
    return printed(base64.b64decode(pdf))


def printed(pdf):
    """The text of each page, without white space, which a PDF does not keep."""
    return [squeezed(page.extract_text()) for page in PdfReader(io.BytesIO(pdf)).pages]


def squeezed(text):
    return "".join(text.replace("ﬁ", "fi").replace("ﬂ", "fl").replace("ﬀ", "ff").split())


def lightness(element):
    return imread(io.BytesIO(element.screenshot()))[..., :3].mean()


def test_a_parent_has_every_verdict_on_the_first_screen_of_a_phone(visit, index):
    page = visit(index, viewport=PHONE)
    verdicts = [own.bounding_box() for own in page.locator(".verdicts p:first-of-type").all()]
    assert len(verdicts) == 3
    assert all(box["y"] + box["height"] <= PHONE["height"] for box in verdicts)
    assert page.evaluate("document.documentElement.scrollHeight") < 17 * PHONE["height"]
    page.evaluate(UNFOLD)
    assert page.evaluate(TOO_WIDE) == 0


def test_the_keyboard_reaches_a_chapter_and_unfolds_it(visit, index):
    page = visit(index, viewport=DESKTOP)

    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return page.keyboard.press("Enter")
        pytest.fail(f"{selector} cannot be reached")

    tab_to("nav a[href='#chapter-3']")
    assert page.locator("#chapter-3 h2").bounding_box()["y"] >= page.locator("nav").bounding_box()["height"]
    tab_to("#chapter-3 .details summary")
    for folds in ("#chapter-3 details[open]", "details[open]"):
        expect(page.locator(folds)).to_have_count(1)


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "dark phone"])
def test_axe_finds_nothing(visit, index, viewport, scheme):
    page = visit(index, viewport=viewport, color_scheme=scheme)
    page.evaluate(UNFOLD)
    assert axe_violations(page) == []


@pytest.mark.parametrize("forced", ["none", "active"])
def test_figures_turn_dark_with_the_page(visit, index, forced):
    page = visit(index, color_scheme="dark", forced_colors=forced)
    assert lightness(page.locator("#advice")) < 0.3
    assert 0.1 < lightness(page.locator(".editors-page img").first) < 0.4
    page.emulate_media(media="print")
    assert lightness(page.locator(".editors-page img").first) > 0.7


def test_every_figure_shows_and_has_alt_text(visit, index):
    images = visit(index).evaluate("[...document.images].map((image) => [image.naturalWidth, image.alt])")
    assert len(images) > 10
    assert all(width > 0 and len(alt) > 40 for width, alt in images)


def test_links_download_even_from_a_mailed_page(visit, index, report_folder):
    page = visit(index)
    page.evaluate(UNFOLD)
    address = page.url
    for ending in ("svg", "png", "pdf", "csv", "txt"):
        with page.expect_download() as download:
            page.locator(f"a[href$='.{ending}']").first.click()
        assert download.value.suggested_filename.endswith(ending)
        assert download.value.path().read_bytes() == (report_folder / download.value.suggested_filename).read_bytes()
    assert page.url == address


@pytest.mark.parametrize("script", [True, False], ids=["with scripts", "without"])
def test_print_has_what_is_folded_and_one_page_for_each_game(visit, index, script):
    page = visit(index, java_script_enabled=script)
    folded = page.locator("details:not([open]) caption").all_text_contents()
    pages = printed(page.pdf(format="A4"))
    assert len(folded) > 10
    assert [caption for caption in folded if squeezed(caption) not in "".join(pages)] == []
    for chapter in page.locator("article[id^=chapter]").all():
        title, details = (squeezed(chapter.locator(own).text_content()) for own in ("h2", ".details > h3"))
        (number,) = [number for number, text in enumerate(pages) if text.startswith(details)]
        assert pages[number - 1].startswith(title)
    expect(page.locator("article details[open]")).to_have_count(0)


def test_an_editor_prints_one_page_alone(visit, index):
    page = visit(index)
    page.evaluate("() => { window.print = () => {}; }")
    page.click("#chapter-2 button.print")
    (only,) = printed(page.pdf(format="A4"))
    assert only.startswith(squeezed(page.inner_text("#chapter-2 h2")))


@pytest.mark.parametrize("paper", ["A5", "A6"])
def test_each_card_prints_on_one_side(visit, report_folder, paper):
    sides = [len(printed(visit(report_folder / name).pdf(format=paper))) for name in [*BOXES, "card.html"]]
    assert sides == [1, 1, 2]


def test_a_german_report_without_titles_in_its_figures(visit, cherries):
    page = visit(cherries, viewport=PHONE)
    page.evaluate(UNFOLD)
    assert page.get_attribute("html", "lang") == "de"
    assert page.locator("figcaption").count() == page.locator("img").count() > 0
    assert (axe_violations(page), page.evaluate(TOO_WIDE)) == ([], 0)


def test_a_mailed_page_opens_its_card_which_prints(visit, index):
    page = unfolded(visit(index))
    with page.expect_popup() as opened:
        page.locator("#card a").first.click()
    card = opened.value
    expect(card.locator("button")).to_be_visible()  # its script has run
    card.evaluate("() => { window.print = () => { document.title = 'printed'; }; }")
    card.click("button")
    expect(card).to_have_title("printed")
    (side,) = printed(card.pdf(format="A5"))
    assert side.startswith("BeforeyouplayHoppundHui!")
    assert "Print" not in side


def test_a_phone_shows_every_link_of_the_menu(visit, index):
    boxes = [link.bounding_box() for link in visit(index, viewport=PHONE).locator("nav a").all()]
    assert len(boxes) == 6
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= PHONE["width"] for box in boxes)


def test_no_code_shows(visit, index, cherries, bog, goose):
    for path in index, cherries, bog, goose:
        page = unfolded(visit(path))
        page.add_style_tag(content="td pre { display: none }")  # pictures of the slide and the track
        text = " ".join([page.inner_text("main"), *page.evaluate("[...document.images].map((image) => image.alt)")])
        # But for intervals, and in a sample game the pictures' legend and Heli Hopper's sums.
        assert code_in(re.sub(r"\[[\d.,% ]+ to [\d.,% ]+\]|\[1\]|\d = \d", " ", text)) == []


def test_the_toddlers_card_has_a_start_for_each_number_of_children_that_narrows_its_gap(visit, report_folder):
    rows = visit(report_folder / BOXES[0]).locator("tbody").first.locator("tr").all()
    assert len(rows) == 3
    for row in rows:
        children, *advice, places = (cell.inner_text() for cell in row.locator("th, td").all())
        start = [int(place.replace("ground", "0").removeprefix("step")) for place in places.split(", ")]
        for toys in re.findall(r"(\d+) toys", " ".join(advice)):
            game = po.HoppToddler(players=int(children), toys=int(toys))
            assert po.solve(game.replace(start=start)).gap < po.solve(game).gap


def test_every_page_and_card_says_what_differs_from_the_box(visit, index, report_folder, cherries):
    page, changed = unfolded(visit(index)), "“Steps of the slide” is 2 instead of 6"
    assert all(changed in page.inner_text(part) for part in ("#advice", "#chapter-2", "#card"))
    assert "Changed rules" not in page.inner_text("#chapter-1") + page.inner_text("#chapter-3")
    assert changed in visit(report_folder / BOXES[0]).inner_text("main")
    page, changed = visit(cherries), "„Kirschen zum Sieg“: 5 statt 4"
    assert changed in page.inner_text("#advice")
    page.evaluate("() => { window.print = () => {}; }")
    page.click("button.print")
    assert squeezed(changed) in printed(page.pdf(format="A4"))[0]


def test_advice_for_all_the_toys_does_not_contradict_a_setup_with_fewer(visit, index, report_folder):
    first_screen = visit(index).inner_text("#advice")
    assert "“Toys” is 6 instead of 20" in first_screen
    assert "With 6 toys a game takes" in first_screen
    assert "Use all" not in first_screen
    card = visit(report_folder / BOXES[0]).inner_text("main")
    assert "Use all 20 toys" in card
    assert "instead of 20" not in card


def test_each_number_of_players_has_every_cell_and_a_chance_for_each_seat(visit, goose):
    lines = visit(goose).locator(".editors-page table").first.locator("tr").all()
    header, *rows = ([cell.strip() for cell in line.locator("th, td").all_inner_texts()] for line in lines)
    two, four = (dict(zip(header, row, strict=True)) for row in rows)
    assert (two["method"], four["method"], four["never ends"]) == ("exact", "simulated", "none seen")
    assert all([*two.values(), *four.values()])
    assert [len(own["wins, by seat"].split(" / ")) for own in (two, four)] == [2, 4]


def test_two_means_of_one_event_say_which_games_they_count(visit, goose):
    fold = unfolded(visit(goose)).locator("details", has_text="What happens in a game")
    assert "in the games that end" in fold.locator("summary").inner_text()
    assert "get stuck too" in fold.locator("thead").inner_text()


def test_the_plot_of_changes_names_the_fairest_and_shows_its_band(visit, goose):
    figure = unfolded(visit(goose)).locator("figure:has(a[href$='-changes.svg']) img")
    words = " ".join(ElementTree.fromstring(base64.b64decode(figure.get_attribute("src").split(",")[1])).itertext())
    assert all(name in words for name in ("2 turns (advised)", "without “The well”", "good enough"))
    red, green, blue = imread(io.BytesIO(figure.screenshot()))[..., :3].transpose(2, 0, 1)
    assert ((green > red + 0.1) & (green > blue)).mean(axis=1).max() > 0.5  # a green stripe across the plot


def test_a_users_card_says_what_a_family_does(visit, cherries, bog, goose):
    rules = visit(goose.with_name("card.html")).locator("li").all_inner_texts()
    assert rules == ["Wait in the well or in prison: 2 turns instead of “until freed”."]
    card = visit(cherries.with_name("card.html"))
    assert card.inner_text("h1").split() == ["Bevor", "es", "losgeht:", "Kirschen", "pflücken"]
    assert card.inner_text("h2").startswith("So wird das Spiel mit 2 Personen fair")
    assert "Spieler 2 bekommt zu Beginn 1 Kirsche." in card.locator("li").all_inner_texts()
    card = visit(bog.with_name("card.html"))
    assert card.locator("h2, li").all_inner_texts() == ["So that every game ends", "Play without the rule “The bog”."]


def test_the_advice_stands_on_the_first_screen_and_on_the_editors_page(visit, cherries):
    page, advice = visit(cherries), "Spieler 2 bekommt zu Beginn 1 Kirsche."
    assert [page.inner_text(part).count(advice) for part in ("#advice", ".editors-page")] == [1, 1]
    page.evaluate("() => { window.print = () => {}; }")
    page.click("button.print")
    assert "".join(printed(page.pdf(format="A4"))).count(squeezed(advice)) == 1


def test_a_game_that_gets_stuck_says_where_and_has_a_verdict_on_its_seats(visit, bog):
    first_screen = visit(bog).inner_text("#advice")
    for text in ("stuck in 25 of 100 games", "2 players are in the bog.", "Seat 1 is favoured"):
        assert text in first_screen


def test_a_csv_keeps_its_codes_and_has_them_in_words_too(visit, index, cherries):
    def rows_of(path, name):
        page = unfolded(visit(path))
        with page.expect_download() as download:
            page.click(f"a[href='{name}.csv']")
        return list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))

    verdicts = {row["verdict"]: row["verdict_text"] for row in rows_of(index, "hopp-toddler-rulebook")}
    assert verdicts["does not hold"] == "Does not hold"
    assert {row["key"]: row["key_text"] for row in rows_of(cherries, "cherries-setup")}["head_start"] == "Vorsprung"


def test_what_is_said_of_heli_hoppers_colours_agrees_with_their_table(visit, index):
    fold = unfolded(visit(index)).locator("details", has_text="What each colour does")
    for column, whose in (2, "the seats"), (3, "parent and child"):
        least = min(map(float, fold.locator(f"tbody td:nth-of-type({column})").all_inner_texts()))
        assert (f"No colour narrows the gap between {whose}" in fold.locator("summary").inner_text()) == (least >= 0)


def test_firefox_shows_downloads_and_darkens(firefox, index, report_folder):
    firefox.navigate(index.as_uri())
    firefox.execute_script(UNFOLD)
    assert firefox.execute_script("return [...document.images].every((image) => image.naturalWidth > 0)")
    for ending in ("png", "svg", "csv", "txt", "pdf"):
        link = firefox.find_element("css selector", f"a[href$='.{ending}']")
        link.click()
        name = link.get_attribute("href").rpartition("/")[2]
        saved, content = firefox.downloads / name, (report_folder / name).read_bytes()
        until(lambda saved=saved, content=content: saved.exists() and saved.read_bytes() == content)
    figure = firefox.screenshot(firefox.find_element("css selector", "figure img"), format="binary")
    assert imread(io.BytesIO(figure))[..., :3].mean() < 0.4
    script = f"{axe_source()}; {RUN_AXE}.then(arguments[0])"
    assert firefox.execute_async_script(script, sandbox=None, script_timeout=1000 * PATIENCE) == []


def test_firefox_prints_each_card_on_one_side(firefox, report_folder):
    for name in BOXES:
        firefox.navigate((report_folder / name).as_uri())
        assert len(printed_by(firefox, 14.8, 21.0)) == 1


def test_firefox_prints_an_editors_page_alone(firefox, index):
    firefox.navigate(index.as_uri())
    firefox.execute_script("window.print = () => {}", sandbox=None)
    firefox.find_element("css selector", "#chapter-2 button.print").click()
    (only,) = printed_by(firefox)
    assert only.startswith(squeezed(firefox.find_element("css selector", "#chapter-2 h2").text))
    assert "Changedrules" in only


def test_firefox_opens_and_prints_the_card_of_a_mailed_page(firefox, index):
    firefox.navigate(index.as_uri())
    firefox.execute_script(UNFOLD)
    home, tabs = firefox.current_window_handle, set(firefox.window_handles)
    firefox.find_element("css selector", "#card a").click()
    (tab,) = until(lambda: set(firefox.window_handles) - tabs)
    firefox.switch_to_window(tab)
    until(lambda: firefox.find_elements("css selector", ".card ~ button:not([hidden])"))
    sides = printed_by(firefox, 14.8, 21.0)
    firefox.close()
    firefox.switch_to_window(home)
    assert len(sides) == 1
    assert sides[0].startswith("BeforeyouplayHoppundHui!")
