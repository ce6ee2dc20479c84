"""The steps that a party may take under a contract, and the words for each."""

from enum import StrEnum

from reviewapp.facts.prose.vocabulary import CONTRACT, gap, leading, words


class Step(StrEnum):
    TERMINATE = "termination"
    SUSPEND = "suspension"
    NOT_RENEW = "non-renewal"
    RAISE_PRICE = "a price increase"
    SUE = "going to court"
    OTHER = "acting under it"


_MAY = leading(rf"(?:may|can|right to|entitled to|option to|elect to){gap(24)}?")
_PRICE = r"(?:prices?|fees?|rates?|rent|charges?)"
_RISE = r"(?:increas\w+|rais\w+|rises?|adjust\w*|revis\w+|go up)"

STEP_WORDS = {
    Step.TERMINATE: words(
        r"terminat(?:e[sd]?|ing|ion)", r"cancel(?:s|l?ed|l?ing|lation)?",
        r"re-?ent(?:er|ry)|forfeit(?:ure)? (?:of )?(?:the|this|your) lease",
        rf"end(?:s|ing)? (?:this|the|our) (?:\w+ ){{0,2}}{CONTRACT}",
        "end(?:ing)? it early|(?<=until )ended(?= by)",
        rf"(?:{CONTRACT}|hire) (?:will|shall) (?:\w+ )?(?:end|come to an end)",
    ),
    Step.SUSPEND: words(
        r"suspen(?:d|ds|ded|ding|sion)",
        r"(?:stop|cease|halt|withhold|discontinue|pause|withdraw|pull|cut off|shut off|disable)"
        r"(?:s|ping|ing)? (?:all |further |the |our |its )*"
        r"(?:work|services?|deliver\w+|shipments?|supply|performance|access|staff|crews?|personnel)",
    ),
    Step.NOT_RENEW: words(
        r"non-?renewal", rf"not{gap(3)}(?:renew|extend)(?:ed|ing)?",
        r"(?:prevent|stop)s? (?:\w+ ){0,3}renew\w*",
    ),
    Step.RAISE_PRICE: words(rf"{_PRICE}{gap(5)}{_RISE}", rf"{_RISE}{gap(3)}{_PRICE}"),
    Step.SUE: words(
        r"sue|suing|litigat\w+|lawsuit",
        r"(?:tak|bring|fil|issu|go|apply|refer|proceed|seek|put|pursu|lodg)\w*"
        rf"{gap(10)}(?:court(?! (?:costs|fees?))|jury|judge|judge?ment)",
        r"(?:fil|bring|issu|commenc|start|begin|institut|initiat|tak|pursu)\w* (?:\w+ ){0,3}?"
        r"(?:suit|(?:court|legal|civil) (?:action|proceedings|a case|claim)|an action|a complaint"
        r"|proceedings|(?:action|claim) (?:\w+ ){0,6}court)",
    ),
}  # fmt: skip


def grants(text: str, step: Step) -> bool:
    """Whether a clause gives someone the right to take a step, and does not merely name it."""
    found = STEP_WORDS[step].finditer(text)
    return any(_MAY.search(text[: each.start()].rpartition(". ")[2]) for each in found)
