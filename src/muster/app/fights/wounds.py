"""Wounds in a campaign: taking, moving and healing them (rulings K2 to K4)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from muster.app.game import Play
from muster.app.inputs import number_in, one_line
from muster.campaign.calendar import format_date
from muster.campaign.events import AskClosed, AttackAsked, FightEnded, Recovered, Wounded
from muster.campaign.events.fights import Recovery
from muster.campaign.state import Campaign, Member
from muster.rules import health as rules
from muster.rules.characters import CHARACTERISTICS, find_characteristic
from muster.rules.errors import MusterError
from muster.rules.health import UNHURT, Health
from muster.rules.wounds import (
    PHYSICAL,
    Scores,
    Wound,
    can_treat,
    is_serious,
    later_wound,
    medical_needed,
    parse_places,
    physical_scores,
    treatment_days,
)

MAX_POINTS = 99
MAX_TREATMENT_DAYS = 365


def full_scores(member: Member) -> Scores:
    if not (full := physical_scores(member.sheet)):
        raise MusterError(
            f"{member.name}'s sheet does not give all of Str, Dex and End, so Muster cannot "
            "track their wounds. Add those characteristics first.",
            "who",
        )
    return full


def parse_points(typed: Iterable[tuple[str, str]]) -> Scores:
    """Read points for Str, Dex and End from pairs like `str` and `3`. An empty value is 0."""
    points = [0, 0, 0]
    for name, value in typed:
        if (place := find_characteristic(name)) not in PHYSICAL:
            raise MusterError("Wounds fall only on Str, Dex and End.", name)
        if value.strip():
            points[place] += number_in(value, 0, MAX_POINTS, name)
    if not any(points):
        raise MusterError("Give the points for Str, Dex or End.")
    return points[0], points[1], points[2]


def take_hits(
    play: Play, member: Member, wounds: Sequence[Wound], seen: bool, moved: bool = False
) -> None:
    """Record one attack's wounds together, so that they can later be moved together."""
    full = full_scores(member)
    health = rules.after_attack(member.health, full, _together(wounds))
    condition, name = rules.condition_of(health, member.sheet), member.name * member.passing
    event = Wounded(member.id, health, condition, wounds[-1].after, seen=seen, name=name)
    play.record(replace(event, wounds=tuple(wounds), moved=moved))


def _together(wounds: Sequence[Wound]) -> Wound:
    whole, *others = wounds
    for each in others:
        losses = (replace(loss, die=loss.die + len(whole.dice)) for loss in each.losses)
        whole = replace(whole, dice=whole.dice + each.dice, losses=(*whole.losses, *losses))
    return whole


def place(play: Play, member: Member, typed: str, by_player: bool = False) -> None:
    """Move the latest wound to other characteristics. Only the referee may move a first wound."""
    latest = member.health.latest
    if not latest or not member.sheet.alive:
        raise MusterError(f"{member.name} has no wound from an attack that can still be moved.")
    if by_player and latest.first:
        raise MusterError("A fight's first wound falls at random. Only the referee can move it.")
    wound = later_wound(latest.before, latest.dice, parse_places(typed, len(latest.dice)))
    if wound.after == latest.after:
        play.already_so("Moving the wound like that would change nothing.")
        return
    shows = wound.after.count(0) != latest.after.count(0) and member.id in play.campaign.seen
    take_hits(play, member, [replace(wound, first=latest.first)], shows, moved=True)


def wound(play: Play, member: Member, points: Scores, note: str = "") -> None:
    full = full_scores(member)
    before = rules.read(member.health.left, full)
    health = rules.after_injury(member.health, full, points)
    after = rules.read(health.left, full)
    lost = (before[0] - after[0], before[1] - after[1], before[2] - after[2])
    spare = [
        f"{CHARACTERISTICS[at]} had only {before[at]} to lose, not {points[at]}."
        for at in PHYSICAL
        if points[at] > lost[at]
    ]
    if not any(lost):
        raise MusterError(f"{' '.join(spare)} Put the points on another characteristic.")
    if spare and any(after):
        play.notices.append(f"{' '.join(spare)} The rest was not put on another characteristic.")
    event = Wounded(member.id, health, rules.condition_of(health, member.sheet), after, lost)
    play.record(replace(event, note=one_line(note, "note"), seen=member.id in play.campaign.seen))


def kill(play: Play, member: Member, note: str, seen: bool) -> None:
    health, name = Health((0, 0, 0), member.health.felt), member.name * member.passing
    play.record(Wounded(member.id, health, "dead", None, note=note, seen=seen, name=name))


def heal(
    play: Play,
    member: Member,
    medic: Member | None = None,
    days: int | str | None = None,
    real: Sequence[int] = (),
) -> None:
    """Treat wounds as Book 1 does. `days` overrules how long it takes, and 0 heals at once."""
    if not (full := _scores_to_heal(play, member)):
        return
    health = member.health
    serious = health.serious or is_serious(rules.read(health.left, full))
    if days is not None:
        days = number_in(days, 0, MAX_TREATMENT_DAYS, "days")
    elif serious and health.mending and not member.unconscious:
        raise MusterError(
            f"{member.name} is under treatment until {format_date(health.mending[-1].date)}. "
            "To change that, give the days.",
            "days",
        )
    if real and (days is not None or not serious):
        raise MusterError("Dice are rolled only for a serious wound's days of treatment.", "dice")
    if medic or days is None:
        _check_medic(play, member, medic, serious)
    if days is None:
        days = treatment_days(play.dice, real).total if serious else 0
    by, today = medic.name if medic else "", play.campaign.date
    if not days:
        _recover(play, member, UNHURT, "treated", medic=by)
        return
    if health.began:
        _wake(play, member)
    _recover(
        play, member, rules.under_treatment(member.health, full, today + days), "admitted", days, by
    )


def restore(play: Play, member: Member, points: Scores) -> None:
    """Give back the points that the referee names."""
    if full := _scores_to_heal(play, member):
        _recover(play, member, rules.after_regaining(member.health, full, points), "treated")


def _scores_to_heal(play: Play, member: Member) -> Scores | None:
    """Return the patient's full Str, Dex and End, or None if there are no wounds to heal."""
    if member.condition == "dead":
        raise MusterError(f"{member.name} is dead. Correct the sheet to bring them back.", "who")
    if member.condition == "unhurt":
        play.already_so(f"{member.name} has no wounds to heal.")
        return None
    return full_scores(member)


def _check_medic(play: Play, patient: Member, medic: Member | None, serious: bool) -> None:
    """Refuse a named medic who is not qualified. If none is named, only warn."""
    skills = play.skills

    def able(each: Member) -> bool:
        return not each.unconscious and can_treat(each.sheet, skills, serious, each is patient)

    means = "a medical facility" if serious else "a medical kit"
    needs = f"This takes {'someone else' if serious else 'someone'} awake, with "
    needs += f"Medical-{medical_needed(serious)} and {means}."
    if medic and not able(medic):
        raise MusterError(f"{medic.name} cannot treat it. {needs}", "medic")
    if not medic and not any(map(able, play.campaign.party)):
        play.notices.append(f"{needs} Nobody in the party qualifies, but Muster has allowed it.")
    elif serious:
        play.notices.append(f"This takes {means}. Muster assumes that there is one.")


def end_fight(play: Play) -> None:
    for member in list(play.campaign.members.values()):
        if member.health.began:
            _wake(play, member)
    unthrown = [ask for ask in play.campaign.asks.values() if isinstance(ask, AttackAsked)]
    for ask in unthrown:
        play.record(AskClosed(ask.who, ask.id, withdrawn=True))
        name = play.campaign.members[ask.who].name
        play.notices.append(f"The fight is over, so the attack asked of {name} is withdrawn.")
    if unthrown or play.campaign.aims or play.campaign.seen or play.campaign.last_attacks:
        play.record(FightEnded())


def _wake(play: Play, member: Member) -> None:
    full = physical_scores(member.sheet)
    health = rules.after_fight(member.health, full, play.campaign.date) if full else UNHURT
    _recover(play, member, health, "woke" if member.unconscious else "fight over")


def days_of_mending(campaign: Campaign) -> list[int]:
    living = (member for member in campaign.members.values() if member.sheet.alive)
    return [
        max(each.date, campaign.date + 1) for member in living for each in member.health.mending
    ]


def mend(play: Play) -> None:
    """Apply any healing that falls due today."""
    today = play.campaign.date
    for member in play.campaign.members.values():
        if member.sheet.alive and any(each.date <= today for each in member.health.mending):
            full = physical_scores(member.sheet)
            health = rules.after_mending(member.health, full, today) if full else UNHURT
            _recover(play, member, health, "time")


def revive(play: Play, member: Member) -> None:
    """Give back the least Str, Dex and End to someone whom an edit has brought back to life."""
    full = physical_scores(member.sheet)
    if member.sheet.alive and member.health.left == (0, 0, 0):
        _recover(play, member, rules.revived(full) if full else UNHURT, "revived")


def _recover(
    play: Play, member: Member, health: Health, how: Recovery, days: int = 0, medic: str = ""
) -> None:
    scores = physical_scores(rules.scored(member.sheet, health.left))
    play.record(
        Recovered(
            member.id, health, rules.condition_of(health, member.sheet), scores, how, days, medic
        )
    )
