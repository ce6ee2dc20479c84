"""How a notice must be sent, and when it then counts as given."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from reviewapp.documents.model import Span
from reviewapp.facts.mentions import Period, Unit, number_from_words
from reviewapp.facts.mentions.numbers import ORDINAL_IN_WORDS
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.routes import ELECTRONIC, Route, RouteMention, routes_in
from reviewapp.facts.prose.vocabulary import NON_PAYMENT, gap, words
from reviewapp.facts.provisions.index import Provision, provisions_in_force
from reviewapp.facts.sources import CaseFile, derived

LONGEST_TRANSIT = 10  # Days. A longer period in a notice clause is about something else.

# What a notice may be about, for a rule that covers only some notices.
PURPOSES = {
    "breach": words("breach", "default"),
    "termination": words(r"terminat\w+", r"cancel\w*"),
    "renewal": words(r"(?:non-?)?renew\w*"),
    "non-payment": words(NON_PAYMENT),
    "suspension": words(r"suspen\w+"),
    "claim": words("claims?", "disputes?", r"object\w*"),
}

_NOTICE = words("notices?", "demands?", "communications?", "claims")
_SERVED = words(
    r"given?|giving|sent|send(?:ing)?|deliver\w*|served?|service|deemed|effective|go|mailed|made"
    r"|valid|counts?|sufficient|is not|writing|written"
)
_OF_BANK_DETAILS = words(
    r"notices? of (?:the |any |a )?(?:changes? (?:of|to|in) (?:its |the )?)?"
    r"(?:bank\w*|accounts?|wir(?:e|ing)|remittance)"
)
_OF_SOME_EVENT = words("force majeure|acts? of god|outages?|accidents?|emergenc(?:y|ies)|recalls?")
_OF_ROUTINE = words(
    r"^(?:\w+,? ){0,4}(?:routine|administrative|operational|day-to-day)(?: \w+){1,4} (?:may|can)",
    r"^(?:\S+ ){0,2}(?:other )?(?:correspondence|invoices|orders|reports|statements) (?:may|can)",
)
_REFUSES = words(
    rf"(?:not|never){gap(3)}(?:notices?|valid\w*|effective|sufficient|suffice|count|constitute"
    r"|given|sent|served|accepted|permitted|used|enough)",
    "courtesy", "convenience only", "information only", "no effect", "ineffective", "invalid",
    "insufficient", "must also", "no notice",
)  # fmt: skip
_BUT_NOT = re.compile(r"\b(?:not|excluding|excludes|other than|never)(?: by| via)?(?: \w+ or)? \Z")
_INCLUDING = re.compile(r"\bincluding\b[^,)]*[,)]|\b(?:other than|except)\b[^,)]*[,)]")
_DEEMED = words(r"deemed|treated|considered|effective|counts?|takes? effect|regarded|presumed")
_ALTERNATIVE = re.compile(r";|\((?:[a-e]|[iv]{1,3})\)|,? (?:or|and),? (?=if|in the case)|, (?=if)")
_NO_TRANSIT = words(
    r"(?:sent|received|delivered) after|after \d\S* ?p\.?m|outside|designate|change"
)
_REQUIRES = words("must", "shall", "only", "has to")
_OTHER_ROUTE = re.compile(r",? (?:or|and) ")
_NTH_DAY = re.compile(
    rf"(?:(?P<nth>{ORDINAL_IN_WORDS})|next|following)(?: \(\w+\))? "
    r"(?P<business>business |working )?day\b(?! delivery)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class ServiceRule:
    provision: Provision
    allowed: frozenset[Route]
    refused: frozenset[Route]
    purposes: frozenset[str]  # Empty where it covers every notice.

    @property
    def overrides(self) -> bool:
        """Whether it shuts out, for its own purposes, the routes that are open to other notices."""
        return bool(self.allowed and self.purposes) and self.provision.has(_REQUIRES)


@dataclass(frozen=True, slots=True)
class Transit:
    """How long after it is sent a notice counts as given."""

    delay: Period
    routes: frozenset[Route]  # Empty where it holds for any route.
    provision: Provision


@derived
def service_rules(case: CaseFile) -> tuple[ServiceRule, ...]:
    rules = []
    for provision in notice_provisions(case):
        mentions = routes_in(provision, _mail_meant(case))
        refused = frozenset(m.route for m in mentions if _is_refused(provision, m))
        allowed = frozenset(m.route for m in mentions if not _is_refused(provision, m))
        scope = _INCLUDING.sub("", provision.text if provision.has(_NOTICE) else provision.context)
        purposes = frozenset(name for name, pattern in PURPOSES.items() if pattern.search(scope))
        is_special = _OF_BANK_DETAILS.search(scope) or provision.has(_OF_SOME_EVENT)
        if mentions and not is_special and not provision.has(_OF_ROUTINE):
            rules.append(ServiceRule(provision, allowed, refused, purposes))
    return tuple(rules)


@derived
def notice_provisions(case: CaseFile) -> tuple[Provision, ...]:
    """Sentences on the sending of notices, with the rest of any clause that is given to them."""
    provisions = provisions_in_force(case)
    on_service = [
        each
        for each in provisions
        if _NOTICE.search(f"{each.context} {each.text}") and each.has(_SERVED) and routes_in(each)
    ]
    paragraphs = [(each.source, each.paragraph.span) for each in on_service]
    return tuple(
        each
        for each in provisions
        if each in on_service
        or (each.clause and any(_NOTICE.search(clause.title) for clause in each.clause.lineage[:2]))
        or (each.has(_DEEMED) and (each.source, each.paragraph.span) in paragraphs)
    )


@derived
def transits(case: CaseFile) -> tuple[Transit, ...]:
    return tuple(
        Transit(delay, _slowest(routes_in(part, _mail_meant(case))), provision)
        for provision in notice_provisions(case)
        if _DEEMED.search(f"{provision.context} {provision.text}")
        for part in _alternatives(provision)
        if (delay := _delay(part))
    )


@derived
def _mail_meant(case: CaseFile) -> Route:
    """A clause that calls for certified mail means that when it goes on to speak of mailing."""
    formal = (each for each in notice_provisions(case) if not each.has(_OF_ROUTINE))
    named = {mention.route for each in formal for mention in routes_in(each, mail=None)}
    return Route.REGISTERED if Route.REGISTERED in named and Route.POST not in named else Route.POST


def _is_refused(provision: Provision, mention: RouteMention) -> bool:
    limb = provision.limb(mention.span)
    if _BUT_NOT.search(provision.before(mention.span)):
        return True
    # In "by courier, with a courtesy copy by e-mail", the refusal touches only what is beside it.
    others = {each.route for each in routes_in(limb)} - ELECTRONIC
    return limb.has(_REFUSES) and (not others or mention.route in ELECTRONIC)


def _slowest(mentions: Sequence[RouteMention]) -> frozenset[Route]:
    """Where the words still name several routes, a delay is meant for the slowest of them."""
    routes = frozenset(mention.route for mention in mentions)
    return routes & {Route.POST, Route.REGISTERED} or routes & {Route.COURIER} or routes


def _alternatives(provision: Provision) -> Iterator[Passage]:
    """Cut "on delivery if by hand, or two days after posting" into one part for each route."""
    for part in _cut(provision, _ALTERNATIVE):
        is_mixed = len({mention.route for mention in routes_in(part)}) > 1
        yield from _cut(part, _OTHER_ROUTE) if is_mixed else [part]


def _cut(passage: Passage, pattern: re.Pattern[str]) -> list[Passage]:
    cuts = [
        passage.span.start,
        *(span.start for span in passage.find_all(pattern)),
        passage.span.end,
    ]
    return [passage.part(Span(*ends)) for ends in pairwise(cuts)]


def _delay(part: Passage) -> Period | None:
    if part.has(_NO_TRANSIT):
        return None
    if part.periods:
        period = part.periods[0].period
        is_short = period.unit is Unit.HOUR or period.count <= LONGEST_TRANSIT
        return period if is_short and period.unit not in (Unit.MONTH, Unit.YEAR) else None
    if nth := _NTH_DAY.search(part.text):
        count = number_from_words(nth["nth"]) if nth["nth"] else 1
        return Period(count, Unit.BUSINESS_DAY if nth["business"] else Unit.DAY)
    return None
