"""What the letter says of whether its contract is in force, and until when."""

from dataclasses import dataclass
from enum import Enum, auto

from reviewapp.documents.model import Span
from reviewapp.facts.assertions.sentences import body_sentences, letter_says
from reviewapp.facts.contract import agreement_of
from reviewapp.facts.mentions import DateMention, PeriodMention
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_asserted
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.vocabulary import CONTRACT, gap, leading, words
from reviewapp.facts.sources import CaseFile, derived

SUBJECT = 60  # Characters before a verb in which its subject is looked for.


class Tenure(Enum):
    ENDED = auto()  # "The agreement expired."
    TERM_ENDED = auto()  # "The first term ended", which is so even if another followed.
    UNBOUND = auto()  # "It did not renew."
    NO_RENEWAL = auto()  # "It does not renew by itself."
    ROLLING = auto()  # "It has run from month to month."
    RENEWED = auto()
    IN_FORCE = auto()
    RUNS_UNTIL = auto()
    WILL_RENEW = auto()
    NOTICE_DUE = auto()  # "Notice to stop the renewal is due by."


@dataclass(frozen=True, slots=True)
class Premise:
    tenure: Tenure
    sentence: Passage
    span: Span
    when: DateMention | None

    @property
    def length(self) -> PeriodMention | None:
        """As in "renewed for a further two years"."""
        later = (each for each in self.sentence.periods if each.span > self.span)
        return next((each for each in later if _FOR.search(self.sentence.before(each.span))), None)

    @property
    def until(self) -> DateMention | None:
        later = (each for each in self.sentence.dates if each.span > self.span)
        return next(
            (each for each in later if _UNTIL.search(self.sentence.before(each.span))), None
        )

    @property
    def is_automatic(self) -> bool:
        limb = self.sentence.limb(self.span)
        return limb.has(_BY_ITSELF) and not limb.has(_ON_CONDITION)

    @property
    def is_habitual(self) -> bool:
        """ "It renews on May 1" may be said of a renewal that has already come."""
        return self.sentence.wording(self.span).lower().endswith("renews")

    @property
    def is_of_term(self) -> bool:
        """As in "the current term ends", which no notice alters."""
        return self.sentence.part(self.span).has(_CURRENT_TERM)

    @property
    def is_proposal(self) -> bool:
        return self.sentence.limb(self.span).has(_PROPOSES)

    @property
    def claims_freedom(self) -> bool:
        """Whether its paragraph goes on to say that nothing binds the parties any more."""
        return self.sentence.paragraph.has(_FREE)


_TERM = r"(?:term|period|commitment)"
_ASIDE = (
    r"(?:”?\)| between [^,;]{3,40}| with \w+|['’]s \w+ (?:years?|months))?"
    r"(?:,? (?:dated|of|made|signed) [^;]{6,22}?\d{4},?)?(?:,? which)?"
)
_HAS = (
    r"(?: (?:has|had|have|having|was|were|is|now|then|already|since|thus|therefore|itself|\w+ly))*"
)
_ENDED = (
    r"(?:(?:expired|ended|finished)(?! (?:its|the|an?) )|lapsed"
    r"|(?:ran|(?<=[sdy] )run) (?:out|its course)|c[ao]me to (?:an|its) end|ceased"
    r"|(?<!was )(?<!been )terminated (?:on|by its)|at an end|(?<=[es] )(?:over|up)(?! to| for| \d))"
)
_WILL_END = (
    r"(?:(?:will|shall)(?: \w+ly| in any event| therefore)? (?:end|expire|finish|run|continue)"
    r"|ends|expires|finishes|runs|continues|lasts|ending|expiring|is up|is due to (?:end|expire))"
)
_NOT_OF = r"(?<!notice )(?<!cure )(?<!grace )(?<!warranty )(?<!billing )(?<!-day )(?<!payment )"
_PREMISES = {
    Tenure.ENDED: words(
        rf"{CONTRACT}{_ASIDE}{_HAS} {_ENDED}",
        rf"(?:and|it){_HAS} (?:expired|lapsed|ended|came to an end)"
        r"(?= (?:on|by its|at the|in|this|last))",
        rf"(?:since|following|after|with) the expir\w+ of (?:the|our) (?:\w+ )?{CONTRACT}",
        rf"(?:now[- ])?(?:expired|lapsed) {CONTRACT}",
    ),
    Tenure.TERM_ENDED: words(
        rf"(?:{_NOT_OF}term|commitment)(?: of (?:the|our|this) (?:\w+ ){{0,3}}{CONTRACT})?"
        rf"{_HAS} {_ENDED}"
    ),
    Tenure.UNBOUND: words(
        r"(?:did not|has not|was not|was never|has never|never)(?: been| automatically)? renew"
        r"(?:ed)?",
        r"no longer (?:in (?:force|effect)|bound|binding|binds|under contract|(?:tied|locked) in)",
        rf"no {CONTRACT} (?:is |remains |has been )?(?:now )?(?:in (?:force|effect|place)|between)",
        r"out of (?:contract|term)|without (?:being )?renew(?:al|ed|ing)",
    ),
    Tenure.NO_RENEWAL: words(r"does not (?:automatically renew|renew (?:automatically|by itself))"),
    Tenure.ROLLING: words(r"(?<!vary from )month[- ]to[- ]month|rolling monthly|monthly rolling"),
    Tenure.RENEWED: words(
        r"(?:auto-?)?renewed(?! (?:our|its|your|my|their|the (?:request|demand|offer))\b)",
        "(?:automatically extended|extended (?:automatically|itself))",
        rf"(?:rolled|carried) over|rolled on|(?:{CONTRACT}|it){_HAS}(?: been)?{_HAS} extended",
    ),
    Tenure.IN_FORCE: words(
        r"(?:remains?|is(?: still)?|continues?|stays?)(?: \w+ly| therefore)?"
        r" in (?:full )?(?:force|effect)"
    ),
    Tenure.RUNS_UNTIL: words(
        rf"(?:{CONTRACT}|{_NOT_OF}term|current (?:term|period|year)){gap(5)}{_WILL_END}",
        rf"(?:end|expiry|expiration) of the (?:current|present|initial|renewal) (?:\w+ )?{_TERM}",
        r"(?:are|is|remains?) (?:committed|bound|(?:tied|locked) in|under contract)",
    ),
    Tenure.WILL_RENEW: words(
        r"(?:will|shall|is due to)(?: \w+ly| next| then| otherwise| in any (?:event|case)| anyway)*"
        r" (?:(?:auto-?)?renew|roll (?:over|on))",
        r"renews(?= on)|next renew(?:s|al)",
        r"automatically renews|renews (?:automatically|by itself)|auto-?renews",
    ),
    Tenure.NOTICE_DUE: words(
        rf"(?:deadline|last (?:day|date)) (?:for|to){gap(4)}(?:non-?renewal|not to renew)",
        r"notice of non-?renewal (?:is|was) (?:not )?due",
    ),
}
_ON = leading(
    r"on|until|through|to|in|as of|effective|from|term|\w+day|is|was|by",
    "ending|ended|expired|ends|expires",
)
# In "the warranty under the agreement expired", it is not the agreement that did.
_NOT_SUBJECT = leading(
    r"(?:(?<!term )(?:under|in|of|by|for|from)|(?:initial|first|original|minimum)(?: \S+)? term of)"
    r" (?:the|our|this|your)(?: [A-Z]\w+)*"
)
_FROM_TO = leading(r"(?:runs|continues|lasts) from [^;]{8,20} (?:to|through|until)")
_COUNTED_BACK = words("unless|(?:that is|which means|so|namely),? (?:on or )?(?:by|before)")
_OTHER_PAPER = words(
    r"insurance|certificates?|policy|permits?|quot(?:e|ation)|offer|warranty|bond|price"
)
_NAMED = words("we|it|term|commitment|non-?renewal|current (?:year|period)|months")
_SURVIVES = words(
    r"(?:obligations?|covenants?|dut(?:y|ies)|guarant\w+|provisions?|rights?|restrictions?"
    r"|\d\.\d+) (?:\S+ ){0,5}(?:remains?|continues?|stays?|is|are)"
)
_ANOTHER = words(
    rf"(?:previous|prior|old|earlier|former|other|separate|new|own) (?:\w+ ){{0,2}}{CONTRACT}"
)
_LOOSE_NAME = words("licen[cs]e|membership|arrangement|engagement")
_FOR = leading(
    r"for(?: (?:a|an|another|further|additional|new|second|third|renewal|term|period|of))*"
)
_UNTIL = leading(r"(?:until|through|ending|expiring|runs to)(?: on)?")
_BY_ITSELF = words(r"auto\w*|by itself|roll")
_ON_CONDITION = words("if|only|option")
_ONCE = words("once|when|after|until|before|will|shall|to be|may|can")  # Of a time still to come.
_AT_THAT_DATE = leading(r"\d{4},? when(?: the| our)?")
_NOT_YET = words("has|have|is|will|shall")
_CARRIES_ON = words(r"\S*renew\w*|roll\w*|extend\w*|continu\w+")
_PROPOSES = words(r"will|propos\w+|prefer|offer\w*|willing|happy|ask|request|could|might|instead")
_FREE = words(
    r"no (?:further|continuing|remaining|ongoing) (?:\w+ )?(?:obligation|commitment|liabilit)\w*",
    "free to|whenever|at any time", "no longer", "nothing further", "not bound",
)  # fmt: skip
_CURRENT_TERM = words(rf"(?<!end of the )(?<!expiry of the )(?:current|present) {_TERM}")
_THE_CONTRACT = words(CONTRACT, "term")


@derived
def premises_in(case: CaseFile) -> tuple[Premise, ...]:
    agreement = agreement_of(case)
    title = agreement.contract.title.lower() if agreement else ""
    return tuple(
        Premise(tenure, sentence, span, _date_after(sentence, span))
        for sentence in (body_sentences(case) if letter_says(case, _THE_CONTRACT) else ())
        for tenure, pattern in _PREMISES.items()
        for span in sentence.find_all(pattern)
        if _is_of_contract(sentence, span, title) and _is_meant(tenure, sentence, span)
    )


def _is_of_contract(sentence: Passage, span: Span, title: str) -> bool:
    """Whether its subject is this contract, and not an earlier one, a licence or a warranty."""
    lead = sentence.part(Span(max(sentence.span.start, span.start - SUBJECT), span.end))
    is_named = _THE_CONTRACT.match(sentence.wording(span))
    subject = sentence.part(span) if is_named else lead
    loose = _LOOSE_NAME.search(subject.text)
    is_called_by_title = bool(lead.keywords & keywords(title))
    return (sentence.has(_THE_CONTRACT) or lead.has(_NAMED) or is_called_by_title) and not (
        (is_named and _NOT_SUBJECT.search(sentence.before(span)))
        or (loose and loose[0].lower() not in title)
        or subject.has(_OTHER_PAPER)
        or lead.has(_SURVIVES)
        or lead.has(_ANOTHER)
    )


def _is_meant(tenure: Tenure, sentence: Passage, span: Span) -> bool:
    """Some premises have a "not" of their own, so only what precedes them can deny them."""
    if any(each.span.covers(span) for each in sentence.mentions.quotations):
        return False
    is_negative = tenure in (Tenure.UNBOUND, Tenure.NO_RENEWAL, Tenure.NOTICE_DUE)
    is_past = tenure in (Tenure.ENDED, Tenure.UNBOUND, Tenure.TERM_ENDED)
    if is_past and _ONCE.search(sentence.phrase(span).before(span)):
        return _is_narrated(sentence, span) and is_asserted(sentence, span)
    return is_asserted(sentence, span if is_negative else _last_word(sentence, span))


def _is_narrated(sentence: Passage, span: Span) -> bool:
    """After a date, "when it expired" tells what happened then, and sets no condition."""
    is_over = not (sentence.phrase(span).has(_NOT_YET) or sentence.has(_CARRIES_ON))
    return is_over and bool(_AT_THAT_DATE.search(sentence.before(span)))


def _last_word(sentence: Passage, span: Span) -> Span:
    return Span(span.start + sentence.wording(span).rfind(" ") + 1, span.end)


def _date_after(sentence: Passage, span: Span) -> DateMention | None:
    """The first date that follows closely, with a preposition to tie it to the verb."""
    rest = sentence.part(Span(span.start, sentence.limb(span).span.end))
    following = [mention for mention in rest.dates if mention.span.start >= span.end]
    if len(following) > 1 and _FROM_TO.search(rest.before(following[1].span)):
        return following[1]  # Of a range, the end.
    return next((each for each in following[:1] if _is_tied(rest, span, each)), None)


def _is_tied(rest: Passage, verb: Span, mention: DateMention) -> bool:
    """In "it renews unless notice is given by May 1", the date is the notice's."""
    is_of_notice = _COUNTED_BACK.search(rest.wording(Span(verb.end, mention.span.start)))
    return bool(_ON.search(rest.before(mention.span))) and not is_of_notice
