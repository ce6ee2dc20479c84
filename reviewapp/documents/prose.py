"""What the words of a line say about its place in a paragraph or a table."""

import re

_NUMERAL = r"(?:\d{1,3}|[A-Za-z]|[a-z]{2}|[ivxlc]{1,6}|[IVXLC]{1,6})"
MARKER = re.compile(
    rf"\({_NUMERAL}\)|(?:\d{{1,3}}|[A-Za-z]|[ivx]{{1,5}}|[IVX]{{1,5}})[.)]"
    r"|\d{1,2}(?:\.\d{1,2}){1,4}\.?|[•▪◦●○■·*–-]"
)
_HEADING_START = re.compile(
    r"(?:Section|SECTION|Article|ARTICLE|Clause|§) ?[\dIVX][\d.IVX]* +[A-Z]"
)
CLAUSE_LABEL = re.compile(
    r"(?:(?:Section|Article|Clause|§) ?[\dIVX][\d.IVX]*|\d{1,2})", re.IGNORECASE
)
_LABEL = re.compile(r"[A-Z][\w.#/'’&-]*(?: [\w.#/'’&-]+){0,3} ?:(?:\s|$)")
_FIGURE = re.compile(
    r"[-–−+(]?(?:[$£€¥₹]|[A-Z]{3})? ?[-–−(]?\d[\d.,'’\s]*(?:[$£€¥₹%]|[A-Z]{3}|CR|DR)?[-)]?"
)
_DATE = re.compile(r"\d{1,4}[-/.](?:\d{1,2}|[A-Za-z]{3})(?:[-/.]\d{1,4})?")
_STOP = re.compile(r"[.:;!?][\"'”’)\]]*$")
_ADDRESS = re.compile(r"\S*(?:@|://|www\.|\.com\b)|c/o$")

ABBREVIATIONS = (" No.", " Mr.", " Mrs.", " Ms.", " Dr.", " St.", " U.S.", " v.")

# No sentence ends on one of these, so the next line must carry it on.
_LEADING_WORDS = frozenset({
    "a", "an", "any", "article", "as", "at", "by", "clause", "clauses", "dated", "for", "from",
    "in", "is", "its", "of", "on", "our", "paragraph", "section", "sections", "than", "that",
    "the", "to", "under", "until", "with", "within", "your", "§",
})  # fmt: skip


def is_figure(text: str) -> bool:
    return _FIGURE.fullmatch(text) is not None


def is_value(text: str) -> bool:
    """Whether the text is a figure or a date in digits: something that a cell holds whole."""
    return is_figure(text) or _DATE.fullmatch(text) is not None


def ends_sentence(line: str) -> bool:
    return _STOP.search(line[-6:]) is not None


def breaks_off(line: str) -> bool:
    """Whether the line stops where no sentence could."""
    last = line.rpartition(" ")[2]
    return last != "A" and last.lower() in _LEADING_WORDS


def starts_mid_sentence(line: str) -> bool:
    first = line.partition(" ")[0]
    return first[:1].islower() and not MARKER.fullmatch(first) and not _ADDRESS.match(first)


def starts_afresh(line: str, previous: str) -> bool:
    """Whether the line opens a clause, a list item or a labelled value of its own."""
    if breaks_off(previous):
        return False
    first, _, rest = line.partition(" ")
    if rest and MARKER.fullmatch(first):
        closed = ends_sentence(previous) or previous.endswith(("; and", "; or"))
        return closed or rest[0].isupper() or len(first) == 1
    if _HEADING_START.match(line):
        return True
    return bool(_LABEL.match(line)) and (ends_sentence(previous) or ":" in previous)
