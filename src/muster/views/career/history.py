"""A career as it went, with every die. This is for the referee."""

from collections.abc import Callable, Iterable
from itertools import groupby

from msgspec import Struct

from muster.chargen.history import BEFORE_SERVICE, MUSTERING_OUT, Step
from muster.views.wording.words import arithmetic


class Chapter(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]


_LEAVING = {
    "left": "Left the service",
    "retired": "Retired",
    "refused": "Had to leave the service",
    "injured": "Injured, and left the service after two years",
    "killed": "Died in service",
    "died of age": "Died of old age",
}
# For each throw: its name, and what failure and success mean.
_THROWS = {
    "enlistment": ("Enlistment", "refused by {}", "accepted by {}"),
    "survival": ("Survival", "failed", "survived"),
    "commission": ("Commission", "refused", "now {}"),
    "position": ("Position", "refused", "now {}"),
    "promotion": ("Promotion", "passed over", "now {}"),
    "crisis": ("Aging crisis", "failed", "recovered to {} 1"),
    "reenlistment": ("Re-enlistment", "refused", "allowed"),
    "special die": ("Special assignment", "none", "yes"),
    "admission": ("Admission", "refused by {}", "accepted by {}"),
    "success": ("Success", "left {} after a year", "graduated from {}"),
    "NOTC": ("NOTC", "refused", "accepted"),
    "honors": ("Honors", "none", "yes"),
    "command duty": ("Command duty", "staff", "command"),
    "decoration": ("Decoration", "none", "yes"),
    "skills": ("Skills", "none", "one roll"),
    "retention": ("Retention", "no", "the same assignment next year"),
    "course": ("{} course", "failed", "passed"),
}
# Whatever one of these steps gives is told on the same line.
_ROLLS = ("table", "duty", "special", "course", "instructor")


def chapters(
    steps: Iterable[Step], tell: Callable[[Iterable[Step]], Iterable[str | None]]
) -> list[Chapter]:
    titles = {BEFORE_SERVICE: "Coming of age", MUSTERING_OUT: "Mustering out"}
    told = []
    for (term, year), group in groupby(steps, key=lambda step: (step.term, step.year)):
        if lines := tuple(filter(None, tell(group))):
            title = titles.get(term, f"Term {term}, year {year}" if year else f"Term {term}")
            told.append(Chapter(title, lines))
    return told


def history(steps: Iterable[Step]) -> list[Chapter]:
    return chapters(steps, _with_outcomes)


def _with_outcomes(steps: Iterable[Step]) -> list[str]:
    """Word each step, putting what a roll gave on the roll's own line."""
    lines: list[str] = []
    rolled = None
    for step in steps:
        if not rolled or step.kind not in ("skill", "change", "item"):
            lines.append(_line_for(step))
        elif (step.kind, step.subject) != ("item", rolled.result):
            lines[-1] = f"{lines[-1].rstrip('.')}. {_line_for(step)}"
        rolled = step if step.kind in _ROLLS else None
    return lines


def _line_for(step: Step) -> str:
    thrown = arithmetic(step.check) if step.check else ""
    if step.kind in _THROWS and step.check:
        name, *results = _THROWS[step.kind]
        result = "must serve on" if step.result == "kept" else results[step.check.success]
        return f"{name.format(step.subject)}: {thrown}, {result.format(step.subject)}"
    if step.year and (step.kind, step.result) == ("leaving", "injured"):
        return "Injured, and left the service at the end of the year"
    if step.kind == "characteristic" and step.check:
        thrown = thrown.replace(str(step.check.total), _with_digit(step.check.total), 1)
    score = characteristic_after(step) if step.kind in ("change", "aging") else ""
    outcome = f"{thrown}, {step.subject}" if thrown else step.subject
    return {
        "characteristic": f"{step.subject}: {thrown}",
        "barred": f"Refused by {step.subject}, with no roll: it needs {step.result}",
        "draft": f"Draft: {thrown}, {step.subject}",
        "branch": f"Branch: {outcome}",
        "assignment": f"Assignment: {outcome}. {step.story}".strip(),
        "table": f"{step.subject}: {thrown}, {step.result}",
        "duty": f"Learnt on {step.subject}: {step.result}",
        "skill": f"Now {step.subject}-{step.result}",
        "change": f"Now {step.subject} {score}",
        "aging": f"Aging: {thrown}, {step.subject} {score}",
        "special": f"Sent to: {outcome}. {step.story}".strip(),
        "item": f"Received {step.subject}",
        "leaving": _LEAVING.get(step.result, ""),
        "entry": f"Taken by {step.subject}, with no roll",
        "general": f"General assignment: {outcome}" if thrown else f"Post: {outcome}",
        "wound": "Wounded",
        "award": f"Awarded {step.subject}",
        "thrown again": f"Rolled again ({step.result}): {outcome}",
        "instructor": "Went as an instructor",
        "attache": f"Attache or aide: {outcome}",
        "lent": f"Served with another branch: {outcome}",
        "grade": f"Now {step.subject} ({step.result})",
    }[step.kind]


def characteristic_after(step: Step) -> str:
    """Return the characteristic's value after this step."""
    return _with_digit(int(step.result))


def _with_digit(score: int) -> str:
    """Follow a value above 9 with its digit in the UPP, like `11 (B)`."""
    return f"{score} ({score:X})" if score > 9 else str(score)


def as_lines(told: Iterable[Chapter]) -> list[str]:
    """Format chapters as text. The reader of typed sheets skips them by indent and first title."""
    lines = []
    for chapter in told:
        lines.append(f"  {chapter.title}")
        lines += [f"    {' '.join(line.split())}" for line in chapter.lines]
    return lines
