from datetime import timedelta

import pytest
from django.utils import timezone

from reviewapp.runs.models import Heartbeat
from reviewapp.runs.selectors import worker_running


@pytest.mark.parametrize(
    ("seconds_left", "down"),
    [
        pytest.param({"jobs": 60, "ocr": 60}, [], id="all-well"),
        pytest.param({"jobs": -1, "ocr": 60}, ["worker"], id="worker-fell-silent"),
        pytest.param({"jobs": 60}, ["ocr_worker"], id="none-for-scans"),
    ],
)
def test_health_names_what_is_down(seconds_left, down, client, db):
    for queue, seconds in seconds_left.items():
        expiry = timezone.now() + timedelta(seconds=seconds)
        Heartbeat.objects.create(worker=queue, queue=queue, expires_at=expiry)
    response = client.get("/healthz")
    assert [part for part, state in response.json().items() if state != "ok"] == down
    assert response.status_code == (503 if down else 200)
    assert worker_running() == (not down)
