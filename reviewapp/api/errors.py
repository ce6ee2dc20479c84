"""Every error has one shape, whatever raised it."""

import logging
import math
from http import HTTPStatus

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import Schema
from ninja.errors import AuthenticationError, HttpError, Throttled, ValidationError

from reviewapp.teams.errors import Refused

logger = logging.getLogger(__name__)

CODES = {
    HTTPStatus.BAD_REQUEST: "malformed",
    HTTPStatus.UNAUTHORIZED: "unauthenticated",
    HTTPStatus.FORBIDDEN: "forbidden",
    HTTPStatus.NOT_FOUND: "not_found",
    HTTPStatus.METHOD_NOT_ALLOWED: "method_not_allowed",
    HTTPStatus.CONFLICT: "refused",
    HTTPStatus.UNPROCESSABLE_ENTITY: "invalid",
    HTTPStatus.TOO_MANY_REQUESTS: "rate_limited",
    HTTPStatus.INTERNAL_SERVER_ERROR: "server_error",
}
NOT_FOUND = "There is nothing at this address that this token can see."


class FieldError(Schema):
    field: str
    message: str


class Error(Schema):
    code: str
    message: str
    fields: list[FieldError]


class ErrorBody(Schema):
    error: Error


def error_response(
    status: HTTPStatus,
    message: str,
    fields: list[FieldError] | None = None,
    headers: dict[str, str] | None = None,
) -> JsonResponse:
    body = ErrorBody(error=Error(code=CODES[status], message=message, fields=fields or []))
    return JsonResponse(body.model_dump(), status=status, headers=headers)


def respond_to(request: HttpRequest, error: Exception | type[Exception]) -> JsonResponse:
    match error:
        case AuthenticationError():
            message = "Send a token that has not been revoked, as “Authorization: Bearer TOKEN”."
            challenge = {"WWW-Authenticate": "Bearer"}
            return error_response(HTTPStatus.UNAUTHORIZED, message, headers=challenge)
        case Throttled():
            wait = math.ceil(error.wait or 1)
            message, retry = f"Too many requests. Wait {wait} s.", {"Retry-After": str(wait)}
            return error_response(HTTPStatus.TOO_MANY_REQUESTS, message, headers=retry)
        case ValidationError():
            fields = [FieldError(field=_named(e["loc"]), message=e["msg"]) for e in error.errors]
            return error_response(HTTPStatus.UNPROCESSABLE_ENTITY, "Correct these fields.", fields)
        case HttpError():
            return error_response(HTTPStatus(error.status_code), str(error))
        case Refused():
            return error_response(HTTPStatus.CONFLICT, str(error))
        case PermissionDenied():
            return error_response(HTTPStatus.FORBIDDEN, str(error))
        case Http404():
            return error_response(HTTPStatus.NOT_FOUND, NOT_FOUND)
        case SuspiciousOperation() | MultiPartParserError():
            return error_response(HTTPStatus.BAD_REQUEST, "The body is too large, or is damaged.")
    logger.exception("An API request failed")
    message = "Coldread hit a fault. Repeat the request with the same Idempotency-Key."
    return error_response(HTTPStatus.INTERNAL_SERVER_ERROR, message)


def _named(location: tuple[str | int, ...]) -> str:
    """Without ninja's own names for where the value came from."""
    inner = location[2:] if location[0] == "body" else location[1:]
    return ".".join(map(str, inner or location[:1]))


def answers(status: int, shape: object) -> dict[object, object]:
    """An operation's responses, so that the OpenAPI document gives the shape of errors too."""
    return {status: shape, frozenset({401, 403, 404, 409, 422, 429}): ErrorBody}
