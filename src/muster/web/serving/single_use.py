"""The address that a browser is started with, which stands for the referee's private link.

Other users of this computer can read a browser's arguments, so the link itself is never among
them. The address holds a token that is signed with the link's key, and works once, for a short
time. Whoever knows the link can make one, as a second start of Muster does.
"""

import hmac
import time
from secrets import token_urlsafe

LIFE_SECONDS = 120  # A browser's first start can be slow.
_PREFIX = "once."


def single_use_address(link: str) -> str:
    start, _, key = link.rpartition("/")
    claim = f"{_PREFIX}{int(time.time()) + LIFE_SECONDS}.{token_urlsafe(9)}"
    return f"{start}/{claim}.{_signature(key, claim)}"


def is_single_use(token: str) -> bool:
    return token.startswith(_PREFIX)


def _signature(key: str, claim: str) -> str:
    return hmac.new(key.encode(), claim.encode(errors="replace"), "sha256").hexdigest()


class SingleUseTokens:
    """Exchanges tokens for the link that they were made from."""

    def __init__(self, link: str) -> None:
        self._link = link
        self._used: set[str] = set()

    def redeem(self, token: str) -> str | None:
        """Return the link, unless the token is forged, used or too old."""
        claim, _, signature = token.rpartition(".")
        expected = _signature(self._link.rpartition("/")[2], claim)
        if not hmac.compare_digest(signature.encode(errors="replace"), expected.encode()):
            return None
        if claim in self._used or time.time() > int(claim.split(".")[1]):
            return None
        self._used.add(claim)
        return self._link
