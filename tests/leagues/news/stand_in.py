"""A stand-in for Discord's webhook endpoint, on loopback, with its limit on a message."""

import json
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "made-up_Token-for-the-tests"
# As an organiser would paste it. Only its number and token are kept, so nothing goes there.
ADDRESS = f"https://discord.com/api/webhooks/1234567890/{TOKEN}"


@dataclass
class Request:
    path: str
    headers: Message
    body: dict


class StandIn:
    def __init__(self):
        self.requests, self.posted, self._answers = [], [], []
        # Called while a request waits for its answer.
        self.meanwhile = lambda: None
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                stand_in._answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/api"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer_next(self, status, body=None, **headers):
        """With no status, it hangs up instead."""
        self._answers.append((status, body, headers))

    def _answer(self, handler):
        sent = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
        self.requests.append(Request(handler.path, handler.headers, sent))
        # Taken first, so that a slow request cannot get the answer that is meant for a later one.
        status, body, headers = self._answers.pop(0) if self._answers else (200, {"id": "1"}, {})
        self.meanwhile()
        if not 0 < len(sent["content"]) <= 2000:
            status, body = 400, {"code": 50035}
        if status is None:
            return
        if status == 200:
            self.posted.append(sent["content"])
        content = b"<html>" if body is None else json.dumps(body).encode()
        handler.send_response(status)
        for name, value in {"Content_Length": len(content), **headers}.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(content)
