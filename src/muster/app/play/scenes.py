"""Starting a scene, which normally ends any fight (rulings G6 and K2)."""

from muster.app.fights import wounds
from muster.app.game import Play
from muster.app.inputs import one_line
from muster.campaign.events import SceneStarted


def start(play: Play, title: str = "", fight_goes_on: bool = False) -> None:
    title = one_line(title, "title")
    if not fight_goes_on:
        wounds.end_fight(play)
    play.record(SceneStarted(title))
