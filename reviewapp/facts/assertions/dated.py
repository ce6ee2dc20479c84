"""The dates in a letter, each with what it is given as the date of."""

import re
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from reviewapp.documents.model import Span
from reviewapp.facts.account import account_of
from reviewapp.facts.account.numbering import known_tokens
from reviewapp.facts.assertions.sentences import all_sentences
from reviewapp.facts.letter import dateline, send_date
from reviewapp.facts.mentions import DateMention, within
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.steps import STEP_WORDS, Step
from reviewapp.facts.prose.tables import cells_of, heading_over
from reviewapp.facts.prose.vocabulary import AMENDMENT, CONTRACT, gap, leading, trailing, words
from reviewapp.facts.sources import CaseFile, derived

BESIDE = 45  # Characters between one of several invoice numbers and its own date.


class Role(Enum):
    DUE = auto()
    PAID = auto()
    ISSUED = auto()  # Of an invoice, if the sentence names one.
    MADE = auto()  # Of a contract or an amendment.
    WRITTEN = auto()  # Of a letter or an e-mail.
    AS_OF = auto()  # The day to which an account is made up.
    OTHER = auto()


_MESSAGE = r"(?:letter|e-?mail|message|notice|reply|memo)"
_INSTRUMENT = (
    rf"(?:{CONTRACT}|{AMENDMENT})(?: (?:No\. )?\S*\d\S*)?(?: \([^)]*\))?(?: between [^;]{{5,90}}?)?"
)
_IN_PROSE = {
    Role.DUE: leading(
        r"(?:due|payable)(?: date)?(?: for payment| in full)?"
        r"(?: on| by| of| was| is| since| no later than)?(?: \w+day)?",
        r"(?:overdue|outstanding|past due) since",
    ),
    Role.MADE: leading(
        rf"{_INSTRUMENT},? \(?(?:of|dated|made|signed|executed|entered into|effective|took effect"
        r"|commenced|began)(?: as of| on)?",
        rf"(?:signed|executed|entered into){gap(3)}(?:{CONTRACT}|{AMENDMENT}|(?-i:Note)) on",
        "we (?:both )?signed on",
        rf"(?:signed|entered into) (?:an?|the) (?:\w+ ){{0,3}}{CONTRACT}[^,;]{{0,100}} on",
    ),
    Role.AS_OF: leading(
        r"as (?:of|at)", rf"(?:calculated|computed|accrued|interest|counted){gap(6)}(?:to|through)"
    ),
    Role.WRITTEN: leading(
        rf"{_MESSAGE}(?: to \w+(?: \w+)?)? (?:of|dated|sent on|on)",
        r"(?:wrote|e-?mailed)(?: to)?(?: \w+)? on",
    ),
    Role.PAID: leading(
        rf"(?:paid|payment|remitt\w+|check|cheque|transfer\w*|received|wired|sent\W+\d\S*){gap(6)}(?:on|dated|of)",
        rf"paid{gap(6)}\S*\d\S* in full on",
        r"[\d,]+\.\d\d on",
    ),
    Role.ISSUED: leading(
        "dated|issued",
        r"(?:issued|invoiced|billed|raised|rendered)(?: \S+){0,4}? on",
        r"(?<![$£€.,])[\w/-]*\d[\w/-]*,? (?:of|\()",
    ),
}
_IN_HEADING = {
    Role.DUE: words("due|payable"),
    Role.PAID: words("paid|payment|received"),
    Role.ISSUED: words("^date$|dated|issued?|invoiced?|billed|bill date"),
}
_WROTE = trailing(r"(?:\w+\.? ){1,3}(?:wrote|e-?mailed|told|said|confirmed|advised)", _MESSAGE)
_NAMES_INSTRUMENT = re.compile(
    rf",? (?:[A-Z]\w+ ){{0,3}}(?i:{CONTRACT}|{AMENDMENT})\b(?! (?:will|is|was))"
)
_NAMES_INVOICE = trailing("invoice|bill")
_EFFECTIVE = leading("effective(?: as of| on)?")
_IT_FELL_DUE = leading(r"it (?:fell|was|became) (?:due|payable)(?: for payment)? (?:on|by)")
_ANOTHER_INVOICE = words(
    r"(?:the|your|our) (?:\w+ ){1,2}(?:invoice|bill|instal+ment|one)|the other"
)
_OTHER_PAPER = words("credit|letter|e-?mail|order|statement|notice|agreement|check|cheque|report")


@dataclass(frozen=True, slots=True)
class Dated:
    sentence: Passage
    mention: DateMention
    day: date
    role: Role
    invoice: str  # The key of the invoice that it is said of, if any.

    @property
    def span(self) -> Span:
        return self.mention.span


@derived
def dated_in(case: CaseFile) -> tuple[Dated, ...]:
    """Every date with a day in it, other than the letter's own."""
    own, today = dateline(case.letter, case), send_date(case)
    return tuple(
        Dated(sentence, mention, day, _role(sentence, mention), _invoice(case, sentence, mention))
        for sentence in all_sentences(case)
        for mention in sentence.dates
        if mention != own and (day := mention.nearest(today) if today else mention.value)
    )


def _has_due_column(row: Passage) -> bool:
    return any(_IN_HEADING[Role.DUE].search(cell.heading) for cell in cells_of(row))


def _role(sentence: Passage, mention: DateMention) -> Role:
    if heading := heading_over(sentence, mention.span):
        if heading.lower() == "received" and _has_due_column(sentence):
            return Role.OTHER  # The day on which the invoice came.
        return next((role for role, p in _IN_HEADING.items() if p.search(heading)), Role.OTHER)
    if _WROTE.match(sentence.after(mention.span)):
        return Role.WRITTEN
    if _NAMES_INVOICE.match(sentence.after(mention.span)):
        return Role.ISSUED
    if _NAMES_INSTRUMENT.match(sentence.after(mention.span)):
        return Role.MADE
    before = sentence.before(mention.span)
    if _EFFECTIVE.search(before) and sentence.limb(mention.span).has(STEP_WORDS[Step.TERMINATE]):
        return Role.OTHER
    return next((role for role, p in _IN_PROSE.items() if p.search(before)), Role.OTHER)


def _invoice(case: CaseFile, sentence: Passage, mention: DateMention) -> str:
    """A row's one invoice or, in prose, the last one named before the date."""
    tokens = known_tokens(sentence.text, account_of(case).invoices)
    is_only = len({token.key for token in tokens}) == 1
    if sentence.is_row:
        return tokens[0].key if is_only else ""
    if not tokens and _IT_FELL_DUE.search(sentence.before(mention.span)):
        return _just_named(case, sentence)
    ends = {sentence.span.start + token.span.end: token.key for token in tokens}
    before = [end for end in ends if end <= mention.span.start]
    if not before:
        is_named = is_only and _NAMES_INVOICE.match(sentence.after(mention.span))
        return tokens[0].key if is_named else ""
    between = sentence.part(Span(before[-1], mention.span.start))
    # In "A and B, dated May 1 and June 1", the first date is not B's.
    is_listed = len(before) > 1 and not sentence.part(Span(*before[-2:])).dates
    is_close = is_only or (len(between.text) < BESIDE and not is_listed)
    is_of_another = between.has(_OTHER_PAPER) or between.has(_ANOTHER_INVOICE)
    return ends[before[-1]] if is_close and not is_of_another else ""


def _just_named(case: CaseFile, sentence: Passage) -> str:
    """The invoice that "it" stands for: the only paper in the sentence before."""
    earlier = Span(sentence.paragraph.span.start, sentence.span.start)
    previous = within(all_sentences(case), earlier)
    if not previous or previous[-1].has(_OTHER_PAPER):
        return ""
    keys = {token.key for token in known_tokens(previous[-1].text, account_of(case).invoices)}
    return keys.pop() if len(keys) == 1 else ""
