"""Acting once on a form that is sent again because its answer was lost."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from threading import Lock

from starlette.responses import Response

from muster.rules.errors import MusterError

REMEMBERED = 500


class ResponseCache:
    """The answers to the latest forms, by the ticket that the page's script gave each."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._responses: dict[Hashable, tuple[float, Future[Response]]] = {}
        self._complete_since = time.monotonic()

    def once(self, ticket: Hashable, age: float, act: Callable[[], Response]) -> Response:
        """Call `act`, or return its earlier response if this ticket has been seen before.

        `age` is the number of seconds since the browser first sent the form.
        """
        with self._lock:
            repeat = ticket in self._responses
            answer = self._responses[ticket][1] if repeat else self._register(ticket, age)
        if not repeat:
            try:
                answer.set_result(act())
            except Exception as error:
                answer.set_exception(error)
        return answer.result()

    def _register(self, ticket: Hashable, age: float) -> Future[Response]:
        now = time.monotonic()
        if now - age < self._complete_since:
            # It may have been acted on before a restart, or so long ago as to be forgotten.
            raise MusterError(
                "The connection was lost, so this may already have been done. "
                "Check the chronicle before you try again."
            )
        if len(self._responses) == REMEMBERED:
            self._complete_since, _ = self._responses.pop(next(iter(self._responses)))
        self._responses[ticket] = now, Future()
        return self._responses[ticket][1]
