"""Where each statement is in a file, which may hold a year of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby

from reviewapp.documents.model import Document, Format
from reviewapp.facts.kinds import sources_of
from reviewapp.facts.layout import Row, printed_rows
from reviewapp.facts.sheet import Sheet
from reviewapp.facts.sources import Kind, Source
from reviewapp.ledger import bankfiles
from reviewapp.ledger.model import Place
from reviewapp.ledger.tables.balances import named_balances
from reviewapp.ledger.tables.dating import period_in
from reviewapp.ledger.tables.extraction import account_of

_PAGE_NUMBER = re.compile(
    r"(?:page|sheet|seite|blatt?|p[aá]gina):? ?(\d{1,3}) ?(?:of|/|von|sur|de|van|di) ?(\d{1,3})",
    re.IGNORECASE,
)
# These could be a date or a reference, so they count only if every page has one at its edge.
_BARE_PAGE_NUMBER = re.compile(
    r"(?:page|sheet|seite|blatt):? ?(\d\d?)|(\d\d?) ?(?:of|/) ?(\d\d?)", re.IGNORECASE
)
HEAD_ROWS = 4


@dataclass(frozen=True, slots=True)
class Part:
    source: int  # Among the file and its attachments.
    pages: tuple[int, ...] = ()
    missing_pages: tuple[int, ...] = ()  # By the statement's own numbering.
    scanned: bool = False
    position: int | None = None  # Among the statements of an MT940 or camt.053 file.

    def source_in(self, document: Document) -> Source:
        return _sources(document)[self.source]

    def sheet(self, rows: Sequence[Row]) -> Sheet:
        return Sheet([row for row in rows if not self.pages or row.page in self.pages])


@dataclass(frozen=True, slots=True)
class _Page:
    """What a page shows of the statement that it belongs to."""

    number: int
    numbering: tuple[int, int] | None  # Page 2 of 3.
    bare_numbering: tuple[int, int | None] | None
    opening: Decimal | None
    closing: Decimal | None
    period: tuple[date, date] | None
    account: str


def parts_of(document: Document) -> list[Part]:
    return [
        part
        for index, source in enumerate(_sources(document))
        if source.document.format not in (Format.EMAIL, Format.ARCHIVE)
        and (
            not source.parent
            or source.kind in (Kind.STATEMENT, Kind.LEDGER)
            or source.document.pages
        )
        for part in _parts(index, source)
    ]


def _sources(document: Document) -> list[Source]:
    return sources_of(document, kind=Kind.STATEMENT)


def _parts(index: int, source: Source) -> Iterator[Part]:
    document = source.document
    if data := bankfiles.statements_in(source.text, lambda span: Place(source.cite(span))):
        yield from (Part(index, position=position) for position in range(len(data)))
    elif not any(page.words for page in document.pages):
        yield Part(index)
    else:
        scans = {page.number for page in document.pages if page.ocr}
        for pages in _statements(list(_pages(document))):
            numbers = tuple(page.number for page in pages)
            yield Part(index, numbers, _missing(pages), scanned=not scans.isdisjoint(numbers))


def _pages(document: Document) -> Iterator[_Page]:
    rows = printed_rows(document)
    by_page = {number: list(group) for number, group in groupby(rows, key=lambda row: row.page)}
    for number in (page.number for page in document.pages):
        sheet = Sheet(by_page.get(number, []))
        numbering = _PAGE_NUMBER.search(sheet.text.replace("\t", " "))
        yield _Page(
            number,
            (int(numbering[1]), int(numbering[2])) if numbering else None,
            _bare_numbering(sheet.rows),
            *named_balances(sheet),
            period_in(sheet.text),
            account_of(sheet.text),
        )


def _bare_numbering(rows: Sequence[Row]) -> tuple[int, int | None] | None:
    for row in (*rows[-1:], *rows[:HEAD_ROWS]):
        if found := _BARE_PAGE_NUMBER.fullmatch(row.cells[-1].text):
            return (int(found[1]), None) if found[1] else (int(found[2]), int(found[3]))
    return None


def _statements(pages: Sequence[_Page]) -> list[list[_Page]]:
    statements: list[list[_Page]] = []
    for page in pages:
        if not statements or _starts_another(page, statements[-1]):
            statements.append([])
        statements[-1].append(page)
    return statements


def _starts_another(page: _Page, earlier: Sequence[_Page]) -> bool:
    first = next((each for each in earlier if each.opening is not None), None)
    if page.opening is None or first is None:
        return False
    if page.numbering and page.numbering[0] == 1:
        return True
    is_other = (page.period and first.period and page.period != first.period) or (
        page.account and first.account and page.account != first.account
    )
    follows_on = not page.numbering and page.opening in (each.closing for each in earlier)
    return page.opening != first.opening and bool(is_other or follows_on)


def _bare_numberings(pages: Sequence[_Page]) -> list[tuple[int, int]]:
    """With no total printed, the highest number is the least that there must be."""
    bare = [page.bare_numbering for page in pages if page.bare_numbering]
    if len(bare) < len(pages) or len({total for _, total in bare}) > 1:
        return []
    if bare == [(page.number, None) for page in pages]:
        return []  # Numbered through the file, which may hold earlier statements.
    highest = max(number for number, _ in bare)
    return [(number, total or highest) for number, total in bare]


def _missing(pages: Sequence[_Page]) -> tuple[int, ...]:
    numberings = [page.numbering for page in pages if page.numbering] or _bare_numberings(pages)
    if not numberings:
        return ()
    last = min(total for _, total in numberings)
    absent = set(range(1, last + 1)) - {number for number, _ in numberings}
    # A page whose number went unread or misread is still there.
    return tuple(sorted(absent)) if len(pages) < last else ()
