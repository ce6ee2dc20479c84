from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from reviewapp.runs import broker
from reviewapp.runs.selectors import queues_served


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    try:
        served, database = queues_served(), True
    except DatabaseError:
        served, database = set(), False
    parts = {
        "database": database,
        "broker": broker.is_reachable(),
        "worker": broker.Queue.JOBS in served,
        "ocr_worker": broker.Queue.OCR in served,
    }
    return JsonResponse(
        {name: "ok" if is_up else "down" for name, is_up in parts.items()},
        status=HTTPStatus.OK if all(parts.values()) else HTTPStatus.SERVICE_UNAVAILABLE,
    )
