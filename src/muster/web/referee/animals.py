"""Animals in the Fight panel: brought in, wounded and healed."""

from muster.app.fights import animal_lines
from muster.app.game import Play
from muster.app.play import animals
from muster.rules.errors import MusterError
from muster.web.referee.fight import add_rows
from muster.web.routing import Routes
from muster.web.visit import Visit

routes = Routes("referee")


@routes.command("/animals/paste", "group animals")
def paste(visit: Visit, play: Play) -> None:
    add_rows(visit, play, animals.bring(play, animal_lines.read_line(visit["line"])))


@routes.command("/animals/add", "group animals")
def add(visit: Visit, play: Play) -> None:
    herd = animal_lines.read_parts({part: visit[part] for part in animal_lines.PARTS})
    add_rows(visit, play, animals.bring(play, herd))


@routes.command("/animals/hits", "wound")
def change_hits(visit: Visit, play: Play) -> None:
    if not (member := play.campaign.animals.get(visit["who"])):
        raise MusterError("That animal is no longer at the Table, so nothing was changed.")
    if visit["heal"]:
        animals.heal(play, member, visit["hits"])
    else:
        animals.wound(play, member, visit["hits"])
