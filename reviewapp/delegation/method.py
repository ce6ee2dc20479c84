"""A delegated task as a run of one job, so that it ends with the same receipt as any other."""

import hashlib
import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import msgspec

from reviewapp.delegation.handback import admission, claimed_fingerprint
from reviewapp.delegation.spec import JobSpec
from reviewapp.jobs.model import FINAL, Delivery, Job, JobFailed, Results, Tools

OUTPUT_SHOWN = 2000

Fingerprints = dict[str, str]


@dataclass(frozen=True, slots=True)
class Verification:
    spec: JobSpec
    folder: Path
    handback: str

    def next_jobs(self, results: Results) -> list[Job]:
        job = Job(
            key=FINAL,
            stage="delegated",
            reviewer="worker",
            title=self.spec.task,
            artifact=", ".join(each.path for each in self.spec.artifacts),
            check=self.spec.check,
            shortcuts=self.spec.shortcuts,
        )
        return [] if FINAL in results else [job]

    def perform(self, job: Job, results: Results, tools: Tools) -> Delivery:
        if reason := admission(self.handback, "MISSING"):
            raise JobFailed(f"The worker says: {reason}")
        partial = admission(self.handback, "PARTIAL")
        claims = {
            a.path: claimed_fingerprint(self.handback, self.folder, a.path)
            for a in self.spec.artifacts
        }
        if not any(claims.values()):
            raise JobFailed(
                "The hand-back names no file with its SHA-256. “Done” is not a receipt."
            )
        # Work that owns up to being partial answers only for the files that it claims.
        owed = {path: claim for path, claim in claims.items() if claim or not partial}
        if faults := [fault for path, claim in owed.items() if (fault := self._fault(path, claim))]:
            raise JobFailed(" ".join(faults))
        return Delivery(owed, shortfall=partial)

    def check(self, job: Job, artifact: bytes, results: Results) -> str | None:
        if admission(self.handback, "PARTIAL"):
            return None  # It is not claimed to pass, and is never shown as verified.
        if failure := self._run_check():
            return failure
        fingerprints = msgspec.json.decode(artifact, type=Fingerprints)
        changed = [path for path, claim in fingerprints.items() if self._fault(path, claim)]
        return f"The check changed {', '.join(changed)}." if changed else None

    def _fault(self, path: str, claim: str | None) -> str | None:
        try:
            with (self.folder / path).open("rb") as file:
                actual = hashlib.file_digest(file, "sha256").hexdigest()
        except FileNotFoundError:
            return f"{path} does not exist."
        except OSError as error:
            return f"{path} cannot be read: {error.strerror}."
        if claim is None:
            return f"The hand-back gives no SHA-256 for {path}."
        return None if claim == actual else f"{path} has the SHA-256 {actual}, not {claim}."

    def _run_check(self) -> str | None:
        with TemporaryFile() as output:
            # In a session of its own, so that a time-out ends whatever it started as well.
            process = subprocess.Popen(
                self.spec.check,
                shell=True,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            try:
                status = process.wait(self.spec.timeout)
            except subprocess.TimeoutExpired:
                _end(process)
                return f"The check did not finish in {self.spec.timeout:g} seconds."
            output.seek(max(output.seek(0, os.SEEK_END) - OUTPUT_SHOWN, 0))
            said = output.read().decode(errors="replace").strip()
        return f"The check failed with status {status}.\n{said}".strip() if status else None


def _end(process: subprocess.Popen[bytes]) -> None:
    if hasattr(os, "killpg"):
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
