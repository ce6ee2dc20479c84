"""Sets a letter that came as a PDF or as text in a new Word file."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Inches, Pt

from reviewapp.documents import prose
from reviewapp.documents.model import Block, Document, Role, Span, Table
from reviewapp.documents.places import boxes
from reviewapp.documents.word.package import Package, W
from reviewapp.documents.word.pieces import Piece
from reviewapp.documents.word.stories import Anchor
from reviewapp.redline.drafts import Draft

_PAGE_NUMBER = re.compile(r"\W*(?:page )?\d+(?: of \d+)?\W*", re.IGNORECASE)
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_SHORT_LINE = 60


@dataclass(slots=True)
class _Story:
    """The body, the header or the footer, and the spans written to it, in order."""

    container: Any
    spans: list[Span] = field(default_factory=list)

    def write(self, paragraph: Any, span: Span, text: str, *, bold: bool = False) -> None:
        for part in re.finditer(r"[^\t]+|\t", span.of(text)):
            run = paragraph.add_run()
            run.bold = bold or None
            if part[0] == "\t":
                run.add_tab()
            else:
                run.add_text(_NOT_XML.sub(" ", part[0]))
                self.spans.append(Span(*part.span()).shifted(span.start))


def new_draft(document: Document) -> Draft:
    word = _blank_letter()
    body, section = _Story(word), word.sections[0]
    margins = {"header": _Story(section.header), "footer": _Story(section.footer)}
    tables = {table.rows[0][0].start: table for table in document.tables if _is_unbroken(table)}
    blocks, done = list(_blocks(document)), 0
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if block.span.start < done:
            continue
        if table := tables.get(block.span.start):
            _write_table(body, table, document.text)
            done = table.rows[-1][-1].end
        elif block.role is not Role.MARGIN:
            _write_paragraph(body, block, following, document)
        elif not _PAGE_NUMBER.fullmatch(block.span.of(document.text)):
            story = margins["footer" if body.spans else "header"]
            story.write(story.container.add_paragraph(), block.span, document.text)
    word.save(output := io.BytesIO())
    package = Package(output.getvalue())
    parts = {
        name: story
        for kind, story in margins.items()
        for name in package.related_names(package.main, kind)
    }
    anchors = [
        anchor
        for name, story in (parts | {package.main: body}).items()
        for anchor in _anchors(package, name, story)
    ]
    return Draft(package, sorted(anchors, key=lambda anchor: anchor.offset))


def _blank_letter() -> Any:
    word = docx.Document()
    word.core_properties.author = word.core_properties.comments = ""
    word.sections[0].left_margin = word.sections[0].right_margin = Inches(1)
    normal = word.styles["Normal"]
    normal.font.name, normal.font.size = "Times New Roman", Pt(11)
    normal.paragraph_format.line_spacing = 1
    return word


def _blocks(document: Document) -> Iterator[Block]:
    """The document's blocks with those of its attachments, in the order of the text."""
    blocks = list(document.blocks)
    for attachment in document.attachments:
        blocks += (
            Block(each.span.shifted(attachment.offset)) for each in _blocks(attachment.document)
        )
    return iter(sorted(blocks, key=lambda block: block.span))


def _is_unbroken(table: Table) -> bool:
    pairs = zip(table.rows, table.rows[1:], strict=False)
    return all(above[-1].end + 1 == below[0].start for above, below in pairs)


def _write_paragraph(
    body: _Story, block: Block, following: Block | None, document: Document
) -> None:
    paragraph = body.container.add_paragraph()
    body.write(paragraph, block.span, document.text, bold=block.role is Role.HEADING)
    if following and _are_close(block, following, document):
        paragraph.paragraph_format.space_after = Pt(0)


def _are_close(block: Block, following: Block, document: Document) -> bool:
    """Whether two lines belong together, as in an address. A page shows it; text only hints."""
    above, below = boxes(document, block.span), boxes(document, following.span)
    if above and below:
        return 0 <= below[0].top - above[-1].top < 1.5 * (above[-1].bottom - above[-1].top)
    return all(_is_address_line(each, document.text) for each in (block, following))


def _is_address_line(block: Block, text: str) -> bool:
    line = block.span.of(text)
    return (
        block.role is Role.PARAGRAPH and len(line) < _SHORT_LINE and not line.endswith((",", ":"))
    )


def _write_table(body: _Story, table: Table, text: str) -> None:
    grid = body.container.add_table(0, len(table.rows[0]), style="Table Grid")
    for row in table.rows:
        for cell, span in zip(grid.add_row().cells, row, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph.paragraph_format.space_after = Pt(2)
            if prose.is_figure(span.of(text)):
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            body.write(paragraph, span, text)
    body.container.add_paragraph().paragraph_format.space_after = Pt(0)


def _anchors(package: Package, part: str, story: _Story) -> Iterator[Anchor]:
    for node, span in zip(package.part(part).iter(f"{W}t"), story.spans, strict=True):
        yield Anchor(span.start, Piece(node.text or "", node, 0, span.end - span.start))
