"""Keeps every round's edits as changes to the letter that was given, so one redline shows all."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from reviewapp.documents.edits import Edit, apply_edits
from reviewapp.documents.model import Span
from reviewapp.review.report import ReportEdit


@dataclass(frozen=True, slots=True)
class Change:
    """An edit to the latest text, and the findings that it answers."""

    edit: Edit
    findings: tuple[str, ...]


def without_clashes(changes: Iterable[Change]) -> list[Change]:
    """Of two changes to the same words, the first stands."""
    kept: list[Change] = []
    for change in changes:
        if not any(_clash(change.edit.span, other.edit.span) for other in kept):
            kept.append(change)
    return kept


def compose(
    original: str, earlier: Sequence[ReportEdit], changes: Iterable[Change]
) -> tuple[ReportEdit, ...]:
    edits = list(earlier)
    # From the end backwards, so that no change moves the ones still to be made.
    for change in sorted(changes, key=lambda change: change.edit.span, reverse=True):
        edits = _with_change(original, edits, change)
    trimmed = (_trimmed(edit) for edit in edits if edit.old != edit.new)
    return tuple(replace(edit, id=f"e{number}") for number, edit in enumerate(trimmed, 1))


def span_as_given(span: Span, edits: Sequence[ReportEdit]) -> Span | None:
    """Where words of the revised text stood before, or None if an edit touched them."""
    if any(_clash(span, place) for place in _places(edits)):
        return None
    before = [e for e, place in zip(edits, _places(edits), strict=True) if place.end <= span.start]
    return span.shifted(-_growth(before))


def _with_change(original: str, edits: list[ReportEdit], change: Change) -> list[ReportEdit]:
    span, places = change.edit.span, _places(edits)
    first = sum(place.end < span.start for place in places)
    last = sum(place.start <= span.end for place in places)
    before, touched = edits[:first], edits[first:last]
    region = Span(
        min([span.start, *(place.start for place in places[first:last])]),
        max([span.end, *(place.end for place in places[first:last])]),
    )
    start, end = region.start - _growth(before), region.end - _growth(before + touched)
    current = apply_edits(original, (edit.edit for edit in edits))
    new = (
        current[region.start : span.start]
        + change.edit.replacement
        + current[span.end : region.end]
    )
    findings = dict.fromkeys(
        [*(id_ for edit in touched for id_ in edit.findings), *change.findings]
    )
    merged = ReportEdit(
        id="", start=start, end=end, old=original[start:end], new=new, findings=tuple(findings)
    )
    return [*before, merged, *edits[last:]]


def _places(edits: Sequence[ReportEdit]) -> list[Span]:
    """Where each edit's new words stand in the revised text."""
    starts = (edit.start + _growth(edits[:index]) for index, edit in enumerate(edits))
    return [Span(start, start + len(e.new)) for start, e in zip(starts, edits, strict=True)]


def _growth(edits: Iterable[ReportEdit]) -> int:
    return sum(len(edit.new) - len(edit.old) for edit in edits)


def _clash(one: Span, other: Span) -> bool:
    return one.overlaps(other) or one == other


def _trimmed(edit: ReportEdit) -> ReportEdit:
    """Without the whole words at either end that it leaves as they are."""
    old, new = re.findall(r"\s+|\S+", edit.old), re.findall(r"\s+|\S+", edit.new)
    same_start = _shared_start(old, new)
    old, new = old[len(same_start) :], new[len(same_start) :]
    same_end = _shared_start(old[::-1], new[::-1])
    head, tail = len("".join(same_start)), len("".join(same_end))
    return replace(
        edit,
        start=edit.start + head,
        end=edit.end - tail,
        old=edit.old[head : len(edit.old) - tail],
        new=edit.new[head : len(edit.new) - tail],
    )


def _shared_start(one: list[str], other: list[str]) -> list[str]:
    pairs = zip(one, other, strict=False)
    return [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
