"""Whether the letter comes from the side that sent the bills, or goes to it."""

from reviewapp.facts.account.book import account_of, filed_invoices
from reviewapp.facts.letter import addressee, sender
from reviewapp.facts.mentions import name_stem
from reviewapp.facts.sources import CaseFile


def is_from_the_biller(case: CaseFile) -> bool:
    other, own = addressee(case), sender(case)
    billed = {name_stem(entry.party) for entry in account_of(case).charges}
    return bool(other and other.stem in billed) or bool(own and own.stem in _sellers(case))


def is_to_the_biller(case: CaseFile) -> bool:
    other = addressee(case)
    return bool(other and other.stem in _sellers(case))


def _sellers(case: CaseFile) -> set[str]:
    sellers = (each.invoice.seller for each in filed_invoices(case))
    return {name_stem(seller.value) for seller in sellers if seller}
