"""The Markdown files of docs/, as pages of the site."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it.token import Token

INDEX = "index"
_LONGEST_LABEL = 30


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    anchor: str


@dataclass(frozen=True)
class Chapter:
    """One file of the manual."""

    title: str
    # All that follows the title.
    html: SafeString
    headings: tuple[Heading, ...]

    @property
    def sections(self) -> list[Heading]:
        return [heading for heading in self.headings if heading.level == 2]


def chapter_files() -> dict[str, Path]:
    return {path.stem: path for path in settings.MANUAL_DIR.glob("*.md")}


def picture_files() -> dict[str, Path]:
    return {path.name: path for path in settings.MANUAL_DIR.glob("pictures/*")}


def url_of(topic: str) -> str:
    """A topic is a chapter's name, with or without a heading's anchor: `playing#undo`."""
    name, mark, anchor = topic.partition("#")
    path = reverse("help") if name == INDEX else reverse("help_chapter", args=[name])
    return path + mark + anchor


@cache
def read_chapter(path: Path) -> Chapter:
    return render_chapter(path.read_text(encoding="utf-8"))


def render_chapter(markdown: str) -> Chapter:
    """The text must open with its title. Any HTML in it is shown as text."""
    # Imported here, since most workers never draw the manual.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.anchors import anchors_plugin

    parser = MarkdownIt("commonmark", {"html": False, "xhtmlOut": False}).enable("table")
    # It names headings as GitHub does, so a link works both there and here.
    parser.use(anchors_plugin, max_level=6)
    tokens = parser.parse(markdown)
    title, *headings = _headings(tokens)
    # A heading is three tokens: its opening, its text and its closing.
    body = tokens[3:]
    for token in body:
        _fit_to_site(token)
    _mark_sentences(body)
    html = parser.renderer.render(list(_with_scrollers(body)), parser.options, {})
    # A keyboard can scroll only what it can reach.
    html = html.replace("<pre>", '<pre tabindex="0">')
    return Chapter(title.text, SafeString(html), tuple(headings))


def _headings(tokens: Sequence[Token]) -> Iterator[Heading]:
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            text = _plain(tokens[place + 1])
            yield Heading(int(token.tag[1]), text, str(token.attrs["id"]))


def _fit_to_site(token: Token) -> None:
    if token.type == "link_open":
        token.attrs["href"] = _link_on_site(str(token.attrs["href"]))
    elif token.type == "image":
        name = PurePosixPath(str(token.attrs["src"])).name
        token.attrs.update(src=reverse("help_picture", args=[name]), loading="lazy")
    # A column's alignment comes as an inline style, which the site's policy forbids.
    elif token.attrs.pop("style", None) == "text-align:right":
        token.attrs["class"] = "number"
    for child in token.children or ():
        _fit_to_site(child)


def _link_on_site(href: str) -> str:
    parts = urlsplit(href)
    file = PurePosixPath(parts.path)
    if parts.netloc or file.suffix != ".md" or file.name != parts.path:
        return href
    return url_of(f"{file.stem}#{parts.fragment}" if parts.fragment else file.stem)


def _mark_sentences(tokens: Sequence[Token]) -> None:
    """Name the cells that need room, since a stylesheet cannot tell a long text from a short."""
    for cell, text in pairwise(tokens):
        if cell.type == "td_open" and len(_plain(text)) > _LONGEST_LABEL:
            cell.attrJoin("class", "sentence")


def _plain(text: Token) -> str:
    return "".join(part.content for part in text.children or ())


def _with_scrollers(tokens: Sequence[Token]) -> Iterator[Token]:
    """Put each table in a box, so that on a phone the table scrolls sideways and the page not."""
    from markdown_it.token import Token

    tables = 0
    for token in tokens:
        if token.type == "table_open":
            tables += 1
            box = format_html(
                '<div class="scroller" role="group" aria-label="Table {}" tabindex="0">', tables
            )
            yield Token("html_block", "", 0, content=box)
        yield token
        if token.type == "table_close":
            yield Token("html_block", "", 0, content="</div>")
