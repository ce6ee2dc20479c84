"""A Messages API on loopback whose replies come from a script, for the real SDK to talk to.

A script is a function from a `Call` to a dict, which is sent as the reply's JSON, or to a `Say` or
a `Fail`.
"""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    body: dict
    raw: bytes

    @property
    def blocks(self):
        return self.body["messages"][0]["content"]

    @property
    def text(self):
        return "\n".join(block.get("text", "") for block in self.blocks)

    @property
    def task(self):
        return self.blocks[-1]["text"]

    @property
    def role(self):
        found = re.search(r"^# Your role: (.+)$", self.task, re.MULTILINE)
        return found[1] if found else ""

    @property
    def shape(self):
        return self.body["output_config"]["format"]["schema"]["title"]

    @property
    def input_tokens(self):
        return len(self.body["system"] + self.text) // 4


@dataclass
class Say:
    text: str
    stop_reason: str = "end_turn"
    output_tokens: int | None = None
    breaks: str = ""  # "overloaded", "hang-up" or "early-end", in mid-stream.


@dataclass
class Fail:
    status: int
    headers: dict = field(default_factory=dict)
    message: str = "scripted failure"


class ModelServer(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, script=None, seconds_a_call=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.seconds_a_call = seconds_a_call
        self.calls = []

    @property
    def environment(self):
        url = f"http://127.0.0.1:{self.server_port}"
        return {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "scripted"}

    def reply_in_turn(self, *replies):
        queue = list(replies)
        self.script = lambda call: queue.pop(0)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        call = Call(json.loads(raw), raw)
        self.server.calls.append(call)
        reply = self.server.script(call)
        time.sleep(self.server.seconds_a_call)
        try:
            if isinstance(reply, Fail):
                self._fail(reply)
            else:
                self._stream(call, reply if isinstance(reply, Say) else Say(json.dumps(reply)))
        except ConnectionError:
            pass  # The client was killed or cancelled, which some tests do on purpose.

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _fail(self, reply):
        self._begin(reply.status, {"Content-Type": "application/json", **reply.headers})
        error = {"type": "error", "error": {"type": "api_error", "message": reply.message}}
        self.wfile.write(json.dumps(error).encode())

    def _stream(self, call, reply):
        promised = {"Content-Length": "1000000"} if reply.breaks == "hang-up" else {}
        self._begin(200, {"Content-Type": "text/event-stream", **promised})
        message = {
            "id": "msg_scripted",
            "type": "message",
            "role": "assistant",
            "content": [],
            "model": call.body["model"],
            "stop_reason": None,
            "usage": {"input_tokens": call.input_tokens, "output_tokens": 0},
        }
        self._event("message_start", message=message)
        thinking = {"type": "thinking", "thinking": "", "signature": ""}
        self._event("content_block_start", index=0, content_block=thinking)
        self._event("content_block_stop", index=0)
        self._event("content_block_start", index=1, content_block={"type": "text", "text": ""})
        self._event(
            "content_block_delta", index=1, delta={"type": "text_delta", "text": reply.text}
        )
        if reply.breaks == "overloaded":
            self._event("error", error={"type": "overloaded_error", "message": "Overloaded"})
        if reply.breaks:
            return
        self._event("content_block_stop", index=1)
        self._event(
            "message_delta",
            delta={"stop_reason": reply.stop_reason, "stop_sequence": None},
            usage={"output_tokens": reply.output_tokens or len(reply.text) // 4},
        )
        self._event("message_stop")

    def _event(self, name, **fields):
        self.wfile.write(
            f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n".encode()
        )

    def log_message(self, *arguments):
        pass
