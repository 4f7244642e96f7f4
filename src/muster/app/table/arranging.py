"""The changes that the referee makes to a fight's set-up. None of them records an event."""

from muster.app.party import people
from muster.app.party.membership import new_id
from muster.app.table.fight_setup import BOXES, DARKNESS, DICE_BOXES, NOBODY, FightSetup
from muster.app.table.lineup import LineUp, Row
from muster.app.table.task_setup import check_length
from muster.campaign.state import Campaign
from muster.rules.arms import arms_owned
from muster.rules.circumstances import EXCLUSIVE
from muster.rules.errors import MusterError
from muster.rules.spelling import squash
from muster.rules.weapons import parse_range

MOST_PASSERSBY = 12


def change_row(lineup: LineUp, row: Row, name: str, value: str) -> None:
    """Change the one thing that is named. Any value but an empty one turns a tick on."""
    setup = row.setup
    if name == "target":
        target = None if value == NOBODY else lineup.find(value)
        if target is row:
            raise MusterError(f"{row.member.name} cannot be their own target.", name)
        setup.target = value
        setup.target_was = target.member.condition if target and target.down else ""
    elif name == "range":
        setup.range = parse_range(value)
    elif name == "weapon" and row.member.animal:
        setup.weapon = row.member.animal.choose(value).name
    elif name == "weapon":
        held = row.member.kit.weapon
        setup.weapon = value if value == held else lineup.armoury.require(value).name
        setup.instead_of = held
        setup.was_owned = setup.weapon in arms_owned(row.member.sheet, lineup.armoury).weapons
        # These described the weapon that has been put down.
        for box in ("unlisted", "wounds", "skill"):
            setup.typed.pop(box, None)
    elif name == "their_armour":
        setup.their_armour = "+".join(lineup.armoury.worn(value))
    elif name == "armour" and row.member.passing:
        setup.armour = "+".join(lineup.armoury.worn(value))
    elif name == "momentous":
        setup.momentous = bool(value)
    elif name in row.ticks:
        lineup.setup.tick(row.key, name, bool(value))
        for pair in EXCLUSIVE:
            if value and name in pair and "thrown" not in pair:
                lineup.setup.tick(row.key, pair[1 - pair.index(name)], False)
    elif name in BOXES + DICE_BOXES:
        check_length(value, name)
        setup.typed[name] = value
    else:
        raise MusterError(f"That no longer applies to {row.member.name}, so nothing was changed.")


def change_fight(lineup: LineUp, name: str, value: str) -> None:
    """Change something that belongs to the whole fight."""
    setup = lineup.setup
    if name == "range":
        setup.range = parse_range(value)
        for row in lineup.rows.values():
            row.setup.range = setup.range
    elif name == "darkness" and value in DARKNESS:
        setup.darkness = value
    elif name == "chosen":
        setup.chosen = lineup.find(value).key
    elif name == "round":
        _go_to_round(lineup, value)
    elif name == "pair":
        pair_off(lineup.campaign, setup)
    elif name == "remove":
        setup.passersby.pop(value, None)
        setup.rows.pop(value, None)
    else:
        raise MusterError("A fight has no such setting.")


def _go_to_round(lineup: LineUp, wanted: str) -> None:
    """Go to the numbered round. With a number, two tabs that both ask for the next skip none."""
    now = len(lineup.setup.rounds)
    if wanted == str(now + 1):
        lineup.setup.next_round(lineup.campaign)
    elif wanted == str(now - 1):
        lineup.setup.previous_round()
    elif wanted != str(now):
        raise MusterError(f"The fight is now in round {now}, so nothing was changed.")


def add_passerby(campaign: Campaign, setup: FightSetup, typed: str, notices: list[str]) -> None:
    lineup, member = LineUp(campaign, setup), people.someone(campaign, typed, notices)
    if any(squash(row.member.name) == squash(member.name) for row in lineup.rows.values()):
        raise MusterError(f"{member.name} is already in the fight. Give another name.", "who")
    if len(setup.passersby) >= MOST_PASSERSBY:
        raise MusterError(f"A fight has room for {MOST_PASSERSBY} passers-by.", "who")
    key = f"passer-{new_id()}"
    setup.passersby[key] = typed
    if wound := campaign.passersby_wounds.get(member.name):
        setup.row(key).namesakes_wound = wound[0]
    welcome(campaign, setup, [key])


def welcome(campaign: Campaign, setup: FightSetup, keys: list[str]) -> None:
    """Give a starting range and a target to those who have just been brought into the fight."""
    for key in keys:
        setup.row(key).range = setup.range
    pair_off(campaign, setup)


def pair_off(campaign: Campaign, setup: FightSetup) -> None:
    """Give a target to each row that has none. The two sides pair off in order."""
    standing = [row for row in LineUp(campaign, setup).rows.values() if not row.down]
    party = [row for row in standing if not row.member.standing.npc]
    others = [row for row in standing if row.member.standing.npc]
    for side, enemies in ((party, others), (others, party)):
        for place, row in enumerate(side):
            if enemies and row.needs_target and not row.target:
                row.setup.target = enemies[place % len(enemies)].key
