"""The letter's references to clauses, each with the clause that it means."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reviewapp.documents.model import Span
from reviewapp.facts.assertions.sentences import all_sentences
from reviewapp.facts.contract import Clause, contract_in, outline_of
from reviewapp.facts.contract.markers import ANNEX_LABELS
from reviewapp.facts.mentions import Reference, matter_order, within
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.vocabulary import CONTRACT, leading, words
from reviewapp.facts.provisions.index import governing_sources
from reviewapp.facts.sources import CaseFile, Source, derived

_LAW = (
    r"(?:Act|Code|Statutes?|Stat\.|Regulations?|Regs?\.|Directive|Convention|Ordinance|Laws?|Ann\."
    r"|U\.?S\.?C\.?(?:A\.)?|C\.?F\.?R\.?|U\.?C\.?C\.?|CPR|CPLR|GDPR|ILCS|[A-Z]{2,4}S|RCW|BGB"
    r"|Practice Direction|Protocol|Rules|Constitution|[Cc]h(?:apter|\.) \w+)"
)
_ABBREVIATION = r"(?:(?:[A-Z][a-z]{0,4}\. ?){2,}|(?!MSA|SOW)[A-Z]{3,})"
_LAW_BEFORE = re.compile(rf"\b(?:{_LAW}|{_ABBREVIATION})(?: (?:of )?\d{{4}})?[, (]*\Z")
_NAMES_LAW = re.compile(rf"\b{_LAW}(?!\w)")
_REST_OF_LIST = r"(?:(?:,| and| or| to| through|, and) (?:[A-Za-z]+ )?[\d(][\w.()-]*)*"
_OF_DOCUMENT = re.compile(
    rf"{_REST_OF_LIST}(?: \([\w ]+\))? (?:of|to(?= the| our| this)|in(?= the [A-Z])) "
    r"(?P<name>(?:(?:the|our|your|that|this|its|my) )?"
    r"(?:[A-Z(][\w.()'’&-]* ?|(?:of|and) (?=[A-Z]))+"
    r"(?:\d+\b)?|(?:the|our|your|that|this|its|my) [\w-]+(?: [\w-]+)?)"
)
_THE_CONTRACT = words(CONTRACT, "terms", "conditions", "deed", "exhibit", "schedule")
_IN_THIS_LETTER = re.compile(r",? (?:above|below|hereto|attached|enclosed)\b")
_ENCLOSED = leading(r"(?:attached|enclosed|annexed|marked)(?: \w+){0,3}", "see")


@dataclass(frozen=True, eq=False)
class Citation:
    sentence: Passage
    reference: Reference
    documents: tuple[Source, ...]  # Where the clause should be, going by the letter.
    clauses: tuple[Clause, ...]  # Empty if it is in none. Two documents may share a number.

    @property
    def span(self) -> Span:
        return self.reference.span

    @property
    def wording(self) -> str:
        written = self.sentence.wording(self.span)
        bare = written == self.reference.number
        return (
            f"{self.reference.label.title()} {written}"
            if bare
            else written[0].upper() + written[1:]
        )

    @property
    def is_listed(self) -> bool:
        """Whether it is one of several under one label, as in "Sections 3 and 5"."""
        label = self.sentence.wording(self.span).removesuffix(self.reference.number).strip()
        return not label or label.endswith(("s", "§§"))

    @property
    def is_annex(self) -> bool:
        return self.reference.label in ANNEX_LABELS


@derived
def citations_of(case: CaseFile) -> tuple[Citation, ...]:
    """Those that point into the sources, and not to a statute or a document that is missing."""
    return tuple(each for sentence in all_sentences(case) for each in _citations(case, sentence))


def citations_in(case: CaseFile, passage: Passage) -> Sequence[Citation]:
    return within(citations_of(case), passage.span)


def clauses_cited(case: CaseFile, passage: Passage | None = None) -> list[Clause]:
    """In a passage of the letter, or anywhere in it."""
    citations = citations_in(case, passage) if passage else citations_of(case)
    return [clause for citation in citations for clause in citation.clauses]


def _citations(case: CaseFile, sentence: Passage) -> Iterator[Citation]:
    references = list(within(sentence.mentions.clause_references, sentence.span))
    documents: tuple[Source, ...] = ()
    while references:
        reference = references.pop(0)
        if reference.span != reference.number_span:  # The rest of a list goes where its head does.
            documents = _documents_meant(case, sentence, reference)
        annex = _annex_after(sentence, reference, references)
        found = (
            outline_of(source).find(reference.number, reference.label, annex)
            for source in documents
        )
        if documents:
            yield Citation(sentence, reference, documents, tuple(filter(None, found)))


def _annex_after(sentence: Passage, reference: Reference, following: list[Reference]) -> str:
    """In "paragraph 5 of Exhibit 1" the exhibit is no citation of its own, so it is taken off."""
    if not following or following[0].label not in ANNEX_LABELS:
        return ""
    if sentence.wording(Span(reference.span.end, following[0].span.start)) not in (" of ", " to "):
        return ""
    annex = following.pop(0)
    return f"{annex.label} {annex.number}"


def _documents_meant(case: CaseFile, sentence: Passage, reference: Reference) -> tuple[Source, ...]:
    before, after = sentence.before(reference.span), sentence.after(reference.span)
    is_enclosure = reference.label in ANNEX_LABELS and _ENCLOSED.search(before)
    if _LAW_BEFORE.search(before) or _IN_THIS_LETTER.match(after) or is_enclosure:
        return ()
    sources = governing_sources(case)
    named = _OF_DOCUMENT.match(after)
    if not named:
        return sources
    name = named["name"]
    titled = [s for s in sources if keywords(name) & keywords(_title(case, s))]
    if _NAMES_LAW.search(name):
        return tuple(s for s in titled if _NAMES_LAW.search(_title(case, s).title()))
    if _THE_CONTRACT.search(name) or name.strip().isupper():
        return tuple(dict.fromkeys([*titled, *sources]))
    return tuple(titled)


def _title(case: CaseFile, source: Source) -> str:
    return contract_in(source, matter_order(case)).title or source.text[:200]
