"""What `{% action %}` does to the markup of any form, so that no template has to remember it.

It reads only our own templates' output, in which users' text is escaped and attributes are quoted.
"""

import re
from html import unescape

from django.http import QueryDict
from django.utils.html import escape

# Enter in a field presses the form's first button, and does nothing if that one is disabled.
ENTER_GUARD = '<button type="submit" disabled hidden></button>'

_SUBMIT = re.compile(r'<button type="submit"[^>]*>')
_INPUT_TYPE = re.compile(r'<input type="(\w+)"')
_CONTROL = re.compile(r"<input\b[^>]*>|<(textarea|select)\b[^>]*>.*?</\1>", re.DOTALL)
_OPTION = re.compile(r"<option\b[^>]*>")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
_TICKS = {"checkbox", "radio"}


def needs_enter_guard(markup: str) -> bool:
    """Whether Enter in a field would make a choice for the player: a button's, or a tick's."""
    buttons = _SUBMIT.findall(markup)
    inputs = set(_INPUT_TYPE.findall(markup)) - {"hidden"}
    # An unseen first button is the form's own answer to Enter.
    if not inputs or (buttons and 'class="unseen"' in buttons[0]):
        return False
    return len(buttons) > 1 or bool(inputs & _TICKS)


def refill(markup: str, posted: QueryDict) -> str:
    """Put what was posted back into the controls that a template wrote out by hand.

    Those with an id belong to a Django form or an editor, which fills them itself.
    """
    unused = {name: list(values) for name, values in posted.lists()}

    def refilled(match: re.Match[str]) -> str:
        opening, _, inside = match[0].partition(">")
        attributes = _attributes(opening)
        name, kind = attributes.get("name", ""), match[1] or attributes.get("type")
        if "id" in attributes or kind in ("hidden", "file", "password"):
            return match[0]
        if kind in _TICKS:
            is_ticked = attributes.get("value", "on") in posted.getlist(name)
            return _with(opening, "checked", "" if is_ticked else None)
        if not unused.get(name):
            return match[0]
        value = unused[name].pop(0)
        if kind == "textarea":
            # A browser drops the first line break.
            return f"{opening}>\n{escape(value)}</textarea>"
        if kind == "select":
            return f"{opening}>{_choose(inside, value)}"
        return _with(opening, "value", value)

    return _CONTROL.sub(refilled, markup)


def _choose(options: str, value: str) -> str:
    def marked(match: re.Match[str]) -> str:
        opening = match[0].removesuffix(">")
        is_chosen = _attributes(opening).get("value") == value
        return _with(opening, "selected", "" if is_chosen else None)

    return _OPTION.sub(marked, options)


def _attributes(opening: str) -> dict[str, str]:
    _tag, *pairs = _ATTRIBUTE.findall(opening)
    return {name: unescape(value) for name, value in pairs}


def _with(opening: str, name: str, value: str | None) -> str:
    """The whole tag, with the attribute set, or taken out if `value` is None."""
    tag, *attributes = _ATTRIBUTE.finditer(opening)
    written = {match[1]: match[0] for match in attributes}
    if value is None:
        written.pop(name, None)
    else:
        written[name] = f'{name}="{escape(value)}"' if value else name
    return f"<{tag[0]} {' '.join(written.values())}>"
