"""The report's frame, with chapters made by hand or from the smallest games."""

import html
import io
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import matplotlib
import pytest
from helpers import FirstSix, Table
from pypdf import PdfReader

import playodds as po
from playodds.engines.effort import Effort
from playodds.present import charts
from playodds.present.report import common, page
from playodds.present.report.render import files_of

MARKUP = "<script>alert(1)</script>"
FIGURE = page.Figure("f", "The finding", "alt", "A note", lambda ax: charts.bars(ax, ["a"], {"": [1]}, "x", str))
COIN = {0: [(1, po.Finished(0)), (1, po.Finished(1))]}


def chapter(title="A game", **parts):
    return replace(page.Chapter(FirstSix(), ["A verdict."], [], title=title, short_title=title), **parts)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_every_block_keeps_text_as_text():
    table = page.Table("t", MARKUP, [[MARKUP] * 4, [f"{MARKUP}\n{MARKUP}"] * 4], [{"key": "=1"}], MARKUP)
    blocks = [MARKUP, table, page.Bullets([MARKUP]), page.Heading(MARKUP), page.Note(MARKUP)]
    folded = page.Section(MARKUP, [page.Section(MARKUP, [page.TextFile("words", MARKUP, [MARKUP, "ä"])])], MARKUP)
    files = files_of([chapter(MARKUP, advice=[MARKUP], page=blocks, sections=[folded], card=blocks, box=MARKUP)], 1)
    assert list(files) == ["index.html", "card.html", "card-script-alert-1-script.html", "t.csv", "words.txt"]
    assert not any(b"<script>alert" in files[name] for name in files if name.endswith(".html"))
    assert files["words.txt"].decode("utf-8-sig") == f"{MARKUP}\n\nä\n"


@pytest.mark.parametrize("titles", [True, False])
def test_a_figure_comes_in_three_formats_with_or_without_its_title(titles):
    files = files_of([chapter(page=[FIGURE])], 1, titles)
    in_pdf = PdfReader(io.BytesIO(files["f.pdf"])).pages[0].extract_text()
    assert files["f.png"].startswith(b"\x89PNG")
    for text in (files["f.svg"].decode(), in_pdf):
        assert ("The finding" in text, "A game" in text, "A note" in text) == (titles, True, True)
    assert (b"<figcaption>The finding" in files["index.html"]) != titles


def test_games_in_one_box_share_a_card():
    chapters = [chapter(name, card=[f"For {name}."], box=box) for name, box in zip("abc", "ÜÜ箱", strict=True)]
    files = files_of(chapters, 1)
    said = {name: re.findall(r"For (\w)\.", own.decode()) for name, own in files.items() if name.startswith("card")}
    assert said == {"card.html": ["a", "b", "c"], "card-1-u.html": ["a", "b"], "card-2.html": ["c"]}


def test_a_long_card_has_smaller_type():
    short, long = (page.Card("card", "box", ["Some advice, in one line."] * lines) for lines in (5, 40))
    assert short.scale == 1 > long.scale


def test_reports_in_two_threads_keep_their_language_their_bytes_and_the_settings(tmp_path):
    def written(lang, name):
        return contents(po.report(Table(COIN), tmp_path / name, games=1000, lang=lang).parent)

    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "red"}), ThreadPoolExecutor(2) as pool:
        before = matplotlib.rcParams.copy()
        english, german = pool.map(written, ["en", "de"], ["en", "de"])
        assert matplotlib.rcParams == before
    assert (b'lang="en"' in english["index.html"], b'lang="de"' in german["index.html"]) == (True, True)
    assert english == written(None, "alone")
    assert list(map(sorted, (english, german))) == [sorted(english)] * 2
    headers = [
        {name: own.splitlines()[0] for name, own in all_.items() if ".csv" in name} for all_ in (english, german)
    ]
    assert headers[0] == headers[1]


def test_variants_get_their_own_names_and_files(tmp_path):
    variants = {"Fair coin": Table(COIN), "../Bent": Table({0: [(3, po.Finished(0)), (1, po.Finished(1))]})}
    text = html.unescape(po.report(variants, tmp_path, games=1000).read_text(encoding="utf-8"))
    assert re.findall(r'<a href="#chapter-\d">(.*?)</a>', text)[1:3] == list(variants)
    assert all((tmp_path / name).is_file() for name in re.findall(r'href="([\w.-]+)"', text))
    assert ",0.75," in (tmp_path / "bent-table-odds.csv").read_text(encoding="utf-8")
    assert ",0.75," not in (tmp_path / "fair-coin-table-odds.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"game": []}, "no game"), ({"game": [FirstSix(), 3]}, "game"), ({"lang": "xx"}, "'xx'; playodds has en and de")],
)
def test_bad_input_writes_nothing(tmp_path, arguments, cause):
    with pytest.raises(po.InputError, match=cause):
        po.report(out=tmp_path / "out", **arguments)
    assert not list(tmp_path.iterdir())


def test_the_cross_check_is_one_line_that_can_fail():
    effort = Effort.of(games=2000)
    odds = effort.odds(Table(COIN))
    agreeing, wrong = (common.check_section([own], effort).finding for own in (odds, replace(odds, win=(0.9, 0.1))))
    assert agreeing.startswith("A separate simulation of 2,000 games agrees with the exact answers.")
    assert "disagrees" in wrong.lower()
