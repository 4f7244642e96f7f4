"""A sheet's table of skills, with boxes for skill points and training points."""

from muster.rules.characters import Character
from muster.rules.dice import WAYS, ways
from muster.rules.improvement import needs
from muster.rules.ratings import Rating
from muster.rules.ruleset import Numbers, Ruleset
from muster.views.paper.layout import Boxes, Cell, Line, PageRow, Text, heading, paragraph
from muster.views.paper.lettering import LABEL, SMALL, STRONG

_COLUMNS = {
    "Skill and rating": 180,
    "Level": 34,
    "Skill points": 96,
    "Training points": 168,
    "Next roll": 50,
}
_CENTRED = ("Level", "Next roll")
_HEAD = PageRow(
    [Cell([Text(name, LABEL, name in _CENTRED)], share) for name, share in _COLUMNS.items()],
    "underlined",
    keep_with_next=True,
)


def _row(*contents: Line) -> PageRow:
    cells = [Cell([each], share) for each, share in zip(contents, _COLUMNS.values(), strict=True)]
    return PageRow(cells, "boxed", padding=2.6, head=_HEAD)


SPARE_ROW = _row(Text(""), Text(""), Boxes([""] * 3), Boxes([""] * 9), Text(""))
LEGEND = paragraph(
    "To improve a skill, roll 2D for the number under Next roll. If you reach it, fill a skill "
    "point box and rub out the training points. If not, fill a training box, and roll for its "
    "number next time. "
    "When all the skill point boxes are full, go up a level and rub them out. U means untrained.",
    SMALL,
    space_before=2,
)


def skill_rows(character: Character, ruleset: Ruleset) -> list[PageRow]:
    held = character.skills
    rows = (
        _skill(skill, ruleset.skills.rating(held, skill), ruleset.numbers) for skill in sorted(held)
    )
    return [heading("Skills"), _HEAD, *rows]


def _skill(skill: str, rating: Rating, numbers: Numbers) -> PageRow:
    throw = needs(rating, numbers)
    return _row(
        Text(f"{skill}-{rating}"),
        Text(str(Rating(rating.level)), STRONG, centred=True),
        Boxes([""] * rating.aim, rating.points),
        Boxes(_easing_throws(rating, numbers), rating.training_points),
        Text("certain" if ways(throw) == WAYS else f"{throw}+", STRONG, centred=True),
    )


def _easing_throws(rating: Rating, numbers: Numbers) -> list[str]:
    """Return the roll needed after each training point, so the sheet stays right in play."""
    trained = Rating(rating.level, rating.points)
    throws = []
    while ways(needs(trained, numbers)) < WAYS:
        trained = trained.with_training()
        throws.append(str(needs(trained, numbers)))
    return throws
