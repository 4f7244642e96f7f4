"""A career as its player may hear it (ruling W3).

Only the steps named here are told, and never with a die, a DM, a table row or an assignment's name.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from muster.chargen.history import MUSTERING_OUT, Step
from muster.chargen.year_model import COMMAND, STAFF
from muster.views.career.history import Chapter, chapters, characteristic_after, rating_after

_LEAVING = {
    "left": "You chose to leave.",
    "retired": "You retired.",
    "refused": "The service had no further place for you.",
    "injured": "Two years in, you were badly hurt, and were discharged.",
    "killed": "Two years in, your luck ran out. You did not come back.",
    "died of age": "Age overtook you, and you died.",
}
_LEAVING_IN_A_YEAR = {
    "injured": "You were badly hurt, and were discharged at the end of the year.",
    "killed": "Your luck ran out. You did not come back.",
}
_POSTS = {COMMAND: "You were given a command.", STAFF: "You served on the staff."}
# For each throw, how its failure and its success are told. An empty text is not told.
_THROWS = {
    "enlistment": (
        "You applied to join {subject}, and were turned away.",
        "You applied to join {subject}, and were accepted.",
    ),
    "admission": (
        "You applied to {subject}, and were turned away.",
        "You applied to {subject}, and were accepted.",
    ),
    "success": ("After a year, you had to leave {subject}.", "You graduated from {subject}."),
    "NOTC": ("No commission came.", ""),
    "honors": ("", "You passed with honors."),
    "survival": ("", "You came through alive."),
    "commission": ("No commission came.", "You were commissioned as {subject}."),
    "position": ("No position came.", "You took a position: {subject}."),
    "promotion": ("No promotion came.", "You were promoted to {subject}."),
    "command duty": (_POSTS[STAFF], _POSTS[COMMAND]),
    "retention": ("", "You were told that next year would be more of the same."),
    "crisis": ("", "You fell gravely ill, and pulled through."),
}
_EVENTS = {
    "barred": "You applied to join {subject}, and were turned away.",
    "entry": "You were taken by {subject}.",
    "draft": "The draft sent you to {subject}.",
    "branch": "You were posted to {subject}.",
    "lent": "You served with {subject}.",
    "grade": "You were made {subject} ({result}).",
    "instructor": "You knew it all already, so they had you teach it.",
    "wound": "You were wounded, and recovered.",
    "award": "You were awarded: {subject}.",
    "item": "You received: {subject}.",
}


def story(steps: Iterable[Step], start: int = 0) -> list[Chapter]:
    """Tell a career as a story. The steps before `start` have been told already."""
    return chapters(list(_each_story_once(steps))[start:], _told)


def _each_story_once(steps: Iterable[Step]) -> Iterator[Step]:
    """Replace a story that is drawn again with a line that recalls its first telling."""
    first_told: dict[str, Step] = {}
    for step in steps:
        first = first_told.setdefault(step.story, step) if step.story else step
        when = f"term {first.term}, year {first.year}" if first.year else f"term {first.term}"
        again = f"Your duty was much the same as in {when}."
        yield step if first is step else replace(step, story=again)


def _told(chapter: Iterable[Step]) -> Iterator[str | None]:
    """Tell each step. Rolls are not told, so one that gave nothing needs a line of its own."""
    steps = list(chapter)
    for place, step in enumerate(steps):
        after = [each.kind for each in steps[place + 1 : place + 2]]
        if step.kind not in ("table", "duty") or after in (["item"], ["skill"], ["change"]):
            yield story_of(step)
        elif step.term != MUSTERING_OUT:
            yield "You worked hard, and had nothing to show for it." * (step.result == "nothing")
        elif step.result == "nothing":
            yield "You asked for a benefit, and nothing came of it."
        elif any((each.kind, each.subject) == ("item", step.result) for each in steps[:place]):
            yield f"You were offered what you had already: {step.result}."
        else:  # The telling stops at a question, or began after the first of these.
            yield f"You were offered: {step.result}."


def story_of(step: Step) -> str | None:
    went_well = bool(step.check and step.check.success)
    match step.kind:
        # A year without a throw would show that its assignment was safe, or a dead end.
        case "survival" | "promotion" if step.year and (step.kind == "survival" or not went_well):
            return None
        case "assignment":
            return step.story
        case "special":
            return step.story or "For a time you were detached on special duty."
        case "general":
            return _POSTS.get(step.result)
        case "skill" if step.result == "0":
            return f"You picked up the basics: {step.subject}-0."
        case "skill":
            return f"Your training brought you to {rating_after(step)}."
        case "change":
            return f"Your {step.subject} now stood at {characteristic_after(step)}."
        case "aging" if not went_well:
            return (
                f"The years told on you: your {step.subject} fell to {characteristic_after(step)}."
            )
        case "award" if step.result:
            return f"You were decorated: {step.result} ({step.subject})."
        case "attache" if step.subject == "aide":
            return "You won a patron, who promised you the pick of next year's postings."
        case "reenlistment" if step.result == "kept":
            return "The service could not spare you, and kept you on."
        case "leaving":
            return (_LEAVING | _LEAVING_IN_A_YEAR if step.year else _LEAVING)[step.result]
    told = _THROWS[step.kind][went_well] if step.kind in _THROWS else _EVENTS.get(step.kind, "")
    return told.format(subject=step.subject, result=step.result) or None
