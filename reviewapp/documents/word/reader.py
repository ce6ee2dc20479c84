"""A Word document as its reader would see it, with tracked changes taken as accepted."""

from itertools import groupby

from reviewapp.documents.builder import Builder
from reviewapp.documents.characters import one_line
from reviewapp.documents.model import Document, Format, Role
from reviewapp.documents.notices import TRACKED_CHANGES
from reviewapp.documents.upload import Upload
from reviewapp.documents.word.package import (
    RELATIONSHIP_ID,
    Element,
    Package,
    W,
    children,
    find,
    is_on,
)
from reviewapp.documents.word.stories import Anchor, StoryWriter

_CHANGES = [W + name for name in ("ins", "del", "moveFrom", "moveTo")]


def read(upload: Upload) -> Document:
    builder = Builder()
    write_package(builder, Package(upload.data))
    return builder.finish(upload, Format.DOCX)


def write_package(builder: Builder, package: Package) -> list[Anchor]:
    """Write headers, body, notes and footers. Returns the way back from the text to the XML."""
    writer = StoryWriter(package, builder)
    body = package.part(package.main)
    _write_margins(writer, package, "header")
    writer.runs.part = package.main
    writer.write(body)
    _write_notes(writer, package)
    _write_margins(writer, package, "footer")
    for reason, group in groupby(writer.runs.found.hidden, key=lambda hidden: hidden[1]):
        builder.hide("".join(text for text, _ in group), reason)
    if struck := one_line(" ".join(writer.runs.found.struck)):
        builder.warnings.append(
            f"Some text is struck through, and was read all the same: “{struck}”"
        )
    if next(body.iter(*_CHANGES), None) is not None:
        builder.warnings.append(TRACKED_CHANGES)
    if comments := [_text(comment) for comment in children(package.related("comments"), "comment")]:
        builder.warn_of_comments(comments)
    return writer.anchors


def _write_margins(writer: StoryWriter, package: Package, kind: str) -> None:
    """Each header or footer that is in use, and says something new."""
    said = set()
    for reference in _references(package, kind):
        name = package.target(package.main, reference.get(RELATIONSHIP_ID))
        if name and package.content(name) and (text := _text(package.part(name))) not in said:
            said.add(text)
            writer.runs.part = name
            writer.write(package.part(name), Role.MARGIN, kind)


def _references(package: Package, kind: str) -> list[Element]:
    body = package.part(package.main)
    shown = {
        "first": any(map(is_on, body.iter(f"{W}titlePg"))),
        "even": is_on(find(package.related("settings"), "evenAndOddHeaders")),
    }
    references = [
        each
        for each in body.iter(f"{W}{kind}Reference")
        if shown.get(each.get(f"{W}type", ""), True)
    ]
    return sorted(references, key=lambda each: each.get(f"{W}type") != "first")


def _write_notes(writer: StoryWriter, package: Package) -> None:
    notes = {
        (kind, note.get(f"{W}id")): (name, note)
        for kind in ("footnote", "endnote")
        for name in package.related_names(package.main, f"{kind}s")
        for note in children(package.part(name), kind)
    }
    for number, key in enumerate(list(writer.runs.found.notes), 1):
        if key in notes:
            writer.runs.part, note = notes[key]
            writer.write(note, Role.NOTE, f"{key[0]} {number}", label=f"[{number}]")


def _text(element: Element) -> str:
    paragraphs = element.iter(f"{W}p")
    return one_line(" ".join("".join(t.text or "" for t in p.iter(f"{W}t")) for p in paragraphs))
