"""Running a web application on a socket of our own, so that its address is known before it starts."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from klinrek.errors import KlinrekError

LOOPBACK = "127.0.0.1"


def serve_app(app: FastAPI, host: str, port: int, announce: Callable[[str], object]) -> None:
    """Runs until interrupted. `announce` gets the address, which matters when `port` is 0."""
    ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ipv6 else socket.AF_INET)
    except OSError as error:
        raise KlinrekError(f"{host}:{port}: cannot listen there ({error.strerror}); try another --port") from None
    with listener, suppress(KeyboardInterrupt):
        # Otherwise each small reply waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        announce(f"http://{f'[{host}]' if ipv6 else host}:{listener.getsockname()[1]}")
        # An access log would hold the addresses of the people who ask.
        uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="warning", ws="none")).run([listener])
