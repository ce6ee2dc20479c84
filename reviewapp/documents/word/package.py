"""The parts of a DOCX file, and the small vocabulary for reading their XML."""

import io
import posixpath
import zipfile

from lxml import etree

from reviewapp.documents.characters import one_line
from reviewapp.documents.markup import Element, parse_xml

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
REMOVED = {f"{W}del", f"{W}moveFrom"}
RELATIONSHIP_ID = f"{{{_RELATIONSHIPS}}}id"
EMBEDDED_ID = f"{{{_RELATIONSHIPS}}}embed"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"

# "Strict Open XML" is the same format under other names.
_STRICT_NAMES = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": NAMESPACE.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": _RELATIONSHIPS.encode(),
}


class Package:
    """Each part is parsed once, so that a change to its tree is there when the file is saved."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._names = dict.fromkeys(self._zip.namelist())
        self._trees: dict[str, Element] = {}
        self.main = self.related_names("", "officeDocument")[0]

    def part(self, name: str) -> Element:
        if name not in self._trees:
            self._trees[name] = parse_xml(_usual(self._zip.read(name)))
        return self._trees[name]

    def related(self, kind: str) -> Element | None:
        """The main part's styles, numbering, footnotes or the like."""
        names = self.related_names(self.main, kind)
        return self.part(names[0]) if names else None

    def related_or_new(self, kind: str) -> Element:
        """The main part's comments or the like, added to the package if it has none."""
        if (part := self.related(kind)) is not None:
            return part
        name = posixpath.join(posixpath.dirname(self.main), f"{kind}.xml")
        self._trees[name] = parse_xml(f'<w:{kind} xmlns:w="{NAMESPACE}"/>'.encode())
        if not self._holds(links := _links_name(self.main)):
            self._trees[links] = parse_xml(
                f'<Relationships xmlns="{_PACKAGE}/relationships"/>'.encode()
            )
        etree.SubElement(
            self.part(links),
            f"{{{_PACKAGE}/relationships}}Relationship",
            {"Id": f"coldread-{kind}", "Type": f"{_RELATIONSHIPS}/{kind}", "Target": f"{kind}.xml"},
        )
        etree.SubElement(
            self.part("[Content_Types].xml"),
            f"{{{_PACKAGE}/content-types}}Override",
            {"PartName": f"/{name}", "ContentType": f"{_CONTENT_TYPE}.{kind}+xml"},
        )
        return self._trees[name]

    def related_names(self, source: str, kind: str) -> list[str]:
        links = (link for link in self._links(source) if link.get("Type", "").endswith(f"/{kind}"))
        names = (self._resolved(source, link) for link in links)
        return [name for name in names if self._holds(name)]

    def target(self, source: str, link_id: str | None) -> str | None:
        """The part or the web address that a relationship of `source` leads to."""
        link = next((link for link in self._links(source) if link.get("Id") == link_id), None)
        return None if link is None else self._resolved(source, link)

    def content(self, name: str | None) -> bytes:
        return self._zip.read(name) if name and name in self._names else b""

    def saved(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in {**self._names, **self._trees}:
                archive.writestr(
                    zipfile.ZipInfo(name), self._serialised(name), zipfile.ZIP_DEFLATED
                )
        return output.getvalue()

    def _serialised(self, name: str) -> bytes:
        if name not in self._trees:
            return (
                _usual(self._zip.read(name))
                if name.endswith((".xml", ".rels"))
                else self._zip.read(name)
            )
        return etree.tostring(
            self._trees[name], xml_declaration=True, encoding="UTF-8", standalone=True
        )

    def _holds(self, name: str) -> bool:
        return name in self._trees or name in self._names

    def _links(self, source: str) -> list[Element]:
        return list(self.part(_links_name(source))) if self._holds(_links_name(source)) else []

    @staticmethod
    def _resolved(source: str, link: Element) -> str:
        target = link.get("Target", "")
        if link.get("TargetMode") == "External":
            return target
        return posixpath.normpath(posixpath.join(posixpath.dirname(source), target)).lstrip("/")


def _usual(xml: bytes) -> bytes:
    for strict, usual in _STRICT_NAMES.items():
        xml = xml.replace(strict, usual)
    return xml


def _links_name(part: str) -> str:
    folder, file = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def find(element: Element | None, path: str) -> Element | None:
    """The descendant at a path of unprefixed names, such as "pPr/numPr"."""
    return None if element is None else element.find(W + path.replace("/", f"/{W}"))


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    found = find(element, path)
    return None if found is None else found.get(W + attribute)


def number(element: Element | None, path: str, default: int) -> int:
    text = value(element, path) or ""
    return int(text) if text.isdecimal() else default


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(f"{W}val") not in {"0", "false", "off"}


def children(element: Element | None, name: str) -> list[Element]:
    return [] if element is None else element.findall(W + name)


def raw_text(element: Element) -> str:
    """The words inside an element, without numbers, notes or any account of what is hidden."""
    paragraphs = element.iter(f"{W}p")
    return one_line(" ".join("".join(t.text or "" for t in p.iter(f"{W}t")) for p in paragraphs))
