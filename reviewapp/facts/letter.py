"""The parts of a letter: its date, who it is from and to, and where its body lies."""

import re
from dataclasses import dataclass
from datetime import date

from reviewapp.documents.model import Span
from reviewapp.facts.mentions import (
    DateMention,
    DateOrder,
    PartyName,
    format_date,
    mentions_of,
    within,
)
from reviewapp.facts.sources import CaseFile, Source, derived

HEADING_LINES = 30
LONGEST_HEADING_LINE = 16  # Words.

_LINE = re.compile(r"\S[^\n]*")
_SALUTATION = re.compile(
    r"(?:(?:dear|hi|hello|good (?:morning|afternoon)|to whom|to the)\b[^\n]{0,70}"
    r"|(?:ladies and gentlemen|gentlemen|sirs|counsel|(?:mrs?|ms|dr)\.? [\w' -]{2,30})[:,])",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?:(?:very |with )?(?:yours|sincerely|respectfully|faithfully|cordially|truly|regards|best"
    r"|kind(?:est)?|warm(?:est|ly)?|many thanks|thanks|thank you|cheers)"
    r"(?: (?:yours|sincerely|faithfully|truly|very|regards|wishes|submitted|thanks))*)[,.]?",
    re.IGNORECASE,
)
_FIELD = re.compile(
    r"(?:re|subject|to|from|date|cc|attn|attention|(?:our|your) ref\w*)\b\.?:", re.IGNORECASE
)
_DATE_LABEL = re.compile(
    r"(?:^|\t|\| ?|\b(?:dated?|sent):\s*|^[\w .]{2,25}, )(?:\w+day,? |\w{3}, )?\Z", re.IGNORECASE
)
_SUBJECT = re.compile(r"(?:re|subject)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Layout:
    heading: Span  # Letterhead, date, route, address and subject line.
    body: Span
    closing: Span  # The sign-off and all that follows it.


@derived
def layout_of(letter: Source) -> Layout:
    text = letter.text
    lines = [Span(*line.span()) for line in _LINE.finditer(text)]
    start = _start_of_body(text, lines)
    sign_offs = (line for line in lines if _SIGN_OFF.fullmatch(line.of(text).strip()))
    end = next((line.start for line in sign_offs if line.start > start), len(text))
    return Layout(Span(0, start), Span(start, end), Span(end, len(text)))


def body(case: CaseFile) -> Span:
    return layout_of(case.letter).body


def send_date(case: CaseFile) -> date | None:
    """The day that counts as today: the user's choice, or else the date on the letter."""
    written = dateline(case.letter, case)
    return case.send_date or (written.value if written else None)


def in_letters_style(case: CaseFile, day: date) -> str:
    """A date written as the letter writes its own, with the day or the month first."""
    written = dateline(case.letter, case)
    day_first = written and re.match(r"\d\d?\w* ", written.span.of(case.letter.text))
    return format_date(day, DateOrder.DAY_FIRST if day_first else None)


def dateline(letter: Source, case: CaseFile) -> DateMention | None:
    """The date that a letter or e-mail bears, as opposed to those that it speaks of."""
    layout, dates = layout_of(letter), mentions_of(letter, case).dates
    for mention in (*within(dates, layout.heading), *within(dates, layout.closing)):
        line_start = letter.text.rfind("\n", 0, mention.span.start) + 1
        before = letter.text[line_start : mention.span.start]
        if mention.value and _DATE_LABEL.search(before) and not _SUBJECT.match(before):
            return mention
    return None


@derived
def sender(case: CaseFile) -> PartyName | None:
    """The body named in the letterhead or under the signature. It may be a party's law firm."""
    parties = mentions_of(case.letter, case).parties
    letterhead = within(parties, Span(0, _start_of_address(case)))
    return next(iter((*letterhead, *within(parties, layout_of(case.letter).closing))), None)


@derived
def addressee(case: CaseFile) -> PartyName | None:
    parties = within(mentions_of(case.letter, case).parties, address_block(case))
    own = sender(case)
    return next((party for party in parties if not own or party.stem != own.stem), None)


def address_block(case: CaseFile) -> Span:
    """The heading below the letterhead: the route, the inside address and the subject line."""
    return Span(_start_of_address(case), layout_of(case.letter).heading.end)


def _start_of_address(case: CaseFile) -> int:
    heading, text = layout_of(case.letter).heading, case.letter.text
    if to := re.search(r"^To:", heading.of(text), re.MULTILINE):
        return to.start()
    written = dateline(case.letter, case)
    parties = mentions_of(case.letter, case).parties
    if written and within(parties, Span(written.span.end, heading.end)):
        return written.span.end
    return min(text.find("\n") + 1, heading.end)


def _start_of_body(text: str, lines: list[Span]) -> int:
    for line in lines[:HEADING_LINES]:
        words = line.of(text).strip()
        if _is_prose(words):
            return line.start
        if _SALUTATION.fullmatch(words) and not words.lower().startswith("to the attention"):
            return line.end
    return 0


def _is_prose(line: str) -> bool:
    if _FIELD.match(line) or "|" in line:
        return False
    words = line.split()
    in_lower_case = sum(word.islower() for word in words)
    is_long = len(words) > LONGEST_HEADING_LINE and in_lower_case > len(words) / 2
    return (is_long and "." in line) or (in_lower_case >= 3 and line.endswith("."))
