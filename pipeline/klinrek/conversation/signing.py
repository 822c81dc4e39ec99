"""Signing a state that a client keeps. The client can read it, but not change it."""

import hmac
import os
import secrets
from collections.abc import Mapping

from klinrek.errors import KlinrekError
from klinrek.files import digest
from klinrek.model.units import Audience

VARIABLE = "KLINREK_STATE_KEY"
SHORTEST_KEY = 32


class Signer:
    def __init__(self, audience: Audience) -> None:
        """With no key in the environment it makes its own, and its states end with the process."""
        key = os.environ.get(VARIABLE) or secrets.token_hex(SHORTEST_KEY)
        if len(key) < SHORTEST_KEY:
            raise KlinrekError(f"{VARIABLE}: too short to be safe; give at least {SHORTEST_KEY} random characters")
        self._key, self._audience = os.fsencode(key), audience

    def sign(self, state: Mapping[str, object]) -> dict[str, object]:
        return {**state, "signature": self._signature(state)}

    def verified(self, signed: Mapping[str, object]) -> dict[str, object] | None:
        """The state, unless it was changed, or signed with another key or for another audience."""
        state = dict(signed)
        given = str(state.pop("signature", ""))
        try:
            return state if hmac.compare_digest(given.encode(), self._signature(state).encode()) else None
        except UnicodeEncodeError:
            return None

    def _signature(self, state: Mapping[str, object]) -> str:
        return hmac.new(self._key, digest(self._audience, state).encode(), "sha256").hexdigest()
