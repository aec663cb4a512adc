from playwright.sync_api import expect

# A slow machine is not a failure.
expect.set_options(timeout=20_000)


def press(scope, name, *, exact=False):
    """Tap a button that posts, and wait until its answer is on the page."""
    button = scope.get_by_role("button", name=name, exact=exact).first
    page = button.page
    with page.expect_response(lambda response: response.request.method == "POST") as posted:
        button.click()
    if "hx-redirect" in posted.value.headers:
        page.wait_for_url(f"**{posted.value.headers['hx-redirect']}")
    expect(page.locator("main[aria-busy], main.htmx-settling")).to_have_count(0)


def follow(scope, name, *, exact=False):
    scope.get_by_role("link", name=name, exact=exact).first.click()


def fallen_boxes(page):
    """On the Result step, the box on each figure's tile."""
    return page.locator(".tiles").get_by_role("checkbox")


def end_the_game(page, ending):
    page.get_by_text("End the game").click()
    press(page, ending)
