"""Find a campaign's pages by following its links, and fill in the forms on them."""

from collections import deque
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import resolve


@dataclass
class Form:
    url: str
    # What a visitor would send, having typed or chosen something wherever that is required.
    fields: list[tuple[str, str]] = field(default_factory=list)

    def get(self, name):
        return dict(self.fields).get(name)

    def with_fields(self, **values):
        kept = [(name, value) for name, value in self.fields if name not in values]
        return Form(self.url, [*kept, *values.items()])


class Markup(HTMLParser):
    def __init__(self, url, html):
        super().__init__()
        self.url, self.links, self.forms, self.tags = url, [], [], []
        self._form = self._select = self._textarea = None
        self.feed(html)

    def form(self, verb, **fields):
        wanted = {"do": verb, **fields}.items()
        return next((f for f in self.forms if all(f.get(k) == v for k, v in wanted)), None)

    def handle_starttag(self, tag, pairs):
        attrs = dict(pairs)
        self.tags.append((tag, attrs))
        name = attrs.get("name")
        if tag == "a" and "href" in attrs:
            self.links.append(urljoin(self.url, attrs["href"]).partition("#")[0])
        elif tag == "form" and attrs.get("method") == "post":
            self._form = Form(urljoin(self.url, attrs.get("action", "")))
            self.forms.append(self._form)
        elif tag == "option" and self._select:
            self._select[1].append(attrs)
        elif tag == "button" and self._form and "disabled" in attrs:
            # The form cannot be sent, unless this is only one of its buttons.
            if not name and "hidden" not in attrs:
                self.forms.pop()
                self._form = None
        elif self._form is None or not name or "disabled" in attrs:
            return
        elif tag == "select":
            self._select = (attrs, [])
        elif tag == "textarea":
            self._form.fields.append((name, "Typed by the test"))
        elif tag == "button" and self._form.get(name) is None:
            self._form.fields.append((name, attrs.get("value", "")))
        elif tag == "input":
            self._input(name, attrs)

    def _input(self, name, attrs):
        kind, value = attrs.get("type", "text"), attrs.get("value") or ""
        if kind in ("checkbox", "radio"):
            if "checked" in attrs or (kind == "radio" and self._form.get(name) is None):
                self._form.fields.append((name, value or "on"))
        elif kind == "number" and (value or "required" in attrs):
            # One more than it was, so that a correction has something to correct.
            more = int(value or attrs.get("min", 0)) + 1
            self._form.fields.append((name, str(min(more, int(attrs.get("max", more))))))
        elif kind == "text" and "required" in attrs:
            self._form.fields.append((name, "1" if "inputmode" in attrs else f"{value} II"))
        elif kind != "file":
            self._form.fields.append((name, value))

    def handle_endtag(self, tag):
        if tag == "select" and self._select:
            attrs, options = self._select
            usable = [o for o in options if o.get("value") or "required" not in attrs]
            for option in ([o for o in usable if "selected" in o] or usable)[:1]:
                self._form.fields.append((attrs["name"], option.get("value", "")))
            self._select = None
        elif tag == "form":
            self._form = None


def read(client, url):
    response = client.get(url, follow=True)
    assert response.status_code == 200, url
    is_page = response["Content-Type"].startswith("text/html")
    landed = response.redirect_chain[-1][0] if response.redirect_chain else url
    return Markup(urljoin(url, landed), response.content.decode() if is_page else "")


def crawl(client, *starts, each=1):
    """The pages within a campaign that links lead to: `each` of every route, tab and filter."""
    waiting, visited = deque(starts), {}
    while waiting:
        url = waiting.popleft()
        parts = urlsplit(url)
        if parts.netloc or parts.path.startswith(("/static/", "/help/")):
            continue
        route = resolve(parts.path)
        query = sorted((k, v if k == "tab" else "") for k, v in parse_qsl(parts.query))
        alike = visited.setdefault((route.route, *query), set())
        if route.kwargs and url not in alike and (len(alike) < each or url in starts):
            alike.add(url)
            yield (page := read(client, url))
            waiting += page.links
