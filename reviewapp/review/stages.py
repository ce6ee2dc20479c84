"""The stages of a review, and what each job must deliver."""

from enum import StrEnum

from reviewapp.jobs import reading
from reviewapp.jobs.model import FINAL, Job
from reviewapp.llm.personas import Persona, shipped_persona

MOST_ROUNDS = 3
TWINS = ("first", "second")
BUILT_IN = "built-in"
PANEL = "panel"  # The first hearing. The others are the final reviews, one for each text.

_QUOTES_HOLD = "Every quotation stands where it is said to"


class Stage(StrEnum):
    READ = reading.READ
    OCR = reading.OCR
    FETCH = "fetch"
    EXTRACT = "extract"
    SELF_AUDIT = "self-audit"
    COLD_PANEL = "cold-panel"
    SOURCE_CHECK = "source-check"
    REVISE = "revise"
    FINAL_REVIEW = "final-review"
    VERDICT = "verdict"

    @property
    def title(self) -> str:  # type: ignore[override]
        return "Read scans" if self is Stage.OCR else self.replace("-", " ").capitalize()


def key(stage: Stage, *parts: object) -> str:
    return "/".join(map(str, (stage, *parts)))


def subject_of(job: Job) -> str:
    """What a job is about: a file's slot, a hearing or a round."""
    return job.key.split("/")[1]


def final_hearing(round_: int) -> str:
    """Round 0 is the letter as it was given."""
    return f"final-{round_}"


def round_of(hearing: str) -> int:
    return 0 if hearing == PANEL else int(hearing.removeprefix("final-"))


def is_built_in(job: Job) -> bool:
    return job.key.endswith(f"/{BUILT_IN}")


def fetch_job(number: int, url: str) -> Job:
    return Job(
        key=key(Stage.FETCH, number),
        stage=Stage.FETCH,
        reviewer="reader",
        title=f"Open {url}",
        artifact="A copy of the page, and its text",
        check="The URL is in the draft or its notes, and the copy has the SHA-256 that was read",
        shortcuts=("Opening a page that looks relevant in place of the one cited.",),
    )


def balance_job() -> Job:
    return Job(
        key=key(Stage.EXTRACT, PANEL, BUILT_IN),
        stage=Stage.EXTRACT,
        reviewer="reader",
        title="Invoices and ledgers against their totals",
        artifact="Which invoices and ledgers meet their printed totals",
        check="Each file named is one of the sources",
    )


def extractor_job(twin: str) -> Job:
    return _model_job(
        Stage.EXTRACT,
        PANEL,
        shipped_persona("extractor"),
        instance=twin,
        title=f"{twin.capitalize()} extractor",
        artifact="Every row and printed total, with its place",
    )


def reconciler_job() -> Job:
    artifact = "Each difference between the extractors, settled or left open"
    return _model_job(Stage.EXTRACT, PANEL, shipped_persona("reconciler"), artifact=artifact)


def self_audit_job(*, built_in: bool) -> Job:
    persona, artifact = shipped_persona("self-auditor"), "Each claim, with its basis"
    if built_in:
        return _built_in_job(Stage.SELF_AUDIT, PANEL, persona.slug, persona.title, artifact)
    return _model_job(Stage.SELF_AUDIT, PANEL, persona, artifact=artifact)


def reviewer_job(hearing: str, persona: Persona, *, built_in: bool = False) -> Job:
    stage = Stage.COLD_PANEL if hearing == PANEL else Stage.FINAL_REVIEW
    artifact = "Findings, and an answer to each item of the checklist"
    if built_in:
        return _built_in_job(stage, hearing, persona.slug, persona.title, artifact)
    return _model_job(stage, hearing, persona, artifact=artifact)


def docket_job(hearing: str) -> Job:
    artifact = "The findings pooled, with each quotation located"
    return _built_in_job(Stage.SOURCE_CHECK, hearing, "source-checker", "Source check", artifact)


def ruling_job(hearing: str, batch: int) -> Job:
    persona, artifact = shipped_persona("source-checker"), "A ruling on each finding"
    return _model_job(Stage.SOURCE_CHECK, hearing, persona, instance=str(batch), artifact=artifact)


def revise_job(round_: int, *, built_in: bool) -> Job:
    persona = shipped_persona("reviser")
    return Job(
        key=key(Stage.REVISE, round_),
        stage=Stage.REVISE,
        reviewer=persona.slug,
        title=_in_round("Mechanical fixes" if built_in else persona.title, round_),
        artifact="Edits to the letter",
        check="Each edit replaces words that stand there, and no two overlap",
        shortcuts=() if built_in else persona.shortcuts,
    )


def verdict_job() -> Job:
    return Job(
        key=FINAL,
        stage=Stage.VERDICT,
        reviewer="coldread",
        title="Verdict",
        artifact="The report",
        check=f"{_QUOTES_HOLD}, and the verdict follows from the findings and receipts",
    )


def _built_in_job(stage: Stage, hearing: str, reviewer: str, title: str, artifact: str) -> Job:
    return Job(
        key=key(stage, hearing, reviewer, BUILT_IN),
        stage=stage,
        reviewer=reviewer,
        title=_in_round(f"{title}: built-in checks", round_of(hearing)),
        artifact=artifact,
        check=_QUOTES_HOLD,
    )


def _model_job(
    stage: Stage,
    hearing: str,
    persona: Persona,
    *,
    artifact: str,
    instance: str = "model",
    title: str = "",
) -> Job:
    return Job(
        key=key(stage, hearing, persona.slug, instance),
        stage=stage,
        reviewer=persona.slug,
        title=_in_round(title or persona.title, round_of(hearing)),
        artifact=artifact,
        check=_QUOTES_HOLD,
        shortcuts=persona.shortcuts,
    )


def _in_round(title: str, round_: int) -> str:
    return f"{title} (revision {round_})" if round_ else title
