"""Which URLs a review may open, and the copy of each that it keeps as evidence."""

import hashlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from reviewapp.citations.links import links_in
from reviewapp.citations.marks import works_cited
from reviewapp.citations.resolving import resolutions
from reviewapp.documents.model import Document
from reviewapp.documents.reading import read
from reviewapp.facts.sources import CaseFile, Source

MOST_URLS = 50

# The reader goes by content, but among plain texts it takes a hint from the name.
_SUFFIXES = {
    "text/html": ".html",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "text/plain": ".txt",
    "application/pdf": ".pdf",
}


@dataclass(frozen=True, slots=True)
class Snapshot:
    url: str
    final_url: str
    fetched_at: datetime
    suffix: str  # For a file that holds `data`.
    data: bytes
    document: Document  # Named by `url`.

    @property
    def is_intact(self) -> bool:
        return hashlib.sha256(self.data).hexdigest() == self.document.sha256


def allowed_urls(draft: Source, notes: str) -> list[str]:
    """Those that the draft cites, and those in its notes. A source's own links are never opened."""
    urls = [*(work.url for work in works_cited(draft)), *(link.url for link in links_in(notes))]
    return list(dict.fromkeys(filter(None, urls)))[:MOST_URLS]


def uploaded_urls(case: CaseFile) -> set[str]:
    """Those whose work the user has supplied, as for a page behind a sign-in."""
    return {work.url for work, source in resolutions(case).items() if source}


def take_snapshot(url: str, allowed: list[str]) -> Snapshot:
    """Raises NotFetched or UnreadableDocument."""
    from reviewapp.citations.fetching import Fetcher  # It loads TLS, which few reviews need.

    page = Fetcher(allowed).fetch(url)
    suffix = _SUFFIXES.get(page.content_type, "")
    document = replace(read(page.data, f"page{suffix}", ocr=False), name=url)
    return Snapshot(url, page.url, datetime.now(UTC), suffix, page.data, document)
