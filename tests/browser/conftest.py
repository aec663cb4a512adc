"""Real-browser tests, at phone size unless they say otherwise."""

import os
import shutil
from pathlib import Path

import pytest

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
# The first is the lightest.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
NO_BROWSER = "No Chromium: put one on PATH, or run `playwright install chromium` from .venv."


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    path = next(filter(None, map(shutil.which, CHROMIUMS)), playwright.chromium.executable_path)
    if not Path(path).exists():
        if os.environ.get("CI") == "true":
            pytest.fail(NO_BROWSER)
        pytest.skip(NO_BROWSER)
    # Without a graphics card, Chromium would emulate one.
    flags = ["--disable-gpu", "--disable-software-rasterizer"]
    return {**browser_type_launch_args, "executable_path": path, "args": flags}


@pytest.fixture
def device(browser, live_server, transactional_db, site):
    """Opens a separate browser, signed in if given a person. A script error fails the test."""
    contexts, errors = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_device(person=None, **options):
        context = browser.new_context(**{"base_url": live_server.url, **PHONE, **options})
        context.set_default_timeout(20_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note_violation)
        if person:
            session = person.client.cookies["sessionid"]
            context.add_cookies(
                [{"name": session.key, "value": session.value, "url": live_server.url}]
            )
        return page

    yield open_device
    for context in contexts:
        context.close()
    assert errors == []
