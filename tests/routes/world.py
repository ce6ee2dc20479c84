"""A team with one of everything that an address can name."""

from dataclasses import dataclass
from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile

from reviewapp.api.tokens import token_create
from reviewapp.batch.model import BatchRequest
from reviewapp.facts.kinds import sources_of
from reviewapp.facts.understanding import understand
from reviewapp.ledger.model import LedgerRequest
from reviewapp.matters.display.passage import checksum
from reviewapp.matters.models import Rubric, TeamPersona
from reviewapp.matters.selectors import document_of
from reviewapp.matters.services.files import source_add, version_add
from reviewapp.matters.services.matters import matter_create, matter_restrict
from reviewapp.matters.services.sample import SAMPLE
from reviewapp.paths import PERSONAS
from reviewapp.reminders.models import Batch
from reviewapp.runpages.services import named_run_start, uploads_store
from reviewapp.signoff.services.findings import finding_dismiss
from reviewapp.statements.models import SavedLedger
from reviewapp.teams.models import Role
from reviewapp.teams.services import invitation_create
from tests.matters.conftest import objecting_panel
from tests.reminders.test_pages import SHEET
from tests.support import panel, signing
from tests.support.statements import month, sections

# No response to someone who is shut out may hold any of these.
SECRETS = [signing.TITLE, "She admitted nothing", "pumps", "BW-771204"]


@dataclass
class World:
    ids: dict  # By the name of the parameter in an address.
    query: dict


def build(team, members, model, finish_runs):
    owner, approver, author = (members[role] for role in (Role.OWNER, Role.APPROVER, Role.AUTHOR))
    matter, pdf = _matter(team, author, members.values())
    model.script = objecting_panel
    review = signing.finished_review(matter, author, finish_runs)
    about = {"review": review, "report_sha256": review.report_sha256, "finding_id": "f1"}
    token_create(membership=members[Role.VIEWER].memberships.get(), name="Walk")
    invitation = invitation_create(team=team, actor=owner, email="a@example.com", role=Role.VIEWER)
    persona = (PERSONAS / "auditor.md").read_text()
    ids = {
        "team_id": team.pk,
        "membership_id": author.memberships.get().pk,
        "invitation_id": invitation.pk,
        "token_id": members[Role.VIEWER].memberships.get().tokens.get().pk,
        "persona_id": TeamPersona.objects.create(team=team, slug="own", markdown=persona).pk,
        "rubric_id": Rubric.objects.create(team=team, name="House style", text="Be brief.").pk,
        "matter_id": matter.pk,
        "file_id": pdf.pk,
        "review_id": review.pk,
        "finding_id": "f1",
        "waiver_id": finding_dismiss(**about, actor=approver, text="Harmless.").pk,
        "signoff_id": signing.ask(review, approver, owner).pk,
        "ledger_id": _ledger(team, author, finish_runs).pk,
        "batch_id": _batch(team, author, finish_runs).pk,
        "offset": 0,
        "index": 0,
        "number": 1,
        "token": "unknown",
        "provider_id": "unknown",
        "uidb36": "0",
        "key": "unknown",
    }
    document = document_of(pdf)
    passage = {"start": 0, "end": 9, "sum": checksum(document.text[:9])}
    return World(ids, passage | {"field": understand(sources_of(document)[0])[0].field})


def body_for(route):
    """Well formed, since the API looks at a body before it looks at who sent it."""
    remark = {"report_sha256": "0", "text": "Noted."}
    return {
        "api:upload_file": {"part": "source", "file": SimpleUploadedFile("a.txt", b"Text")},
        "api:request_signoff": {"approvers": ["approver@example.com"]},
        "api:override_review": remark,
        "api:comment_on_finding": remark,
        "api:dismiss_finding": remark,
        "api:decide": {"decision": "approve"},
        "api:mark_sent": {"on": "2031-03-10", "how": "Courier"},
    }.get(route, {})


def _matter(team, author, members):
    matter = matter_create(team=team, actor=author, title=signing.TITLE)
    matter_restrict(matter=matter, actor=author, members=members)
    version_add(matter=matter, actor=author, name="letter.txt", content=panel.LETTER.encode())
    source_add(matter=matter, actor=author, name="mail.eml", content=panel.MAIL.encode())
    invoice = SAMPLE / "sources" / "invoice-BW-771204.pdf"
    return matter, source_add(
        matter=matter, actor=author, name=invoice.name, content=invoice.read_bytes()
    )


def _ledger(team, author, finish_runs):
    statement = SimpleUploadedFile("statement.pdf", sections(month(date(2026, 1, 1), count=3)))
    request = LedgerRequest(tuple(uploads_store(team=team, uploads=[statement])))
    saved = SavedLedger(team=team, title="Bank", created_by=author)
    named_run_start(named=saved, actor=author, method="ledger", request=request)
    finish_runs()
    return saved


def _batch(team, author, finish_runs):
    [sheet] = uploads_store(team=team, uploads=[SimpleUploadedFile("sheet.csv", SHEET.encode())])
    request = BatchRequest(sheet=sheet, as_of=date(2031, 3, 1), sender="Pat", approved=True)
    batch = Batch(team=team, title="Monthly", created_by=author)
    named_run_start(named=batch, actor=author, method="batch", request=request)
    finish_runs()
    return batch
