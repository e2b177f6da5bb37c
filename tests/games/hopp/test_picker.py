"""The report's picker of toy counts, in a real browser."""

import re

import pytest
from browsers import PHONE
from playwright.sync_api import expect

import playodds as po

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("report")]


def pick(page, **choices):
    for name, value in choices.items():
        page.select_option(f"select[name={name}]", str(value))


def test_back_reload_and_a_shared_link_keep_the_answer(visit, index, report_folder):
    page = visit(report_folder / "index.html")
    pick(page, children=3, goal="nobody-loses")
    shared = page.evaluate("location.href")  # `page.url` learns of it a little later
    page.goto((report_folder / "card.html").as_uri())
    for step in (page.go_back, page.reload):
        step()
        expect(page.locator("#picker-headline")).to_have_text("9 toys")
        expect(page.locator("select[name=children]")).to_have_value("3")
    expect(visit(shared).locator("#picker-headline")).to_have_text("9 toys")


def test_every_answer_is_that_of_recommend_and_says_how_long_it_takes(visit, index):
    page = visit(index, viewport=PHONE)
    for children, goal, minutes in [(3, "winner", 20), (4, "winner", 10), (2, "fair", 5), (4, "nobody-loses", 15)]:
        pick(page, children=children, goal=goal, minutes=minutes)
        advice = po.recommend(po.HoppToddler(players=children), goal, minutes=minutes)
        expect(page.locator("#picker-headline")).to_have_text(f"{advice.toys} toys")
        expect(page.locator("#picker-text")).to_contain_text("minutes")
        assert page.locator("#picker-house-rule").is_visible() == advice.is_house_rule


def test_an_impossible_wish_gets_no_count(visit, index):
    page = visit(index)
    pick(page, children=4, minutes=5)
    expect(page.locator("#picker-headline")).to_have_text("No count fits")


def test_any_count_shows_beside_its_neighbours(visit, index):
    page = visit(index)
    page.click("#picker-compare summary")
    pick(page, children=3, toys=8)
    bars = page.locator("#picker-panels > div", has_text="First place shared").locator("li")
    ties = {toys: po.solve(po.HoppToddler(players=3, toys=toys)).tie for toys in range(6, 11)}
    assert [own.split() for own in bars.all_text_contents()] == [[str(n), f"{tie:.0%}"] for n, tie in ties.items()]


def test_back_after_a_jump_within_the_page_keeps_the_choices(visit, index):
    page = visit(index)
    page.click("nav a[href='#picker']")
    pick(page, children=3, goal="nobody-loses")
    for step in (page.go_back, page.reload):
        step()
        page.wait_for_url(lambda address: "children=3" in address and "#" not in address)
        expect(page.locator("#picker-headline")).to_have_text("9 toys")


def test_a_house_rule_stands_large_and_each_paragraph_has_one_count(visit, index):
    page = visit(index)
    pick(page, game="hopp-older", goal="nobody-loses")
    expect(page.locator("#picker-headline.met")).to_have_text(re.compile(r"\d toys"))
    expect(page.locator("#picker-house-rule")).to_be_visible()
    advised, rulebook = page.inner_text("#picker-text"), page.inner_text("#picker-more p")
    assert "20 toys" not in advised
    assert re.findall(r"(\d+) toys", rulebook) == ["20"]
