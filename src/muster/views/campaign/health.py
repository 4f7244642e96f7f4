"""A character's condition and kit, as every sheet shows them."""

from msgspec import Struct

from muster.campaign.calendar import format_date
from muster.campaign.state import Member
from muster.rules.arms import typed_kit
from muster.rules.characters import CHARACTERISTICS
from muster.rules.health import after_fight, read
from muster.rules.weapons import NO_ARMOUR, REFLEC, Armoury
from muster.rules.wounds import REST_DAYS, Condition, Wound, medical_needed, physical_scores
from muster.views.formats.records import Record
from muster.views.wording import fights


class Fitness(Struct, frozen=True):
    """A character's health. `current` is Str, Dex and End, and `lowered` names any reduced."""

    condition: Condition
    current: tuple[int | None, ...]
    lowered: str
    outlook: str
    kit: str
    # What their attacks start with in a fight, if they own a weapon but have none in hand.
    default_weapon: str | None

    @property
    def summary(self) -> str:
        """Describe the condition, like `wounded: Str 3 of 7, End 5 of 7`."""
        return ": ".join(filter(None, (self.condition, self.lowered)))


def fitness(member: Member, armoury: Armoury) -> Fitness:
    pairs = zip(CHARACTERISTICS, member.current, member.sheet.characteristics, strict=False)
    lowered = ", ".join(f"{name} {now} of {full}" for name, now, full in pairs if now != full)
    kit = member.kit_in_use(armoury)
    default = None if kit.weapon else typed_kit(member.sheet, armoury).weapon
    outlook = outlook_of(member)
    return Fitness(member.condition, member.current, lowered, outlook, fights.kit(kit), default)


def outlook_of(member: Member) -> str:
    health, full = member.health, physical_scores(member.sheet)
    if not full or member.condition in ("unhurt", "dead"):
        return ""
    said = []
    if health.began:
        health = after_fight(health, full, 0)
        when = "On waking, after the fight" if member.unconscious else "After the fight"
        said.append(f"{when}: {fights.scores(read(health.left, full))}.")
    medic = f"Medical-{medical_needed(health.serious)}"
    if health.serious and not health.mending:
        said.append(f"Healing takes {medic}, a medical facility and 5D days.")
    elif health.serious:
        said.append(f"Under treatment until {format_date(health.mending[-1].date)}.")
    elif member.health.began or not health.mending:
        said.append(f"Healing takes {REST_DAYS} days, or {medic} with a kit.")
    else:
        date = format_date(health.mending[-1].date)
        said.append(f"Heals by {date}, or at once by {medic} with a kit.")
    return " ".join(said)


def warning(member: Member) -> str:
    """Return a warning if a character who is about to act is dead or unconscious."""
    if not member.sheet.alive:
        return f"{member.name} is dead."
    return f"{member.name} is unconscious." if member.unconscious else ""


def wound_key(wound: Wound) -> str:
    """Return a key for a wound, which stays the same when the wound is moved."""
    return "-".join(map(str, (*wound.before, *wound.dice)))


def outfits(armoury: Armoury, worn: str = "") -> list[str]:
    """List every choice of armour, like `Mesh+Reflec`, including whatever is `worn`."""
    single = [name for name in armoury.armours if name != NO_ARMOUR]
    doubled = [f"{name}+{REFLEC}" for name in single if name != REFLEC]
    return list(dict.fromkeys(filter(None, (*single, *doubled, worn))))


def fitness_record(member: Member, armoury: Armoury) -> Record:
    kit, mending = member.kit_in_use(armoury), member.health.mending
    return {
        "current": dict(zip(CHARACTERISTICS, member.current, strict=False)),
        "condition": member.condition,
        "heals": format_date(mending[-1].date) if mending else None,
        "weapon": kit.weapon,
        "armour": list(kit.armour or ()),
    }
