"""What callers send."""

from datetime import date
from typing import Annotated

from ninja import Schema
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from reviewapp.facts.sources import Kind
from reviewapp.llm.personas import DEFAULT_PANEL
from reviewapp.matters.models import MAX_NAME, MatterFile
from reviewapp.review.request import PANELS, Level
from reviewapp.signoff.models import LONGEST_HOW, LONGEST_TEXT, Decision


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("it holds a NUL character")
    return text


def _known_panel(panel: str) -> str:
    if panel not in PANELS:
        raise ValueError(f"choose one of {', '.join(PANELS)}")
    return panel


Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=LONGEST_TEXT),
    AfterValidator(_storable),
]
Name = Annotated[Text, Field(max_length=MAX_NAME)]


class Body(BaseModel):
    # A misspelt `rules_only` must not pass for its default, which sends documents to a model.
    model_config = ConfigDict(extra="forbid")


class NewMatter(Body):
    title: Name = ""
    acting_for: Name = ""
    send_date: date | None = None
    panel: Annotated[str, AfterValidator(_known_panel)] = DEFAULT_PANEL
    level: Level = Level.ADVERSARIAL
    rules_only: bool = False


class Upload(Schema):
    part: MatterFile.Part
    kind: Kind | None = None
    internal: bool = False


class NewSignoff(Body):
    approvers: list[Name] = Field(min_length=1, max_length=50, description="E-mail addresses.")
    in_order: bool = False
    note: Text = ""


class NewDecision(Body):
    decision: Decision
    comment: Text = ""
    acknowledged: list[str] = Field([], description="Keys from the review's conditions.")


class NewRemark(Body):
    report_sha256: str = Field(description="Of the report that you read.")
    text: Text = Field(description="The comment, or the reason.")


class NewSending(Body):
    on: date
    how: Annotated[Text, Field(max_length=LONGEST_HOW)]
