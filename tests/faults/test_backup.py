import shutil
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from reviewapp.runs.files import file_store


def contents(backup):
    with ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != "manifest.json"}


@pytest.mark.parametrize("onto", ["embedded", "redis-postgresql"])
def test_a_backup_taken_in_mid_review_is_restored_on_the_other_stack(
    onto, scene, postgresql, redis, tmp_path
):
    install, first, second = scene.install, tmp_path / "first.zip", tmp_path / "second.zip"
    stacks = [
        {"DATABASE_URL": "", "REDIS_URL": ""},
        {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url},
    ]
    before, after = reversed(stacks) if onto == "embedded" else stacks
    install.environment |= before
    scene.open()
    install.start_worker()
    scene.submit()
    scene.wait_until_held()
    install.manage("backup", first)
    install.kill()
    shutil.rmtree(install.data)

    install.environment |= after
    install.manage("restore", first)
    install.manage("backup", second)
    assert contents(second) == contents(first)

    install.start("--no-worker")
    install.start_worker()
    scene.assert_ends_well(asked_again=["Reviser"])  # Seen through the session of before.
    install.manage("verify")


@pytest.fixture
def backup(transactional_db, owner, tmp_path):
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.mark.parametrize(
    ("command", "spoil", "message"),
    [
        pytest.param("backup", lambda file: None, "exists already", id="over-a-backup"),
        pytest.param("restore", lambda file: None, "already has accounts", id="over-an-install"),
        pytest.param("restore", lambda file: file.unlink(), "No such file", id="no-file"),
        pytest.param(
            "restore", lambda file: file.write_bytes(file.read_bytes()[:-99]), "damaged", id="cut"
        ),
    ],
)
def test_refuses_with_the_cause(command, spoil, message, backup):
    spoil(backup)
    with pytest.raises(CommandError, match=f"backup.zip: .*{message}"):
        call_command(command, backup)


def test_a_damaged_file_is_named_and_the_rest_is_saved(transactional_db, team, settings, tmp_path):
    lost, sound = (file_store(team=team, content=each) for each in (b"lost", b"sound"))
    (settings.DATA_FOLDER / "files" / lost.location).unlink()
    with pytest.raises(CommandError, match=lost.sha256):
        call_command("backup", tmp_path / "backup.zip")
    assert contents(tmp_path / "backup.zip")[f"files/{sound.location}"] == b"sound"
