"""Cues for when a contract starts, how long it runs, and what follows."""

from reviewapp.facts.contract.rules import VETO, Rule, cue

_ASIDE = r"(?: ?\([^)]*\))?(?:, [^.;]{0,140},)?"
_SUBJECT = rf"(?:DEAL|THE_TERM|^(?:the )?services?|^this \w+){_ASIDE} (?:hereof |hereunder )?"
_NAMED_START = r"(?:effective|commencement|start) date"
_RENEWAL_HEADING = r"renew|extension|\bterm\b|duration"

START = Rule(
    stems=(
        ("commenc", "begin", "began", "start", "effective", "takes effect", "take effect", "term:"),
    ),
    needs=rf"BEGIN|{_NAMED_START}|^effective|term:",
    cues=(
        cue(
            5,
            rf"{_SUBJECT}(?:WILL )?BEGIN",
            rf"(?:DEAL|THE_TERM) … (?:commenc|beginn|start)ing ~ (?:<date>|{_NAMED_START})",
            rf"<date>,? \((?:\w+ ){{0,4}}{_NAMED_START}\)",
            rf"^(?:the )?(?:\w+ )?{_NAMED_START}(?::| <date>| ~ (?:means?|is|be)\b)",
            rf"^effective (?:as of )?<date>|term: ~ <date>|{_NAMED_START}: <date>",
        ),
        cue(2, r"THE_TERM"),
        cue(2, r"<date>"),
        cue(1, r"LAST|FINISH"),
        cue(-7, r"(?:renewal (?:term|period)|terminat\w+|OTHER_THING|before the) ~ BEGIN"),
    ),
    heading=r"\bterm\b|duration|commence|effective",
)

TERM = Rule(
    stems=(
        ("term ", "term)", "term:", "term,", "term\"", "term”", "continu", "expir", "remain",
         "period", "duration", "valid", " end", "end date", " run", "starting", "commencing",
         "beginning", "s from ", " last", "effective", "terminate "),
        ("year", "month", "until", "date", "anniversary", "perpetu", "indefinite", "unlimited",
         "long as", " 19", " 20", "/", "through", "commenc", "begin", "term)", "expire"),
    ),
    needs=r"LAST|FINISH|LENGTH|<date> ~ <date>|\bterm\b|perpetu|unlimited|indefinite|date:",
    cues=(
        # The contract or its term is the subject.
        cue(
            3,
            rf"{_SUBJECT}(?:WILL,? |is )?(?:(?:unless|subject) [^.;]{{0,100}}, )?"
            r"(?:automatically )?"
            r"(?:BEGIN|LAST|FINISH|(?:be )?for\b|ha(?:ve|s) an?\b|(?:be )?LENGTH|(?:be )?from\b)",
        ),
        cue(
            3,
            rf"\b(?:term|duration|period) of (?:DEAL|this \w+){_ASIDE} (?:WILL|is\b|BEGIN)",
            r"(?:initial|original|primary|minimum|fixed)\)? (?:\w+ )?(?:term|period)"
            rf"{_ASIDE}(?: of ~ )?(?: WILL| is\b| means|:| of LENGTH)",
        ),
        cue(3, r"\((?:[\w,]+ ){0,6}(?:term|(?:initial|contract) period)\)"),
        # A definition, an entry on a form, or a length with its first day.
        cue(
            5,
            r"^(?:THE_TERM)(?::| means| shall mean) … (?:LENGTH|<date>|anniversary|commenc)",
            r"^(?:THE_TERM) (?:LENGTH|<date>)",
            r"(?:expiration|expiry|\bend) date(?:(?::| means| shall mean| is) ~ | )<date>",
            r"\bfor (?:an? (?:\w+ )?(?:term|period) of )?LENGTH,? "
            r"(?:(?:commenc|beginn|start)ing(?: on)?|from) <date>",
        ),
        # A length or a last day.
        cue(
            3,
            r"LAST … (?:for ~ LENGTH|(?:until|through|up to) ~ (?:<date>|<blank>|anniversary))",
            r"FINISH ~ (?:<date>|LENGTH|anniversary)",
            r"(?:term|period) of ~ LENGTH|\b(?:be|is) (?:for )?(?:an? )?LENGTH",
            r"<date>,? (?:to|through|until|[–-]) ~ <date>",
        ),
        # An open end.
        cue(
            2,
            r"LAST … (?:until|perpetu|indefinite|(?:so|as) long as)",
            r"(?:unlimited|indefinite|perpetual) (?:term|period)|(?:be|is) perpetual",
            r"FINISH (?:when|upon|on the date)|duration of",
            r"FINISH ~ (?:earlie|late)(?:r|st) (?:of|to occur)",
        ),
        cue(2, r"BEGIN … (?:LAST|FINISH)"),
        cue(2, r"unless (?:\w+ ){0,3}terminated|terminated (?:earlier|sooner)|earlier termination"),
        cue(1, r"(?:effective|commencement) date|date hereof"),
        # It is about something else that lasts, or about what happens meanwhile.
        cue(-4, r"^.{0,110}OTHER_THING", r"non-? ?compet|compete\b|surviv"),
        cue(-3, r"^(?:IF|upon|during|thereafter|after)\b", r"^.{0,110}FAULT"),
        cue(-3, r"^.{0,150}(?:(?:during|throughout) THE_TERM|MAY ~ (?:CANCEL|RENEW|be amended))"),
        cue(-4, r"^(?:(?!BEGIN|LENGTH|<date>).)*(?:BY_ITSELF ~ RENEW|RENEW ~ BY_ITSELF|ROLLING)"),
        cue(-4, r"(?:remain\w*|rest) (?:\w+ )?of DEAL|invalid|unenforceable|waiver"),
        cue(-8, r"^(?:\w+ )?(?:payment|credit|renewal|extension) term\b"),
        cue(-3, rf"^(?!.*(?:{_SUBJECT}|DEAL|THE_TERM|\bterm\b|hereunder|date\b|ing ~ <date>))"),
    ),
    heading=r"\bterm\b|duration|period",
)  # fmt: skip

RENEWAL = Rule(
    stems=(
        ("renew", "exten", "continu", "prolong", "roll", "successive", "automatic", "to year",
         "to month", "new term", "further term", "further period", "carry on", "carries on"),
        ("term", "year", "month", "period", "agreement", "contract"),
    ),
    needs=r"renew|BY_ITSELF|ROLLING|FURTHER ~ (?:LENGTH|term|period|year)"
    r"|RENEW … (?:LENGTH|<date>)",
    cues=(
        # The contract is what goes on.
        cue(
            3,
            r"(?:DEAL|THE_TERM|\bit\b|^this \w+) … (?:WILL|MAY|\bis|then|BY_ITSELF) ~ RENEW",
            r"(?:DEAL|THE_TERM) (?:renews|extends|rolls)",
            r"(?:MAY|WILL) ~ RENEW ~ (?:DEAL|THE_TERM)",
            r"(?:DEAL|THE_TERM|\bit\b) … (?:continu|remain|stay) ~ (?:FURTHER|ROLLING|BY_ITSELF)",
            r"(?:DEAL|THE_TERM|\bit\b) … (?:BY_ITSELF|thereafter) ~ (?:continu|remain|stay)",
            r"FURTHER (?:term|period) ~ BEGIN|^renewal(?: term)?:",
        ),
        cue(
            3,
            r"BY_ITSELF ~ (?:RENEW|renewal|extension|continu|stay|remain)",
            r"(?:RENEW|continu) ~ BY_ITSELF",
        ),
        # For how long.
        cue(
            3,
            r"(?:RENEW|renewal|continu|thereafter) … FURTHER ~ (?:LENGTH|terms?\b|periods?\b|year)",
            r"(?:RENEW|renewal|continu|remain in) ~ ROLLING|ROLLING thereafter",
            r"(?:RENEW|renewals?) (?:[\w,]+ ){0,8}(?:for|by) (?:[\w()]+ ){0,5}LENGTH",
            r"FAILING … FURTHER (?:term|period)|FURTHER (?:term|period) … FAILING",
            r"^renewal(?: term)?: ~ LENGTH",
            r"renewable ~ LENGTH|LENGTH (?:renewal|extension|option) (?:terms?|periods?)",
        ),
        cue(2, r"(?:option|right)s? (?:to RENEW|of renewal)|renewable|may (?:be )?renew"),
        cue(1, r"LENGTH|ROLLING"),
        cue(1, r"FAILING … (?:NOTICE|cancel)"),
        cue(1, r"(?:renewal|extension|extended) (?:term|period)s?\)"),
        # Something else is renewed, or an extension is only mentioned.
        cue(-4, r"^(?!.*(?:DEAL|\bterms?\b|period|\bit\b|^this |^renewal|services?\b))"),
        cue(-4, r"^.{0,150}OTHER_THING"),
        cue(-4, r"(?:time|deadline|delivery|payment)s? (?:\w+ ){0,6}(?:WILL|may) be extended"),
        cue(
            -3,
            r"\bdelay|^IF … (?:fail|has not)|^during|(?:including|and) any (?:renewal|extension)",
        ),
        cue(-3, r"\b(?:unless|as|if) (?:\w+ ){0,4}(?:extended|renewed)"),
        cue(
            VETO,
            r"(?:WILL|does|do|may) not (?:be )?(?:BY_ITSELF )?(?:be )?RENEW(?! (?:if|beyond))",
            r"no (?:automatic )?renewal",
            r"hereby (?:extended|renewed)|^(?!IF).{0,60} is extended (?:by|until|to|through)",
        ),
    ),
    heading=_RENEWAL_HEADING,
)  # fmt: skip

RENEWAL_NOTICE = Rule(
    stems=(
        ("notice", "notif", "unless", "tell"),
        ("renew", "exten", "continu", "successive", "expir", "end of", "anniversary", "to year"),
    ),
    needs=r"(?:LENGTH|<blank>) ~ (?:NOTICE|AHEAD_OF)|NOTICE … (?:LENGTH|<date>|<blank>)",
    cues=(
        # The notice is what stops a renewal.
        cue(
            5,
            r"non-? ?renewal|\bnot (?:to |be |wish to |want to |intend to )?RENEW",
            r"(?:RENEW|renewals?|FURTHER ~ (?:periods?|terms?)|ROLLING|BY_ITSELF continu) … "
            r"(?:unless|until|except|provided|subject to) … NOTICE",
            r"FAILING … NOTICE … (?:RENEW|ROLLING)|(?:prevent|avoid|stop|opt out of) ~ renew",
        ),
        cue(3, r"(?:LENGTH|<blank>) ~ AHEAD_OF ~ (?:\bend|expir|anniversary|renewal|close)"),
        cue(2, r"(?:current|renewal|initial|original|extended) (?:term|period)"),
        cue(1, r"terminat|cancel"),
        # It is an insurer's notice, or the notice that takes up an option.
        cue(-6, r"^.{0,150}OTHER_THING", r"cancellation(?:,| or) non-?renewal"),
        cue(-4, r"(?:option|right|election|desire|intent\w*|wish\w*) to RENEW"),
        cue(-4, r"(?:prices?|pricing|fees?) ~ (?:increas|chang|adjust)|^IF … WILL pay"),
        cue(-3, r"^(?!.*(?:renew|exten[ds]|successive|ROLLING|continu|current|\bterm\b))"),
        cue(-3, r"arbitra|^(?!.*(?:terminat|cancel|renew|exten[ds]|expir|continu))"),
    ),
    heading=_RENEWAL_HEADING,
)

HOLDOVER = Rule(
    stems=(("hold over", "holds over", "holding over", "holdover", "remain", "sufferance"),
           ("over", "possession", "occupation", "sufferance")),
    cues=(
        cue(4, r"hold(?:s|ing)? ?over|remains? in (?:possession|occupation)|at sufferance"),
        cue(1, r"expir|terminat|end of|sufferance|month[ -]to[ -]month"),
    ),
    heading=r"hold",
)  # fmt: skip

EXTENSION = Rule(
    stems=(("is extended", "is renewed", "hereby extend", "hereby renew", "agree to extend"),),
    cues=(
        cue(
            5,
            r"(?:DEAL|THE_TERM|(?:expir\w+|end) date) ~ is (?:hereby )?(?:extended|renewed)",
            r"(?:agree to|hereby) extend ~ (?:DEAL|THE_TERM)",
        ),
        cue(VETO, r"BY_ITSELF|IF|unless|^(?!.*(?:LENGTH|<date>))"),
    ),
    heading=r"\bterm\b|extension",
)
