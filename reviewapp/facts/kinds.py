"""What kind of document a file is, judged by its content alone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reviewapp.documents.model import Document, Format
from reviewapp.facts.invoices.labels import CREDIT_NOTE_TITLES, INVOICE_NUMBER, INVOICE_TITLES
from reviewapp.facts.mentions import any_of, dates_in, money_in, parties_in
from reviewapp.facts.sources import Correction, Kind, Source

OPENING = 2_500  # Characters in which a document says what it is.
LONGEST_TITLE = 70
LONGEST_AMENDMENT = 8_000  # Unless its title says that it is one.
LONGEST_SIDE_LETTER = 3_000
LONGEST_LETTER = 25_000
LEAST_CONTRACT_MARKS = 6
FEWEST_CLAUSES = 8


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


def _title(pattern: str) -> re.Pattern[str]:
    """A heading that ends in these words, or in them and a number or date."""
    number = r"(?:\W*(?:n[or°º]|number|nummer|#))?\W*(?:(?:\w+ )?\S*\d.*)?"
    return re.compile(rf"(?:[^\W\d]+[ &/-]+){{0,5}}(?:{pattern}){number}", re.IGNORECASE)


_TITLES = {
    Kind.CREDIT_NOTE: _title(any_of(CREDIT_NOTE_TITLES)),
    Kind.STATEMENT: _title(
        "statement of accounts?|(?:account|bank|customer|deposit|card|checking|savings) statement"
        "|^statement|kontoauszug|relevé de compte|rekeningafschrift|estratto conto"
    ),
    Kind.INVOICE: _title(any_of(INVOICE_TITLES)),
    Kind.AMENDMENT: _title(
        "(?:amendment|addendum)(?:(?: \\S+){0,2} to .*)?|change order|novation|side letter"
        "|variation(?: (?:of|to) .*| letter)?"
        "|(?:consent to|lease|contract|term) extension|(?:minute|deed|memorandum) of variation"
        "|(?:amendment|amending|variation|novation|modification|extension) agreement"
    ),
    Kind.CONTRACT: _title(
        "agreement|contract|subcontract|lease|deed|order form|statement of work|licen[cs]e"
        "|(?:lease|deed|contract) (?:of|for) .*|agreement for .*|promissory note(?: and .*)?"
        "|terms (?:and|&) conditions(?: of .*)?"
        "|terms of (?:service|business|sale|use)|guarant[ey]e?"
    ),
    Kind.OTHER: _title(
        "minutes|report|datasheet|delivery (?:receipt|note)|purchase order|quotation|estimate"
        "|packing (?:slip|list)|remittance advice|pro ?-?forma invoice|memorandum"
    ),
}
_NOT_A_TITLE = _words(
    "original|against|your|per|under|see|this|the|for|of|re|on"
    "|.*(?:unpaid|overdue|outstanding|past due|disputed|reminder|demand)"
)
_BEFORE_TITLE = re.compile(r"(?!Re:|RE:)([^\n\t:]{3,70}?)(?::| [-–—|]) ")
_VALUE = re.compile(r"\S*\d\S*")
_LETTER_SPACED = re.compile(r"(?:\w ){4,}\w")
_CONTRACT_MARKS = tuple(map(_words, (
    r"this (?:\w+ )?(?:agreement|contract|lease|deed)", "(?:the|both) parties", "whereas",
    "(?:either|each|other) party|party [ab]", "hereby", "here(?:in|to|of|under|inafter)",
    "in witness", "agrees?", "shall", "governed by", r"terminat\w+", "by and (?:between|among)",
    r"indemni\w+", "liable|liability", r"warrant\w*", "written notice", "effective date",
    "executed|signed",
)))  # fmt: skip
_NAMES_CONTRACT = re.compile(r"\b(?:Agreement|AGREEMENT|Contract|CONTRACT|Addendum|ADDENDUM)\b")
_BETWEEN = re.compile(r"\b(?i:between):? [A-Z(].{5,250} and ")
_CLAUSE = re.compile(r"^\d\d?\.\d{0,2} ", re.MULTILINE)
_CONCLUDES = _words(
    r"in witness whereof|witnesseth|agree as follows|(?:following|into this) (?:\w+ )?agreement"
)
_COUNTERSIGNED = re.compile(
    r"^(?:\w+ and )?(?:agreed|accepted|countersigned)(?: and \w+)?"
    r"(?: to| for| by| on behalf| as of|[:,])",
    re.IGNORECASE | re.MULTILINE,
)
_AGREES = _words("agrees?|agreed|shall|hereby|governed|subject to|accepted|signed|parties")
_AMENDS = _words(
    "(?:is|are) (?:hereby )?(?:amended|varied|deleted and replaced)|novat\\w+"
    r"|(?:section|clause|paragraph) \S+ is (?:hereby )?replaced"
    "|(?:other|remaining) (?:terms|provisions) .{0,60}(?:unchanged|full force|continue)"
    "|in place of the \\w+ party"
)
_CITES_CONTRACT = _words(
    r"(?:section|clause|paragraph|article) \S+ of (?:the|our|your) (?:\w+ ){0,4}"
    r"(?:agreement|contract|lease)"
)
_OPENS_AS_AMENDMENT = re.compile(
    r"^(?:\w+ )?(?:amendment|addendum|modification|variation|rider)\b"
    r"[^.\n]{0,12}(?:\. ?\d+)? (?:to|of) ",
    re.IGNORECASE | re.MULTILINE,
)
_SALUTATION = re.compile(r"^(?:Dear|To whom it may|Ladies and Gentlemen|Gentlemen)\b", re.MULTILINE)
_MAIL_HEADERS = re.compile(r"\AFrom:.*\n(?:.*\n){0,4}Subject:")
_BALANCES = _words(
    "(?:opening|beginning|previous|last month.s|starting|closing|ending|new) balance"
    "|(?:brought|carried) forward|statement (?:date|period)"
)
_BANK_FILE = re.compile(r"^:60[FM]:[CD]\d{6}|<(?:\w+:)?BkToCstmrStmt>", re.MULTILINE)
_BOTH_SIDES = _words(r"(?:debits?|charges)[^\t]{0,6}\t(?:credits?|payments)")
_INVOICE_WORD = _words(f"{any_of(INVOICE_TITLES)}|(?:rechnungs|factuur)\\w+")
# A receipt that charges tax is the only invoice that a sale gets. Any other records a payment.
_RECEIPT = re.compile(
    r"^(?:(?:sales|tax) )?receipt\b(?s:.*)^\t*(?:sales tax|tax|vat|gst)\b.*\d[.,]\d\d",
    re.IGNORECASE | re.MULTILINE,
)
_TOTAL_WORD = _words("totaa?le?|amount due|balance due|\\w*be[dt]rag|\\w*summe|te betalen|à payer")


def recognise(document: Document) -> Kind:
    if document.format is Format.ARCHIVE:
        return Kind.OTHER
    if document.format is Format.EMAIL or _MAIL_HEADERS.match(document.text):
        return Kind.CORRESPONDENCE
    text = document.text
    if _BANK_FILE.search(text, 0, OPENING):
        return Kind.STATEMENT
    titled = _titled(text)
    if document.format in (Format.SPREADSHEET, Format.CSV):
        return _kind_of_sheet(text, titled)
    if titled in (Kind.INVOICE, Kind.CREDIT_NOTE, Kind.STATEMENT) and _is_about_sums(text):
        return titled
    return _kind_of_prose(text, titled)


def sources_of(
    document: Document,
    *,
    kind: Kind | None = None,
    internal: bool = False,
    corrections: Iterable[Correction] = (),
) -> list[Source]:
    """The file as a source, and then each of its attachments. `kind` is the user's, if given."""
    source = Source(document, kind or recognise(document), internal, tuple(corrections))
    return [source, *_attached(source)]


def field_prefix(source: Source) -> str:
    """Corrections are stored with the uploaded file, so an attachment's carry its name."""
    return f"{field_prefix(source.parent)}{source.name}/" if source.parent else ""


def _attached(parent: Source) -> Iterator[Source]:
    for attachment in parent.document.attachments:
        document = attachment.document
        prefix = f"{document.name}/"
        corrections = tuple(
            replace(correction, field=correction.field.removeprefix(prefix))
            for correction in parent.corrections
            if correction.field.startswith(prefix)
        )
        kind = recognise(document)
        source = Source(document, kind, parent.internal, corrections, parent, attachment.offset)
        yield source
        yield from _attached(source)


def _titled(text: str) -> Kind | None:
    """The kind that the first title names or, with no title, that the labels of a form do."""
    titles: list[Kind] = []
    labels: list[Kind] = []
    for line in _without_issuer(text[:OPENING]).splitlines():
        cells = [_closed_up(cell.strip(" #*")) for cell in line.split("\t") if cell.strip()]
        for cell, following in zip(cells, [*cells[1:], ""], strict=False):
            is_label = ":" in cell or len(cells) > 3 or bool(_VALUE.fullmatch(following))
            (labels if is_label else titles).extend(_named_by(cell))
    named = titles or sorted(labels, key=lambda kind: kind not in (Kind.CREDIT_NOTE, Kind.INVOICE))
    if named[:1] == [Kind.INVOICE] and Kind.CREDIT_NOTE in named[:3]:
        return Kind.CREDIT_NOTE
    return named[0] if named else None


def _without_issuer(opening: str) -> str:
    """A title may follow a company's name on the first line."""
    first = _BEFORE_TITLE.match(opening)
    return opening[first.end() :] if first and parties_in(first[1]) else opening


def _closed_up(cell: str) -> str:
    return cell.replace(" ", "") if _LETTER_SPACED.fullmatch(cell) else cell


def _named_by(cell: str) -> list[Kind]:
    if len(cell) > LONGEST_TITLE or _NOT_A_TITLE.match(cell.removeprefix("ORIGINAL")):
        return []
    return [kind for kind, title in _TITLES.items() if title.fullmatch(cell)][:1]


def _contract_marks(text: str) -> int:
    return sum(bool(mark.search(text, 0, 30_000)) for mark in _CONTRACT_MARKS)


def _is_about_sums(text: str) -> bool:
    """Terms printed on the back of an invoice do not make it a contract."""
    if _SALUTATION.search(text, 0, OPENING) and "\t" not in text:
        return False  # A letter about an invoice.
    return bool(money_in(text[: OPENING * 2])) or _contract_marks(text) < LEAST_CONTRACT_MARKS


def _kind_of_sheet(text: str, titled: Kind | None) -> Kind:
    header_rows = [line for line in text[:OPENING].splitlines() if line.count("\t") >= 2]
    if any(_BOTH_SIDES.search(row) for row in header_rows):
        return Kind.LEDGER
    lists_invoices = any(_INVOICE_WORD.search(row) for row in header_rows)
    if titled in (Kind.INVOICE, Kind.CREDIT_NOTE) and not lists_invoices:
        return titled
    sample = text[:20_000]
    has_sums = money_in(sample) or re.search(r"(?i)amount|balance|paid|debit|credit", sample)
    return Kind.LEDGER if has_sums and dates_in(sample) else Kind.OTHER


def _kind_of_prose(text: str, titled: Kind | None) -> Kind:
    # A demand letter borrows a contract's words, so a letter must be countersigned to be one.
    if _SALUTATION.search(text, 0, OPENING) and not _COUNTERSIGNED.search(text):
        is_long_contract = titled is Kind.CONTRACT and len(text) > LONGEST_LETTER
        return Kind.CONTRACT if is_long_contract else Kind.CORRESPONDENCE
    if titled is Kind.AMENDMENT or _is_side_letter(text, titled):
        return Kind.AMENDMENT
    if _is_agreement(text, titled):
        amends = len(text) < LONGEST_AMENDMENT and _AMENDS.search(text)
        return Kind.AMENDMENT if amends else Kind.CONTRACT
    return Kind.OTHER if titled is Kind.OTHER else _kind_of_untitled(text)


def _is_side_letter(text: str, titled: Kind | None) -> bool:
    """Short, agreed by both sides, and about a clause of some other document."""
    if titled is Kind.OTHER or len(text) >= LONGEST_SIDE_LETTER:
        return False
    is_countersigned = not titled and _COUNTERSIGNED.search(text) and _CITES_CONTRACT.search(text)
    return bool(
        is_countersigned or (_OPENS_AS_AMENDMENT.search(text, 0, 300) and _AGREES.search(text))
    )


def _is_agreement(text: str, titled: Kind | None) -> bool:
    if titled is Kind.CONTRACT and _AGREES.search(text):
        return True
    marks = _contract_marks(text)
    if titled is Kind.OTHER:
        return marks >= 2 * LEAST_CONTRACT_MARKS
    named = _NAMES_CONTRACT.search(text, 0, 300)
    return bool(
        marks >= (LEAST_CONTRACT_MARKS if named else LEAST_CONTRACT_MARKS + 2)
        or (named and _CONCLUDES.search(text))
        or (marks >= LEAST_CONTRACT_MARKS - 2 and _is_set_out_as_a_deal(text))
        or (_SALUTATION.search(text, 0, OPENING) and _COUNTERSIGNED.search(text))
    )


def _is_set_out_as_a_deal(text: str) -> bool:
    return bool(_BETWEEN.search(text, 0, 600)) and len(_CLAUSE.findall(text)) >= FEWEST_CLAUSES


def _kind_of_untitled(text: str) -> Kind:
    if len({found.lower() for found in _BALANCES.findall(text)}) >= 2:
        return Kind.STATEMENT
    if _RECEIPT.search(text, 0, OPENING):
        return Kind.INVOICE
    is_form = "\t" in text or INVOICE_NUMBER.search(text, 0, OPENING)
    if is_form and _INVOICE_WORD.search(text, 0, OPENING) and _TOTAL_WORD.search(text):
        return Kind.INVOICE
    return Kind.OTHER
