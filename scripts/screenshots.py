"""Regenerate the README's pictures from a fresh demo. Run it with the project's environment."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarking import ROOT
from benchmarking.measuring import serving
from benchmarking.sites import environment
from playwright.sync_api import Page, sync_playwright

PICTURES = ROOT / "docs" / "pictures"
PASSWORD = "only-for-pictures"


def take(page: Page, name: str) -> None:
    page.wait_for_load_state("networkidle")
    page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")


def tour(page: Page) -> None:
    page.goto("/sign-in/")
    page.get_by_label("Username").fill("player1")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="The Long Winter").click()
    take(page, "campaign")
    page.get_by_role("link", name="Frost Ravens").first.click()
    take(page, "clan-sheet")
    page.get_by_role("link", name="Start post-game").click()
    page.get_by_role("button", name="Continue").click()
    for dice in ("14", "46", "53"):
        page.get_by_label("Your real D66 roll").fill(dice)
        page.get_by_role("button", name="Enter").click()
        page.get_by_text(f"D66 {dice}, real dice").first.wait_for()
        page.reload()
    page.emulate_media(color_scheme="dark")
    take(page, "raid")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        demo = [sys.executable, str(ROOT / "manage.py"), "demo", "--password", PASSWORD]
        subprocess.run(demo, env=environment(Path(scratch)), check=True)
        with serving(Path(scratch)) as server:
            program = shutil.which("chromium") or shutil.which("chromium-headless-shell")
            browser = playwright.chromium.launch(executable_path=program)
            address = f"http://127.0.0.1:{server.port}"
            tour(browser.new_page(base_url=address, viewport={"width": 390, "height": 844}))


if __name__ == "__main__":
    main()
