"""Narrow the chronicle by band, game and kind."""

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaigns.access import Access
from campaigns.models import Band, Entry, Game, Kind

_GONE = {"invalid_choice": "That is not in this campaign. Choose another."}


class ChronicleFilter(forms.Form):
    band = forms.ChoiceField(required=False, error_messages=_GONE)
    game = forms.ChoiceField(required=False, error_messages=_GONE)
    kind = forms.ChoiceField(
        required=False,
        choices=[("", "All"), *Kind.choices],
        error_messages={"invalid_choice": "The chronicle has no such kind. Choose another."},
    )
    quiet = forms.BooleanField(required=False, label="Show counters and other small changes")

    def __init__(self, query: QueryDict, access: Access) -> None:
        super().__init__(query)
        self.campaign = access.campaign
        self.fields["band"].label = access.system.band_word.capitalize()
        for name, rows in (
            ("band", Band.objects.filter(campaign=self.campaign)),
            ("game", Game.objects.filter(campaign=self.campaign).reverse().defer("notes")),
        ):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", "All"), *((str(row.pk), str(row)) for row in rows)]

    def entries(self) -> QuerySet[Entry]:
        if not self.is_valid():
            return Entry.objects.none()
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        entries = Entry.objects.filter(campaign=self.campaign)
        if not chosen.pop("quiet", False):
            entries = entries.filter(quiet=False)
        return entries.filter(**chosen)

    @property
    def in_words(self) -> str:
        """What is chosen, for the summary of the folded form."""
        names = (name for name in ("band", "game", "kind") if self.cleaned_data.get(name))
        return " · ".join(
            dict(self.fields[name].widget.choices)[self.cleaned_data[name]] for name in names
        )
