"""The chronicle: `scene`, `note`, `log` and `recap`."""

import sys
from functools import partial
from itertools import islice

import click

from muster.app.game import Play, skills_of
from muster.app.inputs import by_any_part
from muster.app.play import journal, scenes
from muster.cli.options import WholeNumber, campaign_command, json_option, words_argument
from muster.cli.output import emit, notice, say
from muster.cli.playing import game, pass_play, print_lines, reported
from muster.views import recap as evenings
from muster.views.campaign.browsing import Episode, folded, found, told, touching
from muster.views.campaign.chronicle import line_for
from muster.views.player.chronicle import public_line
from muster.views.wording.words import counted


@campaign_command('scene "The customs hall"')
@words_argument("title", required=False)
@click.option(
    "--fight-goes-on", is_flag=True, help="Do not end the fight, so nobody wakes or recovers yet."
)
@json_option
def scene(title: str, fight_goes_on: bool, as_json: bool) -> None:
    """Start a new scene. Players see its title.

    A skill that is used in enough scenes of one adventure counts as heavily used. A new scene ends
    any fight, and the wounded then wake. Moving the date also ends a scene.
    """
    asking = not fight_goes_on and sys.stdin.isatty() and sys.stdout.isatty()
    if asking and (hurt := game().read().newly_hurt):
        names = ", ".join(member.name for member in hurt)
        fight_goes_on = click.confirm(f"Newly hurt: {names}. Does the fight go on?", err=True)
    with reported(as_json) as play:
        if not (asking or fight_goes_on) and play.campaign.newly_hurt:
            play.notices.append(
                "That ended the fight. If it goes on, undo, and add --fight-goes-on."
            )
        scenes.start(play, title, fight_goes_on)


@campaign_command('note "The patron offers Cr50,000."', 'note "He cannot pay it." --secret')
@words_argument("text")
@click.option("--secret", is_flag=True, help="Keep it from the players.")
@pass_play
def note(play: Play, text: str, secret: bool) -> None:
    """Write a note in the chronicle. Players read it, unless it is secret."""
    journal.note(play, text, public=not secret)


@campaign_command("log --who Hotjets --skill pilot --last 20", 'log --search "customs hall"')
@click.option("--who", help="Only what happened to this character.", metavar="NAME")
@click.option("--skill", metavar="SKILL", help="Only what involved this skill.")
@click.option("--adventure", metavar="NAME", help="Only what happened during this adventure.")
@click.option(
    "--search",
    multiple=True,
    metavar="WORDS",
    help="Only lines that have all these words, counting their scene's title.",
)
@click.option("--gains", is_flag=True, help="Only training points, skill points and new levels.")
@click.option("--last", type=WholeNumber(1), metavar="N", help="Only the last N lines.")
@click.option("--outline", is_flag=True, help="List only the adventures and scenes.")
@json_option
def log(
    who: str | None,
    skill: str | None,
    adventure: str | None,
    search: tuple[str, ...],
    gains: bool,
    last: int | None,
    outline: bool,
    as_json: bool,
) -> None:
    """Print the chronicle, secrets included.

    The options can be combined.
    """
    story = game().chronicle()
    campaign, skills = story.campaign, skills_of(story.campaign)
    story = story.about(who and campaign.find(who).id)
    story = story.during(adventure and by_any_part(adventure, campaign.adventures, "adventure"))
    newest = touching(reversed(story), skill and skills.require(skill, cascades=True), skills)
    wanted = found(told(newest, partial(line_for, held=campaign.held)), " ".join(search), gains)
    lines = list(islice(wanted, last and min(last, sys.maxsize)))[::-1]
    if outline:
        _outline(folded(lines, story.dates_around), as_json)
    else:
        print_lines(lines, as_json)
    if not lines:
        notice("Nothing in the chronicle matches.")


def _outline(episodes: list[Episode], as_json: bool) -> None:
    for episode in episodes:
        parts = [(each.lines[0].date, each.name, len(each.lines)) for each in episode.passages]
        if as_json:
            rows = [{"date": date, "scene": name or None, "lines": n} for date, name, n in parts]
            emit({"adventure": episode.name or None, "scenes": rows})
            continue
        say(f"{episode.name or 'Between adventures'}, {episode.dates}", bold=True)
        for date, name, count in parts:
            say(f"  {date}  {name}{': ' if name else ''}{counted(count, 'line')}")


@campaign_command("recap --players")
@click.option("--players", is_flag=True, help="Only what the players know, to read out or send.")
@click.option(
    "--back",
    type=WholeNumber(0),
    default=0,
    metavar="N",
    help="Recap the evening that was N before the last one.",
)
@json_option
def recap(players: bool, back: int, as_json: bool) -> None:
    """Recap the last evening of play, without its routine rolls.

    An evening ends when nothing is played openly for six hours of real time.
    """
    story = game().chronicle()
    tell = public_line if players else partial(line_for, held=story.campaign.held)
    if not (evening := evenings.recap(reversed(story), tell, back)):
        notice("There is no such evening of play yet.")
    elif as_json:
        lines = [{"date": line.date, "text": line.text} for _, line in evening.lines]
        emit({"day": evening.day, "lines": lines})
    else:
        say(f"{evening.day}{'' if players else ', with your secrets'}", bold=True)
        for _, line in evening.lines:
            say(f"{line.date}  {line.text}")
