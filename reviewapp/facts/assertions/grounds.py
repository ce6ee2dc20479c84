"""The ground on which the letter acts, and any warning that came before it."""

from datetime import date

from reviewapp.facts.assertions.moves import Move
from reviewapp.facts.assertions.sentences import all_sentences, body_sentences, letter_says
from reviewapp.facts.letter import dateline, send_date
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_denied
from reviewapp.facts.prose.vocabulary import CURE, NON_PAYMENT, words
from reviewapp.facts.sources import CaseFile, Kind

_FAULT = words(r"breach\w*", "defaults?", "for cause", r"deficienc\w+", r"repudiat\w+")
_NO_FAULT = words("for convenience", "without cause")
_NON_PAYMENT = words(NON_PAYMENT, "outstanding", "late rent")
_WARNED = words(
    "notices?", "notified", "(?<!your )letter", "(?<!you )wrote", "warned", "demand(?:ed)?"
)
_WARNS = words(rf"notice of (?:\w+ )?(?:breach|default)|{CURE}\b.{{0,60}}\bdays")


def alleges_fault(case: CaseFile, move: Move) -> bool:
    """Whether a step is put down to the other side's breach, and not to the writer's own wish."""
    if move.sentence.paragraph.has(_NO_FAULT) and move.is_taken:
        return False
    return move.is_conditional or alleges_breach(case)


def alleges_breach(case: CaseFile) -> bool:
    return any(map(_alleges, all_sentences(case)))


def is_about_non_payment(case: CaseFile) -> bool:
    return letter_says(case, _NON_PAYMENT)


def earlier_warning(case: CaseFile) -> date | None:
    """The first day on which, by the letter's account or the file's, a complaint was made."""
    today = send_date(case)
    if not today:
        return None
    days = [
        mention.nearest(today)
        for sentence in body_sentences(case)
        for mention in sentence.dates
        if sentence.limb(mention.span).has(_WARNED)
    ]
    warnings = (s for s in case.of_kind(Kind.CORRESPONDENCE) if _WARNS.search(s.text))
    days += [written.value for source in warnings if (written := dateline(source, case))]
    return min((day for day in days if day and day < today), default=None)


def _alleges(sentence: Passage) -> bool:
    return any(not is_denied(sentence, span) for span in sentence.find_all(_FAULT))
