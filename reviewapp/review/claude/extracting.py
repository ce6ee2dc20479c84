"""Level 2: an extractor copies out rows until they meet the printed totals, or stays by them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from reviewapp.documents.model import Span
from reviewapp.documents.quotes import locate
from reviewapp.facts.sources import Kind, Source
from reviewapp.jobs.asking import ask
from reviewapp.jobs.model import Delivery, Job, Tools
from reviewapp.llm.personas import shipped_persona
from reviewapp.llm.prompt import Part, Prompt, briefing
from reviewapp.review.artifacts import Extraction, Figure, Tally
from reviewapp.review.claude.bundles import bundles, coverage
from reviewapp.review.claude.shapes import ReadTally, Row, Tallies
from reviewapp.review.vouching import numbers_in

TRIES = 3
TASK = (
    "Give one tally for each invoice or credit note, and one for each table of an account: the "
    "rows of its main money column, and the total that it prints for them. Where a table runs from "
    "an opening to a closing balance, the opening balance is the first row."
)


@dataclass(frozen=True, slots=True)
class _Attempt:
    tallies: tuple[Tally, ...]
    not_on_page: tuple[str, ...]
    could_not_check: tuple[str, ...]

    @property
    def faults(self) -> list[str]:
        return [f"No such row and amount is printed: {row}" for row in self.not_on_page] + [
            f"{tally.label}: your rows come to {tally.sum}, and your total is {tally.total.amount}."
            for tally in self.tallies
            if tally.total and not tally.balances
        ]


def extract(job: Job, tools: Tools, sources: Sequence[Source], keep_back: Decimal) -> Delivery:
    parts = bundles(sources, tools)
    attempts = [_read(job, tools, bundle, sources, keep_back) for bundle in parts]
    extraction = Extraction(tuple(tally for attempt in attempts for tally in attempt.tallies))
    lost = sum(len(attempt.not_on_page) for attempt in attempts)
    shortfalls = [f"{lost} of its rows were not on the page, and were dropped."] if lost else []
    if unsure := sum(len(attempt.could_not_check) for attempt in attempts):
        shortfalls.append(f"It could not read {unsure} of the figures.")
    read = {figure.evidence.file for figure in extraction.figures}
    if unread := [s.name for s in sources if s.kind is Kind.INVOICE and s.name not in read]:
        shortfalls.append(f"It read nothing from {', '.join(unread)}.")
    return Delivery(extraction, " ".join(shortfalls) or None, coverage(len(parts)))


def _read(
    job: Job, tools: Tools, bundle: tuple[Part, ...], sources: Sequence[Source], keep_back: Decimal
) -> _Attempt:
    persona = shipped_persona(job.reviewer)
    task, attempts = f"{briefing(persona)}\n\n## Your task\n\n{TASK}", []
    for _ in range(TRIES):
        prompt = Prompt(sources=bundle, task=task, model=persona.model)
        attempt = _checked(ask(job, tools, prompt, Tallies, keep_back=keep_back), sources)
        if not attempt.faults or attempt in attempts:
            break
        attempts.append(attempt)
        task += "\n\n## What code found in your last reading\n\n" + "\n".join(attempt.faults)
    return attempt


def _checked(reply: Tallies, sources: Sequence[Source]) -> _Attempt:
    tallies, lost = [], []
    for read in reply.tallies:
        rows, totals = (
            list(_figures(read, read.rows, sources)),
            list(_figures(read, read.total[:1], sources)),
        )
        lost += [row.quote for row, figure in (*rows, *totals) if figure is None]
        found = tuple(figure for _, figure in rows if figure)
        tallies.append(Tally(read.label, found, totals[0][1] if totals else None))
    return _Attempt(tuple(tallies), tuple(lost), tuple(reply.could_not_check))


def _figures(
    tally: ReadTally, rows: Sequence[Row], sources: Sequence[Source]
) -> Iterator[tuple[Row, Figure | None]]:
    """Each row is looked for after the one before it, so identical rows get a place each."""
    source, position = next((s for s in sources if s.name == tally.file), None), 0
    for row in rows:
        figure = (figure_in(source, row, position) or figure_in(source, row)) if source else None
        position = figure.evidence.end if figure else position
        yield row, figure


def figure_in(source: Source, row: Row, start: int = 0) -> Figure | None:
    span = locate(row.quote, source.text, start)
    try:
        amount = Decimal(row.amount.replace(",", ""))
    except InvalidOperation:
        return None
    if span is None or not amount.is_finite() or not _shows(source, span, amount):
        return None
    return Figure(amount, source.cite(span))


def _shows(source: Source, span: Span, amount: Decimal) -> bool:
    # On a scan the model reads the picture, and may rightly differ from OCR.
    is_scan = any(page.ocr and page.span.overlaps(span) for page in source.document.pages)
    return is_scan or abs(amount) in numbers_in(span.of(source.text))
