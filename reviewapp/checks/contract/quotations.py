"""Words in quotation marks are the source's own, allowing for ellipses and brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from reviewapp.checks.claims import confirmed
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Role, Span
from reviewapp.documents.quotes import locate
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.sentences import body_sentences
from reviewapp.facts.mentions import Quotation, mentions_of, within
from reviewapp.facts.prose.passages import Passage, passages_of
from reviewapp.facts.prose.stance import is_denied
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.vocabulary import CONTRACT, gap, leading, words
from reviewapp.facts.provisions.index import rarity_in
from reviewapp.facts.records import dates_on_record
from reviewapp.facts.sources import CaseFile, Kind, Source

FEWEST_WORDS = 3  # Fewer are a name or a figure of speech as often as a quotation.
RECOGNISABLE = 0.5  # The share of its words that an altered quotation still has, in order.
LONG_RUN = 6  # So many words in a row do not agree by chance.
CANDIDATES = 8
SAME_WORD = 0.8  # How alike two spellings of one word are, letter by letter.

_WORD = re.compile(r"[^\W_]+(?:[.,]\d+)*")
_RECASED = re.compile(r"\[(\w)\](?=\w)")
_EDITORIAL = re.compile(r"\w*\[[^\]]*\]\w*")
_OF_CONTRACT = words(CONTRACT, "terms", "(?-i:Schedule|Exhibit)")
_OF_MESSAGE = words("wrote|written|e-?mail(?:ed)?|letter|message|report|told|said|confirmed")
_OF_SAME_MESSAGE = words("(?:also|then|further) (?:said|wrote)|went on to (?:say|write)")
_FORBIDS = leading(
    rf"(?:(?:allows|permits|requires|says that) no|(?:may|shall|must|can) ?not){gap(5)}?"
)
_OF_LAW = words("act|statute|code|regulations?|court")


@dataclass(frozen=True, slots=True)
class Original:
    """The stretch of a source that a quotation comes closest to."""

    passage: Passage
    span: Span
    likeness: float

    def is_recognisable(self, quotation: Quotation, is_attributed: bool) -> bool:
        """Small words agree by chance, so without a named source it takes two telling ones."""
        shared = keywords(quotation.text) & keywords(self.text)
        run = SequenceMatcher(None, _words(quotation.text), _words(self.text)).find_longest_match()
        is_telling = len(shared) > 1 or (bool(shared) and run.size >= LONG_RUN)
        return self.likeness >= RECOGNISABLE and (is_attributed or is_telling)

    @property
    def text(self) -> str:
        return " ".join(self.span.of(self.passage.source.text).split())


def check_quotations(case: CaseFile) -> Iterator[Finding | Claim]:
    for quotation in mentions_of(case.letter, case).quotations:
        sentence = next((s for s in body_sentences(case) if s.span.overlaps(quotation.span)), None)
        if not sentence or quotation.defines_term or len(_words(quotation.text)) < FEWEST_WORDS:
            continue
        if found := _found(case, sentence, quotation):
            source, span = found
            yield confirmed(quotation.span, "These words are in the source.", source.cite(span))
        elif not _is_disowned(sentence, quotation):
            yield from _not_found(case, sentence, quotation)


def _is_disowned(sentence: Passage, quotation: Quotation) -> bool:
    """ "It does not say “X”" quotes nothing, where "it allows no rise “unless X”" does."""
    is_quoted_anyway = _FORBIDS.search(sentence.before(quotation.span))
    return is_denied(sentence, quotation.span) and not is_quoted_anyway


def _found(case: CaseFile, sentence: Passage, quotation: Quotation) -> tuple[Source, Span] | None:
    wanted = _EDITORIAL.sub("…", _RECASED.sub(r"\1", quotation.text))
    cited = [clause.source for clause in clauses_cited(case, sentence)]
    for source in (*cited, *case.sources):
        if span := locate(wanted, _without_margins(source)):
            return source, span
    return None


def _without_margins(source: Source) -> str:
    """A footer may stand in the middle of a sentence. Blanking it leaves every offset as it is."""
    text = source.text
    for start, end in (block.span for block in source.document.blocks if block.role is Role.MARGIN):
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _not_found(case: CaseFile, sentence: Passage, quotation: Quotation) -> Iterator[Finding]:
    original = _closest(case, sentence, quotation)
    is_attributed = _is_attributed(case, sentence, quotation)
    is_long = len(_words(quotation.text)) > 2 * FEWEST_WORDS
    is_quoted = (
        is_attributed or is_long or sentence.has(_OF_MESSAGE) or clauses_cited(case, sentence)
    )
    if original and not is_attributed and _is_of_another_kind(sentence, quotation, original):
        return
    if original and is_quoted and original.is_recognisable(quotation, is_attributed):
        yield _altered(quotation, original)
    elif is_attributed:
        is_sure = is_long or clauses_cited(case, sentence) or _quotes_on(case, sentence, quotation)
        yield Finding(
            kind=Family.QUOTATION,
            severity=Severity.MAJOR if is_sure else Severity.MINOR,
            span=quotation.span,
            summary="These words are in quotation marks, but none of the sources has them.",
            fix="Quote the source word for word, or take the quotation marks off.",
            assumes=("The document quoted is among those supplied.",),
            evidence=(original.passage.cite_around(original.span),) if original else (),
        )


def _is_of_another_kind(sentence: Passage, quotation: Quotation, original: Original) -> bool:
    """A message that was not supplied may echo the contract, and the other way about."""
    lead = sentence.part(Span(sentence.span.start, max(quotation.span.start, sentence.span.start)))
    is_of_clause = bool(within(lead.mentions.clause_references, lead.span))
    if original.passage.source.kind in (Kind.CONTRACT, Kind.AMENDMENT):
        return lead.has(_OF_MESSAGE) and not (is_of_clause or lead.has(_OF_CONTRACT))
    is_a_record = original.passage.source.kind in (Kind.INVOICE, Kind.LEDGER, Kind.STATEMENT)
    return is_of_clause and is_a_record


def _altered(quotation: Quotation, original: Original) -> Finding:
    source = original.passage.source
    quoted, written = _words(quotation.text), _words(original.text)
    is_misread = (
        any(page.ocr for page in source.document.pages) or len(quoted) == len(written)
    ) and _is_slip(quoted, written)
    closing = quotation.text[len(quotation.text.rstrip(".,;")) :]
    return Finding(
        kind=Family.QUOTATION,
        severity=Severity.MINOR if is_misread else Severity.MAJOR,
        span=quotation.span,
        summary=f"The quotation is not exact. The source reads “{original.text}”.",
        working=_differences(quoted, written),
        fix="Quote the source word for word, or take the quotation marks off.",
        evidence=(original.passage.cite_around(original.span),),
        edit=Edit(quotation.span, original.text + closing),
    )


def _is_slip(quoted: list[str], written: list[str]) -> bool:
    """Whether they differ only in spelling: no word is added or dropped, and no figure changed."""
    changes = [
        ("".join(quoted[a:b]), "".join(written[c:d]))
        for tag, a, b, c, d in SequenceMatcher(None, quoted, written).get_opcodes()
        if tag != "equal"
    ]
    return all(
        not one.isdecimal() and SequenceMatcher(None, one, other).ratio() >= SAME_WORD
        for one, other in changes
    )


def _differences(quoted: list[str], written: list[str]) -> str:
    notes = []
    for tag, a, b, c, d in SequenceMatcher(None, quoted, written, autojunk=False).get_opcodes():
        ours, theirs = " ".join(quoted[a:b]), " ".join(written[c:d])
        notes += {
            "replace": [f"has “{ours}” for “{theirs}”"],
            "delete": [f"adds “{ours}”"],
            "insert": [f"drops “{theirs}”"],
        }.get(tag, [])
    return f"The letter {'; it '.join(notes)}." if notes else ""


def _is_attributed(case: CaseFile, sentence: Passage, quotation: Quotation) -> bool:
    """Whether the words that lead up to it credit it to a document that was supplied."""
    start = sentence.span.start
    lead = sentence.part(Span(start, max(quotation.span.start, start)))
    if lead.has(_OF_LAW):
        return False
    if lead.has(_OF_MESSAGE) or lead.has(_OF_SAME_MESSAGE):
        return _names_message(case, lead) or _quotes_on(case, sentence, quotation)
    is_contracts = lead.has(_OF_CONTRACT) and any(case.of_kind(Kind.CONTRACT))
    return is_contracts or bool(clauses_cited(case, lead))


def _names_message(case: CaseFile, passage: Passage) -> bool:
    messages = [each.day for each in dates_on_record(case) if each.is_dateline]
    return any(mention.matches(day) for mention in passage.dates for day in messages)


def _quotes_on(case: CaseFile, sentence: Passage, quotation: Quotation) -> bool:
    """Whether it goes on from a message that its paragraph has named and rightly quoted."""
    if sentence.dates or not _OF_SAME_MESSAGE.search(sentence.before(quotation.span)):
        return False
    earlier = sentence.part(Span(sentence.paragraph.span.start, sentence.span.start))
    quoted = within(earlier.mentions.quotations, earlier.span)
    return _names_message(case, earlier) and any(_found(case, earlier, each) for each in quoted)


def _closest(case: CaseFile, sentence: Passage, quotation: Quotation) -> Original | None:
    wanted, rarity = keywords(quotation.text), rarity_in(case)
    cited = clauses_cited(case, sentence)

    def is_cited(passage: Passage) -> bool:
        return any(c.source is passage.source and c.span.overlaps(passage.span) for c in cited)

    passages = [passage for source in case.sources for passage in passages_of(source, case)]
    passages.sort(key=lambda p: rarity.shared(wanted, p.keywords) + is_cited(p), reverse=True)
    candidates = [*passages[:CANDIDATES], *_opening_alike(quotation, passages)]
    originals = filter(None, (_aligned(quotation, each) for each in candidates))
    return max(originals, key=lambda o: o.likeness + 0.2 * is_cited(o.passage), default=None)


def _opening_alike(quotation: Quotation, passages: list[Passage]) -> list[Passage]:
    """Those that have its first words, which may all be too common to rank a passage by."""
    opening = _words(quotation.text)[:LONG_RUN]
    pattern = words(r"\W+".join(map(re.escape, opening)))
    return [each for each in passages if len(opening) == LONG_RUN and each.has(pattern)]


def _aligned(quotation: Quotation, passage: Passage) -> Original | None:
    quoted = _words(quotation.text)
    spans = list(passage.find_all(_WORD))
    written = [passage.wording(span).lower() for span in spans]
    blocks = SequenceMatcher(None, quoted, written, autojunk=False).get_matching_blocks()[:-1]
    if not blocks:
        return None
    # A stray "the" far down the sentence is no part of the original.
    core = max(blocks, key=lambda block: block.size)
    near = [b for b in blocks if b.size > 2 or abs((b.b - b.a) - (core.b - core.a)) <= 6]
    first = max(near[0].b - near[0].a, 0)
    last = min(near[-1].b + len(quoted) - near[-1].a, len(spans)) - 1
    likeness = sum(block.size for block in near) / len(quoted)
    return Original(passage, Span(spans[first].start, spans[last].end), likeness)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())
