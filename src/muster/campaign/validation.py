"""Validation of imported events. An edited export can hold values that no play could produce."""

from collections.abc import Iterable

from msgspec import Struct, structs

from muster.campaign import events as e
from muster.campaign.charges import next_settlement
from muster.campaign.growth import STUDY, VOYAGE, at_college
from muster.campaign.state import Campaign
from muster.rules.aging import AgingThrow
from muster.rules.animals import Animal
from muster.rules.characters import CHARACTERISTICS, MAX_CHARACTERISTIC, Character
from muster.rules.dice import Throw
from muster.rules.expressions import MAX_DICE, DiceRoll
from muster.rules.health import Health
from muster.rules.improvement import YEAR_DAYS
from muster.rules.ratings import Rating
from muster.rules.tasks import Task
from muster.rules.weapons import RANGES, Armour, Weapon
from muster.rules.wounds import PHYSICAL, Loss, Wound
from muster.standard.weapons import standard_armoury

# These limits are far beyond real play, but low enough to prevent overflows and endless loops.
_GREATEST = 10**18
_GREATEST_RATING = 10**7
_GREATEST_LEVEL = 10**4
_GREATEST_COUNT = 10**5


def impossible(event: e.Event, campaign: Campaign, first: bool) -> str | None:
    """Return what is wrong with the next event, or None if it is possible."""
    if isinstance(event, e.Founded) != first:
        return "a campaign is founded once, by its first event"
    return _first_fault((event,), campaign)


def _first_fault(values: Iterable[object], campaign: Campaign) -> str | None:
    """Check these values and all that they hold, each struct before its parts."""
    for value in values:
        fault = None
        if type(value) is str or value is None:
            continue
        if isinstance(value, int):
            fault = "a number is too large" if abs(value) > _GREATEST else None
        elif isinstance(value, Struct):
            fault = _fault(value, campaign) or _first_fault(_parts(value), campaign)
        elif isinstance(value, tuple | list):
            fault = _first_fault(value, campaign)
        elif isinstance(value, dict):
            fault = _first_fault(value.values(), campaign)
        if fault:
            return fault
    return None


def _parts(value: Struct) -> tuple[object, ...]:
    if isinstance(value, DiceRoll):  # Its dice may have any number of sides.
        return (value.expression, *map(structs.astuple, value.throws))
    return structs.astuple(value)


def _fault(part: Struct, campaign: Campaign) -> str | None:
    match part:
        case Character(characteristics=scores) if len(scores) != len(CHARACTERISTICS):
            return "a character has six characteristics"
        case Character(characteristics=scores) if not all(map(_is_score, scores)):
            return f"a characteristic is from 0 to {MAX_CHARACTERISTIC}"
        case AgingThrow(after=score) | e.CrisisSettled(value=score) if not _is_score(score):
            return f"a characteristic is from 0 to {MAX_CHARACTERISTIC}"
        case (
            Task(characteristic=int(at))
            | AgingThrow(characteristic=at)
            | e.CrisisSettled(characteristic=at)
        ) if at not in range(len(CHARACTERISTICS)):
            return "the characteristics are numbered from 0 to 5"
        case Rating() if not _is_rating(part):
            return "there is no such rating"
        case Throw() if not all(1 <= face <= 6 for face in part.faces):
            return "a die shows 1 to 6"
        case DiceRoll() if not 0 < len(part.throws) == len(part.expression.handfuls):
            return "each kind of dice has one roll"
        case Wound() if not all(_is_loss(loss, part) for loss in part.losses):
            return "a wound's dice fall on Str, Dex and End"
        case Health() if not all(map(_is_score, (*part.left, *part.felt, *(part.began or ())))):
            return f"a characteristic is from 0 to {MAX_CHARACTERISTIC}"
        case e.Recovered(how="admitted", health=Health(mending=())):
            return "a treatment has an end"
        case e.Aimed(at=str(target)) if not campaign.fighter(target):
            return "there is no such target"
        case Weapon() if not _is_weapon(part):
            return "there can be no such weapon"
        case Armour() if {part.like, part.at_worst} - {*standard_armoury().columns, None}:
            return "an armour counts as a listed one"
        case Animal() if not _is_animal(part):
            return "there can be no such animal"
        case e.GearChanged() if not 0 <= part.held <= _GREATEST_COUNT:
            return "the number of a possession is out of range"
        case e.Standing() if not 1 <= part.birthday <= YEAR_DAYS:
            return f"a birthday is from 1 to {YEAR_DAYS}"
        case e.Founded(date=date) | e.DateReached(date=date) if date < 0:
            return "the calendar begins in the year 0"
        case e.DateReached(date=date) if any(
            date - charge.next_due > _GREATEST_COUNT for charge in campaign.charges.values()
        ):
            return "standing charges are paid as time passes"
        case e.ChargeSet(charge=charge) if not _is_charge(charge, campaign):
            return "there can be no such standing charge"
        case e.ChargesPaid() if part != next_settlement(campaign):
            return "these are not the standing charges that fell due"
        case e.Payment() if not part.among or not all(
            id in campaign.accounts or id in campaign.members
            for id in (*part.among, part.other or e.FUND)
        ):
            return "there is no such account or character"
        case e.College() if part.days < 1:
            return "a term lasts at least a day"
        case e.Enrolled() if part.college not in campaign.colleges:
            return "there is no such college"
        case e.Banked() if part.activity not in (
            STUDY,
            VOYAGE,
            *map(at_college, campaign.colleges),
        ):
            return "days are banked by study, a voyage or a college"
    return None


def _is_charge(charge: e.Charge, campaign: Campaign) -> bool:
    return (
        charge.account in campaign.accounts
        and (charge.payee is None or charge.payee in campaign.members)
        and 1 <= charge.every <= (YEAR_DAYS if charge.yearly else _GREATEST_COUNT)
        and (charge.left is None or charge.left > 0)
        and charge.next_due > campaign.date
    )


def _is_weapon(weapon: Weapon) -> bool:
    listed = standard_armoury()
    return (
        1 <= weapon.wounds <= MAX_DICE
        and weapon.armour.keys() == set(listed.columns)
        and weapon.ranges.keys() == set(RANGES[: len(weapon.ranges) or 1])
        and weapon.single_shots in (None, *listed.weapons)
    )


def _is_animal(animal: Animal) -> bool:
    listed = standard_armoury()
    return (
        animal.armour in listed.armours
        and 0 <= animal.wound_dice <= MAX_DICE
        and bool(animal.weapons)
        and all(each.rows in listed.weapons for each in animal.weapons)
    )


def _is_score(score: int | None) -> bool:
    return score is None or 0 <= score <= MAX_CHARACTERISTIC


def _is_loss(loss: Loss, wound: Wound) -> bool:
    return loss.characteristic in PHYSICAL and loss.die in range(len(wound.dice))


def _is_rating(rating: Rating) -> bool:
    points = (rating.points, rating.training_points)
    return 0 <= (rating.level or 0) <= _GREATEST_LEVEL and all(
        0 <= each <= _GREATEST_RATING for each in points
    )
