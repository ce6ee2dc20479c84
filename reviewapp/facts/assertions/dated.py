"""The dates in a letter, each with what it is given as the date of."""

from dataclasses import dataclass
from enum import Enum, auto

from reviewapp.facts.assertions.sentences import all_sentences
from reviewapp.facts.letter import dateline
from reviewapp.facts.mentions import DateMention
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.tables import heading_over
from reviewapp.facts.prose.vocabulary import CONTRACT, gap, leading, trailing, words
from reviewapp.facts.sources import CaseFile, derived


class Role(Enum):
    DUE = auto()
    PAID = auto()
    ISSUED = auto()  # Of an invoice, if the sentence names one.
    MADE = auto()  # Of a contract or an amendment.
    WRITTEN = auto()  # Of a letter or an e-mail.
    AS_OF = auto()  # The day to which an account is made up.
    OTHER = auto()


_MESSAGE = r"(?:letter|e-?mail|message|notice|reply|memo)"
_DAY = r"(?: \w+day)?"
_IN_PROSE = {
    Role.DUE: leading(
        rf"(?:due|payable)(?: date)?(?: for payment| in full)?(?: on| by| of| was| is| since)?{_DAY}",
        r"(?:overdue|outstanding|past due) since",
    ),
    Role.MADE: leading(
        rf"(?:{CONTRACT}|amendment|addendum|deed|change order|variation)(?: (?:No\. )?\S*\d\S*)?"
        r"(?: \([^)]*\))?(?: between [^;]{5,90}?)?,? \(?(?:of|dated|made|signed|executed|entered into"
        r"|effective|took effect|commenced|began)"
        r"(?: as of| on)?"
    ),
    Role.AS_OF: leading(r"as (?:of|at)", rf"(?:calculated|computed|accrued|interest|counted){gap(6)}(?:to|through)"),
    Role.WRITTEN: leading(rf"{_MESSAGE}(?: to \w+(?: \w+)?)? (?:of|dated|sent on|on)", r"(?:wrote|e-?mailed)(?: to)?(?: \w+)? on"),
    Role.PAID: leading(rf"(?:paid|payment|remitt\w+|check|cheque|transfer|received){gap(6)}(?:on|dated|of)"),
    Role.ISSUED: leading(
        r"dated|(?:issued|invoiced|billed|raised|rendered)(?: \S+){0,4}? on|issued", r"\S*\d\S*,? (?:of|\()"
    ),
}  # fmt: skip
_IN_HEADING = {
    Role.DUE: words("due", "payable"),
    Role.PAID: words("paid", "payment", "received"),
    Role.ISSUED: words("^date$", "dated", "issued?", "invoiced?", "billed", "bill date"),
}
_WROTE = trailing(r"(?:\w+\.? ){1,3}(?:wrote|e-?mailed)", _MESSAGE)


@dataclass(frozen=True, slots=True)
class Dated:
    sentence: Passage
    mention: DateMention
    role: Role


@derived
def dated_in(case: CaseFile) -> tuple[Dated, ...]:
    """Every date with a day in it, other than the letter's own."""
    own = dateline(case.letter, case)
    return tuple(
        Dated(sentence, mention, _role(sentence, mention))
        for sentence in all_sentences(case)
        for mention in sentence.dates
        if mention.day and mention != own
    )


def _role(sentence: Passage, mention: DateMention) -> Role:
    if heading := heading_over(sentence, mention.span):
        return next((role for role, p in _IN_HEADING.items() if p.search(heading)), Role.OTHER)
    if _WROTE.match(sentence.after(mention.span)):
        return Role.WRITTEN
    before = sentence.before(mention.span)
    return next((role for role, p in _IN_PROSE.items() if p.search(before)), Role.OTHER)
