"""`coldread review`: one letter, from its files to its verdict."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from importlib import import_module
from pathlib import Path

from reviewapp.cli.common import (
    BadInput,
    Exit,
    LocalFiles,
    NoResult,
    add_cap_option,
    add_engine_option,
    add_json_option,
    chosen_engine,
    iso_date,
    print_json,
    print_progress,
    today,
    user_cache,
)
from reviewapp.cli.report_text import as_text
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.reading import read
from reviewapp.jobs.model import FINAL, Outcome, Results, Tools
from reviewapp.jobs.pool import LocalRun
from reviewapp.jobs.reading import Reading, ReadingAlone
from reviewapp.llm.meter import MemoryMeter
from reviewapp.llm.personas import DEFAULT_PANEL
from reviewapp.review.report import Report, Verdict
from reviewapp.review.request import PANELS, Level, ReviewRequest, SourceRef
from reviewapp.review.slots import LETTER, files_by_slot
from reviewapp.review.stages import Stage, key

EXITS = {
    Verdict.READY: Exit.OK,
    Verdict.REVISE: Exit.FAULT_FOUND,
    Verdict.DO_NOT_SEND: Exit.FAULT_FOUND,
    Verdict.INCOMPLETE: Exit.INCOMPLETE,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("letter", type=Path)
    add("sources", type=Path, nargs="*", metavar="SOURCE", help="a file, or a folder of them")
    add("--draft", type=Path, action="append", default=[], metavar="FILE", help="an earlier draft")
    add(
        "--internal",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a source that the letter must not disclose",
    )
    add("--send-date", type=iso_date, metavar="DATE", help="the default is the letter's own date")
    add("--acting-for", default="", metavar="PARTY", help="the party that we act for")
    add(
        "--level",
        type=int,
        choices=[int(level) for level in Level],
        default=3,
        help="1 receipts, 2 twin extraction, 3 adversarial review (the default)",
    )
    add("--panel", choices=PANELS, default=DEFAULT_PANEL, help="the kind of draft")
    add("--rubric", type=Path, metavar="FILE", help="what else the draft must meet")
    add("--notes", type=Path, metavar="FILE", help="the author's notes, for the URLs in them")
    add("--fetch", action="store_true", help="open the URLs that the draft or its notes cite")
    add_cap_option(parser)
    add_engine_option(parser)
    add_json_option(parser)


def run(options: argparse.Namespace) -> Exit:
    files = LocalFiles()
    report = review(_request(options, files), files, options.cap)
    if options.json:
        print_json(report)
    else:
        print(as_text(report))
    return EXITS[report.verdict]


def review(request: ReviewRequest, files: LocalFiles, cap: Decimal) -> Report:
    tools = Tools(open_file=files.open, readings=user_cache(), meter=MemoryMeter(cap))
    results = _run_stages(request, tools)
    for stage in (Stage.READ, Stage.OCR):
        reading = results.receipts.get(key(stage, LETTER))
        if reading and reading.outcome is Outcome.MISSING:
            raise BadInput(reading.reason)
    report = results.artifact(FINAL, Report)
    if report is None:
        raise NoResult(f"There is no verdict. {results.receipts[FINAL].reason}")
    return report


def _run_stages(request: ReviewRequest, tools: Tools) -> Results:
    """Loading the checks takes as long as reading the files, which child processes do meanwhile."""
    stages = LocalRun(tools, print_progress)
    with ThreadPoolExecutor(1) as background:
        loading = background.submit(import_module, "reviewapp.review.method")
        stages.drive(ReadingAlone(Reading(files_by_slot(request))))
    return stages.drive(loading.result().LetterReview(request))


def _request(options: argparse.Namespace, files: LocalFiles) -> ReviewRequest:
    letter = files.add(options.letter)
    drafts, internal = files.add_all(options.draft), files.add_all(options.internal)
    # A folder of sources may hold the letter and the rest too. A letter is no source for itself.
    taken = {file.sha256 for file in (letter, *drafts, *internal)}
    sources = [SourceRef(f) for f in files.add_all(options.sources) if f.sha256 not in taken]
    return ReviewRequest(
        letter=letter,
        sources=(*sources, *(SourceRef(file, internal=True) for file in internal)),
        drafts=tuple(drafts),
        requested_on=today(),
        send_date=options.send_date,
        acting_for=options.acting_for,
        engine=chosen_engine(options),
        level=Level(options.level),
        panel=options.panel,
        rubric=_text_of(options.rubric, files),
        notes=_text_of(options.notes, files),
        fetch=options.fetch,
    )


def _text_of(path: Path | None, files: LocalFiles) -> str:
    if path is None:
        return ""
    try:
        return read(files.open(files.add(path).sha256), path.name).text
    except UnreadableDocument as error:
        raise BadInput(str(error)) from error
