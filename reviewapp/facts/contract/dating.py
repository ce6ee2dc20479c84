"""When a contract was made, and what day its words for a start come to."""

from collections.abc import Sequence
from datetime import date

from reviewapp.facts.contract.statements import Statement
from reviewapp.facts.contract.values import full_date
from reviewapp.facts.contract.wording import phrase, says

OPENING = 6_000  # Characters in which a contract dates itself, after any cover and contents.
DATELINE = 400

_MADE = (
    r"(?:\bmade|entered into|\bdated?|executed|signed|accepted|agreed?|(?:^|\),? |is )effective)\b"
    r"(?:\W+(?:and|entered|into|effective|as|of|from|on|this|the|at))*\W*$"
)
_STARTS = (
    r"(?:BEGIN|with effect|^effective|\bfrom|term:|start(?::| date))"
    r"(?:\W+(?:on|upon|as|of|from|at|with|the|this|and including)\b)*\W*"
)
_SIGNING = (
    r"(?:date|day) (?:first |hereof|(?:set forth |written |stated )?above|of DEAL|signed)"
    r"|(?:date of (?:the |its )?)?(?:execution|signing|signature)"
    r"|when (?:\w+ ){0,4}(?:signed|executed)"
)
_NAMED_DAY = r"(?P<name>(?:[a-z-]+ ){1,3}?date)\b"


class Calendar:
    """The dates that one contract gives itself."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements
        self.made = next(filter(_made_on, self._opening()), None)

    @property
    def made_on(self) -> date | None:
        return _made_on(self.made) if self.made else None

    def start_in(self, statement: Statement) -> date | None:
        """None where the start hangs on an event, or on a date that is given nowhere."""
        for mention in statement.dates:
            if says(statement.before(mention.span), _STARTS + "$"):
                return full_date(mention)
        for cue in phrase(_STARTS).finditer(statement.wording):
            if day := self.day_meant(statement.wording[cue.end() :]):
                return day
        name = phrase(r"(?:effective|commencement|start) date").search(statement.wording)
        return self._defined_in(statement, name[0]) if name else None

    def day_meant(self, words: str) -> date | None:
        """The day for words such as "date first written above" or "effective date"."""
        if phrase(_SIGNING).match(words):
            return self.made_on
        named = phrase(_NAMED_DAY).match(words)
        if not named:
            return None
        name = named["name"]
        uses = (s for s in self._statements if name in s.text.lower())
        definitions = [s for s in uses if says(s.wording, f"{_defines(name)}|{_labels(name)}")]
        if not definitions and name in ("effective date", "agreement date"):
            return self.made_on
        return next(filter(None, (self._defined_in(s, name) for s in definitions)), None)

    def _defined_in(self, statement: Statement, name: str) -> date | None:
        for mention in statement.dates:
            before, after = statement.before(mention.span), statement.after(mention.span)
            if says(after, f"^,? ?{_labels(name)}") or says(before, _defines(name) + _NO_OFFSET):
                return full_date(mention)
        by_signing = rf"{_defines(name)} (?:the )?(?:{_SIGNING})|(?:{_SIGNING}) ~ {_labels(name)}"
        return self.made_on if says(statement.wording, by_signing) else None

    def _opening(self) -> list[Statement]:
        opening = [statement for statement in self._statements if statement.span.start < OPENING]
        return [s for s in opening if not s.text.lower().startswith("whereas")]


_NO_OFFSET = r"(?:(?!<period>|later|earlier).){0,90}$"


def _defines(name: str) -> str:
    return rf"\b{name}(?: of DEAL)?(?::|(?= <date>)| means| shall mean| is\b| (?:shall|will) be)"


def _labels(name: str) -> str:
    return rf"\((?:[\w,]+ ){{0,5}}'?{name}'?\)"


def _made_on(statement: Statement) -> date | None:
    """ "The Agreement dated May 1" dates some other document; "this Agreement dated" does not."""
    for mention in statement.dates:
        before = statement.before(mention.span)[-120:]
        another = r"\b(?:the|that certain|an?) (?:[\w-]+ ){0,5}(?:agreement|contract|lease),? dated"
        is_dateline = mention.span == (0, len(statement.text)) and statement.span.start < DATELINE
        if (is_dateline or says(before, _MADE)) and not says(before, another + r"[\w ]*$"):
            return full_date(mention)
    return None
