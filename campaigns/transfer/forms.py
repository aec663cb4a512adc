from typing import Any
from uuid import uuid4

from django import forms

from campaigns.pages.forms import NameField
from campaigns.transfer.band_file import BandFile, read_band_file
from campaigns.transfer.photos import bytes_like_photos
from campaigns.writes.refusals import Refusal

MOST_CAMPAIGN_MEGABYTES = 64
# Apart from its photos.
MOST_BAND_MEGABYTES = 1
MOST_BAND_MEGABYTES_WITH_PHOTOS = 20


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
    file = ExportedFileField(label="The exported file", megabytes=MOST_BAND_MEGABYTES_WITH_PHOTOS)
    name = NameField(label="A new name", required=False, help_text="Only if its own is taken here.")
    owner = forms.UUIDField(label="Player", required=False, widget=forms.Select)

    def clean_file(self) -> BandFile:
        """Read here, and not by the action, which runs under the lock."""
        data = self.cleaned_data["file"]
        # Before it is parsed, what looks like photos is let off; afterwards, only what is.
        _check_band_size(len(data) - bytes_like_photos(data))
        try:
            file = read_band_file(data)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal
        _check_band_size(len(data) - sum(len(text) for text in file.photos.values()))
        return file


def _check_band_size(size: int) -> None:
    if size > MOST_BAND_MEGABYTES * 2**20:
        raise forms.ValidationError(
            f"Apart from any photos, the file is over the limit of {MOST_BAND_MEGABYTES} MB."
        )


class AnswerForm(forms.Form):
    arrival = forms.UUIDField()
