"""Starting an adventure, and ending it with its rolls."""

from functools import partial

from starlette.responses import Response

from muster.app.due_throws import DueThrow
from muster.app.game import Play, skills_of
from muster.app.play import adventures
from muster.campaign.growth import momentous_asks, proposals
from muster.campaign.state import Member
from muster.rules.errors import MusterError
from muster.rules.improvement import needs
from muster.rules.ratings import Rating
from muster.views.campaign.party import held_points, use_text
from muster.web.referee.growth import improvement_values
from muster.web.referee.tasks import leave_scene
from muster.web.routing import Routes
from muster.web.shared.dice_boxes import let_players_roll, total_in
from muster.web.visit import Visit

START_DRAFT = "new-adventure"

routes = Routes("referee")


def _draft_key(adventure: str) -> str:
    """Return the draft's key. The draft outlasts the ending, so that Undo restores the ticks."""
    return f"adventure/{adventure}"


@routes.get("/adventure")
def adventure(visit: Visit) -> Response:
    campaign = visit.game.read()
    key = _draft_key(campaign.adventure.name) if campaign.adventure else ""
    skills, draft = skills_of(campaign), visit.drafts[key] if key else {}
    # These points are given before the rolls are made, and so count in them.
    given = [held for number, held in campaign.held.items() if draft.get(f"point:{number}", "yes")]

    def prospect(member: Member, skill: str) -> tuple[Rating, int]:
        rating = skills.rating(member.sheet.skills, skill)
        if points := given.count((member.id, skill)):
            rating = rating.with_training(points)
        return rating, needs(rating, campaign.rules)

    return visit.page(
        "adventure",
        campaign,
        **improvement_values(visit, campaign),
        start_key=START_DRAFT,
        draft_key=key,
        draft=draft,
        usual_most=adventures.USUAL_MOST_ROLLS,
        proposals=proposals(campaign),
        held=held_points(campaign),
        asks=momentous_asks(campaign),
        skills=sorted(skills.rarities),
        prospect=prospect,
        use_text=use_text,
    )


@routes.command("/adventure/start", "adventure start")
def start(visit: Visit, play: Play) -> None:
    adventures.start(play, visit["name"])
    visit.afterwards.append(partial(visit.drafts.discard, START_DRAFT))
    if play.happenings:
        # An earlier start under this name may have been undone, and left its choices behind.
        for name in play.campaign.adventures[-2:]:
            visit.afterwards.append(partial(visit.drafts.discard, _draft_key(name)))


@routes.command("/adventure/end", "adventure end")
def end(visit: Visit, play: Play) -> None:
    rolls: dict[str, list[str]] = {}
    boxes = {name: total_in(visit[name], name) for name in visit.form if name.startswith("dice:")}
    for who in visit.each("who"):
        ticks = [name for name in visit.form if name.startswith(f"roll:{who}:") and visit[name]]
        skills = [name.removeprefix(f"roll:{who}:") for name in ticks]
        chosen = [(skill, f"dice:{who}:{skill}") for skill in skills]
        chosen += [(skill, f"dice:{who}") for skill in visit.each(f"another:{who}")]
        rolls[who] = [skill for skill, _ in chosen]
        for skill, box in chosen:
            key = DueThrow(play.campaign.date, who, play.skills.find(skill) or skill).key
            play.due_throws.real.setdefault(key, []).append(boxes.pop(box, None))
    if stray := [box for box, total in boxes.items() if total]:
        raise MusterError(
            "These dice have no roll. Choose a roll for them, or clear the box.", stray[0]
        )
    let_players_roll(visit, play)
    # A point is given only if the referee saw it, ticked.
    kept_back = [number for number in play.campaign.held if not visit[f"point:{number}"]]
    adventures.end(play, rolls, bool(visit["many"]), kept_back)
    visit.afterwards.append(partial(leave_scene, visit))
