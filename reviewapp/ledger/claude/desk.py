"""What a model is given for one job on one statement, and the way back from its quotes."""

from dataclasses import dataclass
from functools import cached_property

from reviewapp.documents.model import Page, Span
from reviewapp.documents.quotes import locate
from reviewapp.facts.sources import Source
from reviewapp.jobs.asking import ask
from reviewapp.jobs.model import Job, Tools
from reviewapp.ledger.plan import Month
from reviewapp.llm.personas import shipped_persona
from reviewapp.llm.pictures import page_picture
from reviewapp.llm.prompt import Part, Prompt, briefing, enclose
from reviewapp.llm.replies import Shape


@dataclass(frozen=True)
class Desk:
    job: Job
    tools: Tools
    month: Month
    source: Source

    def ask(self, task: str, shape: type[Shape]) -> Shape:
        persona = shipped_persona(self.job.reviewer)
        task = f"{briefing(persona)}\n\n## Your task\n\n{task}"
        prompt = Prompt(sources=self._statement, task=task, model=persona.model)
        return ask(self.job, self.tools, prompt, shape)

    def locate(self, quote: str, after: int = 0) -> Span | None:
        """Where some words are on this statement's pages, and not those of another in the file."""
        start, end = self._pages[0].span.start, self._pages[-1].span.end
        span = locate(quote, self.source.text, max(after, start))
        return span if span and span.end <= end else None

    @property
    def text(self) -> str:
        return "\n".join(page.span.of(self.source.text) for page in self._pages)

    @property
    def _pages(self) -> list[Page]:
        return [page for page in self.source.document.pages if page.number in self.month.part.pages]

    @cached_property
    def _statement(self) -> tuple[Part, ...]:
        """Each page's text and, since columns are lost in text, a picture of it."""
        upload, offset = self.source, 0
        while upload.parent:
            upload, offset = upload.parent, offset + upload.offset
        content = self.tools.open_file(self.month.file.sha256)
        return tuple(
            part
            for page in self._pages
            for part in (
                enclose(self.source.name, page.span.of(self.source.text), page=str(page.number)),
                page_picture(content, upload.document, offset + page.span.start),
            )
        )
