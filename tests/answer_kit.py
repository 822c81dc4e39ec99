"""For the tests of answers: a model server on loopback, and a quick way to an index."""

import json
import shutil
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from klinrek.gateway import ModelSettings
from klinrek.index.writer import write_indexes
from klinrek.publication.entries import entries
from klinrek.review.approve import approve_units
from samples import store


class ModelServer(ThreadingHTTPServer):
    reply = "Ответ."
    finish_reason = "stop"
    status = 200
    longest_input = 10_000
    token_seconds = 1800
    stalls = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.tokens_given, self.closing = [], 0, threading.Event()

    def settings(self, provider, **changes):
        address = f"http://127.0.0.1:{self.server_port}"
        fields = {
            "provider": provider,
            "name": "test-model",
            "base_url": f"{address}/v1",
            "auth_url": f"{address}/oauth",
        }
        return ModelSettings(**fields | changes)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/oauth":
            server.tokens_given += 1
            expires = int((time.time() + server.token_seconds) * 1000)
            return self._send(200, {"access_token": f"token{server.tokens_given}", "expires_at": expires})
        request = json.loads(body)
        server.requests.append(request | {"authorization": self.headers["Authorization"]})
        if server.stalls:
            return server.closing.wait()
        if server.status != 200:
            return self._send(server.status, {"message": body.decode()})
        return self._embeddings(request["input"]) if self.path == "/v1/embeddings" else self._completion()

    def _completion(self):
        message = {"role": "assistant", "content": self.server.reply}
        choice = {"index": 0, "message": message, "finish_reason": self.server.finish_reason}
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        self._send(200, {"choices": [choice], "created": 1, "model": "m", "usage": usage, "object": "chat.completion"})

    def _embeddings(self, texts):
        if max(map(len, texts)) > self.server.longest_input:
            return self._send(413, {"message": "Tokens limit exceeded"})
        rows = [
            {"embedding": [len(text), 1.0], "index": at, "object": "embedding", "usage": {"prompt_tokens": 1}}
            for at, text in enumerate(texts)
        ]
        return self._send(200, {"data": rows[::-1], "model": "m", "object": "list"})

    def _send(self, status, data):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(data).encode())

    def log_message(self, *_):
        pass


@contextmanager
def model_server():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def publish(base, units, settings=None, held_back=(), draft=False, name="kr9001_1"):
    """Build the indexes alone, and give the folder that holds both."""
    store(base, [*units, *held_back], name, approve=False)
    approve_units(base, [each.id for each in units], "tester")
    if settings is not None:
        (base.config / "answers.yml").write_text(settings, "utf-8")
    folder = base.output(draft) / "index"
    shutil.rmtree(folder, ignore_errors=True)
    write_indexes(base, entries(base, draft), draft, folder)
    return folder
