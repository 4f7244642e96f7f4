"""The form with which the referee or the wounded player moves a wound to other characteristics."""

from muster.app.fights import wounds
from muster.app.game import Play
from muster.campaign.state import Member
from muster.rules.errors import MusterError
from muster.views.campaign.health import wound_key
from muster.web.visit import Visit


def place(visit: Visit, play: Play, member: Member) -> None:
    if (latest := member.health.latest) and visit["wound"] != wound_key(latest):
        raise MusterError("There has been another wound since, so nothing was moved. Try again.")
    wounds.place(play, member, " ".join(visit.each("place")), by_player=not visit.seat.referee)
