"""Works a timeline out from the terms on start, length and renewal."""

from dataclasses import replace
from datetime import date

from reviewapp.facts.contract.events import event_in
from reviewapp.facts.contract.reading import contract_in
from reviewapp.facts.contract.rules import TermName
from reviewapp.facts.contract.terms import Term, Terms
from reviewapp.facts.contract.timeline import (
    DAY,
    Continuation,
    Notice,
    Renewal,
    Timeline,
    last_day_of,
)
from reviewapp.facts.contract.values import DayOfYear, last_day
from reviewapp.facts.contract.wording import phrase, says
from reviewapp.facts.mentions import Period, number_from_words

NEARBY = 600  # Characters between the sentences of one renewal clause.

_NEEDS_AN_ACT = (
    r"\boption\b|MAY ~ (?:be )?RENEW|right of renewal|renewable|negotiat"
    r"|(?:\bif|provid\w+|subject to|upon|\bby|with) ~ (?:mutual|agree[ds]?\b|consent|exercise)"
)
_ON_CONDITION = (
    r"^IF(?!.{0,80}(?:NOT ~ (?:NOTICE|terminat|cancel)))"
    r"|(?:provided|on condition|so long as)(?! (?:in|for|by|here|below|above)|, however|.*NOTICE)"
)
_UNPROMPTED = r"BY_ITSELF|FAILING … (?:NOTICE|terminat|cancel)"
_HOW_OFTEN = (
    r"\b(?P<count>one|single|two|three|four|five|\d)(?: \(\d\))? (?:FURTHER|final)(?: \w+)? "
    r"(?:<period> )?(?:renewal )?(?:term|period)|(?P<once>once only|only once)"
)
_OPEN_ENDED = r"until … (?:terminated|NOTICE)|indefinite|perpetu|unlimited"
_COUNTED_FROM = (
    r"(?:<period>|anniversary)(?: period| term)?,? (?:from|after|following|of) (?:the )?"
)


def timeline_of(terms: Terms, amended_on: dict[Term, date | None]) -> Timeline:
    """`amended_on` gives the day on which each agreed extension took effect."""
    start, length, renewal, notice = (
        next(iter(terms[name]), None)
        for name in (TermName.START, TermName.TERM, TermName.RENEWAL, TermName.RENEWAL_NOTICE)
    )
    continuation = _continuation(terms)
    evergreen = renewal if continuation is Continuation.EVERGREEN else None
    used = (start, length, renewal, notice if evergreen else None, *amended_on)
    timeline = Timeline(
        start=start.day if start else None,
        first_end=_first_end(length, start) if length else None,
        continuation=continuation,
        renewal=renewal.period if renewal else None,
        notice=notice.period if notice else None,
        renewals=_renewals(terms) if evergreen else (),
        most_renewals=_most_renewals(terms[TermName.RENEWAL]) if evergreen else None,
        evidence=tuple(dict.fromkeys(t.evidence for t in used if t and t.evidence)),
    )
    for extension, day in amended_on.items():
        timeline = _extended(timeline, extension, day)
    return timeline


def _continuation(terms: Terms) -> Continuation:
    for renewal in terms[TermName.RENEWAL][:1]:
        return Continuation.EVERGREEN if _is_automatic(renewal) else Continuation.OPTION
    if terms[TermName.HOLDOVER]:
        return Continuation.HOLDOVER
    length = next(iter(terms[TermName.TERM]), None)
    if length and length.value is None and says(length.statement.wording, _OPEN_ENDED):
        return Continuation.INDEFINITE
    return Continuation.NONE


def _is_automatic(renewal: Term) -> bool:
    """One that waits on an act or a condition is not counted: the papers may not show either."""
    wording = renewal.statement.wording
    if says(wording, _ON_CONDITION):
        return False
    is_definite = renewal.value is not None and not says(wording, _NEEDS_AN_ACT)
    return is_definite or says(wording, _UNPROMPTED)


def _first_end(length: Term, start: Term | None) -> date | None:
    """A stated last day outranks a computed one, unless a person has corrected what was read."""
    corrected = length.corrected_by or (start and start.corrected_by and length.period)
    stated = None if corrected else last_day(length.statement)
    if length.day or stated or not length.period:
        return length.day or stated
    wording = length.statement.wording
    if not corrected and says(wording, r"(?:later|earlier|earliest|latest) of|whichever"):
        return None
    first_day = (start.day if start else None) if corrected else _counted_from(length, start)
    ends = last_day_of(length.period, first_day) if first_day else None
    on_anniversary = says(wording, r"(?:on|until) (?:the|its) ~ anniversary") and not corrected
    return ends + DAY if ends and on_anniversary else ends


def _counted_from(length: Term, start: Term | None) -> date | None:
    """The start, unless the term is counted from some other day."""
    wording, first_day = length.statement.wording, start.day if start else None
    counted = phrase(_COUNTED_FROM).search(wording)
    origin = wording[counted.end() :] if counted else ""
    if not origin or origin.startswith(("<date>", "that date", "such date")):
        return first_day
    event = event_in(wording)
    if event and start and start.span != length.span and event in start.statement.wording:
        return first_day
    return contract_in(length.source, length.statement.order).calendar.day_meant(origin)


def _renewals(terms: Terms) -> tuple[Renewal, ...]:
    """The best passage and, where one clause sets out a sequence, the steps around it."""
    notices = terms[TermName.RENEWAL_NOTICE]
    return tuple(
        Renewal(length, _notice_for(step, notices))
        for step in _steps(terms[TermName.RENEWAL])
        if (length := step.period or _until(step))
    )


def _steps(renewals: tuple[Term, ...]) -> list[Term]:
    best = renewals[0]
    if best.corrected_by:
        return [best]
    near = [
        term
        for term in renewals
        if term.source is best.source
        and abs(term.span.start - best.span.start) <= NEARBY + len(term.quote)
        and (term is best or (says(term.statement.wording, _UNPROMPTED) and _is_automatic(term)))
    ]
    return sorted(near, key=lambda term: term.span)


def _until(step: Term) -> date | None:
    return last_day(step.statement) if says(step.statement.wording, r"RENEW ~ <date>") else None


def _notice_for(step: Term, notices: tuple[Term, ...]) -> Notice | None:
    if not notices:
        return None
    overridden = notices[0].corrected_by or notices[0].source is not step.source
    own = [] if overridden else [notice for notice in notices if notice.span == step.span]
    value = (own or notices)[0].value
    return value if isinstance(value, Period | DayOfYear | date) else None


def _most_renewals(renewals: tuple[Term, ...]) -> int | None:
    """ "Two additional one-year terms" is a limit; "one further term each time" is not."""
    *earlier, last = _steps(renewals)
    limit = phrase(_HOW_OFTEN).search(last.statement.wording)
    if not limit:
        return None
    written = limit["count"] or ""
    count = int(written) if written.isdecimal() else number_from_words(written) or 1
    repeats = count == 1 and says(last.statement.wording, r"\beach\b|every|successive")
    return None if repeats else len(earlier) + count


def _extended(timeline: Timeline, extension: Term, agreed_on: date | None) -> Timeline:
    running = timeline.stint_on(agreed_on) if agreed_on else None
    ends = running.last_day if running else timeline.first_end
    if extension.period and ends:
        return replace(timeline, first_end=last_day_of(extension.period, ends + DAY))
    return replace(timeline, first_end=extension.day)
