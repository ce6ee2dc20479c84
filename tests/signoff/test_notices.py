import pytest
from django.utils import timezone

from reviewapp.mail.models import Message, Topic
from reviewapp.mail.services import topics_choose
from reviewapp.matters.services.files import version_add
from reviewapp.matters.services.matters import matter_delete, matter_restrict
from reviewapp.matters.services.reviews import review_start
from reviewapp.runs.models import RunJob
from reviewapp.runs.planning import failing_on_fault
from reviewapp.runs.working import job_run
from reviewapp.signoff.models import Seat
from reviewapp.signoff.services.upkeep import MOST_REMINDERS, approvers_remind
from reviewapp.teams.services import member_remove
from tests.support import signing
from tests.support.signing import TITLE, WRONG_LETTER, approve, ask, new_matter, set_policy


def told(topic):
    mail = Message.objects.filter(occasion__startswith=topic)
    return sorted(message.address.split("@")[0] for message in mail)


def everything_mailed():
    return str(list(Message.objects.values()))


def test_do_not_send_goes_once_to_author_and_approvers_before_the_review_ends(
    team, author, approver, owner, viewer, finish_runs
):
    review = review_start(matter=new_matter(team, author, WRONG_LETTER), actor=author)
    while not told(Topic.DO_NOT_SEND):
        job_run(RunJob.objects.filter(state=RunJob.State.QUEUED)[0].pk)
    done = {each.job.stage for each in review.run.jobs.filter(state=RunJob.State.DONE)}
    assert "source-check" in done
    assert not done & {"revise", "verdict"}

    finish_runs()
    assert told(Topic.DO_NOT_SEND) == ["approver", "author", "owner"]


def test_a_sound_letter_mails_nobody(approver, ready):
    assert not Message.objects.exists()


@pytest.mark.parametrize("opted_in", [False, True])
def test_mail_holds_the_matter_and_findings_only_where_the_team_opts_in(
    opted_in, team, reviewed, approver
):
    set_policy(team, mail_holds_findings=opted_in)
    signing.reject(ask(reviewed(WRONG_LETTER), approver, note="Go gently."), approver)
    for detail in (TITLE, "$590.00", "Go gently.", "Too soft."):
        assert (detail in everything_mailed()) is opted_in, detail


def test_nobody_is_mailed_who_muted_the_topic_or_cannot_see_the_matter(
    team, author, approver, partner, finish_runs
):
    matter = new_matter(team, author, WRONG_LETTER)
    matter_restrict(matter=matter, actor=author, members=[approver])
    topics_choose(user=approver, topics=[Topic.SIGNOFF_ASKED])
    ask(signing.finished_review(matter, author, finish_runs), approver)
    assert (told(Topic.DO_NOT_SEND), told(Topic.SIGNOFF_ASKED)) == (["author"], ["approver"])


def test_each_is_told_in_turn_and_the_others_hear_the_outcome(ready, author, approver, partner):
    signoff = ask(ready, approver, partner, in_order=True)
    assert told(Topic.SIGNOFF_ASKED) == ["approver"]
    approve(signoff, approver)
    assert (told(Topic.SIGNOFF_ASKED), told(Topic.SIGNOFF_DECIDED)) == (["approver", "partner"], [])
    approve(signoff, partner)
    assert told(Topic.SIGNOFF_DECIDED) == ["approver", "author"]

    version_add(matter=ready.matter, actor=author, name="2.txt", content=b"Hello")
    assert told(f"{Topic.SIGNOFF_DECIDED}:{signoff.pk}:void") == ["approver", "author", "partner"]


def test_reminders_wait_for_their_time_and_come_to_an_end(ready, approver, partner):
    ask(ready, approver, partner, in_order=True)
    approvers_remind()
    assert told(Topic.SIGNOFF_OVERDUE) == []

    for _ in range(MOST_REMINDERS + 2):
        Seat.objects.exclude(remind_at=None).update(remind_at=timezone.now())
        approvers_remind()
        approvers_remind()
    assert told(Topic.SIGNOFF_OVERDUE) == ["approver"] * MOST_REMINDERS


def test_a_failed_review_tells_its_author(team, author, approver):
    review = review_start(matter=new_matter(team, author), actor=author)
    with failing_on_fault(review.pk):
        raise KeyError
    assert told(Topic.REVIEW_FAILED) == ["author"]


def test_mail_goes_with_access_to_its_matter(owner, approver, partner, stopped, author):
    matter_restrict(matter=stopped.matter, actor=author, members=[partner])
    assert told(Topic.DO_NOT_SEND) == ["author", "owner", "partner"]

    member_remove(membership=partner.memberships.get(), actor=owner)
    assert told(Topic.DO_NOT_SEND) == ["author", "owner"]
    assert list(stopped.matter.members.all()) == [author]


def test_deleting_the_matter_deletes_its_mail(stopped, author):
    assert Message.objects.exists()
    matter_delete(matter=stopped.matter, actor=author)
    assert not Message.objects.exists()
