"""Giving training points and improvement rolls."""

from muster.app.due_throws import DueThrow, NamedDice
from muster.app.game import Play
from muster.app.inputs import number_in, one_line
from muster.app.party.membership import new_id
from muster.campaign.events import Improved, RollDeclined, RollEarned, Trained
from muster.campaign.growth import waiting_rolls
from muster.campaign.state import Member
from muster.rules.dice import Dice, one_total
from muster.rules.errors import MusterError
from muster.rules.improvement import Improvement, improve

MAX_AWARD = 20
AT_WHIM = "the referee's award"


def give_training(
    play: Play, member: Member, skill: str, points: int, reason: str, releases: int | None = None
) -> None:
    rating = play.skills.rating(member.sheet.skills, skill).with_training(points)
    play.record(Trained(member.id, skill, points, rating, reason, releases))


def give_roll(play: Play, member: Member, skill: str, reason: str, activity: str = "") -> None:
    """Give an improvement roll. It waits for a player who has a link, unless dice were typed."""
    rating = play.skills.rating(member.sheet.skills, skill)
    due = DueThrow(play.campaign.date, member.id, skill, activity, reason, rating)
    real = play.due_throws.dice_for(due)
    if due.key in play.due_throws.declined:
        play.record(RollDeclined(member.id, skill, reason))
    elif not real and member.id in play.due_throws.players:
        play.record(RollEarned(member.id, new_id(), skill, reason))
    else:
        roll_now(play, member, skill, reason, real)


def roll_now(
    play: Play, member: Member, skill: str, reason: str, dice: Dice | None = None
) -> Improvement:
    """Make an improvement roll now, after any earlier rolls in that skill that are waiting."""
    for roll in waiting_rolls(play.campaign, member.id):
        if roll.skill == skill:
            _make_roll(play, member, skill, roll.reason, play.dice.then, roll.id)
    return _make_roll(play, member, skill, reason, dice or play.dice)


def make_earned_roll(play: Play, id: str, who: str | None = None, dice: Dice | None = None) -> None:
    """Make one waiting roll. If `who` is given, the roll must be that character's."""
    waiting = waiting_rolls(play.campaign, who)
    if not (roll := next((each for each in waiting if each.id == id), None)):
        raise MusterError("That roll has already been made, or is no longer waiting.")
    if next(each for each in waiting if (each.who, each.skill) == (roll.who, roll.skill)) != roll:
        raise MusterError(f"Make the earlier roll in {roll.skill} first.")
    member = play.campaign.members[roll.who]
    _make_roll(play, member, roll.skill, roll.reason, dice or play.dice, roll.id)


def make_waiting_rolls(play: Play, who: str | None = None, skill: str | None = None) -> None:
    """Make all the waiting improvement rolls, or only those of one character or skill."""
    rolls = [each for each in waiting_rolls(play.campaign, who) if skill in (None, each.skill)]
    if not rolls:
        raise MusterError(f"No {'such ' if who or skill else ''}improvement roll is waiting.")
    if len(rolls) == 1:
        one_total(play.dice.unused)
    for roll in rolls:
        make_earned_roll(play, roll.id)


def make_leftover_rolls(play: Play) -> None:
    """Make any waiting rolls with Muster's dice, leaving real dice for the command's own rolls."""
    for roll in waiting_rolls(play.campaign):
        member = play.campaign.members[roll.who]
        _make_roll(play, member, roll.skill, roll.reason, play.dice.then, roll.id)


def _make_roll(
    play: Play, member: Member, skill: str, reason: str, dice: Dice, earned: str | None = None
) -> Improvement:
    rating = play.skills.rating(member.sheet.skills, skill)
    made = improve(skill, rating, NamedDice(dice, member), play.campaign.rules)
    play.record(Improved(member.id, made, reason, earned))
    return made


def release_held(play: Play, number: int) -> None:
    """Give the training point that a secret task earned (ruling G9)."""
    who, skill = play.campaign.held[number]
    give_training(play, play.campaign.members[who], skill, 1, "an earlier natural 12", number)


def award(
    play: Play, member: Member, typed: str, training: int | str | None, reason: str = ""
) -> None:
    """Give training points or, if `training` is None, an improvement roll."""
    skill = play.skills.for_sheet(typed, member.sheet.skills)
    reason = one_line(reason, "reason") or AT_WHIM
    if training is None:
        give_roll(play, member, skill, reason)
    else:
        give_training(play, member, skill, number_in(training, 1, MAX_AWARD, "training"), reason)
