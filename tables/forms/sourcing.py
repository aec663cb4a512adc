"""What was changed becomes house, or book if it is marked as copied. The rest keeps its source."""

from collections.abc import Sequence
from typing import Any, TypeVar

from tables.engine.schema import Table
from tables.engine.values import Value
from tables.forms.building import source_fields

V = TypeVar("V", bound=Value)


def with_sources(entered: V, earlier: Sequence[V], *, from_book: bool = False) -> V:
    """`entered` is book where ticked and house elsewhere. `earlier` runs from newest to oldest."""
    from_book = from_book or getattr(entered, "source", None) == "book"
    changes: dict[str, Any] = {}
    for name, content in entered:
        before = [getattr(each, name, None) for each in earlier]
        if isinstance(content, Value):
            changes[name] = with_sources(content, list(filter(None, before)), from_book=from_book)
        elif isinstance(content, tuple) and content and source_fields_in(content[0]):
            known: dict[Any, list[Value]] = {}
            for item in (item for items in before for item in items or ()):
                known.setdefault(_bare(item), []).append(item)
            changes[name] = tuple(
                with_sources(item, known.get(_bare(item), []), from_book=from_book)
                for item in content
            )
    marked = entered.model_copy(update=changes)
    for name in source_fields_in(entered):
        changes[name] = _source(marked, name, earlier, from_book)
    return entered.model_copy(update=changes)


def source_fields_in(content: object) -> list[str]:
    return source_fields(type(content)) if isinstance(content, Value) else []


def _source(entered: Value, name: str, earlier: Sequence[Value], from_book: bool) -> str | None:
    blank: str | None = getattr(entered, name)
    if from_book:
        return blank and "book"
    # `water_source` speaks for `water` alone; any other source speaks for the whole.
    subject = name.removesuffix("_source")
    for old in earlier:
        if subject != name and hasattr(entered, subject):
            is_same = getattr(old, subject) == getattr(entered, subject)
        else:
            is_same = _bare(old) == _bare(entered)
        if is_same:
            kept: str | None = getattr(old, name)
            return kept
    return "book" if any(_has_only_book_changes(old, entered) for old in earlier) else blank


def _has_only_book_changes(old: Value, new: Value) -> bool:
    """Whether a table differs only in rows that are copied from the book."""
    if not (isinstance(old, Table) and isinstance(new, Table)):
        return False
    is_same_otherwise = _bare(old.model_copy(update={"rows": new.rows})) == _bare(new)
    return is_same_otherwise and all(row.source == "book" for row in new.rows)


def _bare(content: Any) -> Any:
    """The content without its sources, in a form that can be compared and hashed."""
    if isinstance(content, Value):
        sources = source_fields_in(content)
        return tuple(_bare(each) for name, each in content if name not in sources)
    return tuple(map(_bare, content)) if isinstance(content, tuple) else content
