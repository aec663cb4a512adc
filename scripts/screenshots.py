"""Regenerate the README's pictures from a fresh demo. Run it with the project's environment."""

import shutil
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from benchmarking import ROOT
from benchmarking.measuring import serving
from benchmarking.sites import environment
from PIL import Image
from playwright.sync_api import Page, sync_playwright

PICTURES = ROOT / "docs" / "pictures"
PASSWORD = "only-for-pictures"


def take(page: Page, name: str) -> None:
    page.wait_for_load_state("networkidle")
    picture = Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    # The pictures ship in the wheel, and a palette makes them much smaller.
    with_palette = picture.quantize(kmeans=3)
    with_palette.save(PICTURES / f"{name}.png", optimize=True)


def sign_in(page: Page) -> None:
    page.goto("/sign-in/")
    page.get_by_label("Username").fill("player1")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def visit_ragnarok(page: Page) -> None:
    page.get_by_role("link", name="The Long Winter").click()
    take(page, "campaign")
    page.get_by_role("link", name="My clan").click()
    take(page, "clan-sheet")
    page.get_by_role("link", name="Start post-game").click()
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("Your real D66 roll").wait_for()
    # This clears the notice, which would cover the dice.
    page.reload()
    page.emulate_media(color_scheme="dark")
    take(page, "raid")
    page.emulate_media(color_scheme="light")


def visit_frostgrave(page: Page) -> None:
    page.goto("/")
    page.get_by_role("link", name="The Frozen City").click()
    page.get_by_role("link", name="My warband").click()
    take(page, "warband")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        demo = [sys.executable, str(ROOT / "manage.py"), "demo", "--password", PASSWORD]
        subprocess.run(demo, env=environment(Path(scratch)), check=True)
        with serving(Path(scratch)) as server:
            program = shutil.which("chromium") or shutil.which("chromium-headless-shell")
            browser = playwright.chromium.launch(executable_path=program)
            address = f"http://127.0.0.1:{server.port}"
            page = browser.new_page(base_url=address, viewport={"width": 390, "height": 844})
            sign_in(page)
            visit_ragnarok(page)
            visit_frostgrave(page)


if __name__ == "__main__":
    main()
