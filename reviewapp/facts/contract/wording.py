"""A small notation for legal wording, matched against `Statement.wording`.

A pattern is a regular expression in which " ~ " allows a few words in between, " … " allows
many, and a name in capitals stands for its entry in the vocabulary.
"""

import re
from functools import cache

_VOCABULARY = {
    "DEAL": (
        r"\b(?:this|the|your|our) (?:[\w-]+ ){0,3}?(?:agreement|contract|subcontract|lease"
        r"|licen[cs]e|order form|addendum|subscription|engagement)\b|^agreement\b"
    ),
    "THE_TERM": (
        r"(?:\b(?:the|this|its|such|each|an?) |^)(?:[\w()-]+ ){0,4}?(?:term|duration)\b(?! loan)"
        r"|\b(?:contract|initial|licen[cs]e|service|agreement|consulting|minimum|subscription"
        r"|rental|hire|commitment) period\b"
    ),
    "WILL": r"\b(?:shall|will|is to|must)\b",
    "MAY": r"\b(?:may|can|(?:right|option|entitled|free|elect)(?:,[^.;]{0,80},)? to)\b",
    "NOT": r"\b(?:not|no|neither|nor|never|none)\b",
    "IF": r"\b(?:if|in the event|in case|should|where|upon the occurrence|following events)\b",
    "LENGTH": r"<period>|(?:<blank>|\))\W{0,3}(?:\w+ )?(?:year|month|day)s?\b",
    "BEGIN": (
        r"\b(?:commenc\w+|beg[ia]n\w*|start\w*|(?:takes?|comes?|enters?) (?:into )?(?:effect|force)"
        r"|(?:is|be|becomes?) (?:deemed )?effective)"
    ),
    "LAST": (
        r"\b(?:continu(?:e|es|ing|ed(?= for| until))"
        r"|(?:remain|stay)s? (?:\w+ ){0,4}?(?:effect|force|effective|valid)"
        r"|(?:be|is) (?:in (?:full )?(?:effect|force)|valid|effective)|runs?|lasts?|endures?"
        r"|extends?)\b"
    ),
    "FINISH": r"\b(?:(?:expir|terminat|conclud)(?:e|es|ing)|end(?:s|ing)?|closes|finishes)\b",
    "RENEW": (
        r"\b(?:(?:auto-?)?renew(?:s|ed|able)?|extend(?:s|ed|able)?(?! term| period)|prolonged"
        r"|rolls? (?:over|on|forward)|renewing|carr(?:y|ies) on)\b"
    ),
    "BY_ITSELF": r"automatic\w*|tacit\w*|evergreen|(?:auto|self)-?renew\w*|without further action",
    "FURTHER": (
        r"\b(?:successive|additional|further|consecutive|subsequent|succeeding|another|like"
        r"|renewal|extension|new\b|fresh)"
    ),
    "ROLLING": (
        r"year[ -]to[ -]year|month[ -]to[ -]month|annually|(?:every|each) year"
        r"|(?:annual|yearly|monthly) (?:basis|periods?|terms?|renewals?)"
    ),
    "NOTICE": r"\b(?:notice|notif\w+|tells?\b|telling|told|inform(?:s|ed)?\b)",
    "AHEAD_OF": r"\b(?:prior to|before(?:hand)?|in advance|preceding|earlier(?! term)|ahead)\b",
    "FAILING": r"\b(?:unless|absent|failing|in the absence of|if (?:neither|no)|except where)\b",
    "CANCEL": r"\b(?:terminate|cancel|end)\b",
    "CANCELLED": r"\b(?:terminated|cancell?ed|ended)\b",
    "AT_WILL": (
        r"for (?:its |their )?(?:own )?convenience|without (?:any )?(?:cause|reason)|\bat will\b"
        r"|for any (?:or no )?reason|(?:for|or) no reason|with or without"
        r"|without (?:\w+ ){1,2}(?:a|any) reason"
    ),
    "FAULT": (
        r"breach|default|\bfail|insolven|bankrupt|(?<!without )(?<!with or )\bcause\b|violat"
        r"|force majeure|change (?:of|in) control|\bcure|receiver|misconduct|liquidation|infring"
    ),
    "SPECIAL_LOSS": (
        r"consequential|indirect\b|incidental(?! to)|punitive|exemplary|special damages"
        r"|lost profits?|loss of (?:\w+ )?(?:profits?|revenue|business)"
    ),
    "MORE_THAN": r"exceed|(?:greater|more) than|in excess of",
    "LAWSUIT": r"\b(?:action|claim|suit|proceeding)s?\b",
    # Things besides the contract that also run, expire and renew.
    "OTHER_THING": (
        r"insur(?:ance|ed)|coverage|\bpolic(?:y|ies)\b|warrant|letter of credit|registration"
        r"|confidential|surviv|\bcure\b|force majeure|non-? ?compet|solicit"
    ),
}
_GAPS = {" ~ ": r".{0,45}?", " … ": r".{0,220}?"}
_NOTATION = re.compile(r"\b[A-Z][A-Z_]+\b| [~…] ")


@cache
def phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(_NOTATION.sub(_expanded, pattern))


def says(wording: str, pattern: str) -> bool:
    return phrase(pattern).search(wording) is not None


def _expanded(sign: re.Match[str]) -> str:
    return _GAPS.get(sign[0]) or f"(?:{_VOCABULARY[sign[0]]})"
