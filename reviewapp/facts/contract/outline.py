"""Builds the tree of clauses. A number opens a clause only where it carries on a sequence."""

import re
from dataclasses import dataclass

from reviewapp.documents.model import Span
from reviewapp.facts.contract.clauses import Clause, Outline, spellings
from reviewapp.facts.contract.markers import Marker, Reading, markers_in
from reviewapp.facts.sources import Source, derived

LONGEST_SKIP = 3  # Clauses get deleted without renumbering, and scans lose the odd number.

_SIGNATURES = re.compile(
    r"IN WITNESS|In [Ww]itness [Ww]hereof|^(?:Signed|SIGNED|Executed|EXECUTED) (?:by|BY|as|AS|for)"
    r"|^(?:[^\n]{0,100}\n)?[^\n]{0,100}/s/",
    re.MULTILINE,
)


@derived
def outline_of(source: Source) -> Outline:
    builder = _Builder(source)
    markers = markers_in(source.text)
    for index, marker in enumerate(markers):
        following = (later for later in markers[index + 1 : index + 12] if not later.is_annex)
        builder.add(marker, next(following, None))
    return builder.finish()


def cited(source: Source, span: Span) -> str:
    """The name of the clause in which a passage starts, or "" where it is in none."""
    clause = outline_of(source).at(span.start)
    return clause.name if clause else ""


@dataclass(frozen=True, slots=True)
class _Level:
    clause: Clause
    marker: Marker
    reading: Reading | None = None


class _Builder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.roots: list[Clause] = []
        self.open: list[_Level] = []

    @property
    def floor(self) -> int:
        """The depth at which numbering starts: an annex has its own."""
        return int(bool(self.open) and self.open[0].clause.is_annex)

    def add(self, marker: Marker, following: Marker | None) -> None:
        if marker.is_annex:
            self._add_annex(marker, following)
            return
        heads_next = following is not None and following.path == (*marker.path, "1")
        if marker.is_major and (
            heads_next or (marker.is_first and (marker.title or not marker.run_in))
        ):
            self._drop_preamble(firmly=heads_next)
        if marker.is_dotted:
            self._add_dotted(marker)
        else:
            self._add_single(marker, following)

    def finish(self) -> Outline:
        self._close(0, len(self.source.text))
        body = [root for root in self.roots if not root.is_annex]
        if body:
            last = list(body[-1].walk())[-1]
            if signatures := _SIGNATURES.search(self.source.text, *last.span):
                for clause in last.lineage:
                    self._end(clause, max(signatures.start(), last.span.start + 1))
        return Outline(tuple(self.roots))

    def _drop_preamble(self, *, firmly: bool) -> None:
        """Parties and recitals are often numbered too, before the first clause."""
        if not self.open or self.floor:
            return
        root = self.open[0]
        is_lettered_part = root.clause.title and root.marker.number.isupper() and not firmly
        if not root.marker.is_major and not is_lettered_part:
            self.roots.clear()
            self.open.clear()

    def _add_annex(self, marker: Marker, following: Marker | None) -> None:
        """Not one named above the first clause, in a running header, or in a list of annexes."""
        if not self.roots or (following and not self.floor and self._carries_on(following)):
            return
        current = self.open[0].marker
        if (current.label, current.number) != (marker.label, marker.number) or not marker.number:
            self._open(0, marker, number=marker.number, key=marker.path)

    def _carries_on(self, marker: Marker) -> bool:
        if marker.is_dotted:
            return not marker.is_first and self._follows(self._in_figures(marker.path), marker)
        return any(depth == 0 for depth, _ in self._sequences(marker, skip=1))

    def _add_dotted(self, marker: Marker) -> None:
        key = self._in_figures(marker.path)
        # Some contracts repeat a clause's number before each of its lettered items.
        repeated = not marker.title and any(level.clause.key == key for level in self.open)
        if repeated or not self._follows(key, marker):
            return
        depth = self.floor
        for index, level in enumerate(self.open[self.floor :], start=self.floor):
            if (
                len(level.clause.key) < len(key)
                and key[: len(level.clause.key)] == level.clause.key
            ):
                depth = index + 1
        if depth == self.floor:  # The heading of its parent is missing or has no number.
            parent = Marker(start=marker.start, end=marker.end, number=key[0], label=marker.label)
            reading = Reading("1.", int(key[0])) if key[0].isdecimal() else None
            self._open(depth, parent, key[0].upper(), key[:1], reading)
            depth += 1
        self._open(depth, marker, marker.number, key)

    def _in_figures(self, path: tuple[str, ...]) -> tuple[str, ...]:
        """ "I.2" is under the ninth letter or the first roman numeral, whichever is open."""
        heads = [level.clause.key[:1] for level in self.open[self.floor :]]
        return next((key for key in spellings(path) if key[:1] in heads), path)

    def _follows(self, key: tuple[str, ...], marker: Marker) -> bool:
        levels = self.open[self.floor :]
        dotted = [level.clause.key for level in levels if level.marker.is_dotted]
        if not levels:
            return not marker.run_in or marker.is_first
        if not dotted and any(key[:-1] == level.clause.key for level in levels):
            return _ordinal(key[-1]) <= LONGEST_SKIP or not marker.run_in
        last = [*map(_ordinal, dotted[-1] if dotted else levels[0].clause.key), *[0] * len(key)]
        steps = [_ordinal(part) - before for part, before in zip(key, last, strict=False)]
        step = next((step for step in steps if step), 0)
        if marker.run_in:
            return 0 < step <= LONGEST_SKIP and (not steps[0] or _ordinal(key[-1]) <= LONGEST_SKIP)
        return 0 <= steps[0] <= LONGEST_SKIP or (steps[0] > 0 and key[-1] == "1")

    def _add_single(self, marker: Marker, following: Marker | None) -> None:
        first = next((reading for reading in marker.readings if reading.ordinal == 1), None)
        styles = {level.reading.style for level in self.open if level.reading}
        if first and marker.run_in:
            is_initial = first.style == "A." and not _is_next(first, following)
            first = None if is_initial or first.style in styles else first
        places = self._sequences(marker, skip=1)
        if first and (not places or _is_next(first, following)):
            places = [(self._depth_for_list(first), first)]
        if not places and not marker.run_in:
            places = self._sequences(marker, skip=1_000 if marker.label else LONGEST_SKIP)
        is_heading = marker.is_major and (marker.label or marker.title) and not marker.run_in
        if not places and is_heading and len(self.open) == self.floor:
            places = [(self.floor, marker.readings[0])]
        elif not places and is_heading and self._is_hundreds(marker):
            places = [(1, marker.readings[0])]
        if places:
            depth, reading = max(places, key=lambda place: self._fit(place[0], marker, following))
            self._open_item(depth, marker, reading)

    def _is_hundreds(self, marker: Marker) -> bool:
        """Section 301 may be the first section of the third article."""
        return bool(marker.label and self.open) and self.open[0].clause.key == (marker.number[:-2],)

    def _depth_for_list(self, first: Reading) -> int:
        """A second list of lettered items stands beside the first, not inside its last item."""
        last = self.open[-1] if self.open else None
        beside = last and last.reading and last.reading.style == first.style
        return len(self.open) - bool(beside and last and not last.marker.is_major)

    def _sequences(self, marker: Marker, skip: int) -> list[tuple[int, Reading]]:
        """Each open list that a marker could carry on, and how it would be read there."""
        return [
            (depth, reading)
            for depth, level in enumerate(self.open)
            for reading in marker.readings
            if (last := self._last_in(level, reading.style)) and 0 < reading.ordinal - last <= skip
        ] or self._sections_across_articles(marker)

    def _last_in(self, level: _Level, style: str) -> int | None:
        if not level.reading:
            return None
        is_implied = not level.marker.readings and style.endswith((" 1", " I", "1"))
        alike = level.reading.style.rstrip(".") == style.rstrip(".")
        return level.reading.ordinal if alike or is_implied else None

    def _sections_across_articles(self, marker: Marker) -> list[tuple[int, Reading]]:
        """Sections may be numbered straight through, whatever article they stand in."""
        if len(self.roots) < 2 or len(self.open) != 1 or not self.roots[-2].children:
            return []
        before = self.roots[-2].children[-1].key[-1]
        figures = [r for r in marker.readings if str(r.ordinal - 1) == before and marker.is_major]
        return [] if self.floor else [(1, reading) for reading in figures]

    def _fit(self, depth: int, marker: Marker, following: Marker | None) -> tuple[bool, ...]:
        """Of two lists that a number could carry on, the inner has it unless it looks unlike."""
        if depth == len(self.open):
            return (True,)
        sibling = self.open[depth].marker
        heads_next = following and following.is_dotted and following.path[:1] == marker.path
        return (
            bool(heads_next) and depth == self.floor,
            sibling.run_in == marker.run_in,
            sibling.title.isupper() == marker.title.isupper(),
            bool(sibling.title) == bool(marker.title),
            depth > self.floor,
        )

    def _open_item(self, depth: int, marker: Marker, reading: Reading) -> None:
        if depth == self.floor:
            is_roman = reading.style.rstrip(".)").endswith("I")
            key = (str(reading.ordinal),) if is_roman else marker.path
            self._open(depth, marker, marker.number, key, reading)
            return
        parent = self.open[depth - 1].clause
        suffix = f".{marker.number}" if reading.style == ".1" else f"({marker.number})"
        number = marker.number if marker.label else parent.number + suffix
        self._open(depth, marker, number, parent.key + marker.path, reading)

    def _open(
        self,
        depth: int,
        marker: Marker,
        number: str,
        key: tuple[str, ...],
        reading: Reading | None = None,
    ) -> None:
        self._close(depth, marker.start)
        parent = self.open[-1].clause if self.open else None
        inherits = parent and not parent.is_annex and not marker.is_dotted
        clause = Clause(
            source=self.source,
            number=number,
            key=key,
            span=Span(marker.start, marker.end),
            label=marker.label or (parent.label if parent and inherits else ""),
            title=marker.title,
            is_annex=marker.is_annex,
            parent=parent,
        )
        (parent.children if parent else self.roots).append(clause)
        self.open.append(_Level(clause, marker, reading))

    def _close(self, depth: int, end: int) -> None:
        while len(self.open) > depth:
            self._end(self.open.pop().clause, end)

    def _end(self, clause: Clause, end: int) -> None:
        start = clause.span.start
        clause.span = Span(start, start + len(self.source.text[start:end].rstrip()))


def _is_next(first: Reading, following: Marker | None) -> bool:
    """After "(h)", an "(i)" starts a list of its own only if "(ii)" follows."""
    return following is not None and Reading(first.style, 2) in following.readings


def _ordinal(part: str) -> int:
    figures = re.match(r"\d+", part)
    return int(figures[0]) if figures else ord(part[0]) - ord("a") + 1
