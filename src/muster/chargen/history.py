"""What happened in a career, as facts. Campaign files store these, so the names are fixed."""

from typing import Literal

from msgspec import Struct

from muster.rules.dice import Check

Kind = Literal[
    "characteristic",
    "enlistment",
    "barred",  # from a career, with no roll
    "draft",
    "branch",
    "assignment",
    "survival",
    "commission",
    "position",
    "promotion",
    "table",
    "duty",
    "skill",
    "change",
    "aging",
    "crisis",
    "reenlistment",
    "special die",
    "special",
    "leaving",
    "item",
    # Year by year: before service.
    "admission",
    "success",
    "NOTC",
    "honors",
    "entry",  # to a school or a navy, with no roll
    # An ordinary year.
    "general",
    "command duty",
    "wound",
    "decoration",
    "award",
    "skills",
    "retention",
    # A year of special duty.
    "thrown again",
    "course",
    "instructor",
    "attache",
    "lent",
    "grade",  # gained with no roll
]
Leaving = Literal["left", "retired", "refused", "injured", "killed", "died of age"]

BEFORE_SERVICE = 0
MUSTERING_OUT = -1


class Step(Struct, frozen=True, omit_defaults=True, gc=False):
    """One step of a career. `subject` is what was rolled for or gained; `result`, the outcome."""

    term: int
    kind: Kind
    subject: str = ""
    check: Check | None = None
    result: str = ""
    story: str = ""
    # The year of service, counting from 1, in a career that goes year by year.
    year: int = 0
