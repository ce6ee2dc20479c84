import pytest

from reviewapp.review.report import Status, Verdict
from tests.support.model_server import Fail
from tests.support.panel import (
    ADMITTED,
    COLD,
    SOUND,
    claim,
    finding,
    finds,
    listed_in,
    panel,
    reading,
    review,
    rulings,
)

FROM_LETTER = {"file": "letter.txt", "quote": "Dear Ms. Odell"}
INVENTED = {"file": "mail.eml", "quote": "we deny that the pumps ever failed"}
BLANK = (
    "Dear Ms. Odell,\n\nPlease repair the pumps by [INSERT DATE] at the latest.\n\nSincerely,\nR.V."
)


def checked(model, *findings, **ruling):
    model.script = panel(
        {"Opposing counsel": finds(*findings), "Source checker": lambda c: rulings(c, **ruling)}
    )
    return review()


def test_a_confirmed_finding_shows_the_documents_own_words(model):
    report = checked(
        model, finding(evidence=[{"file": "x", "quote": "Our tests show - that the pumps"}])
    )
    [found] = report.findings
    assert (report.verdict, report.complete) == (Verdict.REVISE, True)
    assert found.quote == ADMITTED == report.letter.text[found.start : found.end]
    assert [(e.file, e.quote) for e in found.evidence] == [
        ("mail.eml", "our tests show that the pumps")
    ]


@pytest.mark.parametrize(
    "flaw",
    [
        pytest.param({"evidence": [INVENTED]}, id="invented-quote"),
        pytest.param({"evidence": [SOUND, INVENTED]}, id="invented-beside-a-real-one"),
        pytest.param(
            {"evidence": [{"file": "mail.eml", "quote": ADMITTED}]}, id="letter-as-source"
        ),
        pytest.param({"letter_quote": "You confessed to everything"}, id="not-in-the-letter"),
        pytest.param({"letter_quote": "", "evidence": []}, id="points-nowhere"),
        pytest.param(
            {
                "calculations": [
                    {"label": "Two visits", "expression": "2 * 140.00", "result": "290"}
                ]
            },
            id="wrong-sum",
        ),
    ],
)
def test_what_code_cannot_prove_is_never_confirmed_though_the_checker_agrees(model, flaw):
    report = checked(model, finding(**flaw))
    [found] = report.findings
    assert (found.status, report.verdict) == (Status.UNVERIFIED, Verdict.INCOMPLETE)
    assert INVENTED["quote"] not in repr(report)


def test_the_checker_can_supply_the_quotation_that_a_reviewer_got_wrong(model):
    [found] = checked(model, finding(evidence=[INVENTED]), evidence=[SOUND]).findings
    assert (found.status, found.evidence[0].quote) == (Status.CONFIRMED, SOUND["quote"])


def test_only_figures_and_words_that_code_can_vouch_for_are_shown(model):
    summary = (
        'She wrote "we accept all blame" on May 9, 2031: $140.00 twice is $280.00, not $990.00.'
    )
    twice = {"label": "Two visits", "expression": "2 * 140.00", "result": "280"}
    [found] = checked(model, finding(summary=summary, calculations=[twice])).findings
    assert found.summary == (
        "She wrote [words not found in the documents] on [date not verified]: "
        "$140.00 twice is $280.00, not [figure not verified]."
    )
    assert found.working == "Two visits: 2 * 140.00 = 280.00"


@pytest.mark.parametrize(
    ("severity", "ruling", "status", "verdict"),
    [
        ("blocker", {}, Status.CONFIRMED, Verdict.DO_NOT_SEND),
        ("blocker", {"severity": "minor"}, Status.CONFIRMED, Verdict.READY),
        ("minor", {"severity": "blocker"}, Status.CONFIRMED, Verdict.READY),
        ("blocker", {"ruling": "Rejected"}, Status.REJECTED, Verdict.READY),
        ("blocker", {"ruling": "cannot_tell"}, Status.UNVERIFIED, Verdict.INCOMPLETE),
        (
            "blocker",
            {"ruling": "cannot_tell", "severity": "minor"},
            Status.UNVERIFIED,
            Verdict.INCOMPLETE,
        ),
        ("minor", {"ruling": "cannot_tell"}, Status.UNVERIFIED, Verdict.READY),
    ],
)
def test_the_verdict_follows_the_ruling(model, severity, ruling, status, verdict):
    report = checked(model, finding(severity=severity), **ruling)
    assert ([f.status for f in report.findings], report.verdict) == ([status], verdict)
    assert report.findings[0].ruling == "It is so."


def test_one_fault_found_three_times_is_one_finding_checked_in_one_call(model):
    model.script = panel(dict.fromkeys(COLD, finds(finding())))
    [found] = review().findings
    assert set(found.reviewers) == {"auditor", "litigator", "opposing-counsel"}
    [check] = [call for call in model.calls if call.shape == "Rulings"]
    assert len(listed_in(check)) == 3


def test_the_checker_can_say_that_findings_in_two_places_are_one_fault(model):
    elsewhere = finding("We would like them repaired", kind="term")
    assert len(checked(model, finding(), elsewhere).findings) == 2
    assert len(checked(model, finding(), elsewhere, same_as="p1").findings) == 1


@pytest.mark.parametrize(
    ("checker", "status"),
    [
        pytest.param(
            lambda c: rulings(c, ruling="rejected"), Status.CONFIRMED, id="bare-rejection"
        ),
        pytest.param(
            lambda c: rulings(c, ruling="rejected", evidence=[FROM_LETTER]),
            Status.CONFIRMED,
            id="on-the-letter",
        ),
        pytest.param(lambda c: Fail(401), Status.CONFIRMED, id="failure"),
        pytest.param(
            lambda c: rulings(c, ruling="rejected", evidence=[SOUND]), Status.REJECTED, id="cited"
        ),
    ],
)
def test_a_rules_finding_falls_only_to_a_cited_passage(model, checker, status):
    model.script = panel({"Source checker": checker})
    assert [f.status for f in review(BLANK).findings if f.kind == "hygiene"] == [status]


def test_a_claim_is_supported_only_by_proof_from_a_source(model):
    supported = {"basis": "checked", "status": "supported"}
    claims = [
        claim("February 2", evidence=[{"file": "mail.eml", "quote": "2 Feb 2031"}], **supported),
        claim(
            "pumps", calculations=[{"label": "", "expression": "1 + 1", "result": "2"}], **supported
        ),
        claim("them repaired", evidence=[INVENTED], **supported),
        claim(
            "weekday morning", evidence=[{"file": "letter.txt", "quote": "morning"}], **supported
        ),
    ]
    model.script = panel({"Self-auditor": lambda call: reading(call, claims=claims)})
    assert [c.quote for c in review().claims if c.status == "supported"] == ["February 2"]


def test_a_claim_that_the_self_audit_finds_contradicted_becomes_a_finding(model):
    contradicted = claim(ADMITTED, evidence=[SOUND], basis="checked", status="contradicted")
    model.script = panel({"Self-auditor": lambda call: reading(call, claims=[contradicted])})
    report = review()
    assert [(f.quote, f.reviewers) for f in report.findings] == [(ADMITTED, ("self-auditor",))]
    assert [c.quote for c in report.claims if c.status == "contradicted"] == [ADMITTED]


def test_a_finding_is_not_dismissed_on_an_invented_passage(model):
    assert (
        checked(model, finding(), ruling="rejected", evidence=[INVENTED]).verdict
        is Verdict.INCOMPLETE
    )


def test_quoting_the_letter_does_not_make_up_for_an_invented_passage(model):
    [found] = checked(model, finding(evidence=[INVENTED]), evidence=[FROM_LETTER]).findings
    assert found.status is Status.UNVERIFIED


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("She wrote 'we will sue'.", "She wrote [words not found in the documents]."),
        ("The pumps' owner's view.", "The pumps' owner's view."),
        (
            'She wrote "our tests ... sound".',
            "She wrote “our tests show that the pumps are sound”.",
        ),
    ],
)
def test_a_quotation_in_a_summary_is_the_documents_own(model, written, shown):
    assert checked(model, finding(summary=written)).findings[0].summary == shown


def test_an_operand_that_no_document_prints_is_pointed_out(model):
    fee = {"label": "Fee", "expression": "4000 * 12", "result": "48000"}
    [found] = checked(model, finding(calculations=[fee])).findings
    assert found.working == "Fee: 4000 * 12 = 48000 (no document prints 4000)"


def test_an_unproved_blocker_is_not_lost_inside_a_lesser_fault(model):
    report = checked(model, finding(), finding(severity="blocker", evidence=[INVENTED]))
    assert (len(report.findings), report.complete) == (2, False)


def test_a_contradiction_reaches_the_source_check_past_a_note_and_a_misquotation(model):
    contradicted = claim(
        ADMITTED, evidence=[SOUND, INVENTED], basis="checked", status="contradicted"
    )
    note = finding(severity="minor", kind="hygiene")
    model.script = panel({"Self-auditor": lambda c: reading(c, [note], claims=[contradicted])})
    assert review().verdict is Verdict.REVISE
