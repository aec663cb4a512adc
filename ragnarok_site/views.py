import logging
from http import HTTPStatus

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from ragnarok_site.models import Secret

logger = logging.getLogger(__name__)


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """For a proxy or a monitor: 200 while the database answers."""
    try:
        Secret.objects.exists()
    except Error as error:
        logger.error("The database does not answer: %s", error)
        status = HTTPStatus.SERVICE_UNAVAILABLE
        return HttpResponse("no database\n", content_type="text/plain", status=status)
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Drawn without the request, since that is the thing that cannot be read."""
    context = {
        "wrong_host": isinstance(exception, DisallowedHost),
        "too_much": isinstance(exception, RequestDataTooBig | TooManyFieldsSent),
    }
    return HttpResponseBadRequest(render_to_string("400.html", context))
