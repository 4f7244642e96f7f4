"""The referee's plain dice and reaction rolls."""

from muster.app.game import Play
from muster.app.play import dice
from muster.rules.dice import one_total, parse_totals
from muster.web.routing import Routes
from muster.web.visit import Visit

routes = Routes("referee")


@routes.command("/dice", "dice")
def throw(visit: Visit, play: Play) -> None:
    real = parse_totals(visit["total"])
    typed = visit["quick"] or visit["expression"]
    dice.throw(play, typed, visit["note"], bool(visit["secret"]), real)
    visit.afterwards.append(lambda: visit.drafts.discard("dice", "note", "total"))


@routes.command("/reaction", "reaction")
def reaction(visit: Visit, play: Play) -> None:
    one_total(visit.dice)
    speaker = play.campaign.find_active(visit["who"]) if visit["who"] else None
    called = (visit["skill"], visit["population"].strip(), [visit["dm"]])
    dice.reaction(play, speaker, *called, visit["note"], bool(visit["secret"]))
    visit.afterwards.append(lambda: visit.drafts.discard("reaction", "note", "dice", "dm"))
