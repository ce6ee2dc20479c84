import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from reviewapp.api.tokens import token_create


class Caller:
    def __init__(self, user):
        self.secret = token_create(membership=user.memberships.get(), name="Tests")
        authorization = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=authorization)

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, key=None, **body):
        return self._post(path, body, key, content_type="application/json")

    def upload(self, matter, part, name, content, key=None, **fields):
        file = SimpleUploadedFile(name, content.encode())
        return self._post(f"/matters/{matter}/files", {"part": part, "file": file, **fields}, key)

    def _post(self, path, data, key, **options):
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.post(f"/api/v1{path}", data, headers=headers, **options)


@pytest.fixture
def caller_for(db):
    return Caller


@pytest.fixture
def api(author):
    return Caller(author)
