"""Finds the date that the sources give to an event, by the words and figures around it."""

import re
from collections.abc import Set
from datetime import date, timedelta

from reviewapp.checks.time.documents import is_the_document
from reviewapp.documents.model import Span
from reviewapp.facts.account import account_of
from reviewapp.facts.assertions.counts import counts_in
from reviewapp.facts.assertions.dated import Dated, Role, dated_in
from reviewapp.facts.contract import agreement_of
from reviewapp.facts.letter import send_date
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.tables import heading_over
from reviewapp.facts.prose.vocabulary import leading, words
from reviewapp.facts.provisions.index import rarity_in
from reviewapp.facts.records import Proven, Recorded, dates_on_record
from reviewapp.facts.sources import CaseFile, Kind, derived

# A match is scored in telling words, a shared sum or document number counting as one.
FAINT = 0.8
SAME_EVENT = 1.2
UNMISTAKABLE = 2.4
LABEL = 20
CLOSE_SECOND = 0.75
POOR_SHARE = 0.3
MESSAGE_WORTH = 0.6  # For a date that the letter gives to a message.
MESSAGE_SHARE = 0.6  # A whole message has more words to match by chance than a sentence has.

_BOUNDARY = leading("to|until|through|since|from|by|before|after|between|and|as (?:of|at)|ending")
_PAID = words(r"paid|payment|remitt\w+|check|cheque|transfer\w*|received|wired?|sent")
_NAMED_BEFORE = re.compile(r"\b([a-z]{4,}) (?:of|dated) \Z")
_NAMED_AFTER = re.compile(r"\A,? (?!(?:you|that|when|with|which|and|the)\b)([a-z]{4,})\b(?<!ed)")
_DEED = re.compile(
    r"(?<!the )(?<!an )(?<!a )\b(?:[a-z]{3,}ed|began|broke|sent|met|left|took effect)\b"
)
_RELATIVE_DAY = words(
    "yesterday", "last night", "tomorrow", r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)


def event_date(case: CaseFile, dated: Dated) -> Proven | None:
    """The sources' date for what the sentence describes, where they leave little doubt of it."""
    scores = {each: _score(case, dated, each) for each in dates_on_record(case)}
    ranked = sorted(scores, key=lambda each: -scores[each])
    same = next((each for each in ranked if dated.mention.matches(each.day)), None)
    rivals = [r for r in ranked if not any(each.matches(r.day) for each in dated.sentence.dates)]
    best = scores[rivals[0]] if rivals else 0
    if same and scores[same] >= max(SAME_EVENT, best * CLOSE_SECOND):
        return Proven(same.day, same.evidence)
    today = send_date(case)
    paid_on = {each.date for each in account_of(case).reductions}
    if dated.role is Role.PAID and dated.day in paid_on:
        return None
    if not today or dated.day >= today or _is_worked_out(case, dated):
        return None
    # A date that is on record, or that is no slip of the pen, may well be another event's.
    needed = max(UNMISTAKABLE, scores[same] / POOR_SHARE) if same else FAINT
    for rival in rivals:
        is_clear = scores[rival] >= (needed if is_slip(dated.day, rival.day) else UNMISTAKABLE)
        is_clear = is_clear or (not same and _is_the_same_deed(case, dated, rival))
        if not is_clear or rival.day > today or (same and scores[rival] < needed):
            continue
        if _could_be_meant(case, dated, rival) and not (same and _is_in_letter(case, rival.day)):
            return Proven(rival.day, rival.evidence)
    return None


def _could_be_meant(case: CaseFile, dated: Dated, recorded: Recorded) -> bool:
    """Two events may concern one thing, so the source must have the very word that is dated."""
    ours = _stretch(dated.sentence, dated.span)
    if _BOUNDARY.search(ours.before(dated.span)):
        return False
    if recorded.is_dateline:
        return is_the_document(case, dated, recorded.passage.source)
    if dated.role is Role.WRITTEN or recorded.mention.day is None:
        return False
    if re.search(
        rf"(?:,|and|to|[–-]) ?{dated.day.day}\b", recorded.passage.after(recorded.mention.span, 20)
    ):
        return False  # As in "May 9, 16 and 23".
    if ours.is_row or dated.role is Role.PAID:
        is_entry = recorded.passage.is_row or dated.role is not Role.PAID
        is_shared = _figures_shared(ours, recorded.passage) > 0
        return is_entry and is_shared and _is_of_same_kind(dated, recorded)
    return bool(_dated_word(dated) & keywords(recorded.passage.paragraph.text))


def _dated_word(dated: Dated) -> frozenset[str]:
    ours = _stretch(dated.sentence, dated.span)
    before, after = ours.before(dated.span), ours.after(dated.span)
    named = _NAMED_BEFORE.findall(before) or _DEED.findall(before) or _NAMED_AFTER.findall(after)
    return keywords((named or _DEED.findall(after)[:1] or [""])[-1])


def _is_the_same_deed(case: CaseFile, dated: Dated, recorded: Recorded) -> bool:
    """The source puts that very word before a date which is a slip away, and not in the letter."""
    label = keywords(recorded.passage.before(recorded.mention.span, LABEL))
    is_slipped = is_slip(dated.day, recorded.day) and not _is_in_letter(case, recorded.day)
    return is_slipped and bool(_dated_word(dated) & label)


def _is_of_same_kind(dated: Dated, recorded: Recorded) -> bool:
    """One invoice or sum has many dates: of issue, of payment, of a deadline, of a balance."""
    if not dated.sentence.is_row:
        return dated.sentence.limb(dated.span).has(_PAID)
    ours = heading_over(dated.sentence, dated.span)
    theirs = heading_over(recorded.passage, recorded.mention.span)
    is_issue = dated.role is Role.ISSUED and recorded.passage.source.kind is Kind.INVOICE
    return bool(keywords(ours) & keywords(theirs)) or is_issue


def _is_in_letter(case: CaseFile, day: date) -> bool:
    return any(each.mention.matches(day) for each in dated_in(case))


def _is_worked_out(case: CaseFile, dated: Dated) -> bool:
    """Whether a writer could have arrived at the date, so that no source need hold it."""
    is_counted = dated.role is Role.DUE or any(count.end is dated for count in counts_in(case))
    return is_counted or dated.day in _implied_days(case)


@derived
def _implied_days(case: CaseFile) -> Set[date]:
    """The days around a message that speaks of “yesterday”, and those of the timeline."""
    records, today = dates_on_record(case), send_date(case)
    days: set[date] = set()
    for each in (each for each in records if each.is_dateline):
        if _RELATIVE_DAY.search(each.passage.source.text):
            days.update(each.day + timedelta(days=step) for step in range(-7, 8))
    agreement = agreement_of(case)
    for stint in agreement.timeline.stints_until(today) if agreement and today else ():
        ends = (stint.last_day, stint.notice_deadline or stint.last_day)
        days.update(end + timedelta(days=step) for end in ends for step in (-1, 0, 1))
    return days


def is_slip(one: date, other: date) -> bool:
    """Whether two dates differ in one part only, or have day and month swapped."""
    parts = [one.year != other.year, one.month != other.month, one.day != other.day]
    swapped = (one.year, one.month, one.day) == (other.year, other.day, other.month)
    return sum(parts) == 1 or swapped


def _score(case: CaseFile, dated: Dated, recorded: Recorded) -> float:
    ours = _stretch(dated.sentence, dated.span)
    rarity, source = rarity_in(case), recorded.passage.source
    our_words = keywords(f"{ours.text} {heading_over(dated.sentence, dated.span)}")
    if recorded.is_dateline:
        whole = recorded.passage.part(Span(0, min(len(source.text), 3_000)))
        score = rarity.shared(our_words, whole.keywords) + _figures_shared(ours, whole)
        return score * MESSAGE_SHARE + (dated.role is Role.WRITTEN) * MESSAGE_WORTH
    theirs = _stretch(recorded.passage, recorded.mention.span)
    their_words = keywords(f"{theirs.text} {heading_over(recorded.passage, recorded.mention.span)}")
    return rarity.shared(our_words, their_words) + _figures_shared(ours, theirs)


def _stretch(passage: Passage, span: Span) -> Passage:
    """The words that belong to one date, in a sentence that may have several."""
    return passage if passage.is_row or len(passage.dates) == 1 else passage.limb(span)


def _figures_shared(ours: Passage, theirs: Passage) -> int:
    sums = {abs(each.amount) for each in ours.money} & {abs(each.amount) for each in theirs.money}
    numbers = {each.key for each in ours.document_references if len(each.key) > 2}
    return len(sums) + len(numbers & {each.key for each in theirs.document_references})
