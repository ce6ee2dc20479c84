import pytest

from reviewapp.llm.personas import BadPersona, Seat, parse_persona, shipped_personas

TAX = "---\ntitle: Tax adviser\nseat: cold\nchecklist:\n  - VAT is right.\n---\nCheck the tax.\n"


def test_every_shipped_persona_has_a_checklist_and_shortcuts():
    assert all(persona.checklist and persona.shortcuts for persona in shipped_personas())


@pytest.mark.parametrize("text", [TAX, "\ufeff" + TAX.replace("\n", "\r\n")])
def test_reads_front_matter_and_brief(text):
    persona = parse_persona("tax", text)
    assert (persona.title, persona.seat, persona.brief) == (
        "Tax adviser",
        Seat.COLD,
        "Check the tax.",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Check the tax.", "starts with front matter"),
        (TAX.replace("cold", "warm"), "seat"),
        (TAX.replace("title: Tax adviser\n", ""), "title"),
        (TAX.replace("Check the tax.", ""), "needs a checklist and a brief"),
        ("---\n- a list\n---\nBrief.", "front matter is not right"),
    ],
)
def test_names_what_is_wrong_with_a_persona(text, cause):
    with pytest.raises(BadPersona, match=cause):
        parse_persona("tax", text)
