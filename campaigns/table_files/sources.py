"""Where an import comes from. A preview stores nothing, so its form carries the file along."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from typing import Any

from django import forms

from tables.importing.limits import MEGABYTE, MOST_BYTES, ReadError, check_size

_EXAMPLE = "Weather\n2D6 Result\n2-4 Thick fog\n5-9 Calm\n10-12 Gale"


@dataclass(frozen=True)
class Source:
    data: bytes
    # Blank for pasted text.
    file_name: str = ""

    @property
    def carried(self) -> str:
        return urlsafe_b64encode(self.data).decode()


class FileForm(forms.Form):
    """Cleans to a `source`: a new upload, or the one that the preview carried."""

    file = forms.FileField(
        required=False, help_text=f"A JSON file of up to {MOST_BYTES // MEGABYTE} MB."
    )
    carried = forms.CharField(required=False, widget=forms.HiddenInput)
    file_name = forms.CharField(required=False, max_length=255, widget=forms.HiddenInput)
    nothing_given = "Choose a file."

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.cleaned_data["source"] = self.source()
            except ReadError as error:
                self.refuse(error)
        return self.cleaned_data

    def source(self) -> Source:
        if upload := self.cleaned_data["file"]:
            check_size(upload.size)
            return Source(upload.read(), upload.name)
        if not self.cleaned_data["carried"]:
            raise ReadError(self.nothing_given)
        try:
            data = urlsafe_b64decode(self.cleaned_data["carried"])
        except ValueError as error:
            raise ReadError("The file did not arrive whole. Choose it again.") from error
        check_size(len(data))
        return Source(data, self.cleaned_data["file_name"] or "file")

    def refuse(self, error: Exception) -> None:
        self.add_error("file", str(error))


class TextOrFileForm(FileForm):
    text = forms.CharField(
        label="Paste or type it",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "placeholder": _EXAMPLE, "spellcheck": "false"}),
        help_text="Start each row with its roll. Several tables can go in at once, under titles.",
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        help_text="CSV, TSV, xlsx, ods, Markdown, Foundry VTT or our own JSON, "
        f"up to {MOST_BYTES // MEGABYTE} MB.",
    )
    nothing_given = "Paste a table, or choose a file."

    @property
    def is_pasted(self) -> bool:
        return not (self.files or self.data.get("carried"))

    def source(self) -> Source:
        # Browsers drop a line break that opens a text area, so it must make no difference.
        text = self.cleaned_data["text"].lstrip("\r\n").replace("\r\n", "\n")
        return Source(text.encode()) if self.is_pasted and text.strip() else super().source()

    def refuse(self, error: Exception) -> None:
        self.add_error("text" if self.is_pasted else "file", str(error))
