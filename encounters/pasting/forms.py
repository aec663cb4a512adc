"""The grid of pasted creatures, a form a line."""

from typing import Any

from django import forms

from campaigns.bands.terms import Term
from campaigns.pages.forms import NameField, NotesField
from campaigns.roster_files.names import Lexicon
from encounters.pasting.reading import MOST_CREATURES, STATS, Pasted
from encounters.rules.content import Creature, CreatureCategory
from tables.engine.rulebook import Rulebook

LEAVE_OUT, NEW_IN = "-", "new:"


class RatingField(forms.IntegerField):
    def __init__(self, label: str) -> None:
        widget = forms.TextInput({"inputmode": "numeric"})
        super().__init__(label=label, min_value=0, max_value=99, required=False, widget=widget)

    def to_python(self, value: Any) -> int | None:
        """A dash is a stat that the creature lacks, and a speed may be in inches."""
        text = str(value or "").strip(' "”')
        return super().to_python("" if text in ("-", "–", "—") else text)


class CreatureForm(forms.Form):
    name = NameField(required=False)
    target = forms.ChoiceField(label="It is", error_messages={"required": "Say which it is."})
    attacks = NotesField(max_length=1000, rows=1)
    abilities = NotesField(max_length=1000, rows=1)
    # What was made of its name, for the page to say.
    remark = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *arguments: Any, rules: Rulebook, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.fields |= {stat: RatingField(stat.upper()) for stat in STATS}
        creatures = sorted(rules.every(Creature), key=lambda each: each.name)
        target = self.fields["target"]
        assert isinstance(target, forms.ChoiceField)
        target.choices = [
            ("", "Choose…"),
            (LEAVE_OUT, "Leave it out"),
            (
                "A new creature",
                [(NEW_IN + c.slug, f"New, in {c.name}") for c in rules.every(CreatureCategory)],
            ),
            ("In the bestiary", [(each.slug, each.name) for each in creatures]),
        ]

    @property
    def stat_fields(self) -> list[forms.BoundField]:
        return [self[stat] for stat in STATS]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("target") == LEAVE_OUT:
            self.errors.clear()
        elif data.get("target", "").startswith(NEW_IN) and not data.get("name"):
            self.add_error("name", "A new creature needs a name.")
        return data


_Lines = forms.formset_factory(
    CreatureForm, extra=0, max_num=MOST_CREATURES, absolute_max=MOST_CREATURES, validate_max=True
)


def lines_for(rules: Rulebook, creatures: list[Pasted]) -> "forms.BaseFormSet[CreatureForm]":
    known = Lexicon(Term("creature", each.slug, each.name) for each in rules.every(Creature))
    shelves = Lexicon(Term("category", c.slug, c.name) for c in rules.every(CreatureCategory))
    initial = []
    for each in creatures:
        match = known.exact(each.name) or known.guess(each.name)
        shelf = shelves.exact(each.category)
        target = match.term.key if match else NEW_IN + shelf.term.key if shelf else ""
        remark = "" if match else "The bestiary has no creature of this name."
        if match and match.is_guess:
            remark = f"“{each.name}” looks like {match.term.name}."
        words = {"name": each.name, "attacks": each.attacks, "abilities": each.abilities}
        initial.append({**words, **each.stats, "target": target, "remark": remark})
    return _Lines(initial=initial, form_kwargs={"rules": rules})


class GridForm(forms.Form):
    """Cleans to `lines`, the cleaned data of each creature that is not left out."""

    is_from_book = forms.BooleanField(required=False)

    def __init__(self, data: Any, rules: Rulebook, **more: Any) -> None:
        super().__init__(data, **more)
        self.lines = _Lines(data, form_kwargs={"rules": rules, "empty_permitted": False})

    def clean(self) -> dict[str, Any]:
        if not self.lines.is_valid():
            raise forms.ValidationError("Nothing was saved: a marked line needs a look.")
        lines = [each for each in self.lines.cleaned_data if each["target"] != LEAVE_OUT]
        return {**self.cleaned_data, "lines": lines}
