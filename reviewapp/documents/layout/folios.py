"""Finds page numbers, including those of an earlier printing that now lie in mid-page."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise, takewhile

from reviewapp.documents import prose
from reviewapp.documents.layout.lines import Line

_PAGE_WORD = r"(?:page|pg\.?|p\.|seite|pagina|página|blad)"
_OF = r"(?: ?(?:of|/|von|sur|van|de|di) ?\d{1,4})"
_ALONE = re.compile(
    rf"[-–—(\[ ]*(?:{_PAGE_WORD} ?)?(?:[A-Z]-)?(?:(\d{{1,3}})|[ivx]{{1,5}}){_OF}?[-–—)\] ]*",
    re.IGNORECASE,
)
_WITHIN = re.compile(rf"\b{_PAGE_WORD}:? ?\d{{1,4}}{_OF}?|[|·•–—-] \d{{1,3}}$", re.IGNORECASE)
_FEWEST_FOLIOS = 3
_REACH = 2  # Lines on either side of a page number that may be part of its footer.


def wording(line: Line) -> str:
    """What a line says, apart from any page number."""
    texts = (phrase.text for phrase in line.phrases if not _ALONE.fullmatch(phrase.text))
    return _WITHIN.sub("", " ".join(texts)).replace(" ", "").casefold()


def names_its_page(line: Line) -> bool:
    return len(line.tokens) < 16 and not line.text.endswith(".") and bool(_WITHIN.search(line.text))


def old_page_breaks(pages: Sequence[list[Line]]) -> set[Line]:
    """The lines of page numbers that count upwards through the text, with their footers."""
    lines = [line for page in pages for line in page]
    series: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, line in enumerate(lines):
        match = _ALONE.fullmatch(line.phrases[-1].text)
        if match and match[1] and len(line.phrases) < 3 and _stands_apart(lines, index):
            series[wording(line)].append((index, int(match[1])))
    found: set[Line] = set()
    for folios in series.values():
        steps = [after - before for (_, before), (_, after) in pairwise(folios)]
        if (
            _FEWEST_FOLIOS <= len(folios) <= 3 * len(pages)
            and len(pages) > 2
            and steps.count(1) >= 0.4 * len(steps)
        ):
            found |= _with_footers(lines, [index for index, _ in folios])
    return found


def _stands_apart(lines: list[Line], index: int) -> bool:
    """A clause number on a line of its own sits at the margin, just above its words."""
    line, below = lines[index], lines[min(index + 1, len(lines) - 1)]
    heads_text = (
        0 < below.top - line.bottom + line.size < 1.6 * line.size and line.left <= below.left + 1
    )
    return not (heads_text and line.text.strip("()").isalnum()) and not line.text.endswith(")")


def _with_footers(lines: list[Line], indexes: list[int]) -> set[Line]:
    sides = [
        side for at in indexes for side in (lines[:at][::-1][:_REACH], lines[at + 1 :][:_REACH])
    ]
    counts = Counter(map(wording, {line for side in sides for line in side}))
    usual = max(_FEWEST_FOLIOS, 0.6 * len(indexes))

    def recurs(line: Line) -> bool:
        return counts[wording(line)] >= usual and not prose.starts_mid_sentence(line.text)

    return {lines[at] for at in indexes} | {
        line for side in sides for line in takewhile(recurs, side)
    }
