"""Hands the outbox to the mail server. Any number of workers may do so at once."""

import logging
import smtplib
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone

from reviewapp.mail.models import Message

logger = logging.getLogger(__name__)

# Well above the SMTP timeout, so that only a dead worker's mail is taken up by another.
LEASE = timedelta(minutes=3)
FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(minutes=10)
PERMANENT = 500  # SMTP reply codes from here up mean that trying again is no use.


def outbox_deliver() -> None:
    if not settings.EMAIL_URL:
        return
    due = Message.objects.filter(state=Message.State.WAITING, due_at__lte=timezone.now())
    for message in due.order_by("due_at"):
        # Of the workers that saw it, one alone finds it still due.
        if due.filter(pk=message.pk).update(due_at=timezone.now() + LEASE):
            _attempt(message)


def _attempt(message: Message) -> None:
    message.attempts += 1
    try:
        _compose(message).send()
    except (OSError, ValueError) as error:
        logger.warning("Mail %s was not sent (%s)", message.pk, type(error).__name__)
        message.state = Message.State.REFUSED if _is_final(error) else Message.State.WAITING
        message.problem = _explained(error)
    else:
        message.state, message.problem = Message.State.SENT, ""
    if message.secret and message.state != Message.State.WAITING:
        message.path = ""
    # Not save(), which would bring back a mail that was erased with its matter meanwhile.
    Message.objects.filter(pk=message.pk).update(
        state=message.state,
        problem=message.problem,
        attempts=message.attempts,
        path=message.path,
        due_at=timezone.now() + _wait_after(message.attempts),
    )


def _compose(message: Message) -> EmailMultiAlternatives:
    context = {"message": message, "site": settings.BASE_URL}
    mail = EmailMultiAlternatives(
        message.subject,
        render_to_string("mail/message.txt", context),
        to=[message.address],
        headers={
            # The same on every attempt, so a mailbox can drop a copy sent again after a crash.
            "Message-ID": f"<{message.pk}@{urlsplit(settings.BASE_URL).hostname}>",
            "Auto-Submitted": "auto-generated",
        },
    )
    mail.attach_alternative(render_to_string("mail/message.html", context), "text/html")
    return mail


def _is_final(error: Exception) -> bool:
    """Only a refusal of this very mail is. A wrong password or sender can be put right."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= PERMANENT for code, _ in error.recipients.values())
    return isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= PERMANENT


def _explained(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return "The mail server refused the user name or password in EMAIL_URL."
    if isinstance(error, smtplib.SMTPSenderRefused):
        return "The mail server refused the sender. Check COLDREAD_MAIL_FROM."
    if isinstance(error, smtplib.SMTPResponseException):
        return f"The mail server refused the mail, with code {error.smtp_code}."
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return "The mail server refused the address."
    if isinstance(error, ValueError):
        return "The mail could not be put together. Check EMAIL_URL and COLDREAD_MAIL_FROM."
    return "The mail server could not be reached. Check EMAIL_URL."


def _wait_after(attempts: int) -> timedelta:
    return min(FIRST_WAIT * (1 << min(attempts - 1, 10)), LONGEST_WAIT)
