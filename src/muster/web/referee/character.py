"""One character's pages, and the forms for their skills, cash and possessions."""

from starlette.responses import Response

from muster.app.game import Play, skills_of
from muster.app.growth import training
from muster.app.money import cash
from muster.app.party import membership
from muster.rules.dice import one_total
from muster.views.campaign.party import status
from muster.views.campaign.progress import activities, crisis_text
from muster.views.career.history import explained_history
from muster.web.referee.character_notes import notes_shown
from muster.web.referee.corrections import unsaved
from muster.web.routing import Routes
from muster.web.shared import dealing
from muster.web.shared.dice_boxes import let_players_roll
from muster.web.visit import Visit

routes = Routes("referee")


@routes.get("/character/{who}")
def sheet(visit: Visit) -> Response:
    campaign = visit.game.read()
    member, skills = campaign.find(visit["who"]), skills_of(campaign)
    return visit.page(
        "character",
        campaign,
        member=member,
        status=status(member),
        crisis=crisis_text(member),
        activities=activities(campaign, member),
        correcting=bool(unsaved(visit, member)),
        **notes_shown(visit, member),
        skills=sorted({*skills.rarities, *member.sheet.skills}),
        cascades={
            name: each for name, each in skills.cascades.items() if name in member.sheet.skills
        },
    )


@routes.get("/character/{who}/history")
def career(visit: Visit) -> Response:
    campaign = visit.game.read()
    member = campaign.find(visit["who"])
    chapters = explained_history(member.history)
    return visit.page("history", campaign, member=member, chapters=chapters)


@routes.command("/character/{who}/award", "award")
def award(visit: Visit, play: Play) -> None:
    one_total(visit.dice)
    points = visit["training"] if visit["points"] else None
    let_players_roll(visit, play)
    training.award(
        play, play.campaign.find_active(visit["who"]), visit["skill"], points, visit["reason"]
    )


@routes.command("/character/{who}/choose", "choose")
def choose(visit: Visit, play: Play) -> None:
    member = play.campaign.find(visit["who"])
    membership.choose_member(play, member, visit["cascade"], visit["skill"])


@routes.command("/character/{who}/pay", "pay")
def pay(visit: Visit, play: Play) -> None:
    other = cash.purse(play.campaign, visit["other"]) if visit["other"] else None
    dealing.pay(visit, play, [play.campaign.find(visit["who"])], other)


@routes.command("/character/{who}/gear", "gear")
def gear(visit: Visit, play: Play) -> None:
    other = play.campaign.find(visit["other"]) if visit["other"] else None
    dealing.move_gear(visit, play, play.campaign.find(visit["who"]), other)
