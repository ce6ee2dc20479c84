"""The steps that the letter takes or threatens, and the time that it allows first."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from operator import itemgetter

from reviewapp.documents.model import Span
from reviewapp.facts.assertions.sentences import body_sentences
from reviewapp.facts.letter import send_date
from reviewapp.facts.mentions import Period, within
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.quantities import Sense, quantities_in
from reviewapp.facts.prose.stance import is_denied, is_reported, is_supposed
from reviewapp.facts.prose.steps import STEP_WORDS, Step
from reviewapp.facts.prose.vocabulary import CONTRACT, CURE, gap, leading, trailing, words
from reviewapp.facts.sources import CaseFile, derived

_ACTS = leading(
    rf"(?:will|shall|hereby|intends? to|(?:am|are|is)(?: instructed| going)? to|elects?|has decided"
    rf"|have decided|instructions? to|choice but to|forced to){gap(5)}?",
    r"(?:we|i|client)(?: are| am| is|['’](?:re|m|ll)(?: be| going to| have to)?)?"
    r"(?: \w+ly| now| therefore| also)?",
    rf"(?:gives?|giving|is|as|constitutes?|serves?){gap(6)}notice{gap(6)}?",
    r"(?:is|are|stands)(?: \w+ly| now| therefore)?",
    rf"(?:consider|treat){gap(3)}{CONTRACT}(?: as)?",
)
_EXERCISES = leading(
    r"(?:(?:are|is|am|['’]re) (?:\w+ )?(?:exercising|using|invoking)"
    r"|(?:we|i|hereby) exercise|exercises)"
    rf" (?:its|our|my|the) (?:right|option){gap(8)}to"
)
_WAVERS = leading(
    rf"(?:may|might|could|can|entitle[ds]?|rights? to|reserves?|lets?|allows?|permits?|free to"
    rf"|consider\w*|option){gap(7)}?",
    r"(?:prepared|ready) to(?: \w+ly)?",
)
# Ways of saying that one is leaving. Only a date makes a termination of them.
_LEAVING = words(
    rf"(?:mov|switch|chang|transfer|go|tak)\w*{gap(3)}(?:elsewhere|to (?:another|a new|a different)"
    r" (?:\w+ )?(?:\w+[eo]r|firm|company|agency|bank|consultant))",
    r"clos\w+ (?:the|our|my) account|vacat\w+|mov\w+ out|walk\w* away",
    r"(?:leav(?:e|ing)|exit(?:ing)?)(?: early,?)?(?= on| at| effective| the premises| you)",
    r"(?:leav(?:e|ing)|exit(?:ing)?|(?:withdraw|pull|get)\w* (?:from|out of)) "
    rf"(?:the|our|this) {CONTRACT}",
    r"(?:discontinu|end|stop|ceas)\w* (?:using |accepting |taking |buying )?(?:your|our)"
    r" (?:\w+ )?(?:services?|relationship)",
    r"(?:hand|giv)\w* back the keys|surrender\w*",
    r"(?:our|your) (?:last|final) (?:day|visit|service|delivery)(?: \w+){0,3} will be",
)
_OBJECT = trailing("the|this|that|our|your|my|its|an?|any|all|invoice|order")
_ITS_OBJECT = trailing(rf"(?:[\w-]+ ){{0,5}}(?:{CONTRACT}|services?|account|relationship|premises)")
_PASSIVE = leading("be|is|are|hereby|stands?", rf"(?:consider|treat){gap(3)}{CONTRACT}(?: as)?")
_OR_ELSE = leading(
    r"(?:or(?: else)?|failing which|otherwise),? (?:we|i|our client) \w+(?: \w+){0,3}"
)
_WHAT_IF = leading(r"(?:if|were|had|should) (?:we|i|you)(?: (?:were|did|do|now|simply|to))*")
_GAVE_NOTICE = words(r"(?:(?:gave|served|sent)(?: \w+){0,2} notice|notified|informed|told).* that")
_ASKS_TO_CANCEL = words("please (?:cancel|terminate)$")
_OPENS_IF = words("^(?:if|unless|should|failing|otherwise)")
_FINITE = words("terminates", "cancels", "ends", "suspends", r".+ (?:will|shall) .*")
_TAKES_EFFECT = trailing(r"(?:\w+ ){0,4}(?:takes? effect|(?:is|be|becomes?) effective)")
_IMMEDIATELY = words("immediate(?:ly| effect)|forthwith|(?:effective|as of|from) today|at once")
_EFFECTIVE = leading(
    "effective(?: on| as of| from)?", "as (?:of|at|from)", "on", "from", "beginning", "starting",
    "that is", "namely", "after", "is", "be", r"\w+day",
)  # fmt: skip
_DEADLINE = leading(
    rf"(?:by|until|before|later than|ends? on|expires? on|that is|namely){gap(5)}?", r"\w+day"
)
_ARRIVES = leading(
    r"(?:(?:deemed|treated as|counts as|is|be) (?:\w+ )?(?:received|given|served|delivered)"
    r"|reach(?:es)? you|you (?:will )?receive it|takes effect)"
    r"(?: by you)?(?: on| tomorrow)?,?(?: \w+day)?"
)
_GRANTS = leading("(?:give|giving|allow|allowing) you", "you (?:now |therefore )?have")
_IF_NOT = words(r"^(?:if (?:\w+ ){1,2}(?:not|fails?)(?: to do so)?(?=,)|otherwise|failing that)")
_AFTER_THAT = words(rf"(?:if|unless){gap(10)}(?:(?:after|by|on) that (?:date|day)|by then)")
_ASKS_ASIDE = words(r"please|kindly|confirm\w*|acknowledg\w+|reply|respon\w+|let \w+ know|pay")
_CURES = words(rf"(?<!the ){CURE}|the cure|fix(?:ed)?")
_COMPLIES = words(CURE, "pa(?:y|id|yment|ying)", "receive[ds]?", "have", "comply", "restore")


@dataclass(frozen=True, slots=True)
class Allowance:
    """Time that the letter gives: until a day, or for a period."""

    sentence: Passage = field(compare=False)
    span: Span
    until: date | None = None
    period: Period | None = None


@dataclass(frozen=True, slots=True)
class Move:
    step: Step
    sentence: Passage
    span: Span
    is_firm: bool  # Taken now or for certain, and not merely open to the writer.
    is_conditional: bool
    timing: tuple[Allowance, ...]  # The notice given of it, and the day on which it takes effect.

    @property
    def threat(self) -> Passage:
        """From the step to the end of its sentence."""
        return self.sentence.part(Span(self.span.start, self.sentence.span.end))

    @property
    def is_taken(self) -> bool:
        return self.is_firm and not self.is_conditional

    @property
    def effective(self) -> date | None:
        return next((each.until for each in self.timing if each.until), None)


@derived
def moves_in(case: CaseFile) -> tuple[Move, ...]:
    today = send_date(case)
    moves = (
        _move(step, sentence, today)
        for sentence in body_sentences(case)
        for step in STEP_WORDS
        if today and not sentence.is_row
    )
    return tuple(filter(None, moves))


def time_to_comply(case: CaseFile, move: Move | None = None) -> list[Allowance]:
    """The time given to cure or, failing that, to do what would stop a threatened step."""
    today, sentences = send_date(case), body_sentences(case)
    if not today:
        return []
    cures = [
        allowance
        for sentence in sentences
        for allowance in _allowances(sentence, today)
        if sentence.limb(allowance.span).has(_CURES)
    ]
    if cures or not move or not move.is_conditional:
        return _longest(cures)
    index = sentences.index(move.sentence)
    condition = move.sentence.part(Span(move.sentence.span.start, move.span.start))
    for sentence in (condition, *reversed(sentences[max(index - 2, 0) : index])):
        is_referred_to = condition.has(_IF_NOT) and sentence is sentences[index - 1]
        is_demand = sentence is condition or is_referred_to or sentence.has(_COMPLIES)
        if is_demand and (found := list(_allowances(sentence, today))):
            return _longest(found)
    return []


def time_given_from(case: CaseFile, declaration: Passage) -> list[Allowance]:
    """The notice that a sentence says it gives, and the furthest day named from there on."""
    today = send_date(case)
    if not today:
        return []
    notice = [each for each in quantities_in(declaration) if each.sense is Sense.NOTICE]
    rest = Span(declaration.span.start, declaration.paragraph.span.end)
    days = [
        Allowance(sentence, mention.span, until=day)
        for sentence in within(body_sentences(case), rest)
        if sentence is declaration or not (notice or sentence.has(_ASKS_ASIDE))
        for mention in sentence.dates
        if (day := mention.nearest(today)) and day > today
        if not _ARRIVES.search(sentence.before(mention.span))
    ]
    granted = [
        each
        for sentence in within(body_sentences(case), rest)
        for each in _allowances(sentence, today)
        if each.period and _GRANTS.search(sentence.before(each.span))
    ]
    given = (Allowance(declaration, each.span, period=each.period) for each in notice)
    return _longest([*given, *granted, *days])


def ultimatums_in(case: CaseFile) -> list[Passage]:
    """Sentences that say what follows if something is not done "by that date"."""
    return [each for each in body_sentences(case) if each.has(_AFTER_THAT)]


def time_before_else(case: CaseFile, sentence: Passage) -> list[Allowance]:
    """The deadline that an ultimatum in the sentence's paragraph refers to."""
    today, paragraph = send_date(case), sentence.paragraph
    if not today or not paragraph.has(_AFTER_THAT):
        return []
    sentences = within(body_sentences(case), paragraph.span)
    return _longest([time for each in sentences for time in _allowances(each, today)])


def _longest(allowances: list[Allowance]) -> list[Allowance]:
    """One period and one date. A letter may want lesser things done sooner."""
    periods = [(each.period.after(date.min), each) for each in allowances if each.period]
    days = [(each.until, each) for each in allowances if each.until]
    return [max(ends, key=itemgetter(0))[1] for ends in (periods, days) if ends]


def _move(step: Step, sentence: Passage, today: date) -> Move | None:
    moves = [_read(step, sentence, span, today) for span in sentence.find_all(STEP_WORDS[step])]
    if step is Step.TERMINATE:
        idioms = (_read(step, sentence, span, today) for span in sentence.find_all(_LEAVING))
        moves += [move for move in idioms if move and move.effective]
    return max(filter(None, moves), key=lambda move: move.is_firm, default=None)


def _read(step: Step, sentence: Passage, span: Span, today: date) -> Move | None:
    before = sentence.limb(span).before(span)
    wavers = bool(_WAVERS.search(before)) and not _EXERCISES.search(before)
    if not (wavers or _is_acted_on(sentence, span)) or _is_of_no_account(step, sentence, span):
        return None
    conditional = _is_conditional(sentence, span)
    timing = tuple(_timing(sentence, span, today))
    at_once = sentence.part(Span(span.start, sentence.limb(span).span.end)).find(_IMMEDIATELY)
    # After a condition, "immediately" means once that has been met.
    if at_once and not conditional and not any(each.until for each in timing):
        timing = (Allowance(sentence, at_once, until=today), *timing)
    return Move(step, sentence, span, not wavers, conditional, timing)


def _is_acted_on(sentence: Passage, span: Span) -> bool:
    before, wording = sentence.limb(span).before(span), sentence.wording(span)
    return bool(
        _ACTS.search(before)
        or _EXERCISES.search(before)
        or _FINITE.fullmatch(wording)
        or _ASKS_TO_CANCEL.search(before + wording)
        or _TAKES_EFFECT.match(sentence.after(span))
    )


def _is_of_no_account(step: Step, sentence: Passage, span: Span) -> bool:
    """A step in the past, one that is disowned, or the cancelling of an order or a check."""
    wording, after = sentence.wording(span), sentence.after(span)
    is_past = wording.endswith("ed") and not _PASSIVE.search(sentence.before(span))
    has_object = step is Step.TERMINATE and " " not in wording and _OBJECT.match(after)
    is_other = bool(has_object) and not _ITS_OBJECT.match(after)
    is_imagined = bool(_WHAT_IF.search(sentence.before(span)))
    is_past = is_past or bool(_GAVE_NOTICE.search(sentence.limb(span).before(span)))
    is_disowned = is_reported(sentence, span) or is_denied(sentence, span)
    return is_past or is_other or is_imagined or is_disowned


def _is_conditional(sentence: Passage, span: Span) -> bool:
    end = Span(sentence.span.end, sentence.span.end)
    is_else = sentence.has(_OPENS_IF) or _OR_ELSE.search(sentence.before(span))
    return bool(is_else) or is_supposed(sentence, span) or is_supposed(sentence, end)


def _timing(sentence: Passage, span: Span, today: date) -> Iterator[Allowance]:
    rest = sentence.part(Span(span.start, sentence.span.end))
    for mention in rest.dates:
        day = mention.nearest(today)
        if day and day >= today and _EFFECTIVE.search(rest.before(mention.span)):
            yield Allowance(sentence, mention.span, until=day)
            break
    for quantity in quantities_in(sentence):
        follows = quantity.span.start > span.start and quantity.sense is Sense.LIMIT
        if quantity.sense is Sense.NOTICE or (follows and "within" not in rest.text):
            yield Allowance(sentence, quantity.span, period=quantity.period)


def _allowances(sentence: Passage, today: date) -> Iterator[Allowance]:
    for quantity in quantities_in(sentence):
        if quantity.sense is Sense.LIMIT and not is_reported(sentence, quantity.span):
            yield Allowance(sentence, quantity.span, period=quantity.period)
    for mention in sentence.dates:
        day = mention.nearest(today)
        before = sentence.before(mention.span)
        if day and day >= today and _DEADLINE.search(before) and not _ARRIVES.search(before):
            yield Allowance(sentence, mention.span, until=day)
