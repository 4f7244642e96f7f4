"""The address at which remote players reach the table, and the check that it leads here."""

import re
import socket
import ssl
from contextlib import closing, suppress
from http.client import HTTPException, HTTPSConnection
from ipaddress import IPv6Address
from secrets import token_urlsafe

from muster.rules.errors import MusterError

DEFAULT_PORT = 1106
CHECK_PATH = "/check"
CHECK_SECONDS = 5
# The guard says in this header why it refused a request, so that the check can explain it.
REFUSAL_HEADER = "Muster-Refusal"

_SHAPE = re.compile(r"(?i:https)://(\[[0-9a-fA-F:]+\]|[^\s/?#@:\[\]]+)(?::([0-9]{1,5}))?/?")
_HOST_NAME = re.compile(r"(?!-)[a-z0-9-]+(?<!-)(\.(?!-)[a-z0-9-]+(?<!-))*")
_MAX_HOST_LENGTH = 253


class PublicAddress:
    """A public `url`, spelt as a browser sends it, and the local `port` that it forwards to."""

    def __init__(self, typed: str, port: int = DEFAULT_PORT) -> None:
        self.host = _host_and_port(typed.strip())
        self.url = f"https://{self.host}"
        self.port = port
        # The answer at CHECK_PATH, which identifies this server. It gives no access.
        self.proof = token_urlsafe(16)

    def check(self) -> None:
        """Fetch a page at the public address. If it is not ours, raise with the likely cause."""
        context = ssl.create_default_context()
        try:
            connection = HTTPSConnection(self.host, timeout=CHECK_SECONDS, context=context)
            with closing(connection):
                connection.request("GET", CHECK_PATH)
                with connection.getresponse() as response:
                    if response.read(len(self.proof) + 1) == self.proof.encode():
                        return
                    cause = self._wrong_answer(response.status, response.getheader(REFUSAL_HEADER))
        except ssl.SSLCertVerificationError as error:
            cause = f"This computer does not trust its certificate: {error.verify_message}."
        except socket.gaierror:
            cause = "No computer has that name. A new name can take some minutes to become known."
        except (ssl.SSLError, HTTPException):
            cause = "Something answers there, but it has no working HTTPS for that name."
        except OSError:
            cause = "Nothing answers there. Check that your tunnel or proxy is running."
        raise MusterError(f"{self.url} does not lead to this table. {cause}")

    def _wrong_answer(self, status: int, refusal: str | None) -> str:
        advice = f"It must forward to port {self.port} of this computer."
        if refusal == "forwarded":
            return f"Your tunnel or proxy forwards to the referee's own port. {advice}"
        if refusal == "host":
            return "Your tunnel or proxy changes the Host header. It must pass it on unchanged."
        if refusal == "busy":
            return "Muster is getting too many requests there. Try again in a minute."
        if status in (502, 503, 504):
            return f"Your tunnel or proxy answers, but cannot reach Muster. {advice}"
        return f"Something else answers there. Check your tunnel or proxy. {advice}"


def _host_and_port(typed: str) -> str:
    if (found := _SHAPE.fullmatch(typed)) and (host := _host(found[1])):
        port = int(found[2] or 443)
        if 0 < port < 65536:
            return host if port == 443 else f"{host}:{port}"
    raise MusterError(
        "The public address must be https:// and a host name, with nothing after it but a port. "
        "For example: https://table.example or https://table.example:8443",
        "public_url",
    )


def _host(typed: str) -> str | None:
    with suppress(ValueError):
        if typed.startswith("["):
            return f"[{IPv6Address(typed[1:-1])}]"
        name = typed.encode("idna").decode().lower()
        if len(name) <= _MAX_HOST_LENGTH and _HOST_NAME.fullmatch(name):
            return name
    return None
