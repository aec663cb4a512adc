"""Narrow the chronicle by band, game and kind."""

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaigns.models import Band, Entry, Game, Kind
from campaigns.pages.access import Access

# An older game is reached from its own page or the saga, which link to the chronicle.
GAMES_LISTED = 50
_GONE = {"invalid_choice": "That is not in this campaign. Choose another."}


class ChronicleFilter(forms.Form):
    kind = forms.ChoiceField(
        required=False,
        choices=[("", "All"), *Kind.choices],
        error_messages={"invalid_choice": "The chronicle has no such kind. Choose another."},
    )
    quiet = forms.BooleanField(required=False, label="Show counters and other small changes")

    def __init__(self, query: QueryDict, access: Access) -> None:
        super().__init__(query)
        self.campaign = access.campaign
        bands = Band.objects.filter(campaign=self.campaign)
        games = Game.objects.filter(campaign=self.campaign).reverse()
        self.fields["band"] = forms.ModelChoiceField(
            bands,
            label=access.system.band_word.capitalize(),
            required=False,
            empty_label="All",
            error_messages=_GONE,
        )
        self.fields["game"] = forms.ModelChoiceField(games, required=False, error_messages=_GONE)
        self.order_fields(["band", "game"])
        self.full_clean()
        listed = dict.fromkeys(filter(None, (*games[:GAMES_LISTED], self.cleaned_data.get("game"))))
        self.fields["game"].widget.choices = [("", "All"), *((g.pk, str(g)) for g in listed)]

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
        band, game, kind = map(self.cleaned_data.get, ("band", "game", "kind"))
        return " · ".join(str(each) for each in (band, game, kind and Kind(kind).label) if each)
