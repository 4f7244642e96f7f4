"""The exception that front ends show to people as a message, and the library's warning."""

from muster.rules.controls import without_controls


class MusterError(ValueError):
    """Something the user can put right. The message names the cause and, if known, the fix.

    `field` names the input at fault, so that a form can show the message beside it.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(without_controls(message))
        self.field = field


class MusterWarning(UserWarning):
    """Something doubtful that the library went ahead with. The terminal prints a warning."""
