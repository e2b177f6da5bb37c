"""Fixtures for tests in a real browser. conftest.py loads them; `make test-browser` runs the tests marked `browser`."""

import os
import shutil
import socket
from importlib import resources
from pathlib import Path

import pytest
from app_server import PATIENCE, until

import playodds as po
from playodds.engines.effort import Effort
from playodds.present.report.build import write_report

PHONE = {"width": 375, "height": 667}
DESKTOP = {"width": 1280, "height": 800}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
RUN_AXE = """axe.run({resultTypes: ["violations"]}).then((found) => found.violations.flatMap(
    (rule) => rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 120)}`)))"""
RUN_AXE_IF_STILL = f"""async () => {{
  const look = () => !document.getAnimations().length && document.body.outerHTML;
  const before = look();
  const found = before && await {RUN_AXE};
  return found && look() === before && {{found}};
}}"""
TOO_WIDE = "[...document.querySelectorAll('html, .card')].filter((own) => own.scrollWidth > own.clientWidth).length"
UNFOLD = "document.querySelectorAll('details').forEach((fold) => { fold.open = true; })"


def small_report(folder):
    games = [po.HoppToddler(), po.HoppOlder(steps=2, colours=[3, 3], set_size=3), po.HeliHopper(track=[1, 2, 3, 1, 2])]
    return write_report(games, folder, Effort.of(games=2000), compared=False)[0].parent


@pytest.fixture(scope="session")
def report_folder(tmp_path_factory):
    """The report on the boxed games, two of them made small. REPORT=folder takes one that is written already."""
    return Path(os.environ.get("REPORT") or small_report(tmp_path_factory.mktemp("report"))).absolute()


@pytest.fixture(scope="session")
def index(report_folder, tmp_path_factory):
    """Its page alone in a folder, as when somebody mails it."""
    return Path(shutil.copy(report_folder / "index.html", tmp_path_factory.mktemp("alone")))


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        own = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=own, args=QUIET)


@pytest.fixture
def visit(chromium):
    """`visit(path or address, **options of a Playwright context)` gives the page. The test fails on a script's error,
    on an error in the console, and on a request to anywhere else."""
    problems, contexts = [], []

    def opened(where, **options):
        address = where.as_uri() if isinstance(where, Path) else where
        home = address.split("?")[0].rpartition("/")[0] if address.count("/") > 2 else address
        contexts.append(chromium.new_context(offline=address.startswith("file:"), **options))
        contexts[-1].set_default_timeout(1000 * PATIENCE)
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("request", lambda sent: sent.url.startswith(("data:", "blob:", home)) or problems.append(sent.url))
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    """The installed Firefox, in its dark theme. Playwright cannot drive it. It saves to `.downloads`."""
    from marionette_driver.marionette import Marionette

    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    if not binary:
        pytest.skip("Firefox is not installed")
    folder, downloads = tmp_path_factory.mktemp("firefox"), tmp_path_factory.mktemp("downloads")
    prefs = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    prefs["layout.css.prefers-color-scheme.content-override"] = 0  # dark
    prefs["browser.download.alwaysOpenPanel"] = False  # it would take the focus from the page
    prefs["pdfjs.disabled"] = True  # or a saved PDF opens in a tab of its own
    place = {"workspace": str(folder), "gecko_log": str(folder / "gecko.log")}
    session = Marionette(bin=binary, app="fxdesktop", headless=True, port=_free_port(), prefs=prefs, **place)
    session.start_session()
    session.downloads = downloads
    yield session
    session.quit(in_app=False)
    session.cleanup()


def _free_port():
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        return own.getsockname()[1]


def settled(page, state=None):
    """Wait until a page of the app has all its answers, and so is in this state. Until then, a button may move away
    between the press and the release, and a figure may be a simulation's."""
    wanted = f"[data-state={state}]" if state else ":not([data-state=waiting])"
    page.wait_for_selector(f"body{wanted}:not([data-asking])", state="attached")
    return page


def axe_source():
    return (resources.files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")


def axe_violations(page):
    """What the accessibility checker axe finds on a Playwright page, a line each. A look counts only if nothing
    has changed or faded meanwhile."""
    page.evaluate(axe_source())
    return until(lambda: page.evaluate(RUN_AXE_IF_STILL))["found"]
