"""Whether the contract is in force on the day of the letter, given the notices on file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from reviewapp.facts.contract import (
    Agreement,
    Continuation,
    Stint,
    TermName,
    Timeline,
    agreement_of,
)
from reviewapp.facts.letter import dateline, send_date
from reviewapp.facts.mentions import dates_in
from reviewapp.facts.prose.passages import Passage, passages_of
from reviewapp.facts.prose.stance import is_asserted
from reviewapp.facts.prose.vocabulary import CONTRACT, gap, leading, words
from reviewapp.facts.sources import CaseFile, Evidence, Kind, Source, derived

_ENDING = r"(?:non-?renewal|cancell?ation|termination)"
_GIVES_NOTICE = words(
    rf"notice of (?:\w+ ){{0,3}}{_ENDING}",
    rf"{_ENDING} (?:notice|letter)",
    r"(?:the|our|your) cancell?ation",
    rf"(?:will|shall|do|does|elects?|elected|decided|intend|chosen) not{gap(3)}(?:renew|extend)\w*",
    rf"(?:hereby|we) (?:terminat|cancel)\w* (?:the|our|this) (?:\w+ ){{0,3}}{CONTRACT}",
    rf"notice{gap(8)}(?:to (?:terminate|cancel|end)|not to renew)",
)
_NO_NOTICE = words(
    rf"(?:no|never|not|nobody|neither|nothing){gap(6)}(?:notice|{_ENDING})",
    rf"only thing{gap(4)}sent",
)
_TERMINATES = words(
    rf"hereby terminat\w+|{CONTRACT} (?:is|was|has been) (?:hereby )?terminated",
    r"agree[ds]? to (?:terminate|release)",
)
_EXTENDS = words(
    rf"exercis\w+{gap(3)}option",
    rf"(?:consent|agree)\w*{gap(20)}extension",
    r"(?:hereby|agreed? to) (?:extend|renew)s?",
    rf"(?<!to )(?:extend|renew)s? (?:the|our|this) (?:\w+ ){{0,3}}(?:term|{CONTRACT})",
)
_STARTS = words(r"commenc\w+|beg[aiu]ns?|start\w*|effective|install\w+|accept\w+|live|term")
_RENEWS = words(
    r"(?<!not )(?:automatically (?:be )?(?:renew|extend)\w*|(?:renew|extend)\w* automatically)",
    "successive|year to year|renewal term|renews|rolls?(?: over| on| forward)|carries on",
    r"(?:shall|will) (?:then )?(?:be )?(?:renew|extend)(?:ed)?(?! (?:to|only|credit))",
)
_RUNS_ON = words(
    rf"(?:then|thereafter|after that){gap(4)}(?:until|unless)", r"continu\w+ thereafter"
)
_TERMINATION = words(r"terminat\w+")
_NOT_DONE = words("should", "need to", "must", "draft", "remember to", "have to", "required?")
_RECEIVED = leading(rf"(?:received?|receipt|signed for|delivered|reached|arrived){gap(6)}?")
_SENT = leading(rf"(?:dated|sent|mailed|posted|gave|given|served|notice of|letter of){gap(6)}?")
_MADE = leading(rf"{CONTRACT}(?: \S+)?,? (?:dated|of|made|signed|effective)(?: as of| on)?")
_GIVES_IT_NOW = words("hereby|gives? (?:you )?(?:\\w+ )?notice|this (?:letter )?is")
_ON_RECEIPT = words("receive[ds]?", "receipt")


@dataclass(frozen=True, slots=True)
class Notice:
    """A notice that the contract is not to continue."""

    on: date
    passage: Passage
    is_on_file: bool = True  # Otherwise there is only the letter's word for it.

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return (self.passage.evidence,) if self.is_on_file else ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    agreement: Agreement
    today: date
    stint: Stint | None  # The term that is running; None once the contract has ended.
    ends_on: date | None  # Its last day, where it will not renew again.
    notice: Notice | None
    was_cut_short: bool  # The file shows that it was terminated, whatever its term.
    may_continue: (
        bool  # Something on file may extend it, though the timeline has no dates for that.
    )
    other_starts: tuple[date, ...]  # Days on file from which the term might be said to run.
    silence: tuple[Evidence, ...]  # Passages which say that no notice was given.

    @property
    def timeline(self) -> Timeline:
        return self.agreement.timeline

    @property
    def stints(self) -> list[Stint]:
        """Every term that has begun."""
        return self.timeline.stints_until(min(self.today, self.ends_on or self.today))

    @property
    def has_renewed(self) -> bool:
        return len(self.stints) > 1

    def may_run_from(self, day: date) -> bool:
        """Whether a day is the anniversary, or its eve, of some other likely start."""
        days = {(each.month, each.day) for each in (day, day + timedelta(days=1))}
        return any((start.month, start.day) in days for start in self.other_starts)

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        """The most telling passage first: the renewal clause, where there is one."""
        renewal = self.agreement.term(TermName.RENEWAL, self.today)
        first = [renewal.evidence] if renewal and renewal.evidence else []
        on_notice = self.notice.evidence if self.notice else self.silence[:1]
        return tuple(dict.fromkeys([*first, *self.timeline.evidence, *on_notice]))


@derived
def standing_of(case: CaseFile) -> Standing | None:
    """None where the contract's dates, or the letter's, are not known."""
    agreement, today = agreement_of(case), send_date(case)
    if not agreement or not today or not (first_end := agreement.timeline.first_end):
        return None
    timeline = agreement.timeline
    if timeline.start and (today < timeline.start or first_end <= timeline.start):
        return None
    records = [s for s in case.sources if s.kind not in (Kind.CONTRACT, Kind.AMENDMENT)]
    notice = _notice_given(case, records, timeline, today)
    if timeline.continuation is not Continuation.EVERGREEN:
        ends_on: date | None = timeline.stints_until(today)[-1].last_day
    else:
        ends_on = timeline.end_after_notice(notice.on) if notice else None
    passages = [passage for source in records for passage in passages_of(source, case)]
    return Standing(
        agreement=agreement,
        today=today,
        stint=None if ends_on and ends_on < today else timeline.stint_on(today),
        ends_on=ends_on,
        notice=notice,
        was_cut_short=_was_terminated(agreement, notice, passages),
        may_continue=_may_continue(agreement, passages),
        other_starts=_other_starts(case, agreement),
        silence=tuple(passage.evidence for passage in passages if passage.has(_NO_NOTICE)),
    )


def _was_terminated(agreement: Agreement, notice: Notice | None, passages: list[Passage]) -> bool:
    may_leave = agreement.term(TermName.TERMINATION_FOR_CONVENIENCE)
    has_left = may_leave and notice and notice.passage.has(_TERMINATION)
    return bool(has_left) or any(_asserts(passage, _TERMINATES) for passage in passages)


def _may_continue(agreement: Agreement, passages: list[Passage]) -> bool:
    is_silent = agreement.timeline.continuation is Continuation.NONE
    is_unread = is_silent and any(_RENEWS.search(each.source.text) for each in agreement.documents)
    term = agreement.term(TermName.TERM)
    runs_on = is_silent and term is not None and bool(_RUNS_ON.search(term.quote))
    timeline = agreement.timeline
    is_unread |= timeline.continuation is Continuation.EVERGREEN and not timeline.renewals
    is_unread |= is_silent and agreement.is_only_an_order
    return is_unread or runs_on or any(_asserts(passage, _EXTENDS) for passage in passages)


def _other_starts(case: CaseFile, agreement: Agreement) -> tuple[date, ...]:
    """Dates given for a start or a going live, where the term's own sentence has none."""
    term = agreement.term(TermName.TERM)
    if term and dates_in(term.quote):
        return ()
    passages = (passage for source in case.sources for passage in passages_of(source, case))
    mentions = (each for passage in passages if passage.has(_STARTS) for each in passage.dates)
    return tuple(e.value for e in mentions if e.value and e.value != agreement.timeline.start)


def _notice_given(
    case: CaseFile, records: list[Source], timeline: Timeline, today: date
) -> Notice | None:
    """The sources come first. The letter's own word counts only where they are silent."""
    on_receipt = any(_ON_RECEIPT.search(cited.quote) for cited in timeline.evidence)
    found = [notice for source in records for notice in _notices(case, source, today, on_receipt)]
    own = _notices(case, case.letter, today, on_receipt)
    found = found or [replace(notice, is_on_file=False) for notice in own]
    since = timeline.start or date.min
    return min((n for n in found if since <= n.on <= today), key=lambda n: n.on, default=None)


def _notices(case: CaseFile, source: Source, today: date, on_receipt: bool) -> Iterator[Notice]:
    written = dateline(source, case)
    written_on = written.value if written else None
    for passage in passages_of(source, case):
        if not _asserts(passage, _GIVES_NOTICE):
            continue
        if source is case.letter and passage.has(_GIVES_IT_NOW):
            continue
        if dated := _dated(passage, written_on or today, on_receipt):
            yield dated
        elif written_on and source is not case.letter:
            yield Notice(written_on, passage)


def _asserts(passage: Passage, pattern: re.Pattern[str]) -> bool:
    span = passage.find(pattern)
    return span is not None and is_asserted(passage, span) and not passage.has(_NOT_DONE)


def _dated(passage: Passage, written_on: date, on_receipt: bool) -> Notice | None:
    """When the passage, or its paragraph, says that the notice was sent or received."""
    searches = [(passage, _SENT), (passage, _RECEIVED)]
    if on_receipt:
        searches.insert(0, (passage.paragraph, _RECEIVED))
    for place, lead in searches:
        for mention in place.dates:
            day = mention.nearest(written_on)
            before = place.before(mention.span)
            if day and day <= written_on and lead.search(before) and not _MADE.search(before):
                return Notice(day, place)
    return None
