"""Old Word files, RTF and OpenDocument text, by way of LibreOffice."""

import hashlib
import io
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from reviewapp.documents import limits
from reviewapp.documents.formats.enclosures import Enclosure
from reviewapp.documents.model import Document
from reviewapp.documents.sniffing import FileType, file_type
from reviewapp.documents.upload import Upload
from reviewapp.documents.word import reader as word

_PROGRAMS = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
# Naming the filter stops LibreOffice from treating the file as something else.
_FILTERS = {FileType.DOC: "MS Word 97", FileType.RTF: "Rich Text Format", FileType.ODT: "writer8"}
# A document may link to a file or an address, and converting it must fetch neither.
_SETTINGS = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop></item>
<item oor:path="/org.openoffice.Office.Writer/Content/Update">
<prop oor:name="Link"><value>2</value></prop></item>
</oor:items>"""
_ENCRYPTED_DOC = 0x01  # In byte 11 of the main stream.


def read(upload: Upload) -> Document:
    document = word.read(as_docx(upload))
    return replace(document, sha256=hashlib.sha256(upload.data).hexdigest())


def enclosures(upload: Upload) -> Iterator[Enclosure]:
    return word.enclosures(as_docx(upload))


def as_docx(upload: Upload) -> Upload:
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        raise upload.refusal(
            "It is in a format that only LibreOffice can convert, and that is not installed.",
            "Save it as .docx or PDF, or install LibreOffice.",
        )
    kind = file_type(upload)
    if _is_locked(upload.data, kind):
        raise upload.locked()
    with tempfile.TemporaryDirectory() as name:
        source = Path(name, f"document.{kind}")
        source.write_bytes(upload.data)
        _convert(program, source, _FILTERS[kind])
        return replace(upload, data=source.with_suffix(".docx").read_bytes())


def _convert(program: str, source: Path, input_filter: str) -> None:
    profile = source.with_name("profile")
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS)
    command = [
        program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore",
        f"--infilter={input_filter}", "--convert-to", "docx", source.name,
    ]  # fmt: skip
    with subprocess.Popen(
        command,
        cwd=source.parent,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            process.wait(limits.MAX_SECONDS / 2)
        except subprocess.TimeoutExpired:
            # The program that we start is only a launcher for the one that hangs.
            if hasattr(os, "killpg"):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            raise


def _is_locked(data: bytes, kind: FileType) -> bool:
    if kind is FileType.DOC:
        import olefile

        with olefile.OleFileIO(io.BytesIO(data)) as file:
            return bool(file.openstream("WordDocument").read(12)[11] & _ENCRYPTED_DOC)
    return False
