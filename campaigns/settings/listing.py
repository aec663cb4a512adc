"""A campaign's settings and house rules, read out in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.models import Campaign
from tables import store
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Number, Ruling
from tables.engine.vocabulary import VOCABULARIES
from tables.models import DefinitionRecord, TableRecord

# The campaign's own switches, which mean the same in every game.
FLAGS = {
    "app_dice_only": "The app rolls every die",
    "only_organisers_undo_rolls": "Only organisers undo rolls",
    "only_organisers_correct": "Only organisers make corrections",
}


@dataclass(frozen=True)
class Setting:
    """A ruling with options, or a number, as one campaign has it."""

    rule: Ruling | Number
    value: str | int

    @property
    def default(self) -> str | int:
        return self.rule.options[0].slug if isinstance(self.rule, Ruling) else self.rule.value

    @property
    def is_changed(self) -> bool:
        return self.value != self.default

    @property
    def words(self) -> str:
        return self.in_words(self.value)

    @property
    def default_words(self) -> str:
        return self.in_words(self.default)

    def in_words(self, value: str | int) -> str:
        if isinstance(self.rule, Number):
            return str(value)
        return next(option.label for option in self.rule.options if option.slug == value)

    def allows(self, value: str | int) -> bool:
        if isinstance(self.rule, Number):
            return isinstance(value, int) and value >= self.rule.least
        return any(option.slug == value for option in self.rule.options)


def rulings_of(rules: Rulebook) -> list[Setting]:
    return [Setting(each, rules.choice(each.slug)) for each in rules.every(Ruling) if each.options]


def numbers_of(rules: Rulebook) -> list[Setting]:
    return [Setting(each, rules.number(each.slug)) for each in rules.every(Number)]


def own_rules(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """The name of each table and definition that differs from the site's, and how it does."""
    assert campaign.rule_set.parent is not None
    site = store.rulebook(campaign.rule_set.parent)
    kinds = VOCABULARIES[campaign.system].definitions
    titles = {"table": "Table"} | {kind: each.title for kind, each in kinds.items()}
    tables = TableRecord.objects.filter(rule_set=campaign.rule_set)
    definitions = DefinitionRecord.objects.filter(rule_set=campaign.rule_set)
    records: list[tuple[str, TableRecord | DefinitionRecord]] = [
        *(("table", record) for record in tables),
        *((record.kind, record) for record in definitions),
    ]
    for kind, record in records:
        if site.has(kind, record.slug):
            yield record.name, f"{titles[kind]}, {'removed' if record.removed else 'changed'}"
        elif not record.removed:
            yield record.name, f"{titles[kind]}, added"
