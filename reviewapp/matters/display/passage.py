"""A passage in its source: highlighted on the picture of its page, or in the text around it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urlencode

from reviewapp.documents.model import Document, Page, Span
from reviewapp.documents.places import Box, attachment_at, boxes
from reviewapp.facts.sources import Evidence
from reviewapp.matters.display.excerpts import whole_lines
from reviewapp.matters.display.letter import Grid, Mark, Paragraph, marked_text

# In points on the page.
CONTEXT_ABOVE_AND_BELOW = 60
SIDE_MARGIN = 12
HIGHLIGHT_BLEED = 1

CHARACTERS_A_SCREEN = 30_000


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Picture:
    offset: int  # Where the page starts in the file's text. It names a page of an attachment too.
    page: Page
    view: Rectangle
    highlights: Sequence[Rectangle] = ()


@dataclass(frozen=True, slots=True)
class Opening:
    """As much of a file as is shown at once, with the offsets that lead on from it."""

    pictures: list[Picture]
    blocks: list[Paragraph | Grid]
    previous: int | None
    next: int | None


def passage_query(evidence: Evidence) -> str:
    """The checksum stands in for the words, which must stay out of addresses and logs."""
    return urlencode(
        {"start": evidence.start, "end": evidence.end, "sum": checksum(evidence.quote)}
    )


def checksum(quote: str) -> int:
    return zlib.crc32(quote.encode(errors="replace"))


def cropped_pictures(document: Document, span: Span) -> list[Picture]:
    """For each page that the passage touches, the band of the page around it."""
    return [replace(each, view=_band(each)) for each in _whole_pictures(document, span)]


def opened_at(document: Document, span: Span) -> Opening:
    """The page that holds the passage, or a long stretch of the text where there are no pages."""
    pictures = _whole_pictures(document, span)
    if document.pages:
        return _opened_at_page(document, span, pictures)
    if pictures:  # Of an attachment. The way back leads to the text of the whole file.
        return Opening(pictures, [], 0, None)
    return text_opened_at(document.text, span)


def text_opened_at(text: str, span: Span) -> Opening:
    start = span.start - span.start % CHARACTERS_A_SCREEN
    end = start + CHARACTERS_A_SCREEN
    shown = whole_lines(text, Span(start, min(max(end, span.end), len(text))))
    blocks = marked_text(shown.of(text), [Mark(span.shifted(-shown.start))])
    return Opening([], blocks, start - 1 if start else None, end if end < len(text) else None)


def _opened_at_page(document: Document, span: Span, pictures: list[Picture]) -> Opening:
    pictures = pictures or list(filter(None, [_picture_at(document, span.start)]))
    starts = [page.span.start for page in document.pages]
    previous = max((start for start in starts if start < pictures[0].offset), default=None)
    following = min((start for start in starts if start > pictures[-1].offset), default=None)
    return Opening(pictures, [], previous, following)


def _whole_pictures(document: Document, span: Span) -> list[Picture]:
    lines = boxes(document, span) if span.start < span.end else []
    return [
        replace(picture, highlights=[_in_points(box, picture.page) for box in on_page])
        for picture, on_page in groupby(lines, key=lambda box: _picture_at(document, box.offset))
        if picture
    ]


def _picture_at(document: Document, offset: int, base: int = 0) -> Picture | None:
    """`base` is where this document's text stands in the uploaded file's."""
    if attachment := attachment_at(document, offset - base):
        return _picture_at(attachment.document, offset, base + attachment.offset)
    if (number := document.page_at(offset - base)) is None:
        return None
    page = document.pages[number - 1]
    return Picture(base + page.span.start, page, Rectangle(0, 0, page.width, page.height))


def _in_points(box: Box, page: Page) -> Rectangle:
    return _rectangle(
        box.left * page.width - HIGHLIGHT_BLEED,
        box.top * page.height,
        box.right * page.width + HIGHLIGHT_BLEED,
        box.bottom * page.height,
    )


def _band(picture: Picture) -> Rectangle:
    """Without the page's margins, so that fine print is as large as it can be."""
    page, highlights = picture.page, picture.highlights
    return _rectangle(
        max(min(word.left for word in page.words) - SIDE_MARGIN, 0),
        max(min(each.y for each in highlights) - CONTEXT_ABOVE_AND_BELOW, 0),
        min(max(word.right for word in page.words) + SIDE_MARGIN, page.width),
        min(max(e.y + e.height for e in highlights) + CONTEXT_ABOVE_AND_BELOW, page.height),
    )


def _rectangle(left: float, top: float, right: float, bottom: float) -> Rectangle:
    return Rectangle(*(round(side, 1) for side in (left, top, right - left, bottom - top)))
