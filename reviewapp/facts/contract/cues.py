"""The wording by which each term is known. A sentence scores the weights of the cues it holds.

Cues are matched against `Statement.wording`. In a pattern, "~" allows a few words in between,
"…" allows many, and a name in capitals stands for its entry in `_VOCABULARY`.
"""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

THRESHOLD = 5
VETO = -20


class TermName(StrEnum):
    START = "start"
    TERM = "term"
    RENEWAL = "renewal"
    RENEWAL_NOTICE = "renewal_notice"
    TERMINATION_FOR_CONVENIENCE = "termination_for_convenience"
    EXIT_FEE = "exit_fee"
    LIABILITY_CAP = "liability_cap"
    GOVERNING_LAW = "governing_law"
    HOLDOVER = "holdover"
    EXTENSION = "extension"  # One already agreed, as in an amendment.


_VOCABULARY = {
    "DEAL": r"(?:(?:this|the) (?:[\w-]+ ){0,3}?(?:agreement|contract|subcontract|lease|licen[cs]e"
    r"|order form|addendum|subscription|engagement)\b|^agreement\b)",
    "THE_TERM": r"(?:(?:\b(?:the|this|its|such|each|an?) |^\W*(?:\d[\d.]* )?)(?:[\w-]+ ){0,2}?"
    r"(?:term|duration)\b(?! (?:loan|sheet))|(?:contract|initial|licen[cs]e|service|agreement) period\b)",
    "WILL": r"\b(?:shall|will|is to|must)",
    "LENGTH": r"(?:<period>|<blank>\W{0,3}(?:<blank>\W{0,3})?(?:year|month|day)|\) (?:\w+ )?years)",
    "BEGIN": r"\b(?:commenc\w+|begin\w*|start\w*|(?:takes?|comes?|enters?) (?:into )?(?:effect|force)"
    r"|(?:is|be|becomes?) effective)",
    "LAST": r"\b(?:continu(?:e|es|ing)\b|remains? (?:\w+ ){0,4}?(?:effect|force|effective|valid)\b"
    r"|be (?:in (?:full )?(?:effect|force)|valid|effective)|runs?\b|lasts?\b|endures?\b|extends?\b)",
    "FINISH": r"\b(?:expir(?:e|es|ing)|end(?:s|ing)?|terminat(?:e|es|ing)|conclud(?:e|es|ing))\b",
    "RENEW": r"(?:\b(?:auto-?)?renew(?:s|ed|able)?\b|\bextend(?:s|ed|able)?\b|\bprolonged|rolls? over)",
    "BY_ITSELF": r"(?:automatic\w*|tacit\w*|evergreen|auto-?renew\w*|without further (?:action|notice))",
    "FURTHER": r"(?:successive|additional|further|consecutive|subsequent|succeeding|another|like"
    r"|renewal|extension)",
    "ROLLING": r"(?:year[ -]to[ -]year|month[ -]to[ -]month|(?:annual|yearly|monthly) (?:basis|periods?"
    r"|terms?|renewals?)|annually|(?:every|each) year)",
    "NOTICE": r"(?:notice|notif\w+|tells?\b|telling|informs?\b)",
    "CANCEL": r"\b(?:terminate|cancel|end)\b",
    "CANCELLED": r"\b(?:terminated|cancell?ed|ended)",
    "MAY": r"(?:\bmay\b|\bcan\b|(?:right|option|entitled|free|elect) to)",
    "AT_WILL": r"(?:for (?:its |their )?(?:own )?convenience|without (?:any )?(?:cause|reason)|at will"
    r"|for any (?:or no )?reason|(?:for|or) no reason|with or without|without (?:\w+ ){1,2}(?:a|any) reason)",
    "FAULT": r"(?:breach|default|\bfail|insolven|bankrupt|(?<!without )(?<!or )\bcause\b|violat"
    r"|force majeure|change (?:of|in) control|\bcure|receiver|misconduct|liquidat|infring)",
    "IF": r"(?:\bif\b|in the event|in case|\bshould\b|\bwhere\b|upon the occurrence|following events)",
    "SPECIAL_LOSS": r"(?:consequential|indirect\b|incidental|punitive|exemplary|special damages"
    r"|lost profits?|loss of (?:\w+ )?(?:profits?|revenue|business))",
    "NOT": r"(?:\bnot\b|\bno\b|\bneither\b|\bnor\b|\bnever\b|\bnone\b)",
    "OTHER_THING": r"(?:insurance|\bpolic(?:y|ies)\b|warranty period|letter of credit|patents?\b"
    r"|registration|confidential|surviv|\bcure\b|force majeure|non-?compet|solicit)",
}  # fmt: skip


@cache
def phrase(pattern: str) -> re.Pattern[str]:
    """Compile a pattern written in the notation of this module."""
    pattern = re.sub(r"\b[A-Z][A-Z_]+\b", lambda name: _VOCABULARY[name[0]], pattern)
    return re.compile(pattern.replace(" ~ ", r".{0,45}?").replace(" … ", r".{0,220}?"))


def says(wording: str, pattern: str) -> bool:
    return phrase(pattern).search(wording) is not None


@dataclass(frozen=True, slots=True)
class Rule:
    stems: tuple[str, ...]  # A sentence with none of these is passed over unread.
    needs: str  # What it must say, whatever else it does.
    cues: tuple[tuple[float, str], ...]
    heading: str  # A clause so headed ranks higher, but a heading alone finds nothing.

    def score(self, wording: str) -> float:
        if not says(wording, self.needs):
            return 0
        return sum(weight for weight, pattern in self.cues if says(wording, pattern))


RULES = {
    TermName.START: Rule(
        ("commenc", "begin", "start", "effect", "into force", "term:"),
        r"(?:DEAL|THE_TERM|^\W*(?:\w{1,4}\W+)?(?:the )?services?\b|^it\b) … BEGIN"
        r"|(?:effective|commencement|start) date|^effective (?:as of )?<date>|term: ~ <date>",
        (
            (5, r"(?:DEAL|THE_TERM|\bservices?|^it)(?: \([^)]*\))?,? (?:WILL )?BEGIN"),
            (5, r"(?:DEAL|THE_TERM) … (?:commencing|beginning|starting) (?:on |as of |from )?(?:the )?"
                r"(?:<date>|(?:effective|commencement) date)"),
            (5, r"<date>,? \((?:\w+ ){0,4}(?:effective|commencement|start) date\)"),
            (5, r"^\W*(?:the )?(?:effective|commencement|start) date(?::| ~ (?:means?|is|be)\b)"),
            (5, r"^effective (?:as of )?<date>|term: ~ <date>"),
            (2, r"THE_TERM"),
            (2, r"<date>"),
            (1, r"LAST|FINISH"),
            (-6, r"renewal (?:term|period) ~ BEGIN|OTHER_THING|terminat\w+ ~ BEGIN"),
        ),
        r"term\b|duration|commence|effective",
    ),
    TermName.TERM: Rule(
        ("term", "continu", "expir", "remain", "period", "duration", "valid", " end", " run", "effective"),
        r"DEAL|THE_TERM|\bterm\b|expir\w+ date|end date|services? BEGIN|^\W*(?:\w+\W+)?this \w+ WILL",
        (
            (3, r"(?:DEAL|THE_TERM)(?: \([^)]*\))?(?:, [^.;]{0,120},)? (?:hereof |hereunder )?(?:WILL,? |is )?"
                r"(?:(?:unless|subject) [^.;]{0,100}, )?(?:BEGIN|LAST|FINISH|be for|for\b|have an?)"),
            (3, r"\b(?:term|duration|period) of DEAL(?: \([^)]*\))?,? (?:WILL|is\b|BEGIN)"),
            (3, r"(?:initial|original|primary|minimum|fixed) (?:term|period)(?: \([^)]*\))?"
                r"(?: of ~ )?(?: WILL| is\b| means|:| of LENGTH)"),
            (3, r"\((?:[\w,]+ ){0,5}(?:term|(?:initial|contract) period)\)"),
            (4, r"(?:\bterm|contract period)(?: \([^)]*\))?(?::| means| shall mean) … "
                r"(?:LENGTH|<date>|anniversary|commenc)"),
            (5, r"(?:expiration|expiry|\bend) date(?::| means| shall mean| is) ~ <date>"),
            (3, r"LAST … (?:for ~ LENGTH|(?:until|through|up to) ~ (?:<date>|<blank>|anniversary))"
                r"|FINISH ~ (?:<date>|LENGTH|anniversary)|(?:term|period) of ~ LENGTH"
                r"|(?:be|is) (?:for )?(?:an? )?LENGTH|<date>,? (?:to|through|until) ~ <date>"),
            (2, r"LAST … (?:until|perpetu|indefinite|(?:so|as) long as)|unlimited period|indefinite (?:term|period)"),
            (2, r"BEGIN … (?:LAST|FINISH)"),
            (2, r"unless (?:\w+ ){0,3}terminated|terminated (?:earlier|sooner)"),
            (1, r"(?:effective|commencement) date|date hereof"),
            (-4, r"OTHER_THING"),
            (-3, r"^\W*(?:\w+\W+)?(?:IF|upon|during|thereafter|after)\b|FAULT"),
            (-3, r"(?:during|throughout) THE_TERM|MAY ~ CANCEL"),
            (-4, r"^(?:(?!BEGIN|\binitial term (?:of|shall)).)*(?:BY_ITSELF ~ RENEW|RENEW ~ BY_ITSELF|ROLLING)"),
            (-4, r"(?:remain\w*|rest|provisions) of DEAL|invalid|unenforceable"),
        ),
        r"\bterm\b|duration|period",
    ),
    TermName.RENEWAL: Rule(
        ("renew", "exten", "continu", "prolong", "roll", "successive", "evergreen"),
        r"RENEW|renewals?\b|extensions?\b|(?:continu|remain) … (?:FURTHER|ROLLING|BY_ITSELF)"
        r"|(?:BY_ITSELF|thereafter) ~ continu|successive",
        (
            (3, r"(?:DEAL|THE_TERM|\bit\b) … (?:WILL|MAY|\bis|then|BY_ITSELF) ~ (?:RENEW|continu)"
                r"|(?:DEAL|THE_TERM) (?:renews|extends|continues)|(?:MAY|WILL) ~ RENEW ~ (?:DEAL|THE_TERM)"),
            (3, r"BY_ITSELF ~ (?:RENEW|renewal|extension|continu)|(?:RENEW|continu) ~ BY_ITSELF"),
            (3, r"(?:RENEW|renewal|continu|thereafter) … (?:FURTHER ~ (?:LENGTH|terms?\b|periods?\b|year)|ROLLING)"
                r"|(?:RENEW|renewals?) (?:[\w,]+ ){0,8}(?:for|by) (?:[\w()]+ ){0,5}LENGTH"),
            (2, r"(?:option|right)s? (?:to RENEW|of renewal)|renewable"),
            (1, r"LENGTH|ROLLING"),
            (1, r"unless … NOTICE"),
            (1, r"(?:renewal|extension|extended) (?:term|period)s?\)"),
            (-4, r"OTHER_THING"),
            (-4, r"(?:time|deadline|date|delivery|payment)s? (?:\w+ ){0,6}(?:WILL|may) be extended|\bdelay"),
            (-4, r"unless (?:\w+ ){0,4}(?:or )?(?:extended|renewed)|(?:as|if) (?:\w+ ){0,3}(?:extended|renewed)"),
            (VETO, r"(?:WILL|does|do|may) not (?:be )?(?:BY_ITSELF )?(?:be )?RENEW|no (?:automatic )?renewal"),
            (VETO, r"(?:is|are) (?:hereby )?extended (?:by|until|to|through)|hereby (?:extended|renewed)"),
        ),
        r"renew|extension|\bterm\b|duration",
    ),
    TermName.RENEWAL_NOTICE: Rule(
        ("notice", "notif", "unless", "tell"),
        r"(?:LENGTH|<date>|<blank>) … (?:NOTICE|prior|before|advance)|NOTICE … (?:LENGTH|<date>|<blank>)",
        (
            (5, r"non-?renewal|not (?:to |be |wish to |want to )?RENEW"),
            (5, r"(?:RENEW|renewals?|FURTHER (?:periods?|terms?)|ROLLING|BY_ITSELF continu) … "
                r"(?:unless|until|except|provided) … (?:NOTICE|terminat|cancel)"),
            (5, r"unless … NOTICE … (?:RENEW|ROLLING)"),
            (3, r"(?:LENGTH|<blank>) ~ (?:prior to|before|in advance of|preceding) ~ (?:end|expir|anniversary|renewal|close)"),
            (2, r"(?:then[ -]current|renewal|initial|original|extended) (?:term|period)"),
            (1, r"terminat|cancel"),
            (-6, r"OTHER_THING"),
            (-4, r"(?:option|right|election|desire|intent\w*|wish\w*) to RENEW|pric(?:e|es|ing)\b ~ (?:increas|chang|adjust)"),
        ),
        r"renew|extension|\bterm\b|duration",
    ),
    TermName.TERMINATION_FOR_CONVENIENCE: Rule(
        ("termina", "cancel", " end this", " end the "),
        r"MAY … CANCEL|(?:may|can) ~ be CANCELLED|terminable|cancell?able|AT_WILL",
        (
            (2, r"MAY ~ CANCEL ~ (?:DEAL|THE_TERM|\bit\b)|DEAL … (?:(?:may|can) ~ be CANCELLED|terminable|cancell?able)"
                r"|party may CANCEL"),
            (5, r"(?:terminat|cancel|\bend\b) … AT_WILL|AT_WILL … MAY ~ CANCEL"),
            (3, r"(?:terminat|cancel|\bend\b) … at any time|at any time … (?:CANCEL|CANCELLED)"),
            (3, r"(?:LENGTH|<blank>) ~ NOTICE|NOTICE ~ LENGTH"),
            (1, r"(?:either|any|each) (?:party|of)|both parties"),
            (1, r"(?:sole|absolute|its) discretion|without (?:penalty|liability)"),
            (-5, r"FAULT"),
            (-3, r"IF|:$"),
            (4, r"with or without|for (?:its )?convenience|or (?:for )?no reason"),
            (-4, r"mutual\w* ~ (?:agree|consent)|agreement of (?:the|both|all)"),
            (-4, r"RENEW|non-?renewal|(?:prior to|before) the (?:end|expir\w+) of"),
            (-5, r"(?:upon|after|following|on) (?:the |any )?(?:expiration or )?termination|CANCEL (?:an?|any|the|such) (?:purchase )?order"),
            (VETO, r"(?:neither|no) party may ~ CANCEL|(?:may|shall|can) ?not (?:be )?(?:CANCEL|CANCELLED)|no right to CANCEL"),
        ),
        r"terminat|cancel|convenience",
    ),
    TermName.EXIT_FEE: Rule(
        ("terminat", "cancel", "liquidated", "exit ", "buyout", "buy-out", "break", " end this"),
        r"\bpa(?:y|id)|\bfee|charge|\bdue\b|\bowe|damages",
        (
            (5, r"(?:termination|cancellation|\bexit|\bbreak(?:-?up)?|buy-?out) (?:fee|charge|payment|penalty)"),
            (3, r"liquidated damages"),
            (2, r"IF … (?:terminat|cancel)|(?:upon|on) (?:such |early )?(?:termination|cancellation)|MAY CANCEL"),
            (3, r"(?:remaining|unexpired|remainder|balance|rest) (?:\w+ ){0,5}(?:term|period|months)|months? remaining"),
            (3, r"MAY CANCEL … (?:payment of|paying) ~ (?:amount|fee|sum)"),
            (1, r"WILL ~ pay|equal to"),
            (-6, r"refund|(?:without|\bno) (?:\w+ ){0,4}(?:termination |cancellation )?(?:fee|charge|penalt)"),
        ),
        r"terminat|cancel|liquidated",
    ),
    TermName.LIABILITY_CAP: Rule(
        ("liab", "damages", "responsible", "remed", "action", "claim"),
        r"NOT|limit|waive|exclu|maximum|\bsole\b|within|disclaim",
        (
            (6, r"liabilit(?:y|ies) … (?:NOT … (?:exceed|greater than|more than)|(?:is|be|are) (?:\w+ )?(?:limited|capped) (?:to|at|in))"
                r"|(?:no event|no circumstances?|no case|neither) … liabilit(?:y|ies).{0,400}(?:exceed|greater than|more than)"
                r"|NOT … liable … (?:in excess of|more than|exceed)|liable for no more"),
            (2, r"(?:total|aggregate|maximum|cumulative|entire) (?:\w+ )?liability"),
            (6, r"(?:NOT … (?:liable|liability|responsible|entitled|recover)|waive|disclaim|exclude).{0,350}SPECIAL_LOSS"),
            (5, r"NOT ~ (?:action|claim|suit) … (?:brought|commenced|bring) … (?:more than|after|later than) ~ LENGTH"
                r"|(?:action|claim|suit) … (?:brought|commenced) within LENGTH|NOT ~ bring ~ (?:action|claim) … LENGTH"),
            (5, r"(?:damages|recovery|remed(?:y|ies)) ~ (?:WILL|is|are) (?:be )?(?:limited to|not exceed)"),
            (3, r"(?:sole|exclusive) (?:and exclusive )?(?:remed|liability)"),
            (1, r"in no event|under no circumstances|\btort\b"),
            (-4, r"insurance|indemnify|hold ~ harmless|not limited to,? (?:any )?(?:reasonable )?attorney"),
            (-4, r"^\W*(?:\w+\W+)?nothing\b|(?:WILL|does|do) not (?:apply|limit)"),
        ),
        r"liabilit|damages|limitation",
    ),
    TermName.GOVERNING_LAW: Rule(
        ("law", "legislation"),
        r"govern|constru|interpret|appl(?:y|ies)|subject to|controll|enforced|determined",
        (
            (3, r"(?:governed|construed|interpreted|controlled|enforced|determined) … (?:by|with|under|to|within) … \blaws?\b"
                r"|(?:laws?|legislation)\b … (?:WILL (?:\w+ )?(?:govern|apply|control)|governs?\b|applies)"
                r"|subject to ~ laws? of"),
            (2, r"governed|governs?\b|construed|\blaw applies"),
            (2, r"laws? of (?:the )?(?:state|commonwealth|province|republic|people|england)"),
            (2, r"(?:conflicts?|choice)[ -]of[ -]laws?"),
            (1, r"DEAL"),
            (-3, r"arbitra|compl(?:y|iance)|organi[sz]ed|incorporated (?:under|in)|existing under"),
            (-3, r"(?:applicable|securities|tax|such|any|all) laws?\b(?! of)|invalid|unenforceable|permitted by"),
        ),
        r"\blaw|jurisdiction",
    ),
    TermName.HOLDOVER: Rule(
        ("possession", "hold", "sufferance"),
        r"holds? over|holding over|holdover|remains? in (?:possession|occupation)|at sufferance",
        ((5, r"expir|terminat|end of|sufferance|month[ -]to[ -]month"),),
        r"hold",
    ),
    TermName.EXTENSION: Rule(
        ("extend", "renewed"),
        r"(?:DEAL|THE_TERM|(?:expiration|expiry|end) date) ~ (?:is (?:hereby )?|shall be hereby )(?:extended|renewed)"
        r"|(?:agree to|hereby) extend ~ (?:DEAL|THE_TERM)",
        ((5, r"LENGTH|<date>"), (VETO, r"BY_ITSELF|IF|unless … NOTICE")),
        r"\bterm\b|extension",
    ),
}  # fmt: skip
