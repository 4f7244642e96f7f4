"""`adventure`: counting the use of skills, and the improvement rolls at the end."""

import click

from muster.app.game import Play, skills_of
from muster.app.play import adventures, tasks
from muster.campaign.events import Improved
from muster.campaign.growth import momentous_asks, proposals
from muster.campaign.state import Campaign
from muster.cli.options import (
    command_group,
    dice_option,
    json_option,
    wait_option,
    words_argument,
    yes_option,
)
from muster.cli.output import emit, notice, say
from muster.cli.playing import game, pass_play, reported
from muster.rules.dice import parse_totals, real_throw
from muster.rules.errors import MusterError
from muster.views.campaign.party import held_points, scene_names, use_text
from muster.views.wording.words import counted


@command_group('-c spinward.muster adventure start "The Lost Courier"')
def adventure() -> None:
    """Start an adventure, or end one with its improvement rolls."""


@adventure.subcommand('-c spinward.muster adventure start "The Lost Courier"')
@words_argument("name", required=False)
@pass_play
def start(play: Play, name: str) -> None:
    """Start an adventure, and begin to count the use of skills.

    A skill that a character uses in enough scenes, or in one momentous task, can earn an
    improvement roll when the adventure ends.
    """
    adventures.start(play, name)


@adventure.subcommand("-c spinward.muster adventure show")
@json_option
def show(as_json: bool) -> None:
    """Show the use of skills so far, and the rolls it would earn."""
    campaign = game().read()
    lines = _summary(campaign)
    if not as_json:
        say("\n".join(lines))
        return
    for each in proposals(campaign):
        uses = {
            skill: {"tasks": use.tasks, "momentous": use.momentous, "scenes": scene_names(use)}
            for skill, use in each.uses.items()
        }
        rolls = {"heavy": each.heavy, "proposed": each.rolls, "secret": each.secret}
        held = campaign.held_for(each.member)
        emit({"name": each.member.name, "uses": uses, **rolls, "held": held})


@adventure.subcommand(
    "-c spinward.muster adventure end",
    "-c spinward.muster adventure end --yes --dice 9,4",
    '-c spinward.muster adventure end --roll "Teller: Computer, Bribery" --skip Lazlo',
)
@yes_option
@click.option(
    "--roll",
    "rolls",
    multiple=True,
    metavar="NAME:SKILLS",
    help="Roll these skills for this character instead. May be repeated.",
)
@click.option(
    "--skip",
    "skipped",
    multiple=True,
    metavar="NAME",
    help="Make no roll for this character. May be repeated.",
)
@click.option(
    "--keep-back",
    "kept_back",
    multiple=True,
    type=int,
    metavar="N",
    help="Do not give the training point of secret task N yet.",
)
@click.option("--many", is_flag=True, help="Allow more than three rolls for one character.")
@click.option(
    "--withdraw", is_flag=True, help="Withdraw any momentous roll that a player has yet to make."
)
@wait_option
@dice_option
@json_option
def end(
    yes: bool,
    rolls: tuple[str, ...],
    skipped: tuple[str, ...],
    kept_back: tuple[int, ...],
    many: bool,
    withdraw: bool,
    wait: bool,
    dice: list[int],
    as_json: bool,
) -> None:
    """End the adventure, and make the improvement rolls.

    Muster proposes a roll in each character's most heavily used skill, and asks you about each one.
    It does not ask if you give --yes, --roll, --skip or --dice. Real dice are used in the order
    in which the characters are listed.

    A gain that comes from a secret roll is told only to that character's player.
    """
    campaign = game().read()
    if not (campaign.adventure or rolls):
        with reported(as_json, dice) as play:
            adventures.end(play, {})
        return
    if not withdraw:
        adventures.check_nothing_is_asked(campaign)
    asking = not (yes or rolls or skipped or dice)
    tell = notice if asking or as_json else say
    tell("\n".join(_summary(campaign)))
    changes: dict[str, list[str]] = {campaign.find(name).id: [] for name in skipped}
    for typed in rolls:
        name, colon, skills = typed.rpartition(":")
        if not colon:
            raise MusterError(f"'{typed}' should be a name and skills, like 'Teller: Computer'.")
        if (member := campaign.find_active(name)) in map(campaign.find, skipped):
            raise MusterError(f"{member.name} is given both --roll and --skip. Leave one out.")
        changes.setdefault(member.id, []).extend(_listed(skills))
    if asking:
        # The file is not locked while the referee thinks.
        try:
            changes, many = _ask(campaign), True
            kept_back = kept_back or _ask_points(campaign)
            dice = [] if wait else _ask_dice(campaign, changes)
        except click.Abort:
            notice("")
            raise MusterError("The adventure goes on. To skip the questions, add --yes.") from None
    with reported(as_json, dice, wait) as play:
        if play.campaign.adventure != campaign.adventure:
            raise MusterError(
                "The adventure has moved on meanwhile, so it was not ended. Try again."
            )
        for ask in momentous_asks(play.campaign) if withdraw else ():
            tasks.withdraw(play, ask.id)
        adventures.end(play, changes, many, kept_back)
        _check_every_total_was_used(play, len(dice))


def _check_every_total_was_used(play: Play, given: int) -> None:
    """Refuse spare totals, since the others may then have gone to the wrong rolls."""
    if not play.dice.unused:
        return
    due = [
        f"{each.name}'s {each.event.improvement.skill}"
        for each in play.happenings
        if isinstance(each.event, Improved) and not each.event.earned
    ]
    rolls = (
        f"the rolls to be made now are only for {', '.join(due)}"
        if due
        else "no roll is to be made now"
    )
    raise MusterError(f"You gave {counted(given, 'total')}, but {rolls}. Nothing was changed.")


def _summary(campaign: Campaign) -> list[str]:
    lines = [f"Skill use in {adventures.current(campaign).name}:"]
    for each in proposals(campaign):
        lines.append(f"  {each.member.name}:{'' if each.uses else ' no skills used'}")
        marked = {skill: skill + " (secret)" * (skill in each.secret) for skill in each.uses}
        for skill, use in each.uses.items():
            lines.append(f"    {skill} ({'secret; ' * (skill in each.secret)}{use_text(use)})")
        rolls = ", ".join(marked[skill] for skill in each.rolls) or "none"
        others = ", ".join(marked[skill] for skill in each.heavy if skill not in each.rolls)
        lines.append(f"    Proposed roll: {rolls}.{f' Runners-up: {others}.' if others else ''}")
    for number, point in held_points(campaign).items():
        lines.append(f"  Secret: {point}. To put it off, end with --keep-back {number}.")
    if campaign.held or any(each.secret for each in proposals(campaign)):
        lines.append("Secret growth is told only to that character's player, without its cause.")
    return lines


def _ask(campaign: Campaign) -> dict[str, list[str]]:
    known, answers = skills_of(campaign), {}
    for each in proposals(campaign):
        member = each.member
        while member.id not in answers:
            default = ", ".join(each.rolls) or "none"
            typed = click.prompt(f"Rolls for {member.name} (skills, or none)", default, err=True)
            try:
                skills = [known.for_sheet(skill, member.sheet.skills) for skill in _listed(typed)]
            except MusterError as error:
                notice(str(error))
                continue
            if len(skills) <= adventures.USUAL_MOST_ROLLS or click.confirm(
                f"{len(skills)} rolls is a lot for one adventure. Go ahead?", err=True
            ):
                answers[member.id] = skills
    return answers


def _ask_points(campaign: Campaign) -> tuple[int, ...]:
    """Return the numbers of the secret tasks whose training points the referee puts off."""
    return tuple(
        number
        for number, point in held_points(campaign).items()
        if not click.confirm(f"Give {point}, from secret task {number}?", True, err=True)
    )


def _ask_dice(campaign: Campaign, rolls: dict[str, list[str]]) -> list[int]:
    order = [f"{campaign.members[who].name}'s {skill}" for who in rolls for skill in rolls[who]]
    while order:
        prompt = f"Real dice for {', '.join(order)} (a total each, or Enter to let Muster roll)"
        try:
            totals = parse_totals(click.prompt(prompt, "", show_default=False, err=True))
            if len(totals) in (0, len(order)):
                return [
                    real_throw(t, 2, roll).total for t, roll in zip(totals, order, strict=False)
                ]
            notice(f"Give {counted(len(order), 'total')}, not {len(totals)}.")
        except MusterError as error:
            notice(str(error))
    return []


def _listed(typed: str) -> list[str]:
    return [part.strip() for part in typed.split(",") if part.strip().lower() not in ("", "none")]
