"""The forms on a player's sheet. Each acts for the character of the player's own link."""

from starlette.responses import Response

from muster.app.fights import kits
from muster.app.game import Play
from muster.app.growth import pursuits, training
from muster.app.play import dice, proposals, tasks
from muster.app.seats.links import own_active_character, own_character
from muster.app.table import asked_attacks
from muster.campaign.state import Member
from muster.rules.dice import RealDice
from muster.rules.errors import MusterError
from muster.rules.tasks import parse_task
from muster.views.player.sheet import public_skills
from muster.views.wording import fights
from muster.web.routing import Routes
from muster.web.shared import dealing, placing
from muster.web.shared.dice_boxes import attack_dice, total_in
from muster.web.visit import Visit

routes = Routes("player")


def _acting(visit: Visit, play: Play) -> Member:
    """Return the player's character, with a warning if they are unconscious."""
    member = own_active_character(play.campaign, visit.seat)
    _warn_if_unconscious(play, member)
    return member


def _warn_if_unconscious(play: Play, member: Member) -> None:
    if member.unconscious:
        play.notices.append(f"{member.name} is unconscious. This counts, unless it is undone.")


@routes.command("/dice", "dice")
def throw(visit: Visit, play: Play) -> None:
    member = own_character(play.campaign, visit.seat)
    dice.throw(play, visit["expression"], visit["note"], bool(visit["secret"]), member=member)


@routes.command("/place", "place")
def place(visit: Visit, play: Play) -> None:
    placing.place(visit, play, own_character(play.campaign, visit.seat))


@routes.command("/propose", "propose")
def propose(visit: Visit, play: Play) -> None:
    campaign, member = play.campaign, own_active_character(play.campaign, visit.seat)
    if visit["withdraw"]:
        proposals.close(play, proposals.waiting(campaign, member.id), "withdrawn")
        return
    called = (visit["difficulty"], visit["skill"], None, visit["characteristic"])
    task = parse_task(public_skills(campaign, member), *called)
    proposals.propose(play, _acting(visit, play), task, visit["note"])


@routes.command("/pay", "pay")
def pay(visit: Visit, play: Play) -> None:
    other = play.campaign.account_named(visit["other"]) or _companion(visit, play)
    if isinstance(other, Member) and not visit["out"]:
        raise MusterError(
            f"Only {other.name}'s player or the referee can pay from {other.name}'s cash.", "other"
        )
    dealing.pay(visit, play, [_acting(visit, play)], other)


@routes.command("/gear", "gear")
def gear(visit: Visit, play: Play) -> None:
    dealing.move_gear(visit, play, _acting(visit, play), _companion(visit, play))


@routes.command("/equip", "equip")
def equip(visit: Visit, play: Play) -> None:
    kits.equip_own(play, _acting(visit, play), visit["weapon"], visit.each("armour"))


def _real_dice(visit: Visit) -> RealDice | None:
    total = total_in(visit["real"], "real")
    return RealDice([total]) if total else None


@routes.command("/roll", "task")
def roll(visit: Visit, play: Play) -> None:
    who = own_character(play.campaign, visit.seat).id
    tasks.answer(play, visit["ask"], who, _real_dice(visit), by_player=True)


@routes.command("/improve", "throw")
def improve(visit: Visit, play: Play) -> None:
    who = own_character(play.campaign, visit.seat).id
    training.make_earned_roll(play, visit["earned"], who, _real_dice(visit))


@routes.command("/learn", "voyage learn")
def learn(visit: Visit, play: Play) -> None:
    member = own_active_character(play.campaign, visit.seat)
    pursuits.learn_at(play, member, visit["post"])


@routes.command("/study", "study")
def study(visit: Visit, play: Play) -> None:
    member = own_active_character(play.campaign, visit.seat)
    pursuits.study(play, member, visit["skill"], public_skills(play.campaign, member))


@routes.post("/attack/choose")
def choose_attack(visit: Visit) -> Response:
    campaign = visit.game.read()
    who = own_character(campaign, visit.seat).id
    asked = asked_attacks.find(campaign, visit.drafts, visit["attack"], who)
    asked_attacks.choose(visit.drafts, asked, visit["target"], visit["weapon"])
    return visit.told([], [])


@routes.command("/attack", "attack")
def attack(visit: Visit, play: Play) -> None:
    member = own_character(play.campaign, visit.seat)
    asked = asked_attacks.find(play.campaign, visit.drafts, visit["attack"], member.id)
    real = attack_dice(visit, asked.card)
    made = asked_attacks.throw(play, asked, visit["version"], real, by_player=True)
    # The other notices are for the referee, and may speak of the target's sheet.
    play.notices = fights.real_dice_notices(made, real)
    _warn_if_unconscious(play, member)


def _companion(visit: Visit, play: Play) -> Member | None:
    """Find the `other` character among the party only, so that no error gives away an NPC."""
    party = {member.id: member for member in play.campaign.party}
    if visit["other"] and visit["other"] not in party:
        raise MusterError("That character is not in the party.", "other")
    return party.get(visit["other"])
