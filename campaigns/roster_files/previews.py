"""A page with a box and a grid. Reading and checking store nothing, so they are no verbs."""

from collections.abc import Callable, Mapping
from uuid import uuid4

from django.http import HttpRequest, HttpResponse

from campaigns.pages.access import Access
from campaigns.pages.page import Context, Page, Verb, show

_ONLY_LOOKS = ("read", "check", "more")


def show_preview(
    request: HttpRequest,
    access: Access,
    template: str,
    draw: Callable[[Page], Context],
    verbs: Mapping[str, Verb],
) -> HttpResponse:
    """For a template that extends `frame.html`. `draw` may set the page's refusal."""

    def with_key(page: Page) -> Context:
        return {"key": uuid4().hex, **draw(page)}

    if request.POST.get("do") not in _ONLY_LOOKS:
        return show(request, access, template, with_key, verbs)
    page = Page(request, access)
    return page.render(template, with_key(page))
