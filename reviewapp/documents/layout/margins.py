"""Parts each page's running header and footer from its body."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import median

from reviewapp.documents.layout.folios import names_its_page, old_page_breaks, wording
from reviewapp.documents.layout.lines import Line
from reviewapp.documents.layout.sheet import Sheet

_AMOUNT = re.compile(r"\d[.,]\d\d\b(?![./-]\d)|[$£€] ?\d")
_SERIAL = re.compile(r"\d{1,9}")
_BAND = 0.12  # The share of a page's height, at top and bottom, where margins lie.
_DEPTH = 4  # The most lines in a header or footer.


@dataclass(frozen=True, slots=True)
class Frame:
    header: list[Line]
    passages: list[list[Line]]  # The body, cut at any old page breaks.
    footer: list[Line]


def frames_of(sheets: Sequence[Sheet], pages: Sequence[list[Line]]) -> Iterator[Frame]:
    finder = _Finder(sheets, pages)
    bounds = [finder.bounds(sheet, lines) for sheet, lines in zip(sheets, pages, strict=True)]
    breaks = old_page_breaks(pages)
    for lines, (start, end) in zip(pages, bounds, strict=True):
        body = lines[start:end]
        passages = [
            list(run) for is_break, run in groupby(body, breaks.__contains__) if not is_break
        ]
        yield Frame(
            lines[:start], passages, [line for line in body if line in breaks] + lines[end:]
        )


class _Finder:
    def __init__(self, sheets: Sequence[Sheet], pages: Sequence[list[Line]]) -> None:
        self._page_count = len(pages)
        self._body_size = median([line.size for lines in pages for line in lines] or [0])
        self._tops: dict[str, list[float]] = defaultdict(list)
        for sheet, lines in zip(sheets, pages, strict=True):
            outer = lines[:_DEPTH] + lines[-_DEPTH:]
            for key, top in {key: line.top for line in outer for key in _keys(line, sheet)}.items():
                self._tops[key].append(top)

    def bounds(self, sheet: Sheet, lines: list[Line]) -> tuple[int, int]:
        """Where the page's body starts and ends among its lines."""
        start = self._depth(sheet, lines, from_foot=False)
        return start, len(lines) - self._depth(sheet, lines[start:][::-1], from_foot=True)

    def _depth(self, sheet: Sheet, lines: list[Line], *, from_foot: bool) -> int:
        """How many of the lines, counted inwards from the page's edge, belong to its margin."""
        depth = 0
        for count, line in enumerate(lines[:_DEPTH], 1):
            if not self._is_running(sheet, line, from_foot):
                break
            if not wording(line) or count == len(lines) or _set_off(line, lines[count]):
                depth = count
        return depth

    def _is_running(self, sheet: Sheet, line: Line, from_foot: bool) -> bool:
        in_band = (
            line.top > sheet.height * (1 - _BAND)
            if from_foot
            else line.bottom < sheet.height * _BAND
        )
        if not wording(line):
            return in_band or (from_foot and len(self._tops[""]) > 1) or names_its_page(line)
        if line.size > self._body_size * 1.25 or (
            len(line.phrases) > 1 and _AMOUNT.search(line.text)
        ):
            return False  # A letterhead, or a row that happens to repeat.
        tops = max((self._tops[key] for key in _keys(line, sheet)), key=len)
        if in_band:
            # In a long document two pages may begin alike by chance, but not in smaller type.
            enough = 2 if self._page_count < 5 or line.size < self._body_size else 3
            return (
                names_its_page(line)
                or sum(abs(top - line.top) < 2 * line.size for top in tops) >= enough
            )
        # Pages converted from the web end where their text ends, footer and all.
        return from_foot and len(tops) > max(3, self._page_count * 0.6)


def _keys(line: Line, sheet: Sheet) -> list[str]:
    """What the line has in common with its like on other pages, where a number may go up by one."""
    text = wording(line)
    stamps = (
        f"{text[: n.start()]}<{int(n[0]) - sheet.number}>{text[n.end() :]}"
        for n in _SERIAL.finditer(text)
    )
    return [text, *stamps]


def _set_off(line: Line, inner: Line) -> bool:
    gap = max(inner.top - line.bottom, line.top - inner.bottom)
    return gap > 0.7 * line.size or abs(line.size - inner.size) > 0.9
