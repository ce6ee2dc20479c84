"""Real processes, broken on purpose. Every review must end, with nothing paid or mailed twice."""

import sqlite3
from contextlib import closing

import pymupdf
from celery import Celery

from reviewapp.runs.broker import JOB_TASK
from tests.faults.scene import FILES
from tests.support.install import Install, kill_tree
from tests.support.processes import wait_until
from tests.support.visitor import Visitor


def test_a_second_worker_takes_over_from_one_killed_in_mid_job(install_on_each_stack, scene):
    scene.open()
    first = scene.install.start_worker()
    scene.submit()
    scene.wait_until_held()
    scene.install.start_worker()
    kill_tree(first)
    scene.assert_ends_well(asked_again=["Reviser"])

    [(run_id,)] = scene.install.query("SELECT id FROM runs_run")
    assert f"run={str(run_id)[:8]}" in scene.install.log
    assert "pumps" not in scene.install.log


def test_a_review_outlives_a_power_cut(install_on_each_stack, scene):
    scene.install.start()
    scene.visitor.set_up()
    scene.submit()
    scene.wait_until_held()
    scene.install.kill()
    scene.install.start()
    scene.assert_ends_well(asked_again=["Reviser"])


def test_lost_and_repeated_messages_and_a_failed_write(install_on_each_stack, scene, request):
    install = scene.install
    scene.open()
    _refuse_an_upload(scene)
    if "REDIS_URL" in install.environment:
        redis = request.getfixturevalue("redis")
        install.start_worker()
        wait_until(lambda: install.health()["worker"] == "ok", "the worker", interval=0.2)
        redis.stop()
        scene.submit()
        assert install.health()["broker"] == "down"
        redis.start()
    else:
        scene.submit()
        assert "No worker is running" in scene.visitor.get(scene.matter).text
        with closing(sqlite3.connect(install.data / "queue.sqlite3")) as queue, queue:
            assert queue.execute("DELETE FROM kombu_message").rowcount
        install.start_worker()

    scene.wait_until_held()
    _deliver_every_job_again(install)
    # The held job keeps its lease, however many times the sweeper looks.
    leases = set()
    running = "SELECT overdue_at FROM runs_runjob WHERE state = 'running'"
    wait_until(lambda: leases.update(install.query(running)) or len(leases) > 5, "renewals")
    scene.assert_ends_well()
    assert install.query("SELECT DISTINCT attempts FROM runs_runjob") == [(1,)]


def _refuse_an_upload(scene):
    in_the_way = scene.install.data / "files"
    in_the_way.touch()
    assert "letter.txt: The server could not store" in scene.visitor.send_files(*FILES).text
    assert not scene.install.query("SELECT 1 FROM runs_storedfile")
    in_the_way.unlink()


def _deliver_every_job_again(install):
    url = install.environment.get("REDIS_URL", f"sqla+sqlite:///{install.data}/queue.sqlite3")
    with Celery(broker=url, set_as_current=False, fixups=[]) as sender:
        for (job_id,) in install.query("SELECT id FROM runs_runjob"):
            sender.send_task(JOB_TASK, [job_id], queue="jobs")


def test_machines_share_only_the_services_and_outlast_a_database_restart(
    scene, postgresql, redis, s3, tmp_path
):
    scene.install.environment |= s3.new_environment() | {
        "DATABASE_URL": postgresql.new_database(),
        "REDIS_URL": redis.url,
        "COLDREAD_SECRET_KEY": "the same on every machine",
    }
    scene.open()
    shared = {k: v for k, v in scene.install.environment.items() if k != "COLDREAD_DATA"}
    with Install(tmp_path / "one", **shared) as one, Install(tmp_path / "two", **shared) as two:
        one.start_worker(), two.start_worker()
        both = "SELECT 1 FROM runs_heartbeat OFFSET 1"
        wait_until(lambda: scene.install.query(both), "both workers")
        scene.submit()
        scene.wait_until_held()
        postgresql.stop()
        try:
            assert scene.install.health()["database"] == "down"
            scene.released.set()  # The paid reply arrives with nowhere to be kept.
            wait_until(lambda: "sweeping waits" in one.log + two.log, "the outage to be felt")
        finally:
            postgresql.start()
        scene.assert_ends_well()
    assert all("ended verified" in machine.log for machine in (one, two))
    assert not any(list(machine.data.iterdir()) for machine in (scene.install, one, two))


def test_a_scan_that_waits_for_ocr_holds_up_no_other_review(install):
    install.start("--no-worker")
    install.start_worker("jobs")
    visitor = Visitor(install).set_up()
    page = pymupdf.open().new_page(width=300, height=80)
    page.insert_text((20, 40), "Invoice 1041, total due $140.00", fontsize=14)
    scanned = visitor.review(FILES[0], {"scan.png": page.get_pixmap(dpi=150).tobytes()})

    assert visitor.report(visitor.review(*FILES))["complete"]
    assert "report.json" not in visitor.get(scanned).text
    install.start_worker("ocr")
    assert visitor.report(scanned)["complete"]
