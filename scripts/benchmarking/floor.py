"""The floor: a bare view that makes 10 small queries and renders 12 plain cards."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template import Context, Template
from django.urls import path

from campaigns.models import Band
from clans.models import Warrior
from ragnarok_site import urls

View = Callable[[HttpRequest], HttpResponse]
CARDS = Template(
    "<html><body>{% for card in cards %}<article><h3>{{ card.name }}</h3><ul>"
    "{% for name, value in card.profile_data.stats.items %}<li>{{ name }} {{ value }}</li>"
    "{% endfor %}</ul></article>{% endfor %}</body></html>"
)


def floor(request: HttpRequest, band_id: UUID) -> HttpResponse:
    for _ in range(9):
        Band.objects.get(pk=band_id)
    cards = Warrior.objects.filter(clan=band_id)[:12]
    return HttpResponse(CARDS.render(Context({"cards": cards})))


def count_queries(get_response: View) -> View:
    def counted(request: HttpRequest) -> HttpResponse:
        statements = []

        def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            statements.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            response = get_response(request)
        response["X-Queries"] = len(statements)
        return response

    return counted


urlpatterns = [path("floor/<uuid:band_id>/", floor), *urls.urlpatterns]
