"""References to clauses and to numbered documents."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reviewapp.documents.model import Span
from reviewapp.facts.mentions.scanning import GAP, any_of, opening, without_overlaps


@dataclass(frozen=True, slots=True)
class Reference:
    """In "Sections 4.2 and 9(b)" the first spans its label too, and the second only "9(b)"."""

    span: Span
    label: str  # Singular and in lower case: "section", "schedule", "invoice", "credit note".
    number: str  # As written: "4.2(b)", "IV", "AB-1041".

    @property
    def number_span(self) -> Span:
        return Span(self.span.end - len(self.number), self.span.end)

    @property
    def key(self) -> str:
        return reference_key(self.number)


_CLAUSE_LABELS = {
    "section": "section", "subsection": "section", "sec.": "section", "§": "section",
    "§§": "section", "clause": "clause", "subclause": "clause", "sub-clause": "clause",
    "cl.": "clause", "article": "article", "art.": "article", "paragraph": "paragraph",
    "subparagraph": "paragraph", "para": "paragraph", "para.": "paragraph", "¶": "paragraph",
    "schedule": "schedule", "exhibit": "exhibit", "appendix": "appendix", "annex": "annex",
    "attachment": "attachment", "rider": "rider", "item": "item", "rule": "rule",
    "condition": "condition",
}  # fmt: skip
_DOCUMENT_LABELS = {
    "invoice": "invoice", "inv.": "invoice", "bill": "invoice", "credit note": "credit note",
    "credit memo": "credit note", "credit memorandum": "credit note", "debit note": "invoice",
    "purchase order": "order", "po": "order", "p.o.": "order", "order": "order",
    "order form": "order", "change order": "change order", "check": "check", "cheque": "check",
    "amendment": "amendment", "contract": "contract", "agreement": "contract",
    "subcontract": "contract", "account": "account", "ticket": "ticket", "quote": "quote",
    "quotation": "quote", "receipt": "receipt", "application": "application",
}  # fmt: skip
_CLAUSE_NUMBER = (
    r"(?:\d{1,3}[A-Z]?|[IVXL]{1,6}|[A-Z]\d{0,2}|\(\d\d?\))"
    r"(?:[.-]\d{1,3}[A-Za-z]?|\.[A-Za-z](?!\w|\.\w))*"
    r"(?:\([A-Za-z0-9]{1,4}\)| \((?:[a-z]|[ivx]{2,4})\))*(?![\w%]|[.,]\d)"
)
_DOCUMENT_NUMBER = r"(?=[A-Z/._-]{0,12}\d)[A-Z0-9]+(?:[/._-][A-Z0-9]+)*(?![\w%]|[,/-]\w)"
_AND = rf"(?:,{GAP}(?:and |or )?| (?:and|or|&|through|to) |{GAP}?–{GAP}?)"
_NOT_A_COUNT = (
    r"(?! (?i:(?:business |calendar |working )?(?:days?|weeks?|months?|years?)|per ?cent)\b)"
)
_NUMBER_SIGN = rf"(?:(?i:numbers?|nos?\.?|nr\.?):?{GAP}?|#{GAP}?)"
_CODE = re.compile(r"(?=[A-Z])(?<![\w/-])[A-Z]{1,5}[-/]?\d{2,}[A-Z0-9]*(?:[/-][A-Z0-9]+)*(?![\w@])")
_MONTH_AFTER = re.compile(r" (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b")
_DATE_OR_SUM = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{2,4}|\d{4}-\d\d-\d\d|\d+\.\d\d")


class _Labelled:
    """Finds a label followed by one number or by a list of them."""

    def __init__(self, labels: dict[str, str], number: str) -> None:
        self._labels = labels
        self._first = re.compile(
            rf"(?<!\w)(?P<label>(?i:{opening(labels)}{any_of(labels)}))(?P<plural>[sS]?)"
            rf"(?:{GAP}+|(?<=[§¶.])|(?=#))"
            rf"{_NUMBER_SIGN}?(?P<number>{number}){_NOT_A_COUNT}"
        )
        self._next = re.compile(rf"{_AND}{_NUMBER_SIGN}?(?P<number>{number}){_NOT_A_COUNT}")

    def find(self, text: str) -> Iterator[Reference]:
        for first in self._first.finditer(text):
            if label := self._labels.get(first["label"].lower()):
                yield Reference(Span(*first.span()), label, first["number"])
                yield from self._rest_of_list(text, first, label)

    def _rest_of_list(self, text: str, first: re.Match[str], label: str) -> Iterator[Reference]:
        plural = bool(first["plural"]) or first["label"] == "§§"
        end = first.end()
        while (more := self._next.match(text, end)) and not _MONTH_AFTER.match(text, more.end()):
            if not plural and not _alike(first["number"], more["number"]):
                return
            yield Reference(Span(*more.span("number")), label, more["number"])
            end = more.end()


_CLAUSES = _Labelled(_CLAUSE_LABELS, _CLAUSE_NUMBER)
_DOCUMENTS = _Labelled(_DOCUMENT_LABELS, _DOCUMENT_NUMBER)


def clause_references_in(text: str) -> tuple[Reference, ...]:
    """Such as "Section 4.2(b)", "§ 7", "Article IV" and "Schedule B"."""
    return without_overlaps(_CLAUSES.find(text))


def document_references_in(text: str) -> tuple[Reference, ...]:
    """Such as "Invoice No. 1041". A code with no label, like "AB-1041", has the label ""."""
    labelled = (
        reference
        for reference in _DOCUMENTS.find(text)
        if not _DATE_OR_SUM.fullmatch(reference.number)
        and not (len(reference.number) <= 2 and _MONTH_AFTER.match(text, reference.span.end))
    )
    codes = (Reference(Span(*code.span()), "", code[0]) for code in _CODE.finditer(text))
    return without_overlaps([*labelled, *codes])


def reference_key(number: str) -> str:
    """What two spellings of one document number share: "ab/1041" and "AB-1041" are the same."""
    return re.sub(r"[\W_]", "", number).upper()


def _alike(first: str, second: str) -> bool:
    """Whether two numbers look like members of one series, as 4.2 and 9.1 do."""
    shapes = {re.sub(r"\d+", "9", number.partition("(")[0]) for number in (first, second)}
    return len(shapes) == 1 and (not first.isdecimal() or len(first) == len(second) > 2)
