import os
import subprocess
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from reviewapp.jobs.model import FileRef
from reviewapp.runs import files
from reviewapp.runs.files import StorageFailed, file_read, file_store, files_release
from reviewapp.runs.models import StoredFile
from reviewapp.runs.readings import TeamReadings
from tests.runs.staged import at_once

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=["folder", "s3"])
def storage(request, settings):
    if request.param == "s3":
        s3 = request.getfixturevalue("s3")
        settings.STORAGES = settings.STORAGES | {"default": s3.new_storage()}


def kept(team):
    return default_storage.listdir(str(team.pk))[1]


def test_a_team_keeps_one_copy_however_many_store_it_at_once(storage, team):
    stored = at_once(lambda content: file_store(team=team, content=content), [b"lease"] * 4)
    assert len(set(stored)) == len(kept(team)) == 1
    assert file_read(stored[0]) == b"lease"


@pytest.mark.parametrize("remains", [None, b"altered"])
def test_a_damaged_copy_is_refused_and_mended_by_a_new_upload(remains, storage, team):
    stored = file_store(team=team, content=b"lease")
    default_storage.delete(stored.location)
    if remains:
        default_storage.save(stored.location, ContentFile(remains))
    with pytest.raises(StorageFailed, match="pload it again"):
        file_read(stored)
    assert file_read(file_store(team=team, content=b"lease")) == b"lease"


def test_a_write_that_fails_half_way_leaves_nothing(team, monkeypatch):
    def half_then_full_disk(self, chunk_size=None):
        yield b"lea"
        raise OSError(28, os.strerror(28))

    monkeypatch.setattr(ContentFile, "chunks", half_then_full_disk)
    with pytest.raises(StorageFailed, match="disk may be full"):
        file_store(team=team, content=b"lease")
    assert not StoredFile.objects.exists()
    assert not kept(team)


def test_releasing_removes_only_what_nothing_in_the_team_uses(storage, start, team, other_team):
    used, unused = (file_store(team=team, content=each) for each in (b"used", b"unused"))
    theirs = file_store(team=other_team, content=b"unused")
    start(files=(FileRef("used.txt", used.sha256),))
    hashes = [used.sha256, unused.sha256, "of an attachment"]
    for owner in (team, other_team):
        for sha256 in hashes:
            TeamReadings(owner).put(sha256, "v1", b"text")

    files_release(team=team, sha256s=hashes)
    assert set(StoredFile.objects.all()) == {used, theirs}
    assert len(kept(team)) == 1
    assert [TeamReadings(team).get(each, "v1") for each in hashes] == [b"text", None, None]
    assert all(TeamReadings(other_team).get(each, "v1") for each in hashes)


def test_a_file_released_during_an_upload_is_stored_again(team):
    stored = file_store(team=team, content=b"lease")
    assert files.file_hold(stored=stored, content=b"lease") == stored
    files_release(team=team, sha256s=[stored.sha256])
    held = files.file_hold(stored=stored, content=b"lease")
    assert (StoredFile.objects.get(), file_read(held)) == (held, b"lease")


def test_released_text_is_left_in_no_file_of_the_data_folder(team, settings):
    text = b"words found nowhere else"
    stored = file_store(team=team, content=text)
    TeamReadings(team).put(stored.sha256, "v1", text)
    files_release(team=team, sha256s=[stored.sha256])
    # Read by another process: closing a file here would drop SQLite's locks on it.
    search = subprocess.run(["grep", "-rq", text, settings.DATA_FOLDER])
    assert search.returncode == 1


def test_leftovers_are_collected_once_no_upload_can_want_them(storage, start, team, monkeypatch):
    used = file_store(team=team, content=b"used")
    start(files=(FileRef("used.txt", used.sha256),))
    file_store(team=team, content=b"abandoned")
    default_storage.save(f"{team.pk}/rolled-back", ContentFile(b"stray"))
    foreign = default_storage.save("another-install/file", ContentFile(b"not ours"))

    files.collect_garbage()
    assert len(kept(team)) == 3
    monkeypatch.setattr(files, "GRACE", timedelta(seconds=-5))
    files.collect_garbage()
    assert [f"{team.pk}/{name}" for name in kept(team)] == [used.location]
    assert default_storage.exists(foreign)


def test_a_reading_is_kept_by_team_and_variant_and_can_be_replaced(team, other_team):
    TeamReadings(team).put("hash", "v1", b"spoilt")
    TeamReadings(team).put("hash", "v1", b"text")
    assert TeamReadings(team).get("hash", "v1") == b"text"
    assert TeamReadings(team).get("hash", "v2") is None
    assert TeamReadings(other_team).get("hash", "v1") is None
