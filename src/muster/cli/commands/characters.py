"""The characters in a campaign: adding, showing and correcting them."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from textwrap import indent

import click
from msgspec import structs

from muster.app.game import Play, skills_of
from muster.app.party import edits, membership, people
from muster.app.party.newcomers import Newcomer, admit, read_newcomers, validate_all
from muster.campaign.calendar import format_date, weekday
from muster.campaign.state import Campaign, Member
from muster.cli.commands.read import check_keep, conversion_options
from muster.cli.options import (
    campaign_command,
    file_argument,
    json_option,
    text_of,
    who_option,
    yes_option,
)
from muster.cli.output import emit, notice, say, say_sheets, table
from muster.cli.playing import game, pass_play, playing, report
from muster.rules.errors import MusterError
from muster.views.campaign.members import member_record, progress_lines
from muster.views.campaign.party import best_at, ships_posts
from muster.views.campaign.progress import as_rated
from muster.views.career.history import as_lines, history
from muster.views.formats.statline import stat_line
from muster.views.wording.words import credits

_LONG_ROSTER = 100


@campaign_command("add party.txt", "add - --npc")
@file_argument
@click.option("--npc", is_flag=True, help="Add them as NPCs, whose sheets players never see.")
@click.option("--group", default="", metavar="NAME", help="Add them as NPCs in this group.")
@conversion_options
@yes_option
@json_option
def add(
    file: str,
    npc: bool,
    group: str,
    as_points: bool,
    keep: tuple[str, ...],
    yes: bool,
    as_json: bool,
) -> None:
    """Add typed characters or a CSV roster to the campaign.

    FILE is a text, Markdown or CSV file, or - for standard input. Muster shows what each player
    will see and what only you will, and then asks whether to add them.
    """
    check_keep(keep, as_points)
    npc = npc or bool(group)
    text, campaign = text_of(file), game().read()
    newcomers, notices = read_newcomers(text, campaign, as_points, keep)
    asking = not yes and sys.stdin.isatty() and sys.stdout.isatty()
    if asking or not as_json:
        _preview(validate_all(campaign, newcomers), npc, asking)
    notice(*notices)
    # Asked before the campaign is locked, so that the table plays on while the referee reads.
    if asking and not click.confirm("Add to the campaign?", default=True):
        raise MusterError("Nobody was added.")
    with playing() as play:
        members = admit(play, newcomers, npc)
        for member in members if group else ():
            people.put_in_group(play, member, group)
    if not as_json:
        report(play.happenings, as_json)
        return
    for member in members:
        emit(member_record(play.campaign, member))


@campaign_command("show", "show Hotjets --history")
@click.argument("name", nargs=-1)
@click.option("--history", "with_history", is_flag=True, help="Also show the career, term by term.")
@json_option
def show(name: tuple[str, ...], with_history: bool, as_json: bool) -> None:
    """Show characters' sheets and their progress.

    With no NAME, it shows everyone, including NPCs.
    """
    campaign = game().read()
    members = _named(campaign, name) if name else list(campaign.members.values())
    if not members:
        notice("There are no characters yet. Use `add FILE` or `roll --add`.")
    skills = skills_of(campaign)
    for number, member in enumerate(members):
        if as_json:
            record = member_record(campaign, member)
            if with_history:
                record["history"] = [structs.asdict(each) for each in history(member.history)]
            emit(record)
            continue
        if number:
            say()
        say_sheets(stat_line(as_rated(member.sheet, skills)))
        lines = ["Progress:", *(f"  {line}" for line in progress_lines(campaign, member, skills))]
        if with_history and member.history:
            lines += ["History:", *as_lines(history(member.history))]
        say("\n".join(lines))


@campaign_command("party")
@json_option
def party(as_json: bool) -> None:
    """Show who is best at each skill, and who holds each ship's post."""
    campaign = game().read()
    skills = skills_of(campaign)
    best, posts = best_at(campaign.party, skills), ships_posts(campaign, skills)
    date, adventure = format_date(campaign.date), campaign.adventure and campaign.adventure.name
    if as_json:
        names = [member.name for member in campaign.party]
        facts = {"date": date, "adventure": adventure, "party": names, "fund": campaign.fund}
        emit(facts | {"best": best, "posts": posts})
        return
    heading = [campaign.name, f"{date} ({weekday(campaign.date)})"]
    if adventure:
        heading.append(f"in the adventure {adventure}")
    if campaign.voyage is not None:
        heading.append("on a voyage")
    say(", ".join(heading), bold=True)
    say(", ".join(each.sheet.full_name for each in campaign.party) or "There is no party yet.")
    if campaign.fund:
        say(f"The party fund has {credits(campaign.fund)}.")
    if best:
        say()
        table(["Skill", "Best"], ((f"{b.skill}-{b.level}", ", ".join(b.names)) for b in best))
    say()
    table(["Post", "Held by", ""], ((p.name, ", ".join(p.holders) or "-", p.remark) for p in posts))


@campaign_command(
    "edit Hotjets dex=9 age=31 Pilot=2.1.3", 'edit Teller Rifle= "benefits=Blade; Low Passage"'
)
@click.argument("name")
@click.argument("changes", nargs=-1, required=True, metavar="FIELD=VALUE...")
@pass_play
def edit(play: Play, name: str, changes: tuple[str, ...]) -> None:
    """Correct anything on a character's sheet.

    FIELD is a skill, or one of: name, upp, str, dex, end, int, edu, soc, age, terms, service,
    branch, rank, rank-title, grade, noble-title, cash, pension, world, career, benefits, awards,
    schools, notes, referee-notes (secret notes), skills (a list to add) and birthday (a day from 1
    to 365). The fields alive, npc, travelling and retired take yes or no.

    An empty VALUE removes a skill, or makes a field unknown. The edit goes in the chronicle.
    """
    if bare := [change for change in changes if "=" not in change]:
        raise MusterError(
            f"'{bare[0]}' is not FIELD=VALUE. Put quotes around anything with a space."
        )
    fields = [change.partition("=")[0] for change in changes]
    if twice := [field for field in fields if fields.count(field) > 1]:
        raise MusterError(f"'{twice[0]}' is given twice. Give each field once.")
    edits.edit(play, play.campaign.find(name), dict(change.split("=", 1) for change in changes))


@campaign_command('rename Hotjets "Rod Hotjets"')
@click.argument("name")
@click.argument("new_name")
@pass_play
def rename(play: Play, name: str, new_name: str) -> None:
    """Change a character's name."""
    edits.edit(play, play.campaign.find(name), {"name": new_name})


@campaign_command("retire Teller")
@click.argument("name")
@click.option("--back", is_flag=True, help="Bring the character back into play.")
@pass_play
def retire(play: Play, name: str, back: bool) -> None:
    """Take a character out of play.

    The sheet and its history are kept, but the character does not age, study or draw a pension.
    """
    edits.edit(play, play.campaign.find(name), {"retired": "no" if back else "yes"})


@campaign_command('choose "Gun Combat" Rifle --who Teller')
@click.argument("cascade")
@click.argument("skill")
@who_option
@pass_play
def choose(play: Play, cascade: str, skill: str, who: str) -> None:
    """Replace a cascade skill on a sheet with a specific skill.

    For example, Gun Combat-1 becomes Rifle-1.
    """
    membership.choose_member(play, play.campaign.find(who), cascade, skill)


def _preview(newcomers: list[Newcomer], npc: bool, asking: bool) -> None:
    """Show the sheets to be added. A script sees only those of a long roster that have secrets."""
    whole = asking or len(newcomers) <= _LONG_ROSTER
    shown = [each for each in newcomers if whole or each.referee_notes]
    for newcomer in shown:
        say("The sheet, which no player sees:" if npc else "The player will see:", bold=True)
        say_sheets(indent(stat_line(newcomer.sheet), "  "))
        if newcomer.referee_notes:
            say("Only you will see:", bold=True)
            say(indent(newcomer.referee_notes, "  "))
        else:
            say("Nothing is held back.")
        say()
    if rest := len(newcomers) - len(shown):
        say(f"Not shown, as they have no secret notes: {rest:,} of {len(newcomers):,} sheets.")
        say()


def _named(campaign: Campaign, words: Sequence[str]) -> list[Member]:
    """Read the words as one unquoted name, or failing that, as one name each."""
    try:
        return [campaign.find(" ".join(words))]
    except MusterError as error:
        with suppress(MusterError):
            return list(map(campaign.find, words))
        raise error from None
