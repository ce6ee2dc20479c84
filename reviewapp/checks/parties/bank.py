"""Bank details in the letter against those in the sources."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reviewapp.checks.model import Basis, Claim, ClaimStatus, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.account import cue
from reviewapp.facts.mentions import mentions_of, reference_key, sentence_at
from reviewapp.facts.sources import CaseFile, Evidence, Source

NEARBY = 250  # Characters within which a bank must be mentioned for "account" to be a bank's.

_BETWEEN = r"(?i:\W{0,3}(?:(?:number|no|code|is|transit)\b\W{0,3}){0,3})"
_DETAILS = {
    label: re.compile(rf"\b(?i:{words}){_BETWEEN}(?P<value>{value})(?![\w/-])")
    for label, words, value in (
        ("IBAN", "iban", r"[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?"),
        ("SWIFT code", "swift|bic", r"[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?"),
        ("sort code", "sort code", r"\d\d[ -]?\d\d[ -]?\d\d"),
        ("BSB number", "bsb", r"\d{3}[ -]?\d{3}"),
        ("routing number", "routing|aba", r"\d(?:[ -]?\d){8}"),
        ("account number", "account|acct|a/c", r"\d(?:[ -]?\d){5,16}"),
    )
}
_BANK = cue(r"bank\w*|sort code|routing|aba|iban|swift|bsb|wire|ach|bacs|eft|credit union")
_HELD_FOR_A_CLIENT = cue(r"(?:client|trust|escrow|iolta) account|in trust")
_GIVEN_UP = cue(r"old|former|previous|closed?|closing|no longer|do not (?:use|pay)")


@dataclass(frozen=True, slots=True)
class _Detail:
    source: Source
    label: str
    span: Span

    @property
    def written(self) -> str:
        return self.span.of(self.source.text)

    @property
    def key(self) -> str:
        return reference_key(self.written)

    @property
    def evidence(self) -> Evidence:
        return self.source.cite(sentence_at(mentions_of(self.source).sentences, self.span.start))

    @property
    def is_given_up(self) -> bool:
        return bool(_GIVEN_UP.search(self.evidence.quote))


def bank_details(case: CaseFile) -> Iterator[Finding | Claim]:
    in_letter = list(_details(case.letter))
    known = [each for source in case.sources for each in _details(source)] if in_letter else []
    for detail in (each for each in in_letter if not each.is_given_up):
        alike = [each for each in known if each.label == detail.label]
        same = [each for each in alike if each.key == detail.key]
        others = [each for each in alike if each.key != detail.key and not each.is_given_up]
        closed = [each for each in same if each.is_given_up]
        if others and (closed or not (same or _is_explained(detail, others, case))):
            yield _mismatch(detail, others, closed)
        elif same:
            yield Claim(
                span=detail.span,
                basis=Basis.CHECKED,
                status=ClaimStatus.SUPPORTED,
                note=f"The same {detail.label} as in {same[0].source.name}.",
                evidence=(same[0].evidence,),
            )
        else:
            yield Claim(
                span=detail.span,
                basis=Basis.ASSUMED,
                status=ClaimStatus.NOT_CHECKABLE,
                note=f"No source gives the {detail.label}. Check it against a bank statement.",
            )


def _is_explained(detail: _Detail, others: list[_Detail], case: CaseFile) -> bool:
    """Whether it is some other number from the sources, or a law firm's own account."""
    is_elsewhere = any(detail.written in source.text for source in case.sources)
    is_a_slip = any(_digits_shared(detail, each) > len(detail.key) / 2 for each in others)
    return is_elsewhere or (bool(_HELD_FOR_A_CLIENT.search(case.letter.text)) and not is_a_slip)


def _digits_shared(first: _Detail, second: _Detail) -> int:
    return sum(map(str.__eq__, first.key, second.key))


def _details(source: Source) -> Iterator[_Detail]:
    for label, pattern in _DETAILS.items():
        for match in pattern.finditer(source.text):
            if _BANK.search(source.text, max(match.start() - NEARBY, 0), match.end() + NEARBY):
                yield _Detail(source, label, Span(*match.span("value")))


def _mismatch(detail: _Detail, others: list[_Detail], closed: list[_Detail]) -> Finding:
    right = max(others, key=lambda each: _digits_shared(detail, each))
    is_only_one = len({each.key for each in others}) == 1
    return Finding(
        kind=Family.PARTY,
        severity=Severity.BLOCKER,
        span=detail.span,
        summary=f"The {detail.label} is {detail.written} in the letter but {right.written} in "
        f"{right.source.name}, so the money would go astray.",
        fix="Confirm the details with the account's holder, and correct them.",
        evidence=tuple(each.evidence for each in (right, *closed)),
        edit=Edit(detail.span, right.written) if is_only_one else None,
    )
