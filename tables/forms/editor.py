"""The editor of one piece: it reads a posted form, reshapes it, checks it and saves it."""

import hashlib
from contextlib import suppress
from typing import ClassVar

from django.db import connection, transaction
from pydantic import ValidationError

from tables import editing, store
from tables.comparing import Comparison, compare
from tables.engine.schema import Definition, Number, Ruling
from tables.forms.building import Builder
from tables.forms.nodes import Choice, Group, Many, Node, Posted, Text
from tables.forms.sourcing import with_sources
from tables.forms.tree import Tree
from tables.models import RuleSet
from tables.pieces import Piece, key_of, kind_of, pieces_of


class StaleEdit(editing.RuleError):
    """Someone else saved the piece while this form was open."""


class Editor(Tree):
    """Bound by `read`. A post saves only if it has `save`; any other redraws the form."""

    template: ClassVar[str] = "tables/forms/definition.html"

    def __init__(self, rule_set: RuleSet, model: type[Piece], slug: str = "") -> None:
        self.rule_set = rule_set
        self.model = model
        self.key = (kind_of(model), slug)
        self.rules = store.rulebook(rule_set)
        self.saved = pieces_of(self.rules).get(self.key)
        self.seen = _fingerprint(self.saved)
        self.problems: list[str] = []
        self.comparison: Comparison | None = None
        self.wants_saving = False
        self.root = self.build(Builder(self.rules))
        if self.saved:
            self.root.fill(self.saved.model_dump(mode="json"))
        self._arrange()

    def build(self, builder: Builder) -> Group:
        root = builder.group(self.model)
        del root.fields["slug"]
        root.fields["source"].hint = "Otherwise what you change is marked as house."
        for name in ("note", "source"):
            root.fields[name] = root.fields.pop(name)
        # The game's code asks for these, so they pass through unedited.
        if self.model is Number:
            del root.fields["least"]
            root.fixed["least"] = getattr(self.saved, "least", 0)
        if self.model is Ruling and not editing.is_setting(self.saved):
            del root.fields["options"], root.fields["ask_first"]
        return root

    def _arrange(self) -> None:
        options = self.root.fields.get("options")
        if self.model is Ruling and isinstance(options, Many):
            options.is_closed = True
            for option in options.children.values():
                slug = option.children["slug"]
                assert isinstance(slug, Text)
                slug.is_hidden = True
        self._mark_unused_fields()
        self.root.rename("")

    def _mark_unused_fields(self) -> None:
        """A field that holds something is always shown, so that nothing applies unseen."""
        category = self.root.fields.get("category")
        if not (issubclass(self.model, Definition) and isinstance(category, Choice)):
            return
        blank = Builder(self.rules).group(self.model).fields
        for name, users in self.model.only_for.items():
            node = self.root.fields[name]
            is_blank = _texts(node) == _texts(blank[name])
            places = enumerate(category.options, 1)
            node.unused_by = tuple(n for n, each in places if is_blank and each not in users)

    @property
    def is_from_book(self) -> bool:
        return bool(self.root.fields["source"].value() == "book")

    def read(self, posted: Posted) -> None:
        if "seen" not in posted:
            self.problems = ["The form was sent before it had finished loading. Please try again."]
            return
        self.root.read(posted, "")
        self._arrange()
        self.seen = posted["seen"]
        self.wants_saving = "save" in posted
        if self.wants_saving:
            return
        verb, _, target = posted.get("edit", "").partition(":")
        if verb == "preview":
            self.preview()
        else:
            self.reshape(verb, target)
            self._arrange()

    def preview(self) -> None:
        try:
            piece = self.piece()
            editing.check(self.rule_set, {key_of(piece): piece})
        except editing.RuleError as error:
            self.problems = error.problems
        else:
            self.comparison = compare(self.rules, self.saved, piece)

    def check_ahead(self) -> None:
        """Do the slow part of `save` before any lock is taken. `save` reports the faults."""
        if connection.in_atomic_block:
            return
        with suppress(editing.RuleError):
            piece = self.piece()
            editing.check_ahead(self.rule_set, {key_of(piece): piece})

    def save(self) -> Piece:
        """Store the piece, or raise `RuleError` with its problems shown on the form."""
        self.check_ahead()
        try:
            with transaction.atomic():
                editing.lock(self.rule_set)
                self.rules = store.rulebook(self.rule_set)
                self.saved = pieces_of(self.rules).get(self.key)
                piece = self.piece()
                self._refuse_if_stale(piece)
                if piece == self.saved:
                    raise editing.RuleError(["Nothing was changed."])
                editing.save_checked(self.rule_set, [piece])
        except editing.RuleError as error:
            self.problems = error.problems
            raise
        return piece

    def _refuse_if_stale(self, piece: Piece) -> None:
        seen, self.seen = self.seen, _fingerprint(self.saved)
        if seen == self.seen:
            return
        if not editing.problems_in(self.rule_set, {key_of(piece): piece}):
            self.comparison = compare(self.rules, self.saved, piece)
        what = f"{self.saved.name} was changed" if self.saved else f"{piece.name} was removed"
        advice = "Your version is still here: save again to use it instead."
        raise StaleEdit([f"{what} after you opened this page. {advice}"])

    def piece(self) -> Piece:
        """What the form holds, with its sources worked out."""
        data = self.root.value()
        data["slug"] = self.key[1] or editing.new_slug(self.rule_set, self.key[0], data["name"])
        try:
            entered = self.model.model_validate(data)
        except ValidationError:
            self.mark_faults(self.model, data)
        else:
            if not any(node.error for node in self.root.walk()):
                versions = (self.saved, editing.originals(self.rule_set).get(self.key))
                return with_sources(entered, [each for each in versions if each])
        raise editing.RuleError(self._faults(self.root, ()))


def _texts(node: Node) -> list[str]:
    return [text for _, text in node.posted()]


def _fingerprint(piece: Piece | None) -> str:
    return hashlib.sha256(piece.model_dump_json().encode()).hexdigest()[:32] if piece else ""
