"""The manual is open to all: it holds nothing of any campaign, and explains how to get in."""

from mimetypes import guess_type

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ragnarok_site.help import manual

_A_DAY = 24 * 60 * 60


@require_safe
def chapter(request: HttpRequest, chapter_name: str = manual.INDEX) -> HttpResponse:
    path = manual.chapter_files().get(chapter_name)
    if path is None:
        raise Http404
    context = {"chapter": manual.read_chapter(path), "is_index": chapter_name == manual.INDEX}
    return render(request, "help/chapter.html", context)


@require_safe
@cache_control(public=True, max_age=_A_DAY)
def picture(request: HttpRequest, picture_name: str) -> HttpResponse:
    path = manual.picture_files().get(picture_name)
    if path is None:
        raise Http404
    return HttpResponse(path.read_bytes(), content_type=guess_type(path.name)[0])
