from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from reviewapp.mail.delivery import LONGEST_WAIT, outbox_deliver
from reviewapp.mail.models import Message
from reviewapp.mail.services import Content, mail_queue
from tests.support.signing import at_once
from tests.support.smtp import MailServer

pytestmark = pytest.mark.django_db

HELLO = Content(subject="Hello", paragraphs=["A paragraph."], action="Open", path="/there/")


class FussyServer(MailServer):
    refusal = None

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        return self.refusal or await super().handle_DATA(server, session, envelope)


@pytest.fixture
def smtp(settings):
    """Configured, and not yet listening."""
    server = FussyServer()
    settings.EMAIL_URL, settings.EMAIL_HOST = server.url, "127.0.0.1"
    settings.EMAIL_PORT = server.port
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    return server


def queue(content=HELLO, occasion="once", address="kit@example.com"):
    mail_queue(occasion=occasion, address=address, content=content)


def deliver_later():
    Message.objects.update(due_at=timezone.now())
    outbox_deliver()


def test_mail_arrives_once_in_text_and_html_with_its_link(smtp, settings):
    with smtp:
        for _ in range(2):
            queue()
            deliver_later()
    [mail] = smtp.received
    for kind in ("plain", "html"):
        assert f"{settings.BASE_URL}/there/" in mail.get_body([kind]).get_content()


def test_users_text_stays_text_in_headers_and_html(smtp):
    text = "Zoë <b>& Co</b>\r\nBcc: spy@example.com\0"
    with smtp:
        queue(Content(subject=text, paragraphs=[text], points=[text]))
        outbox_deliver()
    [mail] = smtp.received
    assert (mail["Subject"], mail["Bcc"]) == ("Zoë <b>& Co</b> Bcc: spy@example.com", None)
    assert "Zoë <b>& Co</b>" in mail.get_body(["plain"]).get_content()
    assert "<b>" not in mail.get_body(["html"]).get_content()


def test_an_outage_of_any_length_loses_no_mail(smtp):
    queue()
    Message.objects.update(attempts=500)
    outbox_deliver()
    waiting = Message.objects.get()
    assert "could not be reached" in waiting.problem
    assert timedelta(0) < waiting.due_at - timezone.now() <= LONGEST_WAIT

    with smtp:
        outbox_deliver()
        assert not smtp.received
        deliver_later()
    assert len(smtp.received) == 1


@pytest.mark.parametrize(("reply", "state"), [("451 Later", "sent"), ("554 Never", "refused")])
def test_only_a_refusal_that_may_pass_is_tried_again(smtp, reply, state):
    queue()
    with smtp:
        smtp.refusal = reply
        outbox_deliver()
        smtp.refusal = None
        deliver_later()
    assert Message.objects.get().state == state


def test_a_mistake_in_the_settings_loses_no_mail(smtp, settings):
    queue()
    with smtp:
        settings.DEFAULT_FROM_EMAIL = "coldread@"
        outbox_deliver()
        assert "COLDREAD_MAIL_FROM" in Message.objects.get().problem
        settings.DEFAULT_FROM_EMAIL = "coldread@example.com"
        deliver_later()
    assert len(smtp.received) == 1


def test_mail_whose_worker_died_is_sent_once_its_lease_ends(smtp, monkeypatch):
    def die(*args):
        raise SystemExit

    queue()
    with smtp:
        with monkeypatch.context() as patch:
            patch.setattr("django.core.mail.EmailMessage.send", die)
            with pytest.raises(SystemExit):
                outbox_deliver()
        outbox_deliver()
        assert not smtp.received
        deliver_later()
    assert len(smtp.received) == 1


@pytest.mark.django_db(transaction=True)
def test_workers_at_once_send_each_mail_once(smtp):
    for number in range(5):
        queue(occasion=str(number))
    with smtp:
        at_once(*[outbox_deliver] * 4)
    assert len({mail["Message-ID"] for mail in smtp.received}) == len(smtp.received) == 5


def test_a_change_that_is_rolled_back_mails_nothing():
    with transaction.atomic():
        queue()
        transaction.set_rollback(True)
    assert not Message.objects.exists()


def test_a_secret_link_is_not_kept_once_it_is_sent(smtp):
    queue(Content(subject="Reset", paragraphs=[], action="Go", path="/key/", secret=True))
    with smtp:
        outbox_deliver()
    assert "/key/" in smtp.received[0].get_body(["plain"]).get_content()
    assert Message.objects.get().path == ""


def test_with_no_server_mail_shows_to_its_recipient_alone_as_not_sent(client, author, owner):
    queue(address=author.email)
    queue(Content(subject="Key inside", paragraphs=[], secret=True), "secret", author.email)
    client.force_login(author)
    page = client.get("/account/mail/").text
    assert "A paragraph." in page
    assert "Not sent: no mail server" in page
    assert "Key inside" not in page

    client.force_login(owner)
    assert "A paragraph." not in client.get("/account/mail/").text
