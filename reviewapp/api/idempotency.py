"""A POST that is repeated with the same Idempotency-Key acts once."""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import Annotated

from django.db import models, transaction
from django.utils import timezone
from ninja import Header
from ninja.errors import HttpError

from reviewapp.api.access import ApiRequest
from reviewapp.api.models import IdempotencyKey

KEPT_FOR = timedelta(days=1)

Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[ -~]{1,200}$",
        description="Repeat a request with the same key within a day, and it acts once.",
    ),
]


def once(request: ApiRequest, key: str | None, act: Callable[[], models.Model | None]) -> str:
    """The id of what `act` made, now or the first time. A request that fails uses up no key."""
    fingerprint = _fingerprint(request) if key else ""
    with transaction.atomic():
        if key is None:
            return _id_of(act())
        # A twin that arrives meanwhile waits here, on the unique constraint.
        used, is_first = IdempotencyKey.objects.get_or_create(
            membership=request.auth, key=key, defaults={"request_sha256": fingerprint}
        )
        if is_first:
            used.result = _id_of(act())
            used.save()
    if used.request_sha256 != fingerprint:
        message = "This Idempotency-Key was used for a different request. Use a new one."
        raise HttpError(HTTPStatus.UNPROCESSABLE_ENTITY, message)
    return used.result


def was_used(request: ApiRequest, key: str | None) -> bool:
    return IdempotencyKey.objects.filter(membership=request.auth, key=key).exists()


def keys_expire() -> None:
    IdempotencyKey.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _id_of(made: models.Model | None) -> str:
    return str(made.pk) if made else ""


def _fingerprint(request: ApiRequest) -> str:
    digest = hashlib.sha256(request.path.encode())
    if request.content_type != "multipart/form-data":
        digest.update(request.body)
        return digest.hexdigest()
    # By its parts, since the boundary between them differs each time.
    digest.update(json.dumps(sorted(request.POST.lists())).encode())
    for upload in request.FILES.getlist("file"):
        digest.update(json.dumps(upload.name).encode())
        for chunk in upload.chunks():
            digest.update(chunk)
    return digest.hexdigest()
