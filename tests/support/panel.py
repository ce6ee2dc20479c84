"""Scripted reviewers, and a small matter for them to review."""

import hashlib
import json
import re
from datetime import date
from decimal import Decimal

from reviewapp.jobs.model import FINAL, FileRef, Tools
from reviewapp.jobs.pool import run_to_end
from reviewapp.llm.config import Engine
from reviewapp.llm.meter import MemoryMeter
from reviewapp.review.method import LetterReview
from reviewapp.review.report import Report
from reviewapp.review.request import ReviewRequest, SourceRef

LETTER = """\
March 10, 2031

Dear Ms. Odell,

You admitted on February 2 that the pumps were faulty. We would like them repaired.

Our engineer can meet yours at the site on any weekday morning.

Sincerely,
R. Vance
"""
MAIL = """\
From: Kit Odell <kit@example.com>
To: R. Vance <vance@example.com>
Date: Sun, 2 Feb 2031 09:00:00 +0000
Subject: Pumps

We are sorry about the noise, but our tests show that the pumps are sound. A visit costs $140.00.
"""
ADMITTED = "You admitted on February 2 that the pumps were faulty"
SOUND = {"file": "mail.eml", "quote": "our tests show that the pumps are sound"}
COLD = {"Auditor", "Our litigator", "Opposing counsel"}
FINALS = {"The judge", "The recipient"}


def finding(letter_quote=ADMITTED, evidence=(SOUND,), **fields):
    return {
        "letter_quote": letter_quote,
        "evidence": list(evidence),
        "no_source_says": False,
        "calculations": [],
        "kind": "overstatement",
        "severity": "major",
        "summary": "She admitted nothing.",
        "working": "",
        "fix": "Say what she wrote.",
        "assumes": [],
    } | fields


def claim(letter_quote, **fields):
    return {
        "letter_quote": letter_quote,
        "evidence": [],
        "calculations": [],
        "basis": "inferred",
        "status": "not_checkable",
        "note": "",
    } | fields


def draft_in(call):
    """The name and text of the letter in a request."""
    found = re.search(r'<(draft-\w+) name="(.*?)">\n(.*?)\n</\1>', call.text, re.DOTALL)
    return found[2], found[3]


def listed_in(call):
    return json.loads(re.search(r"<(list-\w+) .*?>\n(.*)\n</\1>", call.task, re.DOTALL)[2])


def reading(call, findings=(), **fields):
    """A reviewer's reply with its whole checklist answered."""
    name, text = draft_in(call)
    line = max(text.splitlines(), key=len)[:200].rsplit(" ", 1)[0]
    checked = {"answer": "checked", "evidence": [{"file": name, "quote": line}], "note": ""}
    return {
        "checklist": [{"item": item, **checked} for item in range(1, 13)],
        "findings": list(findings),
        "claims": [claim(line)] if call.role == "Self-auditor" else [],
        "cut_lines": [],
    } | fields


def rulings(call, **fields):
    confirmed = {"evidence": [], "calculations": [], "reason": "It is so.", "ruling": "confirmed"}
    return {
        "rulings": [
            {"id": each["id"], "severity": each["severity"], "same_as": "", **confirmed, **fields}
            for each in listed_in(call)
        ]
    }


def edits(*pairs, left=()):
    """Each says that it answers the first finding of whichever hearing it follows."""
    answers = {"corrections": ["f1", "r0f1", "r1f1", "r2f1"], "calculations": []}
    changes = [{"old": old, "new": new, **answers} for old, new in pairs]
    return {"edits": changes, "left_to_author": list(left)}


def agreeable(call):
    """Finds nothing, confirms whatever is put to it, and changes nothing."""
    if call.shape == "Reading":
        return reading(call)
    if call.shape == "Rulings":
        return rulings(call)
    return {"Edits": edits(), "Tallies": {"tallies": [], "could_not_check": []}}[call.shape]


def panel(by_role):
    """A script in which each named role has its own function, and the rest are agreeable."""
    return lambda call: by_role.get(call.role, agreeable)(call)


def finds(*findings):
    return lambda call: reading(call, findings)


def review(letter=LETTER, sources=None, *, drafts=None, internal=(), cap="5", **options):
    contents = {}

    def add(name, content):
        content = content.encode() if isinstance(content, str) else content
        contents[sha256 := hashlib.sha256(content).hexdigest()] = content
        return FileRef(name, sha256)

    sources = {"mail.eml": MAIL} if sources is None else sources
    request = ReviewRequest(
        letter=add("letter.txt", letter),
        sources=tuple(SourceRef(add(n, c), internal=n in internal) for n, c in sources.items()),
        drafts=tuple(add(name, content) for name, content in (drafts or {}).items()),
        **{"requested_on": date(2031, 3, 10), "engine": Engine.CLAUDE} | options,
    )
    tools = Tools(open_file=contents.__getitem__, meter=MemoryMeter(Decimal(cap)))
    return run_to_end(LetterReview(request), tools).artifact(FINAL, Report)
