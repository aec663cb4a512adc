"""A phone's connection, which a test can hold up or cut."""

from playwright.sync_api import expect


class Line:
    """Holds each POST until the test lets it through: any lag, with no sleeping."""

    def __init__(self, page):
        self.page, self.held = page, []
        page.route("**/*", self._hold)

    def _hold(self, route):
        if route.request.method == "POST":
            self.held.append(route)
        else:
            route.continue_()

    def next(self):
        for _ in range(1000):
            if self.held:
                return self.held.pop(0)
            self.page.wait_for_timeout(20)
        raise AssertionError("Nothing was sent.")

    def lose_the_answer(self):
        route = self.next()
        route.fetch()
        route.abort()

    def clear(self):
        """Let everything through, and wait until it is all answered."""
        self.page.route("**/*", lambda route: route.continue_())
        while self.held:
            self.held.pop(0).continue_()
        settled(self.page)


def settled(page):
    expect(page.locator("main[aria-busy]")).to_have_count(0)
