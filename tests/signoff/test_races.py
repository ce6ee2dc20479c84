"""Each also runs on PostgreSQL, where writers really overlap."""

from functools import partial

import pytest
from django.utils import timezone

from reviewapp.audit.models import Event
from reviewapp.audit.selectors import faults_in_chain
from reviewapp.audit.services import record
from reviewapp.mail.models import Message, Topic
from reviewapp.matters.models import Matter, Review
from reviewapp.matters.services.files import version_add
from reviewapp.signoff.models import Seat, Signoff, State
from reviewapp.signoff.services.requests import signoff_withdraw
from reviewapp.signoff.services.upkeep import approvers_remind
from reviewapp.signoff.verification import faults_in
from reviewapp.teams.models import Role
from reviewapp.teams.services import member_remove
from tests.support.signing import approve, ask, at_once, fresh, reject, set_policy

pytestmark = pytest.mark.django_db(transaction=True)

ROUNDS = 4


def test_two_approvals_at_once_complete_a_sign_off_once(team, ready, author, approver, partner):
    set_policy(team, approvals_needed=2)
    for _ in range(ROUNDS):
        signoff = ask(ready, approver, partner)
        acts = [partial(approve, signoff, each) for each in (approver, approver, partner)]
        assert sum(at_once(*acts)) == 2
        assert fresh(signoff).state is State.APPROVED
        signoff_withdraw(signoff=signoff, actor=author)
    assert Event.objects.filter(action="sign-off_approved").count() == ROUNDS
    assert not list(faults_in(team))


def test_an_objection_racing_an_approval_always_stands(team, reviewed, approver, partner):
    for _ in range(ROUNDS):
        signoff = ask(reviewed(), approver, partner)
        at_once(partial(approve, signoff, approver), partial(reject, signoff, partner))
        assert fresh(signoff).state is State.REJECTED
    assert not list(faults_in(team))


def test_an_approval_racing_a_new_version_never_stands(team, reviewed, author, approver):
    for _ in range(ROUNDS):
        signoff = ask(reviewed(), approver)
        matter = Matter.objects.get(pk=signoff.matter_id)
        replace = partial(version_add, matter=matter, actor=author, name="2.txt", content=b"Hello")
        approved, replaced = at_once(partial(approve, signoff, approver), replace)
        assert replaced
        assert fresh(signoff).state is State.VOID
        assert len(fresh(signoff).approvals) == approved
    assert not list(faults_in(team))


def test_requests_at_once_make_one_sign_off(ready, approver):
    acts = [partial(ask, Review.objects.get(pk=ready.pk), approver) for _ in range(ROUNDS)]
    assert sum(at_once(*acts)) == Signoff.objects.count() == 1


def test_workers_at_once_send_one_reminder(ready, approver):
    ask(ready, approver)
    Seat.objects.update(remind_at=timezone.now())
    at_once(*[approvers_remind] * ROUNDS)
    assert Message.objects.filter(occasion__startswith=Topic.SIGNOFF_OVERDUE).count() == 1


def test_writers_at_once_make_one_chain(team):
    write = partial(record, team=team, actor=None, action="noted", subject=team)
    at_once(*[write] * 8)
    assert [event.number for event in Event.objects.all()] == list(range(1, 9))
    assert not list(faults_in_chain(team))


def test_owners_who_leave_at_once_leave_one_behind(team, make_member):
    owners = [make_member(Role.OWNER, name) for name in ("First", "Second", "Third")]
    at_once(*[partial(member_remove, membership=o.memberships.get(), actor=o) for o in owners])
    assert team.memberships.count() == 1
