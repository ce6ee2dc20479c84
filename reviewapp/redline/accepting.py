"""Accepts every tracked change in a part, as Word's Accept All does."""

from lxml import etree

from reviewapp.documents.markup import Element
from reviewapp.documents.word.package import W, children, find
from reviewapp.redline.segments import parent_of

_GONE = [
    W + name
    for name in (
        "del", "moveFrom", "moveFromRangeStart", "moveFromRangeEnd", "moveToRangeStart",
        "moveToRangeEnd", "rPrChange", "pPrChange", "sectPrChange", "tblPrChange", "trPrChange",
        "tcPrChange", "tblGridChange", "tblPrExChange", "numberingChange", "cellIns",
    )
]  # fmt: skip


def accept_all(part: Element) -> None:
    for row in list(part.iter(f"{W}tr")):
        if find(row, "trPr/del") is not None:
            parent_of(row).remove(row)
    for table in list(part.iter(f"{W}tbl")):
        if next(table.iter(f"{W}tr"), None) is None:
            parent_of(table).remove(table)
    for paragraph in list(part.iter(f"{W}p")):
        if any(find(paragraph, f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom")):
            _merge_with_next(paragraph)
    etree.strip_elements(part, *_GONE, with_tail=False)
    etree.strip_tags(part, f"{W}ins", f"{W}moveTo")


def _merge_with_next(paragraph: Element) -> None:
    following = next(paragraph.itersiblings(f"{W}p", f"{W}tbl", f"{W}sdt"), None)
    if following is not None and following.tag == f"{W}p":
        content = [child for child in paragraph if child.tag != f"{W}pPr"]
        for index, child in enumerate(content, len(children(following, "pPr"))):
            following.insert(index, child)
        parent_of(paragraph).remove(paragraph)
