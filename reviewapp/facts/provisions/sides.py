"""Which party to the contract the letter is written to."""

from reviewapp.facts.contract import ContractParty, agreement_of
from reviewapp.facts.letter import address_block
from reviewapp.facts.mentions import name_stem
from reviewapp.facts.sources import CaseFile, derived


@derived
def other_side(case: CaseFile) -> ContractParty | None:
    agreement = agreement_of(case)
    block = name_stem(address_block(case).of(case.letter.text))
    named = [
        party
        for document in (agreement.documents if agreement else ())
        for party in document.parties
        if party.stem and party.stem in block
    ]
    return min(named, key=lambda party: block.index(party.stem), default=None)


def is_of_other_side(case: CaseFile, text: str) -> bool:
    """Whether the party that some words name last is the one written to."""
    agreement, theirs, words = agreement_of(case), other_side(case), name_stem(text)
    named = [
        (words.rfind(name), party.stem)
        for party in (agreement.contract.parties if agreement else ())
        for name in (party.stem.partition(" ")[0], name_stem(party.defined_as))
        if len(name) > 2 and name in words
    ]
    return bool(theirs and named) and max(named)[1] == (theirs and theirs.stem)
