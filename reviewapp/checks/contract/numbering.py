"""Whether a clause that was not found is truly missing from the contract's numbering."""

import re
from string import ascii_lowercase

from reviewapp.facts.assertions.citations import Citation
from reviewapp.facts.contract import Clause, outline_of
from reviewapp.facts.contract.markers import ROMAN, parts_of
from reviewapp.facts.prose.vocabulary import words
from reviewapp.facts.sources import Kind

FURTHEST_SLIP = 10  # How far past the contract's highest number a mistaken one may be.
_STATUTE = words(r"act|code|statut\w+|regulations?|law(?! govern| appl)|rules")
_USUAL_LABELS = ("section", "clause", "article", "paragraph")


def is_past_the_last(citation: Citation) -> bool:
    """Whether it would follow a list that was read without a gap."""
    parent, parts = neighbour(citation), parts_of(citation.reference.number)
    roots = [root for root in outline_of(citation.documents[0]).roots if not root.is_annex]
    numbers = [each.key[-1] for each in (parent.children if parent else roots)]
    wanted = parts[len(parent.key) if parent else 0 :][:1]
    if any(_has_unread_marker(part, parent, citation) for part in wanted):
        return False
    counted = [[str(n + 1) for n in range(len(numbers))], list(ascii_lowercase[: len(numbers)])]
    return numbers in counted and (len(numbers) > 1 or bool(parent and numbers == ["1"]))


def _has_unread_marker(part: str, parent: Clause | None, citation: Citation) -> bool:
    """Whether the number stands in running text, where the outline would not have seen it."""
    if parent:
        return bool(re.search(rf"[ (]{part}\)", parent.text.lower()))
    return bool(re.search(rf"\s{part}\. [A-Z]{{3}}", citation.documents[0].text))


def is_missing(citation: Citation) -> bool:
    """Only where the numbering was read, and the number stands nowhere in the documents."""
    number = citation.reference.number
    if citation.is_annex or not outline_of(citation.documents[0]).is_numbered:
        return False
    if all(source.kind is not Kind.CONTRACT for source in citation.documents):
        return False  # Only an amendment was supplied.
    if not is_labelled_alike(citation) or not _fits_numbering(citation):
        return False
    if citation.sentence.has(_STATUTE) and not neighbour(citation):
        return False
    written = r"[ .(]*".join(map(re.escape, re.findall(r"\w+", number)))
    opens_or_is_cited = re.compile(
        rf"(?:^|[.:;] |(?:section|clause|paragraph|article|§)s? ?)\(?{written}(?!\w|\.\d)"
        rf"|\s{written}[.)]?\s?(?-i:[A-Z][A-Za-z]+ [A-Za-z])",
        re.IGNORECASE | re.MULTILINE,
    )
    return not any(opens_or_is_cited.search(source.text) for source in citation.documents)


def is_labelled_alike(citation: Citation) -> bool:
    """An "item" or a "rule" may be an invoice's or a court's, unless the contract has such too."""
    label = citation.reference.label
    return label in _USUAL_LABELS or any(
        c.label == label for c in outline_of(citation.documents[0]).clauses
    )


def neighbour(citation: Citation) -> Clause | None:
    """The clause that the missing one would be part of."""
    parts = parts_of(citation.reference.number)
    outline = outline_of(citation.documents[0])
    found = (outline.find(".".join(parts[:length])) for length in range(len(parts) - 1, 0, -1))
    return next(filter(None, found), None)


def _fits_numbering(citation: Citation) -> bool:
    """Whether it is numbered as this contract's clauses are, and so not as some statute's."""
    number, outline = citation.reference.number, outline_of(citation.documents[0])
    if "-" in number and not any("-" in clause.number for clause in outline.clauses):
        return False
    figures = [int(part) for c in outline.clauses for part in c.key if part.isdecimal()]
    highest = max(figures, default=0) + FURTHEST_SLIP
    parts = parts_of(number)
    if not parts:
        return False
    return all(int(part) <= highest for part in parts if part.isdecimal()) and bool(
        neighbour(citation) or parts[0].isdecimal() or len(parts[0]) == 1 or parts[0] in ROMAN
    )
