"""The forms for improvement rolls, study, posts aboard ship and colleges."""

from muster.app.game import Play, skills_of
from muster.app.growth import colleges, pursuits, training
from muster.app.party import edits
from muster.app.seats import links
from muster.campaign.state import Campaign
from muster.rules.dice import one_total
from muster.rules.errors import MusterError
from muster.views.campaign.progress import waiting
from muster.views.player.levels import new_levels
from muster.web.routing import Routes
from muster.web.visit import Visit

routes = Routes("referee")


def improvement_values(visit: Visit, campaign: Campaign) -> dict[str, object]:
    """Return the values for parts/levels.html and parts/earned.html.

    `seated` holds the characters whose players have links, and so make their own rolls.
    """
    seated, story = links.seated(visit.game, campaign), visit.game.chronicle()
    earned = waiting(campaign, skills_of(campaign)) if campaign.earned else []
    return {"levels": new_levels(reversed(story)), "earned": earned, "seated": seated}


@routes.command("/throw", "throw")
def throw(visit: Visit, play: Play) -> None:
    if visit["earned"]:
        one_total(visit.dice)
        training.make_earned_roll(play, visit["earned"])
    else:
        training.make_waiting_rolls(play)


@routes.command("/study", "study")
def study(visit: Visit, play: Play) -> None:
    if not visit["skill"] and not visit["stop"]:
        raise MusterError("Choose a subject.", "skill")
    subject = None if visit["stop"] else visit["skill"]
    pursuits.study(play, play.campaign.find_active(visit["who"]), subject, play.skills)


@routes.command("/voyage/start", "voyage start")
def start_voyage(visit: Visit, play: Play) -> None:
    pursuits.start_voyage(play, visit["name"])


@routes.command("/voyage/end", "voyage end")
def end_voyage(visit: Visit, play: Play) -> None:
    pursuits.end_voyage(play)


@routes.command("/voyage/post", "voyage post")
def post(visit: Visit, play: Play) -> None:
    member = play.campaign.find_active(visit["who"])
    # The ticks come in a fixed order, which must not change the post that teaches.
    held = [f"{post}={skill}" for post, skill in member.posts.items()]
    ticked = visit.each("post")
    kept = [each for each in held if each in ticked]
    pursuits.set_posts(play, member, list(dict.fromkeys(kept + ticked)))


@routes.command("/voyage/learn", "voyage learn")
def learn(visit: Visit, play: Play) -> None:
    pursuits.learn_at(play, play.campaign.find_active(visit["who"]), visit["post"])


@routes.command("/college/define", "college define")
def define(visit: Visit, play: Play) -> None:
    """Add or change a college. An empty field leaves its value as it was."""
    tuition = visit.cash("tuition") if visit["tuition"].strip() else None
    days, subjects = visit["days"].strip() or None, visit["subjects"].strip() or None
    teaches = {"yes": False, "no": True}.get(visit["sham"])
    colleges.define(play, visit["name"], tuition, days, subjects, teaches)


@routes.command("/college/remove", "college remove")
def remove(visit: Visit, play: Play) -> None:
    colleges.remove(play, visit["college"])


@routes.command("/college/enrol", "college enrol")
def enrol(visit: Visit, play: Play) -> None:
    member = play.campaign.find_active(visit["who"])
    colleges.enrol(play, member, visit["college"], visit["skill"], visit["terms"] or 1)


@routes.command("/college/leave", "college leave")
def leave(visit: Visit, play: Play) -> None:
    colleges.leave(play, play.campaign.find(visit["who"]))


@routes.command("/travelling", "edit")
def travelling(visit: Visit, play: Play) -> None:
    member = play.campaign.find_active(visit["who"])
    edits.edit(play, member, {"travelling": visit["travelling"] or "no"})
