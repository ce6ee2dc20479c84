"""A letter with findings as Word comments, for the author's eyes only."""

from collections.abc import Iterable
from datetime import UTC, datetime

from reviewapp.documents.characters import one_line
from reviewapp.documents.markup import Element
from reviewapp.documents.model import Document, Span
from reviewapp.documents.word.package import W
from reviewapp.redline.drafts import Draft, own_draft
from reviewapp.redline.segments import Segments, element, enclosing, run_like, text_node
from reviewapp.redline.typesetting import new_draft


def with_comments(
    data: bytes, document: Document, comments: Iterable[tuple[Span | None, str]], *, author: str
) -> bytes:
    """The letter with a comment on each span. One with no span is put at the letter's start."""
    draft = own_draft(data, document) or new_draft(document)
    notes = [(_placed(draft, span), text) for span, text in comments]
    segments = Segments(draft.anchors, [span for span, _ in notes])
    part = draft.package.related_or_new("comments")
    taken = (int(each.get(f"{W}id", "0")) for each in part)
    for number, (span, text) in enumerate(notes, max(taken, default=0) + 1):
        part.append(_comment(str(number), text, one_line(author)))
        runs = [run for run in segments.within(span) if _in_body(run)]
        _attach(str(number), runs or [_new_run(draft)])
    return draft.package.saved()


def _placed(draft: Draft, span: Span | None) -> Span:
    """The span, or the first words of the body where Word would not show a comment on it."""
    spans = [
        Span(offset, offset + len(piece.text))
        for offset, piece in draft.anchors
        if piece.node is not None and _in_body(piece.node)
    ]
    if span and span.start < span.end and any(map(span.overlaps, spans)):
        return span
    return spans[0] if spans else Span(0, 0)


def _in_body(node: Element) -> bool:
    return enclosing(node, "body") is not None and enclosing(node, "txbxContent") is None


def _new_run(draft: Draft) -> Element:
    paragraph = element("p")
    paragraph.append(run := element("r"))
    next(draft.package.part(draft.package.main).iter(f"{W}body")).insert(0, paragraph)
    return run


def _comment(number: str, text: str, author: str) -> Element:
    initials = "".join(word[0] for word in author.split())
    date = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    comment = element("comment", id=number, author=author, date=date, initials=initials)
    for line in text.splitlines() or [""]:
        comment.append(paragraph := element("p"))
        paragraph.append(run_like(None, text_node(one_line(line))))
    comment[0].insert(0, run_like(None, element("annotationRef")))
    return comment


def _attach(number: str, runs: list[Element]) -> None:
    runs[0].addprevious(element("commentRangeStart", id=number))
    runs[-1].addnext(run_like(None, element("commentReference", id=number)))
    runs[-1].addnext(element("commentRangeEnd", id=number))
