"""The Table: one of three panels, beside whatever is waiting and the latest of the chronicle."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from starlette.responses import Response

from muster.app.chronicle import Chronicle
from muster.app.game import Play, UndoStep, skills_of
from muster.app.growth import training
from muster.app.play import tasks
from muster.app.table import asked_attacks
from muster.campaign.events import TaskRolled, Trained
from muster.campaign.state import Campaign
from muster.views.campaign.chronicle import Line, current_line
from muster.views.campaign.progress import crisis_text
from muster.views.campaign.undoing import summary
from muster.web.referee.fight import fight_panel
from muster.web.referee.growth import improvement_values
from muster.web.referee.tasks import task_panel
from muster.web.routing import Routes
from muster.web.serving import live
from muster.web.visit import Visit

RECENT_LINES = 12
PANELS: dict[str, Callable[[Visit, Campaign], dict[str, object]]] = {
    "task": task_panel,
    "fight": fight_panel,
    "dice": lambda _visit, _campaign: {},
}

routes = Routes("referee")


class RecentLine(NamedTuple):
    """A line at the Table. `award` is the character's id and skill, if a point can be given."""

    key: str
    line: Line
    award: tuple[str, str] | None


def _recent_lines(story: Chronicle) -> Iterator[RecentLine]:
    """Yield lines, newest first. A roll offers no training point once its skill has had one."""
    campaign, awarded = story.campaign, set[tuple[str, str]]()
    party = {member.id for member in campaign.party}
    lines_of_entry = Counter[int]()
    for happening in reversed(story):
        event, award = happening.event, None
        if isinstance(event, Trained) and event.reason == training.AT_WHIM:
            awarded.add((event.who, event.skill))
        elif isinstance(event, TaskRolled) and not event.secret and event.who in party:
            skill = event.attempt.odds.trains
            award = (event.who, skill) if skill and (event.who, skill) not in awarded else None
        if line := current_line(happening, campaign):
            lines_of_entry[happening.entry] += 1
            yield RecentLine(f"{happening.entry}-{lines_of_entry[happening.entry]}", line, award)


@routes.get("")
def table(visit: Visit) -> Response:
    panel = visit["panel"] if visit["panel"] in PANELS else "task"
    story = visit.game.chronicle()
    campaign = story.campaign
    return visit.page(
        "table",
        campaign,
        panel=panel,
        skills=sorted(skills_of(campaign).rarities),
        crisis_text=crisis_text,
        asked_attacks=asked_attacks.waiting(campaign, visit.drafts),
        recent=list(islice(_recent_lines(story), RECENT_LINES)),
        **PANELS[panel](visit, campaign),
        **improvement_values(visit, campaign),
    )


@routes.get("/live")
def changes(visit: Visit) -> Response:
    return live.stream(visit.request, visit.open_campaign, visit.seat)


@routes.command("/whim", "award")
def award_training_point(visit: Visit, play: Play) -> None:
    training.award(play, play.campaign.find_active(visit["who"]), visit["skill"], 1)


@routes.command("/reveal", "reveal")
def reveal(visit: Visit, play: Play) -> None:
    tasks.reveal(play, visit.serial("number"))


@routes.post("/undo")
def undo(visit: Visit) -> Response:
    return _report_step(visit, "Undone", visit.game.undo(visit.serial("entry")))


@routes.post("/redo")
def redo(visit: Visit) -> Response:
    return _report_step(visit, "Redone", visit.game.redo(visit.serial("entry")))


def _report_step(visit: Visit, verb: str, step: UndoStep) -> Response:
    what = summary(step.entry, step.happenings, visit.game.read())
    # The step's own lines would read as if they had just happened, and there may be hundreds.
    return visit.told([], [*step.notices, f"{verb}: {what}."])
