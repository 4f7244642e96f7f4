"""A career as it went, with every die. Players see it only if its tables are not secret."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

from msgspec import Struct

from muster.chargen.history import BEFORE_SERVICE, MUSTERING_OUT, Step
from muster.rules.ratings import parse_rating
from muster.views.wording.words import arithmetic, rated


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
    """Word a career briefly, for the terminal and saved sheets, like `Cash: 2, Cr5,000`."""
    return chapters(steps, partial(_with_outcomes, word=_brief_line))


def explained_history(steps: Iterable[Step]) -> list[Chapter]:
    """Word a career for a page, with each result first, like `Cash: Cr5,000 (rolled 2)`."""
    return chapters(steps, partial(_with_outcomes, word=_explained_line))


def _with_outcomes(steps: Iterable[Step], word: Callable[[Step], str]) -> list[str]:
    """Word each step, putting what a roll gave on the roll's own line."""
    lines: list[str] = []
    rolled = None
    for step in steps:
        if not rolled or step.kind not in ("skill", "change", "item"):
            lines.append(word(step))
        elif (step.kind, step.subject) != ("item", rolled.result):
            lines[-1] = f"{lines[-1].rstrip('.')}. {word(step)}"
        rolled = step if step.kind in _ROLLS else None
    return lines


def _brief_line(step: Step) -> str:
    roll = arithmetic(step.check) if step.check else ""
    if step.kind == "characteristic" and step.check:
        total = step.check.total
        return f"{step.subject}: {roll.replace(str(total), _with_digit(total), 1)}"
    return _line_for(step, lambda result: f"{roll}, {result}" if roll else result)


def _explained_line(step: Step) -> str:
    if step.kind == "skill":
        return f"Now {rating_after(step)}"
    if not (check := step.check):
        return _line_for(step, str)
    parts = [f"rolled {' + '.join(map(str, check.throw.faces)) or check.throw.total}"]
    if step.kind == "characteristic":
        return f"{step.subject}: {check.total} ({parts[0]})"
    if check.modifiers:
        parts += [f"{dm.value:+} for {dm.label}" for dm in check.modifiers]
        parts.append(f"making {check.total}")
    needed = f"; needed {check.target}+" if check.target else ""
    return _line_for(step, lambda result: f"{result} ({', '.join(parts)}{needed})")


def _line_for(step: Step, with_roll: Callable[[str], str]) -> str:
    """Word a step. `with_roll` joins a result to the roll that gave it, if there was one."""
    if step.kind in _THROWS and step.check:
        name, *results = _THROWS[step.kind]
        result = "must serve on" if step.result == "kept" else results[step.check.success]
        return f"{name.format(step.subject)}: {with_roll(result.format(step.subject))}"
    if step.year and (step.kind, step.result) == ("leaving", "injured"):
        return "Injured, and left the service at the end of the year"
    score = characteristic_after(step) if step.kind in ("change", "aging") else ""
    outcome = with_roll(step.subject)
    return {
        "characteristic": step.subject,
        "barred": f"Refused by {step.subject}, with no roll: it needs {step.result}",
        "draft": f"Draft: {outcome}",
        "branch": f"Branch: {outcome}",
        "assignment": f"Assignment: {outcome}. {step.story}".strip(),
        "table": f"{step.subject}: {with_roll(step.result)}",
        "duty": f"Learnt on {step.subject}: {step.result}",
        "skill": f"Now {step.subject}-{step.result}",
        "change": f"Now {step.subject} {score}",
        "aging": f"Aging: {with_roll(f'{step.subject} {score}')}",
        "special": f"Sent to: {outcome}. {step.story}".strip(),
        "item": f"Received {step.subject}",
        "leaving": _LEAVING.get(step.result, ""),
        "entry": f"Taken by {step.subject}, with no roll",
        "general": f"General assignment: {outcome}" if step.check else f"Post: {outcome}",
        "wound": "Wounded",
        "award": f"Awarded {step.subject}",
        "thrown again": f"Rolled again ({step.result}): {outcome}",
        "instructor": "Went as an instructor",
        "attache": f"Attache or aide: {outcome}",
        "lent": f"Served with another branch: {outcome}",
        "grade": f"Now {step.subject} ({step.result})",
    }[step.kind]


def rating_after(step: Step) -> str:
    """Return the skill and its rating after this step, like `Rifle-1, 1 skill point`."""
    return rated(step.subject, parse_rating(step.result, step.subject))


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
