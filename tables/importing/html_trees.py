"""HTML, parsed as a browser would parse it, once it is known not to cost too much."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tables.importing.limits import check_html

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

BLOCKS = {
    "p", "br", "hr", "div", "li", "ul", "ol", "dl", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6",
    "table", "thead", "tbody", "tfoot", "tr", "td", "th", "caption", "blockquote", "section", "pre",
}  # fmt: skip
_UNSEEN = {"head", "script", "style", "template", "svg", "nav"}
# The "[edit]" after a heading, and a footnote's "[1]".
_WIKI_LINKS = {"mw-editsection", "reference"}
# These two only estimate the parser's work. They read nothing.
_TAG = re.compile(r"""<(/?[a-z][^\s/>]*+)((?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>=]++|=)*+)""", re.I)
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:=\s*+(?:"[^"]*+"|'[^']*+'))?""")
# A parser opens these again in every later paragraph, so a few KB can make millions of nodes.
_FORMATTING = re.compile(
    r"(</?)(?:a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?=[\s/>])", re.I
)


def parsing_steps(html: str) -> int:
    """At worst, each tag is compared with all that are open, and each attribute with the rest."""
    tags = nesting = attributes = steps = 0
    for tag in _TAG.finditer(html):
        own = sum(1 for _ in _ATTRIBUTE.finditer(tag[2])) if tag[2] else 0
        tags += 1
        nesting += tag[1][0] != "/" and tag[1].lower() not in ("tr", "td", "th")
        attributes += own
        steps += own * own
        check_html(tags + attributes, steps + tags * nesting)
    return steps + tags * nesting


def parse(html: str) -> "LexborNode":
    from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

    parsing_steps(html)
    unformatted = _FORMATTING.sub(r"\1span", html)
    root = LexborHTMLParser(unformatted, options=LexborDocumentOptions.WO_EVENTS).root
    assert root is not None
    return root


def seen_children(node: "LexborNode") -> Iterator["LexborNode"]:
    return filter(_is_seen, node.iter(include_text=True))


def _is_seen(node: "LexborNode") -> bool:
    tag = node.tag
    if tag in ("span", "sup"):
        return node.attrs.get("class") not in _WIKI_LINKS
    return tag not in _UNSEEN


def text_in(node: "LexborNode") -> str:
    """The words that a reader would see, with a space around each block."""
    words = []
    # A stack, since HTML can nest deeper than Python can recurse. None ends a block.
    waiting: list[LexborNode | None] = [node]
    while waiting:
        each = waiting.pop()
        if each is None:
            words.append(" ")
        elif each.is_text_node:
            words.append(each.text_content or "")
        else:
            if each.tag in BLOCKS:
                words.append(" ")
                waiting.append(None)
            waiting += reversed(list(seen_children(each)))
    return "".join(words)
