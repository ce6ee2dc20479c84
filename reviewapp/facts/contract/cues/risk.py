"""Cues for limits on liability, and for the law under which they are read."""

from reviewapp.facts.contract.rules import Rule, cue

_LIABILITY = r"liabilit(?:y|ies)"

LIABILITY_CAP = Rule(
    stems=(
        ("liab", "damages", "responsible", "remed", "brought", "commenced", "bring"),
        ("exceed", "limit", "consequential", "indirect", "incidental", "punitive", "profit",
         "than", "excess", "sole", "exclusive", "within", "maximum", "capped"),
    ),
    cues=(
        # A ceiling.
        cue(
            6,
            rf"(?:{_LIABILITY}|liable to).{{0,450}}"
            r"(?:NOT ~ MORE_THAN|(?:is|be|are) (?:\w+ )?(?:limited|capped) (?:to|at|in)\b)",
            rf"(?:no event|no circumstances?|no case|neither) … {_LIABILITY}.{{0,450}}MORE_THAN",
            r"NOT … liable … MORE_THAN|liable (?:for no more|only for)",
            r"NOT … liab … other than (?:\w+ )?direct",
            r"(?:total|aggregate|maximum) liability … WILL be",
        ),
        cue(3, r"(?:total|aggregate|maximum|cumulative|entire) (?:\w+ )?liability"),
        # Kinds of loss that are shut out.
        cue(
            6,
            r"NOT.{0,350}(?:liable|liability|responsible|entitled|recover).{0,350}SPECIAL_LOSS",
            r"(?:waive|disclaim|exclu[ds]) … SPECIAL_LOSS ~ (?:damages|loss|profit)",
            r"(?:no event|no circumstances?) … (?:damages|liable) … SPECIAL_LOSS",
            r"SPECIAL_LOSS … (?:are|is) (?:\w+ )?(?:excluded|waived|disclaimed)",
        ),
        # A time bar, or a limit on remedies.
        cue(
            5,
            r"NOT ~ LAWSUIT … (?:brought|commenced) … (?:MORE_THAN|after|later than) ~ LENGTH",
            r"LAWSUIT … (?:brought|commenced) within LENGTH|NOT ~ bring ~ LAWSUIT … LENGTH",
            r"(?:damages|recovery|remed(?:y|ies)) ~ (?:be|is|are) limited to|damages ~ not exceed",
        ),
        cue(4, r"(?:sole|exclusive) (?:and exclusive )?(?:remed|liability)"),
        cue(1, r"in no event|under no circumstances|\btort\b|possibility of"),
        # Insurance, an indemnity, or an exception to the limit.
        cue(-4, r"^.{0,200}(?:insurance|(?:WILL|agrees to) (?:\w+,? ){0,2}indemnify)|\bjury"),
        cue(-4, r"^nothing\b|^.{0,120}(?:WILL|does|do) not (?:apply|limit)|WILL survive"),
    ),
    heading=r"liabilit|damages|limitation",
)  # fmt: skip

GOVERNING_LAW = Rule(
    stems=(
        ("law", "legislation"),
        (
            "govern",
            "constru",
            "interpret",
            "appl",
            "subject to",
            "controll",
            "enforced",
            "determin",
        ),
    ),
    needs=r"\blaws?\b|legislation",
    cues=(
        cue(
            3,
            r"(?:governed|construed|interpreted|controlled|enforced|determined) … "
            r"\b(?:by|with|under|to|within)\b … \blaws?\b",
            r"(?:laws?|legislation)\b … (?:WILL (?:\w+ )?(?:apply|control)|governs?\b|applies)",
            r"subject to ~ laws? of",
        ),
        cue(
            2, r"governed|governs?\b|(?:construed|interpreted)(?! as)|\blaw (?:applies|WILL apply)"
        ),
        cue(
            2,
            r"(?:laws?|legislation) of (?:the )?(?:\w+ )?(?:state|commonwealth|province|republic)",
        ),
        cue(2, r"(?:conflicts?|choice)[ -]of[ -]laws?"),
        cue(1, r"DEAL"),
        cue(-3, r"^.{0,100}arbitra|compl(?:y|iance)|organi[sz]ed|(?:incorporated|existing) under"),
        cue(-3, r"(?:applicable|securities|tax|such|any|all|by) laws?\b(?! of| and jurisd| \d)"),
        cue(-3, r"^IF|invalid|unenforceable"),
    ),
    heading=r"\blaws?\b|jurisdiction",
)
