"""CSV and its relatives, with any usual separator."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from reviewapp.documents import limits
from reviewapp.documents.builder import Builder
from reviewapp.documents.formats.decoding import decode
from reviewapp.documents.model import Document, Format
from reviewapp.documents.sheets.grid import write_grid
from reviewapp.documents.upload import Upload

# In order of preference: a comma is the likeliest to be mere punctuation.
_SEPARATORS = "\t;|,"
_DECLARATION = re.compile(r"\"?sep=(.)\"?[,;\t]*\n", re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w*\n?", re.MULTILINE)
_EXCEL_TEXT = re.compile(r'="(.*)"')
_SAMPLE_ROWS = 200

csv.field_size_limit(limits.MAX_FILE_BYTES)


def read(upload: Upload) -> Document:
    text = _CODE_FENCE.sub("", decode(upload.data))
    separator = separator_of(text, expected=True) or ","
    declaration = _DECLARATION.match(text)
    rows = _rows(text[declaration.end() :] if declaration else text, separator)
    builder = Builder()
    grid = {n: [_EXCEL_TEXT.sub(r"\1", cell) for cell in row] for n, row in enumerate(rows, 1)}
    write_grid(builder, grid)
    return builder.finish(upload, Format.CSV)


def separator_of(text: str, *, expected: bool) -> str | None:
    """The separator that makes a table of the text. Unless one is `expected`, it must be plain."""
    if declaration := _DECLARATION.match(text):
        return declaration[1]
    sample = "".join(islice(io.StringIO(text), _SAMPLE_ROWS))
    scores = {separator: _regularity(sample, separator, expected) for separator in _SEPARATORS}
    best = max(scores.values())
    if best < (0.01 if expected else 0.7):
        return None
    return next(separator for separator, score in scores.items() if score >= best * 0.8)


def _regularity(sample: str, separator: str, expected: bool) -> float:
    """The share of rows that have the commonest number of cells."""
    rows = [row for row in _rows(sample, separator) if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    ((_, count),) = widths.most_common(1)
    reads_as_prose = separator in ",;" and sample.count(f"{separator} ") * 2 > sample.count(
        separator
    )
    if not expected and (count < 3 or reads_as_prose):
        return 0
    return count / len(rows)


def _rows(text: str, separator: str) -> list[list[str]]:
    try:
        lines = io.StringIO(text)
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # A stray quotation mark must not swallow the rows after it.
        return [
            next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            for line in text.split("\n")
        ]
