"""The good reminders as a ZIP. A Word template keeps its formatting."""

import re
from collections.abc import Callable, Mapping
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

import docx
from lxml import etree

from reviewapp.batch.model import BatchRequest, BatchResult
from reviewapp.batch.template import DEFAULT, PLACEHOLDER, fill, values_for
from reviewapp.documents.reading import read

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MAIN_PART = "word/document.xml"
_TEXT_PART = re.compile(r"word/(?:document|header\d*|footer\d*|footnotes|endnotes)\.xml")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def package(request: BatchRequest, result: BatchResult, open_file: Callable[[str], bytes]) -> bytes:
    """Supplied drafts go in exactly as they came."""
    supplied = {draft.name: draft.sha256 for draft in request.drafts}
    template = _WordTemplate(_as_word(request, open_file))
    archive = BytesIO()
    with ZipFile(archive, "w") as zipped:
        for reminder in result.good:
            if reminder.drafted:
                row = result.plan.row(reminder.rows[0])
                content = template.filled(values_for(row, request.as_of, request.sender))
            else:
                content = open_file(supplied[reminder.file])
            zipped.writestr(re.sub(r"[/\\:]", "_", reminder.file), content)
    return archive.getvalue()


def _as_word(request: BatchRequest, open_file: Callable[[str], bytes]) -> bytes:
    text = DEFAULT
    if request.template:
        content = open_file(request.template.sha256)
        if is_zipfile(BytesIO(content)) and _MAIN_PART in ZipFile(BytesIO(content)).namelist():
            return content
        text = read(content, request.template.name).text
    document, saved = docx.Document(), BytesIO()
    for paragraph in text.split("\n\n" if "\n\n" in text else "\n"):
        document.add_paragraph(paragraph)
    document.save(saved)
    return saved.getvalue()


class _WordTemplate:
    """The parts without placeholders are packed once, so hundreds of copies take a moment."""

    def __init__(self, content: bytes) -> None:
        self._parts: dict[str, str] = {}
        fixed = BytesIO()
        with ZipFile(BytesIO(content)) as template, ZipFile(fixed, "w", ZIP_DEFLATED) as packed:
            for name in template.namelist():
                if _TEXT_PART.fullmatch(name):
                    self._parts[name] = _with_whole_placeholders(template.read(name))
                else:
                    packed.writestr(name, template.read(name))
        self._fixed = fixed.getvalue()

    def filled(self, values: Mapping[str, str]) -> bytes:
        copy = BytesIO(self._fixed)
        with ZipFile(copy, "a", ZIP_DEFLATED) as packed:
            for name, xml in self._parts.items():
                packed.writestr(name, fill(xml, values, lambda v: escape(_NOT_XML.sub("", v))))
        return copy.getvalue()


def _with_whole_placeholders(xml: bytes) -> str:
    """Word splits text into runs anywhere, so each placeholder is gathered into its first run."""
    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    for paragraph in root.iter(f"{_WORD}p"):
        runs = list(paragraph.iter(f"{_WORD}t"))
        text = "".join(run.text or "" for run in runs)
        owners = [index for index, run in enumerate(runs) for _ in run.text or ""]
        for match in PLACEHOLDER.finditer(text):
            owners[match.start() : match.end()] = [owners[match.start()]] * len(match[0])
        for index, run in enumerate(runs):
            run.text = "".join(c for c, owner in zip(text, owners, strict=True) if owner == index)
            run.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True).decode()
