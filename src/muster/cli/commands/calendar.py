"""Game time: `advance` and `crisis`, and the `study` and `voyage` that fill it."""

import sys

import click

from muster.app.game import Play
from muster.app.growth import pursuits
from muster.app.play import time
from muster.campaign.calendar import format_date, weekday
from muster.cli.options import (
    NEGATIVE_NUMBERS,
    campaign_command,
    command_group,
    dice_option,
    json_option,
    wait_option,
    who_option,
    words_argument,
)
from muster.cli.output import emit, notice
from muster.cli.playing import game, pass_play, playing, report
from muster.rules.errors import MusterError
from muster.views.campaign.chronicle import happening_record, line_for
from muster.views.campaign.progress import crisis_stakes
from muster.views.wording.words import counted


@campaign_command("advance 14", "advance 001-1106 --dice 9,5", context_settings=NEGATIVE_NUMBERS)
@click.argument("days", nargs=-1, required=True, metavar="TIME")
@wait_option
@dice_option
@json_option
def advance(days: tuple[str, ...], wait: bool, dice: list[int], as_json: bool) -> None:
    """Move the date on, and make the rolls that fall due.

    TIME is a number of days, a period like "2 weeks" or "6 months", or a date like 001-1106.

    Muster makes the rolls for study, ship's posts, college and aging, heals wounds, and pays
    pensions and standing charges. Real dice are used in date order. An aging crisis stops the
    calendar until you settle it with `crisis`.
    """
    typed = " ".join(days)
    if days[1:] and not days[-1].isalpha():
        raise MusterError("Give one number of days, or one date.")
    if doubt := time.year_or_days(game().read().date, typed):
        asking = sys.stdin.isatty() and sys.stderr.isatty()
        notice(doubt if asking else f"This is taken as days, and you can `undo` it. {doubt}")
        if asking:
            click.confirm(f"Pass {typed} days?", abort=True, err=True)
    with playing(dice, wait) as play:
        time.advance(play, typed)
        _say_what_is_next(play)
    if not as_json:
        report(play.happenings, as_json)
        return
    events = [happening_record(each, line) for each in play.happenings if (line := line_for(each))]
    today, crises = play.campaign.date, [member.name for member in time.in_crisis(play.campaign)]
    emit(
        {"date": format_date(today), "weekday": weekday(today), "events": events, "crisis": crises}
    )


def _say_what_is_next(play: Play) -> None:
    campaign = play.campaign
    stricken = time.in_crisis(campaign)
    for member in stricken:
        stopped = f"Time has stopped for {member.name}'s aging crisis (`crisis`)."
        play.notices.append(f"{stopped} {crisis_stakes(member)}")
    if end := campaign.making_for:
        lead = "Settle it, then" if stricken else "To go on,"
        days = counted(end - campaign.date, "day")
        play.notices.append(f"{lead} advance {days} to {format_date(end)}.")


@campaign_command("crisis --who Teller --medic 2", "crisis --who Teller --survives")
@who_option
@click.option("--survives/--dies", default=None, help="Decide it yourself, without a roll.")
@click.option(
    "--medic", type=int, default=0, metavar="N", help="The attending medic's level, which is a DM."
)
@dice_option
@pass_play
def crisis(play: Play, who: str, survives: bool | None, medic: int) -> None:
    """Settle an aging crisis.

    To survive, the character must roll 8+ for each characteristic that has fallen to 0.
    """
    time.settle_crisis(play, play.campaign.find(who), survives, medic)
    _say_what_is_next(play)


@campaign_command("study navigation --who Hotjets", "study --stop --who Hotjets")
@words_argument("skill", required=False)
@who_option
@click.option(
    "--stop", is_flag=True, help="Stop studying. The days already spent still count later."
)
@pass_play
def study(play: Play, skill: str, who: str, stop: bool) -> None:
    """Start a character's home study of one skill.

    It earns an improvement roll every 182 days of `advance`, unless `rules` sets another period. It
    goes on until you stop it, even aboard ship.
    """
    if bool(skill) == stop:
        raise MusterError("Give either a skill to study or --stop.")
    pursuits.study(play, play.campaign.find_active(who), skill, play.skills)


@command_group(
    "-c spinward.muster voyage post pilot --who Hotjets", "-c spinward.muster voyage start"
)
def voyage() -> None:
    """Assign ship's posts, and start or end a voyage.

    A post earns an improvement roll for every 91 days of a voyage, unless `rules` sets another
    period.
    """


@voyage.subcommand(
    "-c spinward.muster voyage post pilot navigator --who Hotjets",
    '-c spinward.muster voyage post "Cargo master=Trader" --who Teller',
)
@click.argument("posts", nargs=-1, required=True)
@who_option
@pass_play
def post(play: Play, posts: tuple[str, ...], who: str) -> None:
    """Set a character's posts, which last from voyage to voyage.

    POSTS are pilot, navigator, engineer, medic, steward or gunner, or your own as NAME=SKILL. Give
    `none` to remove them all. Only the first earns improvement rolls.
    """
    held = [each for each in posts if each.lower() != "none"]
    pursuits.set_posts(play, play.campaign.find_active(who), held)


@voyage.subcommand("-c spinward.muster voyage learn navigator --who Hotjets")
@words_argument("post")
@who_option
@pass_play
def learn(play: Play, post: str, who: str) -> None:
    """Choose which of a character's posts earns improvement rolls.

    The days already served at the others still count later.
    """
    pursuits.learn_at(play, play.campaign.find_active(who), post)


@voyage.subcommand('-c spinward.muster voyage start "to Regina"')
@words_argument("name", required=False)
@pass_play
def start(play: Play, name: str) -> None:
    """Start a voyage.

    From now on, `advance` counts days at posts, in port as well as in space.
    """
    pursuits.start_voyage(play, name)


@voyage.subcommand("-c spinward.muster voyage end")
@pass_play
def end(play: Play) -> None:
    """End the voyage.

    A voyage is the whole trip, so do not end it for a call in port. The days already served count
    toward the next voyage.
    """
    pursuits.end_voyage(play)
