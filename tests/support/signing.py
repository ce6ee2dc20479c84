"""A small matter with a finished review, and the steps of signing it off."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from reviewapp.matters.models import Review
from reviewapp.matters.services.files import source_add, version_add
from reviewapp.matters.services.matters import matter_create
from reviewapp.matters.services.reviews import review_start
from reviewapp.signoff.display import Standing
from reviewapp.signoff.models import Decision, Signoff
from reviewapp.signoff.services.decisions import signoff_decide
from reviewapp.signoff.services.requests import signoff_request
from reviewapp.teams.errors import Refused
from tests.support import panel

TITLE = "Project Kestrel"
LETTER = "Dear Ms. Odell,\n\nOur engineer can meet yours on any weekday.\n\nSincerely,\nR. Vance\n"
# The built-in checks stop this one, for its sum.
WRONG_LETTER = (
    "March 10, 2031\n\nDear Ms. Odell,\n\nInvoice 1041 for $950.00 is unpaid. "
    "Please pay $950.00 by March 31, 2031.\n\nSincerely,\nR. Vance\n"
)
INVOICE = (
    "INVOICE\nInvoice number: 1041\nInvoice date: January 5, 2031\nDue date: February 4, 2031\n"
    "Description\tAmount\nPump repair\t$590.00\nTotal\t$590.00\n"
)
SOURCES = {"mail.eml": panel.MAIL, "invoice.txt": INVOICE}


def new_matter(team, author, letter=LETTER, sources=SOURCES, title=TITLE):
    matter = matter_create(team=team, actor=author, title=title)
    version_add(matter=matter, actor=author, name="letter.txt", content=letter.encode())
    for name, content in sources.items():
        source_add(matter=matter, actor=author, name=name, content=content.encode())
    return matter


def finished_review(matter, author, finish_runs):
    started = review_start(matter=matter, actor=author)
    finish_runs()
    return Review.objects.get(pk=started.pk)


def ask(review, *approvers, **options):
    actor = review.version.author
    return signoff_request(review=review, actor=actor, approvers=approvers, **options)


def approve(signoff, actor):
    signoff = fresh(signoff)
    points = [point.key for point in Standing(signoff.review, actor).points]
    signoff_decide(signoff=signoff, actor=actor, decision=Decision.APPROVE, acknowledged=points)
    return fresh(signoff)


def reject(signoff, actor, decision=Decision.REJECT):
    signoff_decide(signoff=fresh(signoff), actor=actor, decision=decision, comment="Too soft.")
    return fresh(signoff)


def fresh(signoff):
    return Signoff.objects.get(pk=signoff.pk)


def set_policy(team, **values):
    type(team).objects.filter(pk=team.pk).update(**values)
    team.refresh_from_db()


def at_once(*acts):
    """Runs each on a thread and a connection of its own. Returns whether each was not refused."""
    start = Barrier(len(acts))

    def run(act):
        try:
            connection.ensure_connection()
            start.wait()
            act()
        except Refused:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))
