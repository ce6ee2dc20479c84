"""Cues for the right to walk away, and for what it costs."""

from reviewapp.facts.contract.rules import VETO, Rule, cue

_ENDS = r"(?:CANCEL|CANCELLED|terminable|cancell?able)"

FOR_CONVENIENCE = Rule(
    stems=(
        ("terminate", "terminable", "cancel", " end this", " end the ", "notice of termination",
         "until either"),
        ("notice", "any time", "convenience", "cause", "reason", "at will", "notif"),
    ),
    needs=r"AT_WILL|at any time|LENGTH|<blank>|discretion",
    cues=(
        # A right to end the whole contract.
        cue(
            3,
            r"MAY ~ CANCEL ~ (?:DEAL|THE_TERM|\bit\b|this \w+)|party may CANCEL",
            r"MAY,? [^.;]{0,120} CANCEL DEAL",
            r"(?:until|unless) (?:\w+ )?CANCELLED (?:\w+ ){0,3}by|until either party ~ NOTICE",
            r"(?:DEAL|THE_TERM|\bit\b) … (?:(?:may|can) ~ be CANCELLED|terminable|cancell?able)",
        ),
        cue(5, rf"(?:{_ENDS}|notice of termination) … AT_WILL", r"AT_WILL … MAY ~ CANCEL"),
        cue(2, rf"{_ENDS} … at any time", rf"at any time … {_ENDS}"),
        cue(2, r"(?:LENGTH|<blank>) ~ NOTICE|NOTICE ~ LENGTH", r"NOTICE … LENGTH ~ AHEAD_OF"),
        cue(1, r"(?:either|any|each) (?:party|of)|both parties"),
        cue(1, r"(?:sole|absolute|its) discretion|without (?:penalty|liability)"),
        cue(4, r"(?:with or without|for (?:its )?convenience|or (?:for )?no reason)"),
        # It needs a ground or the other side's consent, or it only stops a renewal.
        cue(-5, r"FAULT"),
        cue(-4, r"IF|:$|the following"),
        cue(-4, r"^(?!.*LENGTH).*(?:mutual\w* ~ (?:agree|consent)|agreement of (?:the|both|all))"),
        cue(-3, r"RENEW|ROLLING|non-?renewal|LENGTH ~ AHEAD_OF the (?:end|expir\w+) of"),
        cue(-5, r"^(?:upon|after|following|on) ~ termination|surviv"),
        cue(-6, r"CANCEL (?:an?|any|the|such) (?:purchase |work )?order|OTHER_THING ~ CANCEL"),
        cue(-3, r"^(?!.*(?:MAY|terminable|cancell?able|\bby\b|until))"),
        cue(
            VETO,
            r"(?:neither|no) party (?:may|shall) ~ CANCEL|no right to CANCEL",
            r"(?:may|shall|can) ?not (?:be )?(?:CANCEL|CANCELLED)",
            r"(?:is|be) CANCELLED (?:\w+ ){0,3}for any reason, ",
        ),
    ),
    heading=r"convenience|without cause|(?:early|voluntary|optional) terminat|cancell",
)  # fmt: skip

_LEAVES = r"(?:terminat|cancel|\bends?\b|\bleaves?\b|\bexit)"

EXIT_FEE = Rule(
    stems=(
        ("terminat", "cancel", "liquidated", "exit", "buyout", "buy-out", "break", " end", "leave"),
        ("pay", "paid", "fee", "charge", " due", " owe", "damages"),
    ),
    needs=r"\bpa(?:y|id)|\bfees?\b|\bcharges?\b|\bdue\b|\bowes?\b|liquidated",
    cues=(
        cue(5, r"\b(?:termination|cancellation|exit|break(?:-?up)?|buy-?out) (?:fee|charge|pay)"),
        cue(2, r"liquidated damages"),
        cue(2, rf"IF … {_LEAVES}|MAY CANCEL|(?:upon|\bon|early) ~ (?:termination|cancellation)"),
        cue(
            2,
            rf"{_LEAVES} ~ (?:early|AHEAD_OF (?:the )?(?:end|expir|close))|early {_LEAVES}",
        ),
        # The price of the time that is left.
        cue(
            3,
            r"\b(?:remain\w+|unexpired|balance|rest) (?:\w+ ){0,5}(?:term|period|months|monthly)\b",
            r"months? (?:remaining|left)",
            r"MAY CANCEL … (?:payment of|paying) ~ (?:amount|fee|sum|\d)",
        ),
        cue(1, r"WILL ~ pay|equal to"),
        cue(-6, r"refund|(?:without|\bno) (?:\w+ ){0,5}(?:fee|charge|penalt|payment|paying)"),
        cue(-3, r"^(?!.*WILL).*(?:FAULT|delinquent|past due)(?!.* due\b)"),
    ),
    heading=r"liquidated|(?:termination|cancellation) (?:fee|charge)",
)
