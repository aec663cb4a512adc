import logging
import sys
from http import HTTPStatus

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache

from ragnarok_site.databases import rehearse_a_write
from ragnarok_site.models import Secret
from ragnarok_site.outages import GONE, answer_outage, outage_behind

logger = logging.getLogger(__name__)


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """For a proxy or a monitor: 200 while the database can be read and written."""
    try:
        Secret.objects.exists()
        rehearse_a_write()
    except Error as error:
        outage = outage_behind(error) or GONE
        logger.error("%s: %s", outage.heading, error)
        return HttpResponse(
            f"{outage.name}\n",
            content_type="text/plain",
            status=HTTPStatus.SERVICE_UNAVAILABLE,
            headers={"Retry-After": outage.retry_seconds},
        )
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Drawn without the request, since that is the thing that cannot be read."""
    # Django reports a session that could not be saved as a bad request.
    if response := answer_outage(request, exception):
        return response
    context = {
        "wrong_host": isinstance(exception, DisallowedHost),
        "too_much": isinstance(exception, RequestDataTooBig | TooManyFieldsSent),
    }
    return HttpResponseBadRequest(render_to_string("400.html", context))


def server_error(request: HttpRequest) -> HttpResponse:
    """An outage that strikes in a middleware, and not in a view, ends up here."""
    return answer_outage(request, sys.exception()) or defaults.server_error(request)
