import hashlib
import html
import re
from decimal import Decimal

import pytest
from django.urls import reverse

from reviewapp.matters.models import Matter, Review
from reviewapp.matters.services.files import source_add, version_add
from reviewapp.matters.services.matters import Options, matter_configure
from reviewapp.matters.services.reviewers import spending_cap_set
from reviewapp.matters.services.reviews import review_start
from tests.matters.conftest import ASSUMPTION, text_of
from tests.support import panel, signing
from tests.support.model_server import Fail


def at(view, review, *more):
    return reverse(f"matters:{view}", args=[review.matter.pk, review.pk, *more])


def dashboard(client, matter):
    return text_of(client.get(matter.get_absolute_url()))


def test_a_finding_is_marked_in_the_letter_and_leads_to_its_passage(signed_in, faulted):
    page = dashboard(signed_in, faulted.matter)
    assert "Revise before sending" in page
    assert f'href="#finding-f1" title="Major">{panel.ADMITTED}</a>' in page
    passage = html.unescape(re.search(r'hx-get="([^"]+/passage/[^"]+)"', page)[1])
    assert f"<mark>{panel.SOUND['quote']}</mark>" in signed_in.get(passage).text
    assert signed_in.get(re.sub(r"start=\d+", "start=1", passage)).status_code == 404


def test_a_pass_by_rules_says_how_little_it_means(signed_in, matter, run_review):
    run_review(matter)
    page = dashboard(signed_in, matter)
    assert "No errors found by the built-in checks" in page
    assert re.search(r"<strong>[1-9]\d*</strong> not checked", page)
    assert "Ready to send" not in page


def test_a_rejected_finding_stays_with_its_reason_and_marks_nothing(
    signed_in, matter, model, run_review
):
    def reject(call):
        return panel.rulings(call, ruling="rejected", reason="Read on.", evidence=[panel.SOUND])

    model.script = panel.panel({"Auditor": panel.finds(panel.finding()), "Source checker": reject})
    run_review(matter)
    page = dashboard(signed_in, matter)
    assert "Why it was rejected.</strong> Read on." in page
    assert 'href="#finding-' not in page


def test_what_users_wrote_stays_text(signed_in, matter, author, run_review):
    tag = "<img src=x>"
    Matter.objects.update(title=tag)
    version_add(matter=matter, actor=author, name=f"{tag}.txt", content=f"Pay {tag} now.".encode())
    source_add(matter=matter, actor=author, name=f"a{tag}.txt", content=f"See {tag}.".encode())
    run_review(matter)
    pages = [reverse(f"matters:{v}", args=[matter.pk]) for v in ("dashboard", "prepare", "history")]
    for url in ["/", *pages, *(file.get_absolute_url() for file in matter.files.all())]:
        page = signed_in.get(url).text
        assert tag not in page
        assert html.escape(tag) in page


def test_a_pass_is_withdrawn_when_the_sources_change(signed_in, matter, author, run_review):
    run_review(matter)
    source_add(matter=matter, actor=author, name="later.txt", content=b"We have paid.")
    assert "have changed since this review" in dashboard(signed_in, matter)
    assert "Changed since review" in signed_in.get("/").text


def test_progress_polls_until_the_end_and_says_when_no_worker_runs(
    signed_in, matter, author, finish_runs
):
    review = review_start(matter=matter, actor=author)
    waiting = signed_in.get(at("progress", review)).text
    assert "No worker is running" in waiting
    assert "Read mail.eml" in waiting
    finish_runs()
    assert signed_in.get(at("progress", review))["HX-Refresh"] == "true"


def test_a_cancelled_review_has_no_verdict_and_can_be_run_again(
    signed_in, matter, author, finish_runs
):
    signed_in.post(at("cancel", review_start(matter=matter, actor=author)))
    page = dashboard(signed_in, matter)
    assert "the review was cancelled" in page
    assert 'hx-trigger="every' not in page
    signed_in.post(reverse("matters:start", args=[matter.pk]))
    finish_runs()
    assert Matter.objects.get().latest_review.verdict == "ready"


def test_a_review_of_changed_sources_cancels_the_one_that_is_running(matter, author):
    first = review_start(matter=matter, actor=author)
    source_add(matter=matter, actor=author, name="later.txt", content=b"We have paid.")
    assert review_start(matter=matter, actor=author) != first
    assert Review.objects.get(pk=first.pk).run.state == "cancelled"


@pytest.fixture
def with_a_missing_job(matter, model, run_review):
    model.script = panel.panel({"Auditor": lambda call: Fail(401)})
    review = run_review(matter)
    model.script = panel.agreeable
    [job] = (job for job in review.report.jobs if job.outcome == "missing")
    return review, job


def test_a_missing_job_can_be_run_again(signed_in, with_a_missing_job, finish_runs):
    review, job = with_a_missing_job
    assert "Run this job again" in dashboard(signed_in, review.matter)
    signed_in.post(at("retry", review), {"job": job.key})
    assert Review.objects.get().verdict == ""
    finish_runs()
    assert Review.objects.get().verdict == "ready"


def test_no_job_is_sent_again_once_the_matter_is_kept_to_rules(
    signed_in, author, with_a_missing_job
):
    review, job = with_a_missing_job
    matter_configure(matter=review.matter, actor=author, options=Options(rules_only=True))
    response = signed_in.post(at("retry", review), {"job": job.key}, follow=True)
    assert "Review it again instead" in response.text
    assert Review.objects.get().verdict == "incomplete"


@pytest.mark.parametrize(("who", "cap"), [("owner", 9), ("author", 6)])
def test_only_an_owner_raises_the_cap_past_the_teams(
    request, client, team, owner, with_a_missing_job, who, cap
):
    review, job = with_a_missing_job
    spending_cap_set(team=team, actor=owner, dollars=Decimal(6))
    client.force_login(request.getfixturevalue(who))
    client.post(at("retry", review), {"job": job.key, "dollars": "9"})
    assert Review.objects.get().run.cap == cap


def test_a_confirmed_assumption_names_who_confirmed_it(signed_in, faulted):
    signed_in.post(at("assumption", faulted, "f1", 0), {"confirm": ""})
    assert "Confirmed by Author" in dashboard(signed_in, faulted.matter)
    assert Review.objects.get().outdated is False


def test_a_corrected_assumption_is_an_internal_source_in_a_new_review(
    signed_in, faulted, model, finish_runs
):
    model.calls.clear()
    signed_in.post(at("assumption", faulted, "f1", 0), {"correction": "She rang on 3 February."})
    finish_runs()
    [note] = (s for s in Matter.objects.get().latest_review.report.sources if s.internal)
    seen = next(call.text for call in model.calls if call.role == "Auditor")
    assert note.file.startswith("Statement by Author")
    assert "She rang on 3 February." in seen
    assert ASSUMPTION not in seen


def test_the_report_downloads_with_the_hash_on_its_record(signed_in, faulted):
    content = signed_in.get(at("report", faulted)).getvalue()
    assert hashlib.sha256(content).hexdigest() == faulted.report_sha256


def test_a_finding_shows_its_words_among_those_around_them(signed_in, team, author, run_review):
    review = run_review(signing.new_matter(team, author, signing.WRONG_LETTER))
    page = text_of(signed_in.get(review.get_absolute_url()))
    assert "Invoice 1041 for <mark>$950.00</mark> is unpaid." in page


def test_a_review_that_could_not_read_a_source_leads_to_the_cure(
    signed_in, matter, author, run_review
):
    cure = "Replace or remove it"
    assert cure not in signed_in.get(run_review(matter).get_absolute_url()).text
    source_add(matter=matter, actor=author, name="scan.pdf", content=b"%PDF-1.4 and no more")
    assert cure in signed_in.get(run_review(matter).get_absolute_url()).text
