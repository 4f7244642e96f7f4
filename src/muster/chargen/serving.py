"""The steps that differ between serving term by term and serving year by year."""

from abc import ABC, abstractmethod

from muster.chargen.clerk import Clerk
from muster.chargen.model import Career
from muster.chargen.recruit import Recruit
from muster.rules.dice import Modifier


class Serving(ABC):
    """One career's part of the checklist. Its methods are in the order of their calls."""

    def __init__(self, career: Career, clerk: Clerk) -> None:
        self.career = career
        self.clerk = clerk

    def apply(self, recruit: Recruit) -> bool:
        """Try to enlist, and return whether the service accepts the recruit."""
        career = self.career
        if career.no_throw:
            recruit.note("entry", career.name)
            return True
        return self.clerk.margin(recruit, "enlistment", career.enlistment, career.name) >= 0

    @abstractmethod
    def take_branch(self, recruit: Recruit) -> None: ...

    def join(self, recruit: Recruit) -> None:
        """Give whatever comes with entry, beyond the career's default skills."""
        return

    @abstractmethod
    def serve_term(self, recruit: Recruit) -> bool:
        """Return whether the recruit survives. Either way, add the years served to their age."""

    def before_reenlistment(self, recruit: Recruit) -> tuple[Modifier, ...]:
        """Return any DMs on the re-enlistment roll beyond the career's own."""
        return ()

    def after_reenlistment(self, recruit: Recruit) -> None:
        """Play whatever follows the re-enlistment roll, whether or not it succeeded."""
        return

    def stay_on(self, recruit: Recruit) -> None:
        """Play whatever follows once another term is certain."""
        return
