"""The full report in Chromium: `make test-browser`."""

import re
import shutil
from itertools import product

import pytest
from playwright.sync_api import sync_playwright

import playodds as po

pytestmark = pytest.mark.browser
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """The page alone in its folder, as when somebody mails it."""
    written = po.report(out=tmp_path_factory.mktemp("report"))
    alone = tmp_path_factory.mktemp("alone")
    shutil.copy(written.with_name("card.html"), alone)
    return alone / shutil.copy(written, alone)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        own = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=own, args=QUIET)


@pytest.fixture
def visit(browser, index):
    problems, contexts = [], []

    def opened(path=index, **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on(
            "request", lambda request: request.url.startswith(("data:", path.as_uri())) or problems.append(request.url)
        )
        page.goto(path.as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert problems == []


def test_the_picker_says_what_recommend_says(visit):
    page = visit()
    games = {0: po.HoppToddler, 1: po.HoppOlder}
    for number, players, goal, minutes in product(games, (2, 3), ("nobody-loses", "winner", "fair"), (None, 5, 15)):
        for name, value in (("game", number), ("players", players), ("goal", goal), ("minutes", minutes or "null")):
            page.select_option(f"#{name}", str(value))
        advice = po.recommend(games[number](players=players), goal, minutes=minutes)
        assert page.inner_text("#toys").split()[0] == str(advice.toys or "No")
        assert advice.reason.startswith(page.inner_text("#reason"))
        bars = [bar.get_attribute("class") for bar in page.query_selector_all("#plot rect")]
        assert [toys for toys, look in enumerate(bars, 1) if look == "chosen"] == [advice.toys] * bool(advice.toys)


def test_without_javascript_the_advice_is_a_table(visit):
    page = visit(java_script_enabled=False)
    assert not page.is_visible("#choices")
    cells = page.locator("#all-advice table").nth(1).locator("tbody tr").first.locator("b").all_inner_texts()
    assert cells == ["9 toys", "10 toys", "11 toys"]
    assert page.locator("#all-advice table").last.is_visible()


def test_nothing_scrolls_sideways_on_a_phone(visit):
    page = visit(viewport={"width": 375, "height": 667})
    page.click("#all-advice summary")
    assert (
        page.evaluate(
            "[...document.querySelectorAll('html, .table')].filter(e => e.scrollWidth > e.clientWidth).length"
        )
        == 0
    )


def test_every_figure_shows_and_has_alt_text(visit):
    images = visit().evaluate("[...document.images].map(image => [image.naturalWidth, image.alt])")
    assert len(images) > 20
    assert all(width > 0 and len(alt) > 40 for width, alt in images)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_card_prints_on_one_page(visit, index, paper):
    printed = visit(index.with_name("card.html")).pdf(format=paper)
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1
