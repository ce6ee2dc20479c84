"""An invoice's own number, and those of the invoices that it refers to."""

import re
from collections.abc import Iterator

from reviewapp.facts.invoices import labels
from reviewapp.facts.invoices.model import Stated
from reviewapp.facts.layout import Cell
from reviewapp.facts.mentions import dates_in, reference_key
from reviewapp.facts.sheet import Labelled, Sheet

HEAD_ROWS = 25
MOST_WORDS_BEFORE_TITLE = 3

_CODE = re.compile(
    r"(?:(?!DUE|TO|OF|FOR|ON)[A-Z]{1,3} (?=\d))?[^\W_][\w/.-]*"
    r"(?: [/-] (?=\d)(?!\d\d?[./-]\d|\d\d? \w)[\w/.-]+)*(?<![./-])"
)
_GROUPED = re.compile(r"\d{2,5}(?: \d{2,5})+")  # Long numbers are printed in groups.
_ORDER = re.compile(r"[PS]O[\W\d]")  # A purchase or sales order.
_SUM = re.compile(r"[\d.,]*\d[.,]\d\d(?![\w./-])|[\d.,]+ ?[%€£$]")
_ANOTHER_INVOICE = re.compile(
    r"\b(?:against|to|of|on|for|original|previous|prior|related|replaces|supersedes|zur?|sur)\W*$",
    re.IGNORECASE,
)


def number_of(sheet: Sheet, *, credit_note: bool) -> Stated[str] | None:
    return next(_numbers(sheet, credit_note), None)


def headed_numbers(sheet: Sheet) -> list[tuple[int, Stated[str]]]:
    """Each number that is given as a document's own, with its row."""
    found = (
        *_beside(sheet, labels.INVOICE_NUMBER, labels.INVOICE_TITLE),
        *_beside(sheet, labels.CREDIT_NOTE_NUMBER, labels.CREDIT_NOTE_TITLE),
    )
    return sorted(found, key=lambda numbered: numbered[0])


def is_credit_note(sheet: Sheet) -> bool:
    titles = sheet.labelled(labels.CREDIT_NOTE_TITLE)
    return any(_heads_document(title) and title.row < HEAD_ROWS for title in titles)


def credited_number(sheet: Sheet, own: Stated[str] | None) -> Stated[str] | None:
    return _other_number(sheet, own, labels.INVOICE_NUMBER, labels.INVOICE_TITLE)


def replaced_number(sheet: Sheet, own: Stated[str] | None) -> Stated[str] | None:
    return _other_number(sheet, own, labels.REPLACES)


def _other_number(
    sheet: Sheet, own: Stated[str] | None, *kinds: re.Pattern[str]
) -> Stated[str] | None:
    found = (_code(cell) for kind in kinds for at in sheet.labelled(kind) for cell in at.places)
    own_key = reference_key(own.value) if own else None
    return next((code for code in found if code and reference_key(code.value) != own_key), None)


def _numbers(sheet: Sheet, credit_note: bool) -> Iterator[Stated[str]]:
    """From the surest label to the weakest."""
    if credit_note:
        explicit, title = labels.CREDIT_NOTE_NUMBER, labels.CREDIT_NOTE_TITLE
    else:
        explicit, title = labels.INVOICE_NUMBER, labels.INVOICE_TITLE
    yield from (code for _, code in _beside(sheet, explicit, title))
    head = Sheet(sheet.rows[:HEAD_ROWS])
    for found in head.labelled(labels.DOCUMENT_NUMBER):
        # Over a column, "No." counts the lines.
        codes = (_code(cell) for cell in found.places)
        yield from (code for code in codes if code and (found.rest or len(code.value) > 2))
    for found in head.labelled(title):
        if _heads_document(found) and not found.rest:
            yield from filter(None, (_code(cell, alone=True) for cell in found.places))
    for found in head.labelled(labels.REFERENCE):
        codes = (_code(cell, alone=True) for cell in found.places)
        yield from (code for code in codes if code and not _ORDER.match(code.value))


def _beside(
    sheet: Sheet, explicit: re.Pattern[str], title: re.Pattern[str]
) -> Iterator[tuple[int, Stated[str]]]:
    for found in sheet.labelled(explicit):
        is_label = found.cell.text[len(found.before)].isupper()
        if not (_heads_document(found) or (is_label and not _ANOTHER_INVOICE.search(found.before))):
            continue
        codes = [_code(cell, alone=True) for cell in found.places]
        codes += [_code(cell, labelled=True) for cell in found.places]
        if code := next(filter(None, codes), None):
            yield found.row, code
    for found in filter(_heads_document, sheet.labelled(title)):
        signed = [cell for cell in found.places if labels.NUMBER_SIGN.match(cell.text)]
        if code := next(filter(None, map(_code, [found.rest] if found.rest else signed)), None):
            yield found.row, code


def _heads_document(found: Labelled) -> bool:
    """Whether "invoice" is a title or a label here, and not a word in a sentence."""
    lead = re.split(r"\.? [-–—] |[.:;|·,] ", found.before)[-1]
    if lead != found.before and lead.islower():
        return False
    return len(lead.split()) <= MOST_WORDS_BEFORE_TITLE and not _ANOTHER_INVOICE.search(lead)


def _code(cell: Cell, *, alone: bool = False, labelled: bool = False) -> Stated[str] | None:
    if sign := labels.NUMBER_SIGN.match(cell.text):
        is_prefix = cell.text[sign.end() - 1].isalpha() and sign.end() == 1  # As in "N2041".
        cell = cell if is_prefix or cell.text.startswith("-", sign.end()) else cell.part(sign.end())
    code = _GROUPED.fullmatch(cell.text) or _CODE.match(cell.text)
    if not code or not re.search(r"\d", code[0]) or (alone and code[0] != cell.text):
        return None
    dated = any(
        found.span.start == 0 and found.span.end >= code.end() for found in dates_in(cell.text)
    )
    # Only a label that says "number" outweighs the look of a date or a sum.
    if (dated or _SUM.match(cell.text)) and not (labelled and " " not in cell.text):
        return None
    return Stated(code[0], cell.part(0, code.end()).span)
