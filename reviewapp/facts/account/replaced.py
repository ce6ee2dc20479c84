"""Figures that a later document put another in place of."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.account.index import figures_in
from reviewapp.facts.account.numbering import tokens_in
from reviewapp.facts.account.vocabulary import cue, stems
from reviewapp.facts.contract import agreements_of
from reviewapp.facts.mentions import mentions_of, within
from reviewapp.facts.sources import CaseFile, Kind, Source, derived

LEAST_SHARED_WORDS = 2
WIDEST_CHANGE = 3  # A price that more than trebles is probably the price of something else.

_AMENDS = cue(
    r"amend(?:s|ed|ment)|addendum|endorsement|rider|varied|is (?:struck|replaced|substituted)"
    r"|other terms \w+ unchanged"
)
_OLD_THEN_NEW = cue(r"struck|deleted|replaced|substitut(?:ed|ing)|(?:changed|amended) to")
_NEW_THEN_OLD = cue(
    r"(?:instead of|in (?:place|lieu) of|rather than|replac(?:es|ing)|previously|from)(?: the)? ?\Z"
)
_REPLACING = cue(r"replacing\W*\Z")
_FROM = cue(r"from\W*\Z")
_TO = cue(r"to\W*\Z")
_SETS = cue(
    r"(?:increased|reduced|raised|lowered|decreased|changed|amended|revised|adjusted|rises?|falls?)"
    r" to|replaced|to read|becomes?|(?:shall|will) (?:be|pay)|is now|with effect|effective"
    r"|on (?:and|or) after|from now on"
)
_EFFECTIVE = cue(
    r"(?:effective|effect|beginning|commencing|starting)(?: \w+){0,2}|on (?:and|or) after"
)
_WORDS_OF_CHANGE = stems(
    "increased reduced amended replaced effective effect agreement pay month year read follows"
)


@dataclass(frozen=True, slots=True)
class Replacement:
    old: Figure
    new: Figure
    effective: datetime.date | None


@derived
def replacements_in(case: CaseFile) -> tuple[Replacement, ...]:
    """`old` is the figure as the amendment recites it, or else as the contract has it."""
    agreed = [each for source in case.of_kind(Kind.CONTRACT) for each in _terms(source)]
    found = []
    for source in filter(_is_amending, case.sources):
        recited = list(_recited(figures_in(source)))
        paired = {figure for pair in recited for figure in pair}
        implied = [
            (old, new)
            for new in _terms(source)
            if source.kind is Kind.AMENDMENT
            and new not in paired
            and (old := _former(new, agreed, case))
        ]
        found += [Replacement(old, new, _effective(new, case)) for old, new in (*recited, *implied)]
    return tuple(found)


def _is_amending(source: Source) -> bool:
    return source.kind is Kind.AMENDMENT or (
        source.kind is Kind.OTHER and bool(_AMENDS.search(source.text))
    )


def _terms(source: Source) -> list[Figure]:
    return [figure for figure in figures_in(source) if figure.measure is not Measure.COUNT]


def _recited(figures: Sequence[Figure]) -> Iterator[tuple[Figure, Figure]]:
    for measure in Measure:
        for first, second in pairwise(each for each in figures if each.measure is measure):
            is_of_two_things = measure is Measure.COUNT and first.unit != second.unit
            if first.passage != second.passage or first.value == second.value or is_of_two_things:
                continue
            between = first.source.text[first.span.end : second.span.start]
            is_range = _FROM.search(first.lead) and _TO.search(between.split("dollars")[0])
            is_swap = _REPLACING.search(first.lead) and "with" in between.split()
            if is_range or is_swap or _OLD_THEN_NEW.search(between):
                yield first, second
            elif _NEW_THEN_OLD.search(between):
                yield second, first


def _amended_by(new: Figure, case: CaseFile) -> list[Figure]:
    """The like figures of the clause that the amendment names."""
    cited = within(mentions_of(new.source).clause_references, new.passage)
    found: list[Figure] = []
    for deal in agreements_of(case):
        changes = (each for each in deal.changes() if each.source is new.source)
        clauses = [each.clause for each in changes if each.span.covers(new.span)]
        clauses += [deal.contract.outline.find(each.number, each.label) for each in cited]
        for clause in filter(None, clauses):
            found += within(figures_in(deal.contract.source), clause.span)
    return [each for each in dict.fromkeys(found) if each.measure is new.measure]


def _former(new: Figure, agreed: Sequence[Figure], case: CaseFile) -> Figure | None:
    """The one figure of the contract that is described in the same words."""
    if new.column is None and not _SETS.search(new.sentence):
        return None
    words = new.words - _WORDS_OF_CHANGE
    in_clause = _amended_by(new, case)
    if len(in_clause) == 1 and new.column is None:
        least = 0
    else:
        least = 1 if in_clause or new.column is not None else LEAST_SHARED_WORDS
    shared = {
        old: count
        for old in in_clause or agreed
        if old.measure is new.measure
        and old.value / WIDEST_CHANGE <= new.value <= old.value * WIDEST_CHANGE
        and not _names_another(old, new)
        and (count := len(words & old.words) + _shares_period(old, new)) >= least
    }
    best = [old for old, count in shared.items() if count == max(shared.values())]
    is_one_figure = len({old.value for old in best}) == 1
    return best[-1] if is_one_figure and best[0].value != new.value else None


def _names_another(old: Figure, new: Figure) -> bool:
    """Whether each is the price of a thing with a code of its own."""
    ours, theirs = (
        {token.key for token in tokens_in(each.lead) if not token.key.isdecimal()}
        for each in (old, new)
    )
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _shares_period(old: Figure, new: Figure) -> bool:
    return bool(old.words & new.words & stems("month year"))


def _effective(new: Figure, case: CaseFile) -> datetime.date | None:
    source = new.source
    dates = mentions_of(source, case).dates
    for mention in (*within(dates, new.passage), *dates):
        before = source.text[max(mention.span.start - 30, 0) : mention.span.start]
        if mention.value and _EFFECTIVE.search(before):
            return mention.value
    return None
