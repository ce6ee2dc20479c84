"""Plain text, with lines that were wrapped by hand or by a mail program joined again."""

import re
from collections.abc import Iterator
from itertools import groupby

from reviewapp.documents import prose
from reviewapp.documents.builder import Builder
from reviewapp.documents.characters import one_line
from reviewapp.documents.formats.decoding import decode
from reviewapp.documents.model import Document, Format
from reviewapp.documents.upload import Upload

# Text is wrapped at widths in this range; a longer line is a paragraph already.
_NARROWEST, _WIDEST = 45, 135
_CELL_GAP = re.compile(r" *\t *| {3,}| {2}(?=[-($£€]*\d[\d,.]*\)?(?: {2}|$))")
_QUOTED = re.compile(r"(?:> ?)*")


def read(upload: Upload) -> Document:
    builder = Builder()
    write_text(builder, decode(upload.data))
    return builder.finish(upload, Format.TEXT)


def write_text(builder: Builder, text: str) -> None:
    for passage in re.split(r"\n\s*\n", text):
        for quoting, lines in groupby(passage.split("\n"), key=_quoting):
            unquoted = [_QUOTED.sub("", line, count=1) for line in lines]
            _write_lines(builder, unquoted, prefix="> " * quoting)


def unwrapped(lines: list[str]) -> Iterator[str]:
    """The paragraphs that consecutive lines make up."""
    width = max(map(len, lines), default=0)
    held: list[str] = []
    previous = ""
    for line in lines:
        if held and not _wraps(previous, line.strip(), width):
            yield "".join(held).rstrip()
            held = []
        if text := line.strip():
            held.append(text if re.search(r"\w-$", text[-2:]) else f"{text} ")
        previous = line.rstrip()
    if held:
        yield "".join(held).rstrip()


def _write_lines(builder: Builder, lines: list[str], prefix: str) -> None:
    for tabular, run in groupby(lines, key=lambda line: bool(_cells(line))):
        if tabular:
            builder.table(map(_cells, run))
        else:
            for paragraph in unwrapped(list(run)):
                builder.paragraph(prefix + paragraph)


def _quoting(line: str) -> int:
    match = _QUOTED.match(line)
    return match[0].count(">") if match else 0


def _cells(line: str) -> list[str]:
    """The cells of a line set out with tabs, or with spaces before a figure; else nothing."""
    cells = [one_line(cell) for cell in _CELL_GAP.split(line.strip(" "))]
    filled = [cell for cell in cells if cell]
    if len(filled) < 2 or (len(filled) == 2 and prose.MARKER.fullmatch(filled[0])):
        return []
    aligned = len(line) <= _WIDEST and any(map(prose.is_figure, filled[1:]))
    return cells if "\t" in line.strip() or aligned else []


def _wraps(previous: str, line: str, width: int) -> bool:
    if not line or len(previous) < _NARROWEST or prose.starts_afresh(line, previous):
        return False
    if prose.breaks_off(previous):
        return True
    if prose.starts_mid_sentence(line) and not prose.ends_sentence(previous):
        return True
    overflows = len(previous) + 1 + len(line.partition(" ")[0]) > max(width, 66)
    return overflows and width <= (80 if prose.ends_sentence(previous) else _WIDEST)
