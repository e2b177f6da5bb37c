"""The report's frame in Chromium and Firefox: `make test-browser`."""

import base64
import io
import time

import pytest
from browsers import DESKTOP, PHONE, RUN_AXE, TOO_WIDE, UNFOLD, axe_source, axe_violations
from helpers import FirstSix
from matplotlib.image import imread
from pypdf import PdfReader

import playodds as po

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("report")]
BOXES = ["card-hopp-und-hui.html", "card-heli-hopper.html"]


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
    assert page.evaluate("document.documentElement.scrollHeight") < 15 * PHONE["height"]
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
    assert page.locator("details[open]").count() == page.locator("#chapter-3 details[open]").count() == 1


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
    assert page.locator("article details[open]").count() == 0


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


def test_a_german_report_without_titles_in_its_figures(visit, tmp_path):
    page = visit(po.report(FirstSix(), tmp_path, games=1000, lang="de", figure_titles=False), viewport=PHONE)
    page.evaluate(UNFOLD)
    assert page.get_attribute("html", "lang") == "de"
    assert page.locator("figcaption").count() == page.locator("img").count() > 0
    assert (axe_violations(page), page.evaluate(TOO_WIDE)) == ([], 0)


def test_firefox_shows_downloads_and_darkens(firefox, index, report_folder):
    firefox.navigate(index.as_uri())
    firefox.execute_script(UNFOLD)
    assert firefox.execute_script("return [...document.images].every((image) => image.naturalWidth > 0)")
    link = firefox.find_element("css selector", "a[href$='.png']")
    link.click()
    name = link.get_attribute("href").rpartition("/")[2]
    saved, content, deadline = firefox.downloads / name, (report_folder / name).read_bytes(), time.monotonic() + 20
    while not (saved.exists() and saved.read_bytes() == content) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert saved.read_bytes() == content
    figure = firefox.screenshot(firefox.find_element("css selector", "figure img"), format="binary")
    assert imread(io.BytesIO(figure))[..., :3].mean() < 0.4
    script = f"{axe_source()}; {RUN_AXE}.then(arguments[0])"
    assert firefox.execute_async_script(script, sandbox=None, script_timeout=60_000) == []


def test_firefox_prints_each_card_on_one_side(firefox, report_folder):
    for name in BOXES:
        firefox.navigate((report_folder / name).as_uri())
        # Marionette's Python client has no method for this WebDriver command.
        pdf = firefox._send_message("WebDriver:Print", {"page": {"width": 14.8, "height": 21.0}}, key="value")
        assert len(printed(base64.b64decode(pdf))) == 1
