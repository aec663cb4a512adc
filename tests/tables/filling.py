"""Fill in an editor's page as a browser would: from its HTML, pressing its own buttons."""

from html.parser import HTMLParser


class Fields(HTMLParser):
    """What the page's editor form would post, and the values of its `edit` buttons."""

    def __init__(self, html):
        super().__init__()
        self.forms, self.edits, self._open = [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "form":
            self.forms.append({})
        elif tag == "button" and name == "edit":
            self.edits.append(given["value"])
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.forms[-1][name] = given.get("value", "on") or ""
        elif tag in ("select", "textarea"):
            self.forms[-1][name], self._open = "", (tag, name)
        elif tag == "option" and "selected" in given:
            self.forms[-1][self._open[1]] = given["value"]

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.forms[-1][self._open[1]] += data

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


class Filling:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self._take(client.get(url))

    def _take(self, response):
        self.response = response
        if response.status_code != 302:
            page = Fields(response.content.decode())
            self.fields = next(form for form in page.forms if "seen" in form)
            self.edits = page.edits
        return self

    def enter(self, entries):
        self.fields |= entries
        return self

    def press(self, edit):
        assert edit in self.edits
        return self._take(self.client.post(self.url, self.fields | {"edit": edit}))

    def save(self):
        return self._take(self.client.post(self.url, self.fields | {"save": ""})).response
