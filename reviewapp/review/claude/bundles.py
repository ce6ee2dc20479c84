"""Lays the sources out for a model: whole where they fit, and in parts where they do not."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from reviewapp.documents.model import Document, Span
from reviewapp.facts.letter import send_date
from reviewapp.facts.sources import CaseFile, Source
from reviewapp.jobs.model import JobFailed, Tools
from reviewapp.llm.config import context_tokens, max_output_tokens
from reviewapp.llm.pictures import page_picture
from reviewapp.llm.prompt import TOKENS_A_PICTURE, Part, enclose, most_tokens

MOST_PICTURES = 60  # With the text, this keeps a request under the API's 32 MB.
SHARE_FOR_BRIEFS = 0.2  # The same for every role, so that all get the same bundles.

_STRETCH = re.compile(r".{1,2000}(?:\n|\Z)|.{1,2000}\s|.{1,2000}", re.DOTALL)


@dataclass(frozen=True, slots=True)
class _Piece:
    source: Source
    span: Span
    scans: tuple[int, ...]  # Where each scanned page in it begins.

    @property
    def tokens(self) -> int:
        return most_tokens(self.span.of(self.source.text)) + TOKENS_A_PICTURE * len(self.scans)


def bundles(
    sources: Sequence[Source], tools: Tools, beside: Sequence[Part] = ()
) -> list[tuple[Part, ...]]:
    """Between them the bundles hold every character of every source, once."""
    usable = int(context_tokens() * (1 - SHARE_FOR_BRIEFS)) - max_output_tokens()
    room = usable - sum(map(most_tokens, beside))
    packs = _packed([piece for source in sources for piece in _pieces(source)], room)
    if not packs:
        return [("No source documents were supplied.",)]
    return [
        (_heading(number, len(packs), sources), *_laid_out(pack, tools))
        for number, pack in enumerate(packs, 1)
    ]


def coverage(count: int) -> tuple[str, ...]:
    """The note for a receipt, where the sources had to be split."""
    note = (
        f"The sources are more than the model can hold at once, so it read them in {count} parts. "
        "Every page was in one of them; a fault that shows only across two parts could be missed."
    )
    return (note,) if count > 1 else ()


def draft_parts(case: CaseFile, tools: Tools) -> tuple[Part, ...]:
    letter, today = case.letter, send_date(case)
    facts = [f"Send date: {today}." if today else "The send date is not known."]
    if case.acting_for:
        facts.append(f"We act for: {case.acting_for}.")
    heading = "# The draft under review\n\n" + " ".join(facts)
    text = f"{heading}\n\n{enclose(letter.name, letter.text, tag='draft')}"
    return (text, *_pictures(letter, _scans(letter.document), tools))


def _pieces(source: Source) -> Iterator[_Piece]:
    scans = _scans(source.document)
    for stretch in _STRETCH.finditer(source.text):
        span = Span(*stretch.span())
        yield _Piece(source, span, tuple(at for at in scans if span.start <= at < span.end))


def _scans(document: Document) -> list[int]:
    own = [page.span.start for page in document.pages if page.ocr and page.words]
    return own + [a.offset + at for a in document.attachments for at in _scans(a.document)]


def _packed(pieces: list[_Piece], room: int) -> list[list[_Piece]]:
    packs: list[list[_Piece]] = []
    tokens = pictures = 0
    for piece in pieces:
        if piece.tokens > room:
            raise JobFailed(
                "The model's context is too small for this letter and its sources. "
                "Check COLDREAD_CONTEXT_TOKENS and COLDREAD_OUTPUT_TOKENS."
            )
        tokens, pictures = tokens + piece.tokens, pictures + len(piece.scans)
        if not packs or tokens > room or pictures > MOST_PICTURES:
            packs.append([])
            tokens, pictures = piece.tokens, len(piece.scans)
        packs[-1].append(piece)
    return packs


def _heading(number: int, count: int, sources: Sequence[Source]) -> str:
    if count == 1:
        return "# The sources"
    return (
        f"# The sources, part {number} of {count}\n\n"
        "They are too long to show at once, and the other parts are read separately. Work from "
        "what is here, and say that you could not check what depends on the rest. "
        f"The whole file is: {', '.join(source.name for source in sources)}."
    )


def _laid_out(pack: list[_Piece], tools: Tools) -> Iterator[Part]:
    for source, grouped in groupby(pack, key=lambda piece: piece.source):
        pieces = list(grouped)
        text = source.text[pieces[0].span.start : pieces[-1].span.end]
        labels = {"kind": str(source.kind)}
        if source.internal:
            labels["internal"] = "yes"
        if text != source.text:
            labels["extract"] = f"characters {pieces[0].span.start} to {pieces[-1].span.end}"
        if source.document.unread:
            labels["unread"] = " ".join(source.document.unread)
        if source.corrections:
            labels["corrected"] = "; ".join(f"{c.field} is {c.value}" for c in source.corrections)
        yield enclose(source.name, text, **labels)
        yield from _pictures(source, [at for piece in pieces for at in piece.scans], tools)


def _pictures(source: Source, offsets: Sequence[int], tools: Tools) -> Iterator[Part]:
    document = source.document
    for offset in offsets:
        yield f"Page {document.page_at(offset)} of {source.name}:"
        yield page_picture(tools.open_file(document.sha256), document, offset)
