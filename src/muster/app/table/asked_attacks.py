"""Attacks that the referee asks a player to roll (ruling K11).

The attacker's side is fixed when it is asked, so nothing that the referee types afterwards reaches
a phone. The defender's ticks and the darkness are read from the fight's set-up at the roll.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from muster.app.drafts import Drafts
from muster.app.game import Play
from muster.app.inputs import one_line
from muster.app.party import people
from muster.app.party.membership import new_id
from muster.app.play import attacks
from muster.app.play.attacks import PlannedAttack
from muster.app.table import fight_setup
from muster.app.table.fight_setup import DEFENCES, DICE_BOXES, NOBODY, RowSetup
from muster.app.table.lineup import LineUp, Row
from muster.campaign.events import AskClosed, AttackAsked
from muster.campaign.state import Campaign
from muster.rules.arms import arms_owned
from muster.rules.attacks import Attack
from muster.rules.circumstances import CIRCUMSTANCES
from muster.rules.errors import MusterError
from muster.views.campaign.health import warning
from muster.views.player.attacks import AttackCard, public_odds

# Errors about these fields speak only of the attacker, so the player may read them.
_OWN_FIELDS = ("who", "weapon", "range", "circumstance")


class Choice(Struct):
    """What a player has picked for the attack with the id `ask`. It is kept as a draft."""

    ask: str = ""
    target: str = ""
    weapon: str = ""


class WaitingAttack(Struct, frozen=True):
    """An asked attack as it would be rolled now. Without a `plan`, the card says what is wrong."""

    asked: AttackAsked
    card: AttackCard
    plan: PlannedAttack | None
    # For the referee, who may be told more than the card says.
    problem: str


def ask(play: Play, row: Row) -> None:
    """Ask for the attack that the row shows, in place of any that is asked of them already."""
    member, target = row.member, row.target
    if member.standing.npc:
        raise MusterError(f"{member.name} is an NPC, and has no player to ask.")
    if not member.active:
        raise MusterError(f"{member.name} is dead. Press Attack to roll a last attack for them.")
    if any(row.typed(box) for box in DICE_BOXES):
        raise MusterError("The player rolls the dice. Clear the real dice, or press Attack.")
    earlier = play.campaign.attack_asked_of(member.id)
    asked = AttackAsked(
        member.id,
        new_id(),
        row.typed("unlisted") or row.weapon,
        row.setup.range,
        target=target.key if target else NOBODY,
        at=target.member.name if target else None,
        target_was=row.setup.target_was,
        armour="" if target else row.setup.their_armour,
        ticks=tuple(name for name, on in row.ticks.items() if on and name not in DEFENCES),
        dms=row.typed("dm"),
        wounds=row.typed("wounds"),
        skill=row.plan.prospects.situation.weapon.skill
        if row.plan and row.typed("skill")
        else None,
        note=one_line(row.typed("note"), "note"),
        momentous=row.setup.momentous,
        changed=bool(earlier),
    )
    if earlier:
        unseen = target and not target.member.passing and play.campaign.unseen(target.member)
        if not unseen and asked == replace(earlier, id=asked.id, changed=True):
            play.already_so(f"{member.name} has already been asked for this attack.")
            return
        play.record(AskClosed(member.id, earlier.id))
    play.notices += filter(None, [warning(member)])
    if target:
        people.show(play, target.member)
    play.record(asked)


def waiting(campaign: Campaign, drafts: Drafts, who: str | None = None) -> list[WaitingAttack]:
    """Return the attacks that are waiting for this character or, by default, for anyone."""
    asks = [each for each in campaign.open_asks if isinstance(each, AttackAsked)]
    if not (asks := [each for each in asks if who in (None, each.who)]):
        return []
    lineup = LineUp(campaign, fight_setup.load(drafts, campaign))
    return [_waiting_attack(lineup, each, drafts.read(_draft(each), Choice)) for each in asks]


def find(campaign: Campaign, drafts: Drafts, ask_id: str, who: str) -> WaitingAttack:
    if not (found := waiting(campaign, drafts, who)):
        raise MusterError("That attack has already been rolled, or is no longer asked for.")
    if found[0].asked.id != ask_id:
        raise MusterError("The referee has now asked for a different attack. Check it first.")
    return found[0]


def choose(drafts: Drafts, attack: WaitingAttack, target: str, weapon: str) -> None:
    """Save the player's choice of a target or a weapon. Whichever is empty stays as it is."""
    card = attack.card
    if target and target not in card.targets:
        raise MusterError("That target is down, or no longer in sight.")
    if weapon and weapon not in card.weapons:
        raise MusterError("That is no longer among your possessions.")
    with drafts.editing_as(_draft(attack.asked), Choice) as choice:
        choice.ask = card.id
        choice.target = target or card.target
        choice.weapon = weapon or card.weapon


def throw(
    play: Play,
    attack: WaitingAttack,
    version: str,
    real: Sequence[Sequence[int]] = (),
    by_player: bool = False,
) -> Attack:
    """Roll an asked attack, unless it has changed since the page showed this `version`."""
    asked = attack.asked
    if not attack.plan:
        raise MusterError(f"Nothing was rolled. {attack.card.problem}")
    if version != attack.card.version:
        raise MusterError(
            "This attack has changed since the page showed it, so nothing was rolled. "
            "Check it, and press the button again."
        )
    play.record(AskClosed(asked.who, asked.id, by_player=by_player))
    return attacks.attack(
        play, attack.plan, real, note=asked.note, momentous=asked.momentous, from_row=True
    )


def _draft(asked: AttackAsked) -> str:
    return f"attack/{asked.who}"


def _visible(lineup: LineUp, asked: AttackAsked) -> dict[str, tuple[str, Row]]:
    """Return those in sight and the referee's target, each with the name that players know."""
    campaign, found = lineup.campaign, {}
    for key, name in campaign.seen.items():
        member = campaign.fighter(key)
        if member and member.standing.npc and not member.standing.retired:
            found[key] = name, lineup.rows.get(key) or Row(key, member, RowSetup(), "")
    row = lineup.rows.get(asked.target)
    if row and (row.member.passing or not row.member.standing.npc):
        found[row.key] = row.member.name, row
    return found


def _can_be_attacked(target: Row, asked: AttackAsked) -> bool:
    """Return whether a player may attack them. Only the referee can choose someone who is down."""
    on_purpose = (target.key, target.member.condition) == (asked.target, asked.target_was)
    return target.member.active and (not target.down or on_purpose)


def _waiting_attack(lineup: LineUp, asked: AttackAsked, choice: Choice) -> WaitingAttack:
    member, visible = lineup.campaign.members[asked.who], _visible(lineup, asked)
    if choice.ask != asked.id:
        choice = Choice(asked.id, asked.target, asked.weapon)
    targets = {NOBODY: "The referee’s target"} if asked.target == NOBODY else {}
    targets |= {key: name for key, (name, row) in visible.items() if _can_be_attacked(row, asked)}
    owned = arms_owned(member.sheet, lineup.armoury).weapons
    name, target = visible.get(choice.target, (None, None))
    card = AttackCard(
        asked.id,
        asked.note,
        asked.range,
        asked.changed,
        choice.weapon,
        choice.target,
        name,
        list(dict.fromkeys([asked.weapon, *owned])),
        targets,
    )
    if choice.target not in targets:
        problem = f"{name} is down." if target else "The target is no longer in sight."
    elif choice.weapon not in card.weapons:
        problem = f"{member.name} no longer owns the {choice.weapon}."
    else:
        try:
            plan = _plan(lineup, asked, choice, target)
        except MusterError as error:
            told = str(error) if error.field in _OWN_FIELDS else "This cannot be rolled as it is."
            return WaitingAttack(asked, replace(card, problem=told), None, str(error))
        odds, prospects = public_odds(lineup.campaign, plan.prospects, plan.target), plan.prospects
        card = replace(card, odds=odds, throws=prospects.throws, wound_dice=prospects.wound_dice)
        card = replace(card, wounds=prospects.wounds)
        return WaitingAttack(asked, card, plan, "")
    return WaitingAttack(asked, replace(card, problem=problem), None, problem)


def _plan(lineup: LineUp, asked: AttackAsked, choice: Choice, target: Row | None) -> PlannedAttack:
    """Work the attack out as a row of the Table would, so that the two can never differ."""
    member, typed, ticks = lineup.campaign.members[asked.who], {"dm": asked.dms}, list(asked.ticks)
    if choice.weapon == asked.weapon:
        typed |= {"wounds": asked.wounds, "skill": asked.skill or ""}
    else:
        weapon = lineup.armoury.require(choice.weapon)
        ticks = [name for name in ticks if CIRCUMSTANCES[name].fits(weapon)]
    if target:  # Their own sheet says whether they are trained.
        ticks = [name for name in ticks if name != "untrained-defender"]
    setup = RowSetup(choice.target, range=asked.range, typed=typed, their_armour=asked.armour)
    row = Row(member.id, member, setup, choice.weapon, dict.fromkeys(ticks, True), target=target)
    at = target.member if target else None
    return attacks.plan(member, at, lineup.request(row), lineup.armoury, lineup.skills)
