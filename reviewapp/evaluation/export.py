"""A review as a saved matter, so that it can be run again after a fix."""

import re
from collections.abc import Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from reviewapp.evaluation.matter import INDEX, KnownError, Passage, SavedLetter, SavedMatter
from reviewapp.llm.config import Engine
from reviewapp.review.report import Report, ReportFinding, Verdict

File = tuple[str, bytes]


def as_test_case(
    title: str,
    report: Report,
    letter: File,
    sources: Sequence[File],
    drafts: Sequence[File] = (),
    *,
    missed: KnownError | None = None,
    verdict: Verdict | None = None,
) -> bytes:
    """A ZIP. The review's own result stands as the right answer unless the user corrects it.

    `missed` is an error that the review did not find, and `verdict` what it should have said.
    """
    found = [_known_error(finding) for finding in report.findings if finding.stops_letter]
    verdict = verdict or report.verdict
    errors = [] if verdict is Verdict.READY else [*filter(None, [missed]), *found]
    saved = SavedLetter(
        file=_plain(letter[0]),
        verdict=verdict,
        drafts=tuple(_plain(name) for name, _ in drafts),
        errors=tuple(errors),
        send_date=report.send_date,
    )
    internal = tuple(_plain(source.file) for source in report.sources if source.internal)
    index = msgspec.json.encode(SavedMatter(title=title, letters=(saved,), internal=internal))
    folder = re.sub(r"\W+", "-", title.casefold()).strip("-")[:60] or "matter"
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(f"{folder}/{INDEX}", msgspec.json.format(index))
        for kind, files in (("letters", [letter]), ("sources", sources), ("drafts", drafts)):
            zipped.mkdir(f"{folder}/{kind}")
            for name, content in files:
                zipped.writestr(f"{folder}/{kind}/{_plain(name)}", content)
    return archive.getvalue()


def _known_error(finding: ReportFinding) -> KnownError:
    return KnownError(
        family=finding.kind,
        reach="rules" if finding.engine is Engine.RULES else "judgment",
        letter_quote=finding.quote or "",
        evidence=tuple(Passage(_plain(cited.file), cited.quote) for cited in finding.evidence),
        truth=finding.summary,
    )


def _plain(name: str) -> str:
    """A name that cannot lead out of its folder when the archive is unpacked."""
    return re.sub(r"[/\\:]|^\.", "_", name)
