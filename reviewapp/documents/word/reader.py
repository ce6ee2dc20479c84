"""A Word document as its reader would see it, with tracked changes taken as accepted."""

from collections.abc import Iterator
from itertools import groupby

from reviewapp.documents.builder import Builder
from reviewapp.documents.formats.enclosures import Enclosure, write_enclosures
from reviewapp.documents.markup import Element
from reviewapp.documents.model import Document, Format, Role
from reviewapp.documents.notices import TRACKED_CHANGES
from reviewapp.documents.upload import Upload
from reviewapp.documents.word.package import (
    EMBEDDED_ID,
    RELATIONSHIP_ID,
    REMOVED,
    Package,
    W,
    children,
    find,
    is_on,
    raw_text,
)
from reviewapp.documents.word.stories import Anchor, StoryWriter

_INCH = 914_400
_CHANGES = [W + name for name in ("ins", "del", "moveFrom", "moveTo")]


def read(upload: Upload) -> Document:
    builder, package = Builder(), Package(upload.data)
    write_package(builder, package)
    write_enclosures(builder, upload, _inserted(package), "Inserted")
    return builder.finish(upload, Format.DOCX)


def enclosures(upload: Upload) -> Iterator[Enclosure]:
    return _inserted(Package(upload.data))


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
    if writer.runs.found.struck:
        builder.warn_of_struck(writer.runs.found.struck)
    if next(body.iter(*_CHANGES), None) is not None:
        builder.warnings.append(TRACKED_CHANGES)
    if comments := [
        raw_text(comment) for comment in children(package.related("comments"), "comment")
    ]:
        builder.warn_of_comments(comments)
    return writer.anchors


def _inserted(package: Package) -> Iterator[Enclosure]:
    """Whole documents put into the body, and pictures large enough to be pasted pages or tables."""
    body = package.part(package.main)
    links = [chunk.get(RELATIONSHIP_ID) for chunk in body.iter(f"{W}altChunk")]
    for drawing in body.iter(f"{W}drawing"):
        extent, picture = drawing.find(".//{*}extent"), drawing.find(".//{*}blip")
        if (
            extent is not None
            and picture is not None
            and not any(each.tag in REMOVED for each in drawing.iterancestors())
        ):
            width, height = (int(extent.get(side, "0")) / _INCH for side in ("cx", "cy"))
            if width > 3 and height > 1.5:
                links.append(picture.get(EMBEDDED_ID))
    for name in dict.fromkeys(package.target(package.main, link) for link in links):
        if name and (data := package.content(name)):
            yield Enclosure(name.rpartition("/")[2], data)


def _write_margins(writer: StoryWriter, package: Package, kind: str) -> None:
    """Each header or footer that is in use, and says something new."""
    said = set()
    for reference in _references(package, kind):
        name = package.target(package.main, reference.get(RELATIONSHIP_ID))
        if name and package.content(name) and (text := raw_text(package.part(name))) not in said:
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
