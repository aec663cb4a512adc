"""A player's thumb, which counts its taps. Typing into a field counts as one."""

from playwright.sync_api import expect


class Thumb:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, role, name, *, exact=False, within=None):
        self.touch((within or self.page).get_by_role(role, name=name, exact=exact).first)

    def touch(self, control):
        """Tap it, and wait for whatever it asks of the server to be on the page."""
        self.taps += 1
        asks = control.evaluate("(each) => each.matches('a, button[type=submit]')")
        if not asks:
            control.click()
            return
        with self.page.expect_response(_is_an_answer) as answered:
            control.click()
        if onward := answered.value.headers.get("hx-redirect"):
            self.page.wait_for_url(f"**{onward}")
        answered.value.finished()
        self.page.wait_for_load_state()
        busy = "main[aria-busy], main.htmx-settling, .htmx-request"
        expect(self.page.locator(busy)).to_have_count(0)

    def type(self, label, text):
        self.taps += 1
        self.page.get_by_label(label).first.fill(text)


def _is_an_answer(response):
    request = response.request
    is_a_poll = "x-seen-action" in request.headers
    is_on_its_way = 300 <= response.status < 400
    return request.resource_type in ("document", "fetch", "xhr") and not (
        is_a_poll or is_on_its_way
    )
