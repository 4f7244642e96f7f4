"""Starting and ending adventures (rulings G6 and G9)."""

from collections.abc import Collection, Mapping, Sequence

from muster.app.game import Play
from muster.app.growth.training import give_roll, make_leftover_rolls, release_held
from muster.app.inputs import a_name, numbered
from muster.campaign.events import AdventureEnded, AdventureStarted
from muster.campaign.growth import adventure_reason, momentous_asks, proposals
from muster.campaign.state import Adventure, Campaign
from muster.rules.errors import MusterError
from muster.rules.spelling import squash

# Swanson gives "one (or at most a few)".
USUAL_MOST_ROLLS = 3


def start(play: Play, name: str = "") -> None:
    campaign = play.campaign
    if going := campaign.adventure:
        if name and squash(name) != squash(going.name):
            raise MusterError(f"'{going.name}' is still going on. End it first.", "name")
        play.already_so(f"The adventure {going.name} has already begun.")
        return
    name = a_name(name or f"Adventure {len(campaign.adventures) + 1}")
    # The log is filtered by an adventure's name, so no two may share one.
    play.record(AdventureStarted(numbered(name, set(map(squash, campaign.adventures)))))


def current(campaign: Campaign) -> Adventure:
    if not campaign.adventure:
        raise MusterError("No adventure is going on. Start one first.")
    return campaign.adventure


def check_nothing_is_asked(campaign: Campaign) -> None:
    if asks := momentous_asks(campaign):
        raise MusterError(
            f"{campaign.members[asks[0].who].name} has yet to make a momentous roll, which could "
            "earn an improvement roll. Make that roll, or withdraw it, before the adventure ends.",
            "asked",
        )


def end(
    play: Play,
    changes: Mapping[str, Sequence[str]],
    confirmed: bool = False,
    kept_back: Collection[int] = (),
) -> None:
    """End the adventure, and make its improvement rolls.

    `changes` replaces the proposed rolls of the characters whose ids it has. Dice are rolled
    character by character, in the order in which they joined the campaign. The training points of
    the secret tasks numbered in `kept_back` are not given yet.
    """
    campaign = play.campaign
    if not campaign.adventure and not any(changes.values()):
        play.already_so("No adventure is going on.")
        return
    name = current(campaign).name
    check_nothing_is_asked(campaign)
    if unknown := sorted(set(kept_back) - campaign.held.keys()):
        raise MusterError(f"Secret task {unknown[0]} has no training point to hold back.")
    proposed = {each.member.id: each for each in proposals(campaign)}
    rolls = {who: each.rolls for who, each in proposed.items()} | dict(changes)
    # Held points come first, so that they count in the rolls as an open 12 would have.
    for number in list(campaign.held):
        if number not in kept_back:
            release_held(play, number)
    make_leftover_rolls(play)
    for member in campaign.members.values():
        skills = rolls.get(member.id, ())
        if len(skills) > USUAL_MOST_ROLLS and not confirmed:
            raise MusterError(
                f"That is {len(skills)} rolls for {member.name}, and an adventure normally gives "
                f"{USUAL_MOST_ROLLS} at most. Confirm it to go ahead.",
                "many",
            )
        heavy = proposed[member.id].heavy if member.id in proposed else []
        for typed in skills:
            skill = play.skills.for_sheet(typed, member.sheet.skills)
            reason = adventure_reason(name, skill in heavy)
            heavy = [each for each in heavy if each != skill]
            give_roll(play, campaign.find_active(member.id), skill, reason)
    play.record(AdventureEnded(name))
