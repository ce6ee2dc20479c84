"""The ways in which a notice may travel."""

from dataclasses import dataclass
from enum import StrEnum

from reviewapp.documents.model import Span
from reviewapp.facts.mentions.scanning import without_overlaps
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.vocabulary import trailing, words


class Route(StrEnum):
    HAND = "hand"
    COURIER = "courier"
    REGISTERED = "certified or registered mail"
    POST = "ordinary mail"
    EMAIL = "e-mail"
    FAX = "fax"
    ONLINE = "a portal or text message"


@dataclass(frozen=True, slots=True)
class RouteMention:
    span: Span
    route: Route


# Routes that do all that another does, and so serve where that one is required.
ALSO_COUNTS_AS = {Route.REGISTERED: Route.POST, Route.COURIER: Route.HAND}
ELECTRONIC = frozenset({Route.EMAIL, Route.FAX, Route.ONLINE})

_CLASS_OF_POST = r"(?:first|1st|second)[- ]class|ordinary|regular|standard|pre-?paid"
_ROUTES = {
    Route.HAND: words(
        r"(?:by|in)(?: \(\w+\))? hand|hand[- ]deliver\w+|personal(?:ly)? (?:deliver\w+|serv\w+)",
        r"personally|in person|messenger|(?:left|leaving it) at",
    ),
    Route.COURIER: words(
        r"courier\w*|fedex|federal express|DHL|UPS|express (?:mail|delivery)|delivery service",
        r"(?:overnight|next[- ](?:\w+[- ])?day) (?:delivery|mail|carrier|service|express)",
    ),
    Route.REGISTERED: words(
        r"(?:certified|registered)(?:,? (?:or|and|express|certified|registered|first[- ]class"
        r"|U\.?S\.?"
        r"|United States|air))* ?(?:mail|post|letter)",
        r"(?:mail|post)s?,? (?:\(|postage prepaid, )?(?:certified|registered)",
        r"(?:recorded|special|signed[- ]for) (?:delivery|post)|return receipt",
    ),
    Route.POST: words(rf"(?:{_CLASS_OF_POST}) (?:U\.?S\.? |United States |air ?)?(?:mail|post)"),
    Route.EMAIL: words(r"e-?mail(?:ed|s)?|electronic (?:mail|transmission|means)|electronically"),
    Route.FAX: words(r"fax(?:ed)?|facsimile|telecop\w+|telefax"),
    Route.ONLINE: words("portal|text message|SMS|WhatsApp|web form|(?:support|help ?desk) ticket"),
}
_ANY_POST = words(
    r"(?<!-)(?<!electronic )(?:mail|post)(?:ed|ing)?(?! address| office| to the web)|airmail"
    r"|postal service"
)
_THEN_REGISTERED = trailing("certified", "registered", "recorded", "return receipt")


def routes_in(passage: Passage, mail: Route | None = Route.POST) -> tuple[RouteMention, ...]:
    """`mail` is what the word means where nothing says which kind; None passes over it."""
    found = [
        RouteMention(span, route)
        for route, pattern in _ROUTES.items()
        for span in passage.find_all(pattern)
        if route is not Route.POST or not _THEN_REGISTERED.match(passage.after(span))
    ]
    # Beside "certified mail", a bare "mailed" is that same route and no other.
    if mail and all(mention.route is not Route.REGISTERED for mention in found):
        found += [RouteMention(span, mail) for span in passage.find_all(_ANY_POST)]
    return without_overlaps(found)
