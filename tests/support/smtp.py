"""A real SMTP server on loopback, which keeps what it receives."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.processes import PATIENCE_SECONDS, free_port


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.received = []

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def __enter__(self):
        self._controller = Controller(
            self,
            "127.0.0.1",
            self.port,
            server_hostname="localhost",
            ready_timeout=PATIENCE_SECONDS,
        )
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()
