"""The kinds of run. They are named by path, so a process loads only those that it uses."""

from typing import NamedTuple, cast

import msgspec
from django.utils.module_loading import import_string

from reviewapp.jobs.model import Method
from reviewapp.runs.models import Run


class MethodPaths(NamedTuple):
    request: str
    method: str


METHODS = {
    "review": MethodPaths(
        "reviewapp.review.request.ReviewRequest", "reviewapp.review.method.LetterReview"
    ),
}


def method_of(run: Run) -> Method:
    paths = METHODS[run.method]
    request = msgspec.json.decode(run.request_json, type=import_string(paths.request))
    return cast(Method, import_string(paths.method)(request))
