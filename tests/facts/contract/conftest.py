import pytest

from reviewapp.documents.reading import plain_document
from reviewapp.facts.contract import agreement_of
from reviewapp.facts.sources import CaseFile, Kind, Source


@pytest.fixture
def source():
    def build(text, kind=Kind.CONTRACT, corrections=()):
        return Source(plain_document(text, f"{kind}.txt"), kind, corrections=tuple(corrections))

    return build


@pytest.fixture
def agreement(source):
    def build(*contracts, amendments=(), mail=(), corrections=(), letter="Dear Sirs,"):
        sources = [source(text, corrections=corrections) for text in contracts]
        sources += [source(text, Kind.AMENDMENT) for text in amendments]
        sources += [source(text, Kind.CORRESPONDENCE) for text in mail]
        return agreement_of(CaseFile(source(letter, Kind.CORRESPONDENCE), tuple(sources)))

    return build
