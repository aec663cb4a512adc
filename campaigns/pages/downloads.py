"""An answer that the browser saves as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: str | bytes, name: str, content_type: str) -> HttpResponse:
    """Text is sent as UTF-8, and says so. Bytes go as they are."""
    if isinstance(content, str):
        content_type += "; charset=utf-8"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type, headers=headers)
