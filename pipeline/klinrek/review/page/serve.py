"""Serving the review page on the loopback interface."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from klinrek.errors import KlinrekError

HOST = "127.0.0.1"


def serve_locally(app: FastAPI, port: int, announce: Callable[[str], None]) -> None:
    """Runs until interrupted. `announce` gets the page's address once it can be opened."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError:
        raise KlinrekError(f"{HOST}:{port}: cannot listen there; choose another port with --port") from None
    with listener, suppress(KeyboardInterrupt):
        # Otherwise each small reply waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        announce(f"http://{HOST}:{listener.getsockname()[1]}/")
        uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none")).run([listener])
