"""Finds running headers, footers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from reviewapp.documents.layout.lines import Line
from reviewapp.documents.layout.sheet import Sheet

_PAGE_WORD = r"(?:page|pg\.?|p\.|seite|pagina|página|blad)"
_OF = r"(?: ?(?:of|/|von|sur|van|de|di) ?\d{1,4})"
_PAGE_NUMBER = re.compile(
    rf"[-–—(\[ ]*(?:{_PAGE_WORD} ?)?(?:[A-Z]-)?(?:\d{{1,3}}|[ivx]{{1,5}}){_OF}?[-–—)\] ]*",
    re.IGNORECASE,
)
_NUMBER_WITHIN = re.compile(
    rf"\b{_PAGE_WORD}:? ?\d{{1,4}}{_OF}?|[|·•–—-] \d{{1,3}}$", re.IGNORECASE
)
_AMOUNT = re.compile(r"\d[.,]\d\d\b(?![./-]\d)|[$£€] ?\d")
_BAND = 0.12  # The share of a page's height, at top and bottom, where margins lie.
_DEPTH = 4  # The most lines in a header or footer.


@dataclass(frozen=True, slots=True)
class Framed:
    """A page's lines, parted into its header, body and footer."""

    header: list[Line]
    body: list[Line]
    footer: list[Line]


def wording(line: Line) -> str:
    """What a margin's line says, apart from the page number."""
    texts = (phrase.text for phrase in line.phrases if not _PAGE_NUMBER.fullmatch(phrase.text))
    return _NUMBER_WITHIN.sub("", "".join(texts)).replace(" ", "").casefold()


def framed(sheets: Sequence[Sheet], pages: Sequence[list[Line]]) -> Iterator[Framed]:
    heights = defaultdict(list)
    for lines in pages:
        for text, top in {
            wording(line): line.top for line in lines[:_DEPTH] + lines[-_DEPTH:]
        }.items():
            heights[text].append(top)
    for sheet, lines in zip(sheets, pages, strict=True):
        finder = _Finder(sheet, lines, heights, len(pages))
        start = finder.depth(lines)
        end = len(lines) - finder.depth(lines[start:][::-1], from_foot=True)
        yield Framed(lines[:start], lines[start:end], lines[end:])


class _Finder:
    def __init__(
        self, sheet: Sheet, lines: list[Line], heights: dict[str, list[float]], page_count: int
    ) -> None:
        self._sheet, self._heights, self._page_count = sheet, heights, page_count
        sizes = Counter(round(token.size) for line in lines for token in line.tokens)
        self._body_size = median(sizes.elements()) if sizes else 0

    def depth(self, lines: list[Line], *, from_foot: bool = False) -> int:
        """How many of the lines, counted inwards from the page's edge, belong to its margin."""
        depth = 0
        for count, line in enumerate(lines[:_DEPTH], 1):
            if not self._is_running(line, from_foot):
                break
            if not wording(line) or count == len(lines) or _set_off(line, lines[count]):
                depth = count
        return depth

    def _is_running(self, line: Line, from_foot: bool) -> bool:
        height = self._sheet.height
        in_band = line.top > height * (1 - _BAND) if from_foot else line.bottom < height * _BAND
        text = wording(line)
        if not text:
            return in_band or (from_foot and self._page_count > 1 and len(self._heights[text]) > 1)
        if line.size > self._body_size * 1.25 or (
            len(line.phrases) > 1 and _AMOUNT.search(line.text)
        ):
            return False  # A letterhead, or a row that happens to repeat.
        tops = self._heights[text]
        if in_band:
            numbered = len(line.tokens) < 16 and _NUMBER_WITHIN.search(line.text) is not None
            level = sum(abs(top - line.top) < 2 * line.size for top in tops)
            return level > 1 or (numbered and not line.text.endswith("."))
        # Pages converted from the web end where their text ends, footer and all.
        return from_foot and len(tops) > max(3, self._page_count * 0.6)


def _set_off(line: Line, inner: Line) -> bool:
    gap = max(inner.top - line.bottom, line.top - inner.bottom)
    return gap > 0.7 * line.size or abs(line.size - inner.size) > 0.9
