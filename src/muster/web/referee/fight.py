"""The Table's Fight panel: its set-up, and the attacks that are rolled from it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from starlette.responses import Response

from muster.app.drafts import EditConflict
from muster.app.fights import kits
from muster.app.game import Play
from muster.app.party import people
from muster.app.play import attacks, tasks
from muster.app.table import arranging, asked_attacks, fight_setup
from muster.app.table.lineup import LineUp, Row
from muster.campaign.state import Campaign, Member
from muster.rules.circumstances import CIRCUMSTANCES, AttackRequest
from muster.rules.dice import parse_throws
from muster.rules.errors import MusterError
from muster.rules.weapons import RANGES
from muster.web.routing import Routes
from muster.web.shared.dice_boxes import attack_dice
from muster.web.visit import Visit

routes = Routes("referee")


def fight_panel(visit: Visit, campaign: Campaign) -> dict[str, object]:
    lineup = LineUp(campaign, fight_setup.load(visit.drafts, campaign))
    return {
        "lineup": lineup,
        "moment": _moment(lineup),
        "setup": fight_setup,
        "RANGES": RANGES,
        "CIRCUMSTANCES": CIRCUMSTANCES,
    }


def _moment(lineup: LineUp) -> str:
    """Return a key for this fight and round. A page sends it back, so a stale one is noticed."""
    return f"{lineup.campaign.fights_ended}/{len(lineup.setup.rounds)}"


@contextmanager
def _arranging(visit: Visit) -> Iterator[LineUp]:
    campaign = visit.game.read()
    with fight_setup.editing(visit.drafts, campaign) as fight:
        lineup = LineUp(campaign, fight)
        if visit["key"] != _moment(lineup):
            raise MusterError(
                "This page was showing an earlier round or fight, so nothing was changed."
            )
        yield lineup


@routes.post("/fight/draft")
def change_field(visit: Visit) -> Response:
    """Save one changed control. A row's controls are named like `ROW:range`."""
    key, _, name = visit["field"].rpartition(":")
    with _arranging(visit) as lineup:
        if not key:
            arranging.change_fight(lineup, name, visit["value"])
        else:
            row = lineup.find(key)
            theirs = row.setup.typed.get(name, "")
            if theirs and theirs != visit["value"] and theirs not in visit.seen:
                raise EditConflict(visit["field"], theirs)
            arranging.change_row(lineup, row, name, visit["value"])
    return Response(status_code=204)


@routes.post("/fight/arrange")
def arrange(visit: Visit) -> Response:
    """Handle a button that changes only the set-up."""
    with _arranging(visit) as lineup:
        for name in ("round", "pair", "remove"):
            if visit[name]:
                arranging.change_fight(lineup, name, visit[name])
    return visit.told([], [])


def bring_into_fight(visit: Visit, play: Play, members: Sequence[Member]) -> None:
    """Bring NPCs to the Table, and work out their rows once that has been saved."""
    before = {each.id for each in play.campaign.at_table}
    people.bring(play, members)
    add_rows(visit, play, [each.id for each in play.campaign.at_table if each.id not in before])


def add_rows(visit: Visit, play: Play, keys: list[str]) -> None:
    """Set up the rows of new fighters, once the command that brought them has been saved."""

    def set_up() -> None:
        with fight_setup.editing(visit.drafts, play.campaign) as fight:
            arranging.welcome(play.campaign, fight, keys)

    visit.afterwards.append(set_up)


@routes.command("/fight/add", "group bring")
def add_typed(visit: Visit, play: Play) -> None:
    """Add whoever was typed: an NPC by name, or a passer-by."""
    if not visit["who"].strip():
        raise MusterError("Type a passer-by, like Guard 777777 Rifle-1.", "who")
    member = people.someone(play.campaign, visit["who"], [])
    if not member.passing:
        bring_into_fight(visit, play, [member])
        return
    with fight_setup.editing(visit.drafts, play.campaign) as fight:
        arranging.add_passerby(play.campaign, fight, visit["who"], play.notices)


@routes.command("/fight/wear", "equip")
def wear(visit: Visit, play: Play) -> None:
    kits.equip(play, play.campaign.find(visit["who"]), armour=visit["armour"])


@routes.command("/attack", "attack")
def attack(visit: Visit, play: Play) -> None:
    lineup = LineUp(play.campaign, fight_setup.load(visit.drafts, play.campaign))
    row, secret = lineup.find(visit["row"]), bool(visit["secret"])
    if visit["version"] != row.version:
        raise MusterError(
            f"{row.member.name}'s attack has changed since this page showed it, so nothing was "
            "rolled. Check the row, and press the button again."
        )
    if not row.plan:
        raise MusterError(row.problem or f"Choose a target for {row.member.name} first.")
    if visit["ask"]:
        asked_attacks.ask(play, row)
        visit.afterwards.append(lambda: _clear_boxes(visit, play.campaign, row.key, ["note"]))
        return
    if visit["coup"]:
        request = AttackRequest(row.plan.call.weapon, wounds=row.plan.call.wounds)
        attacks.coup_de_grace(play, row.member, row.plan.target, request)
        return
    real = _real_dice(row, row.plan.prospects.throws)
    note, momentous = row.typed("note"), row.setup.momentous
    attacks.attack(play, row.plan, real, "", note, secret, momentous, from_row=True)
    spent = [*fight_setup.DICE_BOXES, "note"]
    if secret and row.typed("dm"):
        play.notices.append("The DMs are now cleared, so that no public attack shows them.")
        spent.append("dm")
    visit.afterwards.append(lambda: _clear_boxes(visit, play.campaign, row.key, spent))


@routes.command("/attack/asked", "attack")
def settle_asked_attack(visit: Visit, play: Play) -> None:
    if visit["withdraw"]:
        tasks.withdraw(play, visit["attack"])
        return
    asked = asked_attacks.find(play.campaign, visit.drafts, visit["attack"], visit["who"])
    asked_attacks.throw(play, asked, visit["version"], attack_dice(visit, asked.card))


def _real_dice(row: Row, throws: int) -> list[list[int]]:
    """Read a total or dice from each box of real dice. Muster rolls for any that is empty."""
    boxes = [f"{kind}{n + 1}" for kind in ("throw", "hit") for n in range(throws)]
    return [[die for part in parse_throws(row.typed(box)) for die in part] for box in boxes]


def _clear_boxes(visit: Visit, campaign: Campaign, key: str, boxes: list[str]) -> None:
    """Clear the boxes that applied only to the attack just rolled or asked for."""
    with fight_setup.editing(visit.drafts, campaign) as fight:
        row = fight.row(key)
        row.typed = {box: text for box, text in row.typed.items() if box not in boxes}
        row.momentous = False
