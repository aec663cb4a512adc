from typing import Any
from uuid import uuid4

from django import forms

from campaigns.pages.forms import NameField
from campaigns.transfer.band_file import BandFile, read_band_file
from campaigns.writes.refusals import Refusal

MOST_CAMPAIGN_MEGABYTES = 64
MOST_BAND_MEGABYTES = 1


class ExportedFileField(forms.FileField):
    """Cleans to the file's bytes."""

    def __init__(self, *, megabytes: int, **kwargs: Any) -> None:
        self.megabytes = megabytes
        widget = forms.FileInput({"accept": ".json,application/json"})
        super().__init__(widget=widget, help_text=f"A .json file, up to {megabytes} MB.", **kwargs)

    def clean(self, data: Any, initial: Any = None) -> bytes:
        upload = super().clean(data, initial)
        if upload.size > self.megabytes * 2**20:
            raise forms.ValidationError(f"The file is over the limit of {self.megabytes} MB.")
        return bytes(upload.read())


class CampaignFileForm(forms.Form):
    file = ExportedFileField(label="The campaign's file", megabytes=MOST_CAMPAIGN_MEGABYTES)
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)


class BandFileForm(forms.Form):
    file = ExportedFileField(label="The exported file", megabytes=MOST_BAND_MEGABYTES)
    name = NameField(label="A new name", required=False, help_text="Only if its own is taken here.")
    owner = forms.UUIDField(label="Player", required=False, widget=forms.Select)

    def clean_file(self) -> BandFile:
        """Read here, and not by the action, which runs under the lock."""
        try:
            return read_band_file(self.cleaned_data["file"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal


class AnswerForm(forms.Form):
    arrival = forms.UUIDField()
