"""A review that can be held in mid-call, after its "do not send" mail, while something breaks."""

from collections import Counter
from threading import Event

from tests.support.panel import LETTER, MAIL, agreeable, finding, finds, panel
from tests.support.processes import PATIENCE_SECONDS, wait_until
from tests.support.visitor import Visitor

FILES = ("letter.txt", LETTER), {"mail.eml": MAIL}


class Scene:
    def __init__(self, install, model, smtp):
        self.install, self.model, self.smtp = install, model, smtp
        self.visitor = Visitor(install)
        self.released = Event()
        blocker = finds(finding(severity="blocker"))
        model.script = panel({"Our litigator": blocker, "Reviser": self._revise_when_released})
        install.environment |= model.environment
        install.environment |= {"EMAIL_URL": smtp.url, "COLDREAD_LEASE_SECONDS": "5"}

    def open(self):
        """A web server with no worker, and an owner."""
        self.install.start("--no-worker")
        self.visitor.set_up()

    def submit(self):
        self.matter = self.visitor.review(*FILES)

    def wait_until_held(self):
        wait_until(lambda: any(call.role == "Reviser" for call in self.model.calls), "the reviser")
        sent = "SELECT 1 FROM mail_message WHERE state = 'sent'"
        wait_until(lambda: self.install.query(sent), "the mail")

    def assert_ends_well(self, *, asked_again=()):
        self.released.set()
        report = self.visitor.report(self.matter)
        assert (report["verdict"], report["complete"]) == ("do_not_send", True)
        times_asked = Counter((call.role, call.raw) for call in self.model.calls)
        repeats = [role for (role, _), times in times_asked.items() for _ in range(times - 1)]
        assert repeats == list(asked_again)
        assert len(self.install.query("SELECT 1 FROM mail_message")) == 1
        assert len(self.smtp.received) == 1

    def _revise_when_released(self, call):
        self.released.wait(PATIENCE_SECONDS)
        return agreeable(call)
