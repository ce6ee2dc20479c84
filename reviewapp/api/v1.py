"""The API's routes, put together."""

from collections.abc import Callable
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.urls import URLPattern, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

from reviewapp.api.access import BearerToken, PerMinute
from reviewapp.api.endpoints import matters, members, reviews, signoffs
from reviewapp.api.errors import NOT_FOUND, error_response, respond_to

View = Callable[..., HttpResponse]


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods after this."""
        return operation.view_func.__name__


api = Api(
    title="Coldread",
    version="1",
    description="Review a letter against its sources, and sign it off.",
    urls_namespace="api",
    docs_url=None,  # Its page loads scripts from another host.
    auth=BearerToken(),
    throttle=PerMinute(),
)
for endpoints in (members, matters, reviews, signoffs):
    api.add_router("", endpoints.router)
# ninja has handlers of its own for the last three.
for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, respond_to)


def _by_token(view: View) -> View:
    """A session counts for nothing here, so neither the login nor the CSRF middleware applies."""

    def guarded(request: HttpRequest, **parameters: object) -> HttpResponse:
        response = view(request, **parameters)
        if isinstance(response, HttpResponseNotAllowed):
            allowed = {"Allow": response["Allow"]}
            message = f"This address takes {response['Allow']}."
            return error_response(HTTPStatus.METHOD_NOT_ALLOWED, message, headers=allowed)
        return response

    return login_not_required(csrf_exempt(never_cache(guarded)))


def _nothing_here(request: HttpRequest) -> HttpResponse:
    return error_response(HTTPStatus.NOT_FOUND, NOT_FOUND)


app_name = "api"
urlpatterns = [
    *(
        URLPattern(each.pattern, _by_token(each.callback), name=each.name)
        for each in api.urls[0]
        if isinstance(each, URLPattern) and each.name != "api-root"
    ),
    # ninja finds its own prefix by this name.
    re_path("", _by_token(_nothing_here), name="api-root"),
]
