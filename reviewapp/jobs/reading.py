"""The stages that every method starts with: read each file, then OCR those that hold scans."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import msgspec

from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.model import Document
from reviewapp.documents.reading import read
from reviewapp.documents.upload import Preparation
from reviewapp.jobs.model import Delivery, FileRef, Job, JobFailed, Results, Tools

READ, OCR = "read", "ocr"
SENT_TO_OCR = "Its scanned pages go to OCR."


@dataclass(frozen=True, slots=True)
class _Header:
    """Enough of a `Document` to check it, without building its every word."""

    sha256: str
    text: str


@dataclass(frozen=True, slots=True)
class Reading:
    """`files` are by slot, which is a name for the part that each plays: "letter", "source-2"."""

    files: Mapping[str, FileRef]

    def stages(self, results: Results) -> Iterator[list[Job]]:
        yield [self._job(READ, slot) for slot in self.files]
        scanned = (s for s in self.files if SENT_TO_OCR in results.receipts[f"{READ}/{s}"].notes)
        yield [self._job(OCR, slot) for slot in scanned]

    def perform(self, job: Job, tools: Tools) -> Delivery[Document]:
        return read_file(self._file_for(job), tools, ocr=job.slow)

    def check(self, job: Job, artifact: bytes) -> str | None:
        file = self._file_for(job)
        is_right = msgspec.json.decode(artifact, type=_Header).sha256 == file.sha256
        return None if is_right else f"{file.name}: the stored file is not the one uploaded."

    def _job(self, stage: str, slot: str) -> Job:
        name = self.files[slot].name
        return Job(
            key=f"{stage}/{slot}",
            stage=stage,
            reviewer="reader",
            title=f"Read {name}" if stage == READ else f"Read the scans in {name}",
            artifact="The file's text, with the place of every word",
            check="It is the reading of the file that has this SHA-256",
            shortcuts=("Passing over a page that has no text layer.",),
            slow=stage == OCR,
        )

    def _file_for(self, job: Job) -> FileRef:
        return self.files[job.key.partition("/")[2]]


@dataclass(frozen=True, slots=True)
class ReadingAlone:
    """The reading stages as a method, for a caller that starts them ahead of the rest."""

    reading: Reading

    def next_jobs(self, results: Results) -> list[Job]:
        return results.next_of(self.reading.stages(results))

    def perform(self, job: Job, results: Results, tools: Tools) -> Delivery:
        return self.reading.perform(job, tools)

    def check(self, job: Job, artifact: bytes, results: Results) -> str | None:
        return self.reading.check(job, artifact)


def document_in(results: Results, slot: str) -> Document | None:
    scanned = results.artifact(f"{OCR}/{slot}", Document)
    return scanned or results.artifact(f"{READ}/{slot}", Document)


def read_file(
    file: FileRef, tools: Tools, *, ocr: bool, preparation: Preparation = Preparation.FIRST
) -> Delivery[Document]:
    try:
        document = read(
            tools.open_file(file.sha256),
            file.name,
            ocr=ocr,
            preparation=preparation,
            cache=tools.readings,
            progress=tools.progress,
        )
    except UnreadableDocument as error:
        raise JobFailed(str(error)) from error
    if document.awaits_ocr and not ocr:
        return Delivery(document, notes=(SENT_TO_OCR,))
    return Delivery(document, shortfall=" ".join(document.unread) or None)
