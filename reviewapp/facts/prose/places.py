"""States, countries and counties, as a choice of law or of court names them."""

import re
from dataclasses import dataclass

from reviewapp.documents.model import Span
from reviewapp.facts.mentions import any_of

_JURISDICTIONS = """
    Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, Florida,
    Georgia, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland,
    Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada,
    New Hampshire, New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio, Oklahoma,
    Oregon, Pennsylvania, Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah,
    Vermont, Virginia, Washington, West Virginia, Wisconsin, Wyoming, District of Columbia,
    England, Scotland, Northern Ireland, Ireland, Alberta, British Columbia, Manitoba,
    New Brunswick, Nova Scotia, Ontario, Quebec, Saskatchewan, New South Wales, Queensland,
    South Australia, Tasmania, Victoria, Western Australia, New Zealand, Singapore, Hong Kong,
    India, South Africa, China, Japan, Korea, Taiwan, Israel, France, Germany, Switzerland,
    Netherlands, Belgium, Luxembourg, Spain, Italy, Austria, Sweden, Norway, Denmark, Finland
"""
_ADJECTIVES = {
    "english": "England", "scots": "Scotland", "scottish": "Scotland", "irish": "Ireland",
    "french": "France", "german": "Germany", "swiss": "Switzerland", "dutch": "Netherlands",
    "spanish": "Spain", "italian": "Italy", "swedish": "Sweden", "indian": "India",
}  # fmt: skip
_NAMES = {name.strip().lower(): name.strip() for name in _JURISDICTIONS.split(",")}
_PLACE = re.compile(
    r"\b(?:(?P<county>(?!The |THE )[A-Z][A-Za-z]+) (?:County|COUNTY)"
    r"|(?:County|COUNTY) (?:of|OF) (?P<county_of>[A-Z][A-Za-z]+)"
    rf"|(?i:(?P<name>{any_of(_NAMES)})(?! city)|(?P<adjective>{any_of(_ADJECTIVES)})(?= law"
    r"| court)))\b"
)
_LAW_BEFORE = re.compile(r"\blaws?\b[^.;]{0,45}?\bof (?:the )?(?:\w+ of )?\Z", re.IGNORECASE)
_THAT_PLACE = re.compile(r"\b(?:that|such|its|those|same) (?:state|courts)", re.IGNORECASE)
_LAW_AFTER = re.compile(r"(?: state)? law\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Place:
    span: Span
    name: str
    is_county: bool = False


def places_in(text: str) -> list[Place]:
    return [_place(match) for match in _PLACE.finditer(text)]


def laws_in(text: str) -> list[Place]:
    """Places that are named for their law, as in "Ohio law" or "the laws of the State of Ohio"."""
    return [
        place
        for place in places_in(text)
        if _LAW_BEFORE.search(text, 0, place.span.start) or _LAW_AFTER.match(text, place.span.end)
    ]


def seats_in(text: str) -> list[Place]:
    """Places that are named for their courts, if only as "the courts of that state"."""
    laws = laws_in(text)
    places = [place for place in places_in(text) if place not in laws]
    return places or (laws if _THAT_PLACE.search(text) else [])


def _place(match: re.Match[str]) -> Place:
    span = Span(*match.span())
    if county := match["county"] or match["county_of"]:
        return Place(span, f"{county.title()} County", is_county=True)
    written = match[0].lower()
    return Place(span, _NAMES.get(written) or _ADJECTIVES[written])
