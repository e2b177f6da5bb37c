"""Take the README's picture of the app: `make figures`."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

command = [sys.executable, "-m", "playodds", "app", "hopp-toddler", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
    try:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1100, "height": 998})
        page.goto(server.stdout.readline().split()[-1])
        page.click("#children-3")
        page.wait_for_selector("body[data-state=exact] #headline:has-text('3 players')")
        page.select_option("#matters", "winner")
        page.wait_for_selector("#count[aria-busy=false]:not(:has(.busy.shown)) #counts")
        page.wait_for_load_state("networkidle")
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=Path(__file__).with_name("app.png"))
    finally:
        server.terminate()
