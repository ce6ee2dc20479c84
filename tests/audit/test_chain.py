import pytest
from django.db import IntegrityError, connection, transaction

from reviewapp.audit.models import AppendOnly, Details, Event
from reviewapp.audit.selectors import faults_in_chain
from reviewapp.audit.services import details_erase, record


@pytest.fixture
def chain(team, owner):
    return [
        record(team=team, actor=owner, action="noted", subject=subject, details={"sum": "12.00"})
        for subject in (team, owner, team)
    ]


def sql(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def test_each_team_has_a_chain_of_its_own(chain, team, other_team):
    first = record(team=other_team, actor=None, action="noted", subject=other_team)
    assert first.number == 1
    assert [each.previous_sha256 for each in chain[1:]] == [each.sha256 for each in chain[:-1]]
    assert not [*faults_in_chain(team), *faults_in_chain(other_team)]


def test_an_event_goes_with_a_change_that_is_rolled_back(chain, team):
    with transaction.atomic():
        record(team=team, actor=None, action="noted", subject=team)
        transaction.set_rollback(True)
    assert record(team=team, actor=None, action="noted", subject=team).number == 4
    assert not list(faults_in_chain(team))


def test_the_application_cannot_change_or_delete_an_event(chain):
    events = Event.objects.all()
    for act in (chain[0].save, chain[0].delete, events.delete, lambda: events.update(action="x")):
        with pytest.raises(AppendOnly):
            act()


def test_the_database_itself_refuses_to_change_an_event(chain):
    with pytest.raises(IntegrityError, match="only be added to"):
        sql("UPDATE audit_event SET action = 'other'")


def drop(number):
    event = f"FROM audit_event WHERE number = {number}"
    return [f"DELETE FROM audit_details WHERE event_id = (SELECT id {event})", f"DELETE {event}"]


@pytest.mark.parametrize(
    ("statements", "fault"),
    [
        (["UPDATE audit_event SET actor_id = NULL WHERE number = 2"], "event 2 has been altered"),
        (["UPDATE audit_details SET content = '{}'"], "details of audit event 1 have been altered"),
        (["DELETE FROM audit_details"], "details of audit event 1 are missing"),
        (["DELETE FROM audit_head"], "past its recorded end"),
        (drop(1), "missing before event 2"),
        (drop(2), "missing before event 3"),
        (drop(3), "should end at event 3"),
    ],
)
def test_tampering_behind_the_applications_back_is_found(chain, team, statements, fault):
    sql("DROP TRIGGER audit_event_is_final", *statements)
    assert fault in next(faults_in_chain(team))


def test_erasing_one_subjects_details_keeps_the_chain_and_the_rest(chain, team, owner):
    details_erase(team=team, actor=owner, subject=owner)
    assert sorted(each.event.number for each in Details.objects.all()) == [1, 3]
    assert not list(faults_in_chain(team))


def test_the_hash_of_erased_details_cannot_be_matched_by_guessing(chain):
    assert len({event.details_sha256 for event in chain}) == len(chain)
