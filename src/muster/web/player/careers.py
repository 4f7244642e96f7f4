"""The forms with which a player rolls a character on their phone."""

from muster.app.game import Play
from muster.app.seats import enlistment
from muster.web.routing import Routes
from muster.web.visit import Visit

routes = Routes("player")


@routes.command("/start", "start a career")
def start(visit: Visit, play: Play) -> None:
    enlistment.start(play, visit.seat)


@routes.command("/answer", "answer")
def answer(visit: Visit, play: Play) -> None:
    enlistment.answer(play, visit.seat, visit["step"], visit["choice"], bool(visit["keep"]))


@routes.command("/hand-over", "answer")
def hand_over(visit: Visit, play: Play) -> None:
    enlistment.hand_over(play, visit.seat, visit["step"], visit["span"])


@routes.command("/finish", "add")
def finish(visit: Visit, play: Play) -> None:
    enlistment.finish(play, visit.seat, visit["name"])
