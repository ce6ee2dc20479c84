"""The fee for leaving a contract early, as a formula where its wording gives one."""

import re
from dataclasses import dataclass
from decimal import Decimal

from reviewapp.facts.contract import Clause, Stint, TermName, agreement_of, outline_of
from reviewapp.facts.letter import send_date
from reviewapp.facts.mentions import Money, format_money, number_from_words, within
from reviewapp.facts.mentions.numbers import SMALL_IN_WORDS
from reviewapp.facts.prose.quantities import Quantity
from reviewapp.facts.prose.vocabulary import gap, trailing, words
from reviewapp.facts.provisions.index import Provision, provisions_in_force, rarity_in
from reviewapp.facts.provisions.revisions import stipulations_in_force
from reviewapp.facts.provisions.sides import other_side
from reviewapp.facts.sources import CaseFile, derived

# How many months a recurring charge is for, by the words beside it.
_RECURS = {
    1: words("monthly", "(?:per|a|each) (?:calendar )?month"),
    3: words("quarterly", "(?:per|a|each) quarter"),
    12: words("annual(?:ly)?", "yearly", "(?:per|a|each) (?:year|annum)"),
}
_CHARGE = words("fees?", "charges?", "price", "rent(?:al)?", "payments?", "subscription")
_NOT_THE_CHARGE = trailing(r"(?:per|an?|for each) (?!month|quarter|year|annum|calendar)\w+")
_REMAINING = words("remaining", "remainder", "unexpired", "balance of", "rest of", "left")
_HALF = words("(?:one[- ])?half")
_MULTIPLE = words(
    rf"(?P<count>{SMALL_IN_WORDS}|\d\d?)(?: \(\d+\))? (?:times (?:[\w-]+ ){{0,4}})?month(?:s|ly)"
)
_GREATER = words("greater", "higher", "not less than", "plus")
_LESSER = words("lesser", "lower", "less", "discounted", "reduced")
_FIRST_TERM = words(rf"(?:during|before|within|prior to){gap(5)}(?:initial|first|minimum)")
_LATER_TERMS = words("renewal", "later", "extended", "then[- ]current", "extension")
_FOR_CAUSE = words("breach\\w*", "default", "for cause")
_ANY_OTHER = words("other than", "any other", "except", "without", "convenience", "or if", "unless")
_ALL_BUT = words("other than|except|otherwise than|unless")
_PRICES_EXIT = words(
    rf"(?:if|should|where){gap(4)}"
    r"(?:terminates?|cancels?|ends|leaves|withdraws|ceases to be bound|you (?:end|leave|withdraw)"
    r"|(?:termination|cancellation) (?:takes|occurs|is effective))"
    r".{0,200}(?:shall|will|must) pay"
)
_TAKEOVER = words("change of control", "acquired", "merges?")


@dataclass(frozen=True, slots=True)
class ExitFee:
    provision: Provision
    charge: Quantity | None  # The recurring charge that it is measured by.
    months_charged: int = 1  # How many months that charge is for.

    @property
    def is_minimum(self) -> bool:
        return self.provision.has(_GREATER)

    @property
    def currency(self) -> str | None:
        sum_ = self._fixed or self._charged
        return sum_.currency if sum_ else None

    def applies_in(self, stint: Stint) -> bool:
        only_first = self.provision.has(_FIRST_TERM) and not self.provision.has(_LATER_TERMS)
        return not (only_first and stint.number)

    def attaches_to(self, right: Clause) -> bool:
        """A fee that names clauses follows only those or, after "other than", all but those."""
        provision = self.provision
        references = within(provision.mentions.clause_references, provision.span)
        found = (outline_of(provision.source).find(each.number, each.label) for each in references)
        named = list(filter(None, found))
        is_named = any(clause.span.overlaps(right.span) for clause in named)
        return not named or is_named != provision.has(_ALL_BUT)

    def amount(self, months_left: int) -> Decimal | None:
        factors = self._factors(months_left)
        if not factors:
            return None
        share, sum_, times = factors
        return share * sum_.amount * times

    def formula(self, months_left: int) -> str:
        factors = self._factors(months_left)
        if not factors:
            return ""
        share, sum_, times = factors
        parts = [f"{(share * 100).normalize():f}%"] if share != 1 else []
        parts.append(format_money(sum_.amount, sum_.currency))
        return " × ".join(parts + [f"{round(times, 2).normalize():f}"] * (times != 1))

    @property
    def _fixed(self) -> Money | None:
        return next(iter(self.provision.money), None)

    @property
    def _charged(self) -> Money | None:
        return self.charge.value if self.charge and isinstance(self.charge.value, Money) else None

    def _factors(self, months_left: int) -> tuple[Decimal, Money, Decimal] | None:
        """A share, of a sum, so many times."""
        provision, one = self.provision, Decimal(1)
        if provision.has(_LESSER) and not self.is_minimum:
            return None
        for_each_month = provision.has(_REMAINING) and not self.is_minimum
        if self._fixed:
            return one, self._fixed, Decimal(months_left) if for_each_month else one
        if not self._charged:
            return None
        if provision.has(_REMAINING):
            half = Decimal("0.5") if provision.has(_HALF) else one
            share = provision.rates[0].fraction if provision.rates else half
            return share, self._charged, Decimal(months_left) / self.months_charged
        if multiple := _MULTIPLE.search(provision.text.rpartition("pay")[2]):
            written = multiple["count"]
            months = int(written) if written.isdecimal() else number_from_words(written)
            return one, self._charged, Decimal(months) / self.months_charged
        return None


@derived
def exit_fee_of(case: CaseFile) -> ExitFee | None:
    """The contract's termination fee or else any sum that is payable for ending it early."""
    agreement, provisions = agreement_of(case), provisions_in_force(case)
    terms = agreement.terms(TermName.EXIT_FEE, send_date(case)) if agreement else ()
    named = [
        provision
        for term in terms
        for provision in provisions
        if provision.source is term.source and provision.span.overlaps(term.span)
    ]
    priced = [each for each in provisions if (each.money or each.rates) and each.has(_PRICES_EXIT)]
    fee = next((each for each in (*named, *priced) if _falls_on_writer(case, each)), None)
    return _with_charge(case, fee) if fee else None


def _falls_on_writer(case: CaseFile, provision: Provision) -> bool:
    """Not a fee that the other side pays, or one that follows a breach or a takeover."""
    theirs = other_side(case)
    pays = (
        words(rf"{re.escape(theirs.defined_as)} (?:(?:shall|will|must) pay|terminates)")
        if theirs and theirs.defined_as
        else None
    )
    is_for_cause = provision.has(_FOR_CAUSE) and not provision.has(_ANY_OTHER)
    return not (is_for_cause or provision.has(_TAKEOVER) or (pays and provision.has(pays)))


def _with_charge(case: CaseFile, provision: Provision) -> ExitFee:
    """Of the recurring charges in force, the one that the clause's own words come closest to."""
    charges = [
        (rarity_in(case).shared(provision.keywords, quantity.nearby), quantity, months)
        for quantity in (each.quantity for each in stipulations_in_force(case))
        if isinstance(quantity.value, Money)
        and not _NOT_THE_CHARGE.match(quantity.passage.after(quantity.span))
        for limb in [quantity.passage.limb(quantity.span)]
        for months, pattern in _RECURS.items()
        if limb.has(pattern) and limb.has(_CHARGE)
    ]
    if not charges:
        return ExitFee(provision, None)
    _, charge, months = max(charges, key=lambda each: each[0])
    return ExitFee(provision, charge, months)
