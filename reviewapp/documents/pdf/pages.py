"""One PDF page to a sheet of the words that can be seen on it."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

import pymupdf

from reviewapp.documents.builder import Builder
from reviewapp.documents.layout.sheet import Rule, Sheet, Token
from reviewapp.documents.pdf.appearance import Appearance
from reviewapp.documents.pdf.drawings import Drawings, drawings_of
from reviewapp.documents.pdf.gibberish import gibberish
from reviewapp.documents.pdf.glyphs import TextLayer, text_layer
from reviewapp.documents.pdf.overlaps import Rows
from reviewapp.documents.pdf.visibility import hidden_words
from reviewapp.documents.pdf.watermarks import watermarks

_SMALLEST_PICTURE = 0.04  # Of the page. Below this are logos and signatures.
_PRINT = 0.004  # Of a page in sharp edges: about three lines of type.
_OUTLINED_TEXT = 400  # Curves.
_FEW_WORDS = 40
_TICK_BOXES = (pymupdf.mupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)


@dataclass(frozen=True, slots=True)
class Survey:
    sheet: Sheet
    needs_ocr: bool


def survey(builder: Builder, page: pymupdf.Page) -> Survey:
    """Take a page's visible words from its text layer, and report its hidden ones."""
    layer = text_layer(page)
    drawings, appearance = drawings_of(page, layer), Appearance(page, layer)
    hidden = hidden_words(layer, drawings, appearance)
    words = (token for stroke in layer.strokes for token in stroke.tokens)
    for reason, tokens in groupby(words if hidden else (), hidden.get):
        if reason:
            builder.hide(" ".join(token.text for token in tokens), reason, page.number + 1)
    nonsense = gibberish(layer.strokes) - hidden.keys()
    sheet = _sheet(page, layer, drawings, {*hidden, *nonsense})
    if struck := _struck(sheet):
        builder.warn_of_struck(token.text for token in struck)
    for token in struck:
        token.doubtful = True
    sheet.ocr |= _is_under_a_scan(sheet, drawings)
    return Survey(sheet, bool(nonsense) or _shows_more(sheet, drawings, appearance))


def _sheet(page: pymupdf.Page, layer: TextLayer, drawings: Drawings, left_out: set[Token]) -> Sheet:
    sheet = Sheet(page.number + 1, layer.rect.width, layer.rect.height)
    sheet.across, sheet.down = drawings.across, drawings.down
    sheet.angle = (page.rotation - layer.turn) % 360
    stamped = watermarks(layer)
    apart = left_out | stamped
    unpainted, previous = 0, None
    for stroke in layer.strokes:
        tokens = [token for token in stroke.tokens if token not in left_out]
        if tokens and (not stroke.upright or tokens[0] in stamped):
            sheet.sideways.append(tokens)
        elif tokens:
            if stroke.joined and apart.isdisjoint((previous, stroke.tokens[0])):
                head, tail = sheet.tokens.pop(), tokens[0]
                tokens[0] = replace(head, text=head.text + tail.text, right=tail.right)
            sheet.tokens += tokens
            unpainted += 0 if stroke.opaque else len(tokens)
        previous = stroke.tokens[-1]
    sheet.ocr = unpainted * 2 > len(sheet.tokens)
    if boxes := list(_tick_boxes(page, layer)):
        ticks = Rows(boxes)  # A box draws its own tick, as a letter in a symbol font.
        sheet.tokens = [t for t in sheet.tokens if len(t.text) > 1 or not ticks.touches(t)] + boxes
    return sheet


def _tick_boxes(page: pymupdf.Page, layer: TextLayer) -> Iterator[Token]:
    for widget in page.widgets(_TICK_BOXES):
        box = widget.rect * layer.matrix
        ticked = widget.field_value not in {"Off", "", False, None}
        yield Token("☒" if ticked else "☐", box.x0, box.y0, box.x1, box.y1, max(box.height, 1))


def _struck(sheet: Sheet) -> list[Token]:
    """The words with a line through them, as in a printed redline."""
    rules = sorted(sheet.across)
    heights = [rule.position for rule in rules]

    @cache
    def through(top: float, size: float) -> list[Rule]:
        return rules[bisect(heights, top + 0.35 * size) : bisect(heights, top + 0.65 * size)]

    return [
        token
        for token in (sheet.tokens if rules and not sheet.ocr else ())
        if (near := through(token.top, token.size))
        and any(rule.start - 1 < token.left and token.right < rule.end + 1 for rule in near)
    ]


def _is_under_a_scan(sheet: Sheet, drawings: Drawings) -> bool:
    """Some scanners paint their text layer and then lay the picture over it."""
    most = 0.8 * sheet.width * sheet.height
    return any(cover.get_area() > most and cover in drawings.pictures for cover in drawings.covers)


def _shows_more(sheet: Sheet, drawings: Drawings, appearance: Appearance) -> bool:
    """Whether the page shows print that its text layer lacks: a scan, or drawn letters."""
    page = pymupdf.Rect(0, 0, sheet.width, sheet.height)
    pictured = sum((picture & page).get_area() for picture in drawings.pictures) / page.get_area()
    if pictured < _SMALLEST_PICTURE and drawings.curves < _OUTLINED_TEXT:
        return False
    words = sheet.tokens + [token for stamp in sheet.sideways for token in stamp]
    unexplained = appearance.print_outside(words, page)
    if len(words) < _FEW_WORDS:
        return not words or unexplained > _PRINT / 20
    if sheet.ocr:  # Another program's OCR may have missed much of the page.
        return unexplained * 3 > appearance.print_outside([], page)
    return unexplained > _PRINT
