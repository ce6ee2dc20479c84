"""Names of companies and other bodies, known by their legal form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reviewapp.documents.model import Span
from reviewapp.facts.mentions.scanning import any_of, ending_at

# Each spelling, and the form that it stands for.
LEGAL_FORMS = {
    "Inc": "inc", "Incorporated": "inc", "Corp": "corp", "Corporation": "corp", "Co": "co",
    "Company": "co", "LLC": "llc", "L.L.C": "llc", "PLLC": "pllc", "LLP": "llp", "L.L.P": "llp",
    "LP": "lp", "L.P": "lp", "Ltd": "ltd", "Limited": "ltd", "plc": "plc", "Plc": "plc",
    "P.C": "pc", "S.C": "sc", "P.A": "pa", "N.A": "na", "Pty Ltd": "pty ltd",
    "Pty. Ltd": "pty ltd", "Pte Ltd": "pte ltd", "Pte. Ltd": "pte ltd", "Pvt Ltd": "pvt ltd",
    "Pvt. Ltd": "pvt ltd", "Private Limited": "pvt ltd", "Co., Ltd": "co ltd",
    "Co. Ltd": "co ltd", "GmbH": "gmbh", "GmbH & Co. KG": "gmbh co kg", "AG": "ag", "KG": "kg",
    "S.A": "sa", "SA": "sa", "SAS": "sas", "S.A.S": "sas", "SARL": "sarl", "S.à r.l": "sarl",
    "B.V": "bv", "BV": "bv", "N.V": "nv", "NV": "nv", "S.L": "sl", "S.p.A": "spa",
    "SpA": "spa", "S.r.l": "srl", "Srl": "srl", "Oy": "oy", "A/S": "as", "ApS": "aps",
    "Association": "association",
}  # fmt: skip
_FORMS = LEGAL_FORMS | {spelling.upper(): form for spelling, form in LEGAL_FORMS.items()}

# Capitalised words that come before a name without being part of it.
_LEADING = frozenset({
    "a", "accordingly", "agreement", "although", "an", "and", "as", "at", "attn", "because",
    "between", "both", "but", "by", "client", "dear", "each", "for", "from", "however", "if", "in",
    "neither", "of", "on", "our", "pay", "re", "said", "since", "such", "that", "the", "this", "to",
    "under", "unless", "until", "when", "whereas", "while", "with", "your", "&",
})  # fmt: skip
_FORM = re.compile(rf"(?<=[ ,]){any_of(_FORMS)}(?![\w-]| (?i:liability|partner))")
_WORD = r"(?:[A-ZÀ-Þ][\w'’&-]*|\d+[A-Za-z][\w-]*|[a-z][A-Z]\w+|(?:[A-Z]\.)+|St\.|\([A-Z][\w ]*\))"
_NAME_BEFORE = re.compile(
    rf"(?<![\w.]){_WORD}(?: (?:(?:&|\+|of|de|van|von) )?{_WORD}){{0,6}},? ?\Z"
)
# An Irish county, or a state before its postcode.
_OF_AN_ADDRESS = re.compile(r", Co\.? (?!Inc|Ltd|Limited)[A-Z][a-z]+|..(?:CO|NV|SA),? \d{4,5}\b")
_ABBREVIATED = frozenset({"inc", "corp", "co", "ltd"})


@dataclass(frozen=True, slots=True)
class PartyName:
    span: Span
    name: str  # As written, with its legal form.
    stem: str  # For comparing: in lower case, without punctuation or legal form.
    form: str  # One spelling for each: "Limited" and "Ltd." are both "ltd".


def parties_in(text: str) -> tuple[PartyName, ...]:
    """Names that end in a legal form. A person's name, or a bare trading name, is not found."""
    found: list[PartyName] = []
    for party in _parties(text):
        if found and party.span.start <= found[-1].span.start:
            found.pop()  # "Acme Company" turned out to be "Acme Company, Inc."
        if not found or found[-1].span.end <= party.span.start:
            found.append(party)
    return tuple(found)


def name_stem(name: str) -> str:
    """What two spellings of one name share: "ACME Tool & Die, Inc." is "acme tool and die"."""
    forms = [form for form in _FORM.finditer(name) if not name[form.end() :].strip(". ")]
    bare = name[: forms[0].start()] if forms else name
    words = re.findall(r"\w+", re.sub(r"['’.]", "", bare).replace("&", " and ").casefold())
    return " ".join(words[1:] if words[:1] == ["the"] else words)


def _parties(text: str) -> Iterator[PartyName]:
    for form in _FORM.finditer(text):
        before = ending_at(_NAME_BEFORE, text, form.start())
        start = _start_of_name(before) if before else None
        if start is None or text.endswith(("Liability ", "LIABILITY "), 0, form.start()):
            continue
        if _OF_AN_ADDRESS.match(text, form.start() - 2):
            continue
        dotted = "." in form[0] or form[0].lower() in _ABBREVIATED
        span = Span(start, form.end() + (dotted and text.startswith(".", form.end())))
        yield PartyName(span, span.of(text), name_stem(span.of(text)), _FORMS[form[0]])


def _start_of_name(words: re.Match[str]) -> int | None:
    start = None
    for word in re.finditer(r"[^ ,]+", words[0]):
        if word[0] in ("AND", "BETWEEN"):
            start = None  # In a heading in capitals, these part one name from the next.
        elif start is None and word[0].lower() not in _LEADING:
            start = words.start() + word.start()
    return start
