"""What the letter says of whether its contract is in force, and until when."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from reviewapp.documents.model import Span
from reviewapp.facts.assertions.sentences import body_sentences
from reviewapp.facts.mentions import DateMention, PeriodMention
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_asserted
from reviewapp.facts.prose.vocabulary import CONTRACT, gap, leading, words
from reviewapp.facts.sources import CaseFile, derived


class Tenure(Enum):
    ENDED = auto()  # "The agreement expired."
    TERM_ENDED = auto()  # "The first term ended", which is so even if another followed.
    UNBOUND = auto()  # "It did not renew."
    ROLLING = auto()  # "It has run from month to month."
    RENEWED = auto()
    IN_FORCE = auto()
    RUNS_UNTIL = auto()
    WILL_RENEW = auto()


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
    def claims_freedom(self) -> bool:
        """Whether its paragraph goes on to say that nothing binds the parties any more."""
        return self.sentence.paragraph.has(_FREE)


_TERM = r"(?:term|period|commitment)"
_DATED = r"(?:,? (?:dated|of|made|signed) [^;]{6,22}?\d{4},?)?"
_HAS = r"(?: (?:has|had|have|was|is|now|then|already|since|thus|therefore|duly|itself|\w+ly))*"
_ENDED = r"(?:expired|ended|finished|lapsed|ran out|run out|c[ao]me to an end|ceased|terminated on)"
_NOT_OF = r"(?<!notice )(?<!cure )(?<!grace )(?<!warranty )(?<!billing )(?<!-day )"
_PREMISES = {
    Tenure.ENDED: words(
        rf"{CONTRACT}(?:”?\)| between [^,;]{{3,40}}| with \w+)?{_DATED}{_HAS} {_ENDED}",
        rf"(?:and|it|which){_HAS} (?:expired|lapsed|ended|came to an end)(?= (?:on|by its|at the"
        r"|in))",
        rf"(?:since|following|after|with) the expir\w+ of (?:the|our) (?:\w+ )?{CONTRACT}",
        rf"(?:now[- ])?(?:expired|lapsed) {CONTRACT}",
    ),
    Tenure.TERM_ENDED: words(rf"{_NOT_OF}term(?: of the (?:\w+ )?{CONTRACT})?{_HAS} {_ENDED}"),
    Tenure.UNBOUND: words(
        r"(?:did not|has not|was not|was never|has never|never)(?: been| automatically)? renew"
        r"(?:ed)?",
        r"(?:is|are) no longer (?:in (?:force|effect)|bound|binding|under contract)",
        rf"no {CONTRACT} (?:is |remains |has been )?(?:now )?(?:in (?:force|effect|place)|between)",
        r"out of contract|without (?:being )?renew(?:al|ed|ing)",
    ),
    Tenure.ROLLING: words(r"month[- ]to[- ]month|rolling monthly|monthly rolling|at[- ]will"),
    Tenure.RENEWED: words(
        r"(?:auto-?)?renewed(?! (?:our|its|your|my|their|the (?:request|demand|offer)))"
        r"|rolled over",
        rf"(?:{CONTRACT}|it){_HAS}(?: been)?{_HAS} extended",
    ),
    Tenure.IN_FORCE: words(
        r"(?:remains?|is(?: still)?|continues?|stays?)(?: \w+ly| therefore)? in (?:full )?"
        r"(?:force|effect)"
    ),
    Tenure.RUNS_UNTIL: words(
        rf"(?:{CONTRACT}|{_NOT_OF}term|current (?:period|year)){gap(5)}(?:(?:will|shall)"
        r"(?: \w+ly| in any event"
        r"| therefore)? (?:end|expire|run|continue)|ends|expires|finishes|runs|continues|ending"
        r"|expiring"
        r"|is due to (?:end|expire))",
        rf"(?:end|expiry|expiration) of the (?:current|present|initial|renewal) (?:\w+ )?{_TERM}",
    ),
    Tenure.WILL_RENEW: words(r"(?:will|shall|is due to)(?: \w+ly| next)? renew|next renew(?:s|al)"),
}  # fmt: skip
_ON = leading(
    r"on|until|through|to|in|as of|effective|from|term|\w+day",
    "ending|ended|expired|ends|expires",
)  # fmt: skip
_FOR = leading(
    r"for(?: (?:a|an|another|further|additional|new|second|third|renewal|term|period|of))*"
)
_UNTIL = leading(r"(?:until|through|ending|expiring|runs to)(?: on)?")
_FREE = words(
    r"no (?:further|continuing|remaining|ongoing) (?:\w+ )?(?:obligation|commitment|liabilit)\w*",
    "free to", "no longer", "nothing further", "not bound",
)  # fmt: skip
_THE_CONTRACT = words(CONTRACT, "term")


@derived
def premises_in(case: CaseFile) -> tuple[Premise, ...]:
    return tuple(premise for sentence in body_sentences(case) for premise in _premises(sentence))


def _premises(sentence: Passage) -> Iterator[Premise]:
    if not sentence.paragraph.has(_THE_CONTRACT):
        return
    for tenure, pattern in _PREMISES.items():
        for span in sentence.find_all(pattern):
            verb = (
                Span(span.start, span.start)
                if tenure is Tenure.UNBOUND
                else _last_word(sentence, span)
            )
            if is_asserted(sentence, verb):
                yield Premise(tenure, sentence, span, _date_after(sentence, span))


def _last_word(sentence: Passage, span: Span) -> Span:
    return Span(span.start + sentence.wording(span).rfind(" ") + 1, span.end)


def _date_after(sentence: Passage, span: Span) -> DateMention | None:
    """The first date that follows closely, with a preposition to tie it to the verb."""
    rest = sentence.part(Span(span.start, sentence.limb(span).span.end))
    following = [mention for mention in rest.dates if mention.span.start >= span.end]
    return next((each for each in following[:1] if _ON.search(rest.before(each.span))), None)
