"""Puts the pages' paragraphs and tables in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reviewapp.documents import prose
from reviewapp.documents.layout.cells import Grid, grid_of
from reviewapp.documents.layout.columns import Region, regions_of
from reviewapp.documents.layout.folios import wording
from reviewapp.documents.layout.lines import Phrase, lines_of
from reviewapp.documents.layout.margins import Frame, frames_of
from reviewapp.documents.layout.paragraphs import Paragraph, line_spacing, paragraphs_of
from reviewapp.documents.layout.sheet import Sheet
from reviewapp.documents.layout.tables import runs_of
from reviewapp.documents.model import Role


@dataclass(frozen=True, slots=True)
class Aside:
    """Text outside the flow: a header, a footer, a stamp or a footnote."""

    lines: Sequence[Phrase]
    role: Role = Role.MARGIN


Item = Paragraph | Grid | Aside


def flow_of(sheets: Sequence[Sheet]) -> list[Item]:
    """Everything on the pages. Margins step aside for a paragraph that crosses a page break."""
    frames = list(frames_of(sheets, [lines_of(sheet.tokens, sheet.down) for sheet in sheets]))
    spacing = line_spacing([line for frame in frames for lines in frame.passages for line in lines])
    items: list[Item] = []
    footer: list[Aside] = []
    said: set[str] = set()
    for sheet, frame in zip(sheets, frames, strict=True):
        body = _body(sheet, frame, spacing)
        header, next_footer = _margins(sheet, frame, body, said)
        last = items[-1] if items else None
        if body and _join(last, body[0]):
            items[-1:] = [*footer, *items[-1:]]
            del body[0]
        else:
            items += footer
        notes = _take_footnotes(body, sheet)
        if body:
            items += [*header, *body]
            footer = [*notes, *next_footer]
        else:
            footer = [*header, *notes, *next_footer]
    return items + footer


def _body(sheet: Sheet, frame: Frame, spacing: float) -> list[Paragraph | Grid]:
    items: list[Paragraph | Grid] = []
    for passage in frame.passages:
        for index, region in enumerate(regions_of(passage, sheet)):
            first, *rest = _region_items(region, sheet, spacing)
            after_break = region.is_column or index == 0
            if not (after_break and items and _join(items[-1], first)):
                items.append(first)
            items += rest
    return items


def _region_items(region: Region, sheet: Sheet, spacing: float) -> Iterator[Paragraph | Grid]:
    edge = _right_edge(region, sheet)
    for is_table, lines in runs_of(region.lines, sheet.across):
        if is_table:
            yield grid_of(lines, sheet.across)
        else:
            yield from paragraphs_of(lines, edge, spacing)


def _right_edge(region: Region, sheet: Sheet) -> float:
    """Where lines wrap. If too few lines show it, the margins are taken to be even."""
    furthest = max(line.right for line in region.lines)
    reaching = sum(line.right > furthest - 3 * line.size for line in region.lines)
    if region.is_column or reaching > 3:
        return furthest
    return max(furthest, sheet.width - min(line.left for line in region.lines) - 20)


def _join(earlier: Item | None, later: Item) -> bool:
    """Give a paragraph back to the paragraph or cell that a column or page break cut it from."""
    if not isinstance(later, Paragraph):
        return False
    if isinstance(earlier, Paragraph) and earlier.resumes_with(later):
        earlier.lines += later.lines
        earlier.edge = later.edge
        return True
    if isinstance(earlier, Grid) and (cell := earlier.rows[-1][-1]):
        first = later.lines[0]
        if abs(first.left - cell[-1].left) < first.size and prose.starts_mid_sentence(first.text):
            cell += later.lines
            return True
    return False


def _take_footnotes(body: list[Paragraph | Grid], sheet: Sheet) -> list[Aside]:
    """Remove the small, numbered paragraphs that end a page."""
    notes: list[Aside] = []
    while len(body) > 1 and isinstance(last := body[-1], Paragraph):
        first = last.lines[0]
        sizes = [
            item.lines[0].size
            for item in body
            if isinstance(item, Paragraph) and len(item.lines) > 1
        ]
        small = bool(sizes) and first.size < 0.92 * max(sizes)
        if not (small and first.top > 0.6 * sheet.height and first.text[0] in "[*123456789"):
            break
        notes.insert(0, Aside(last.lines, Role.NOTE))
        body.pop()
    return notes


def _margins(
    sheet: Sheet, frame: Frame, body: list[Paragraph | Grid], said: set[str]
) -> tuple[list[Aside], list[Aside]]:
    """A page's header and footer. In prose each is kept once; on a form it names the page."""
    rows = sum(len(item.rows) for item in body if isinstance(item, Grid))
    is_form = rows * 2.5 > sum(map(len, frame.passages))

    def is_news(text: str) -> bool:
        news = is_form or (bool(text) and text not in said)
        said.add(text)
        return news

    header, footer = (
        [Aside([line]) for line in lines if is_news(wording(line))]
        for lines in (frame.header, frame.footer)
    )
    stamps = [Aside([stamp]) for stamp in map(Phrase, sheet.sideways) if is_news(stamp.text)]
    return header, stamps + footer
