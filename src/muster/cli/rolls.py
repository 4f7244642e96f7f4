"""What tasks, attacks and reactions share: who rolls, the options, and the printed result."""

import os
import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from muster.cli.options import completing, options, text_of
from muster.cli.output import notice, say
from muster.cli.playing import game
from muster.rules.characters import Character
from muster.rules.errors import MusterError
from muster.rules.skills import RARITIES, SkillList
from muster.rules.tasks import Attempt, Odds
from muster.standard.skills import standard_skills
from muster.typed import HELD, read_character, read_characters
from muster.views.wording import words

if TYPE_CHECKING:
    from muster.app.game import Play

anyway_option = click.option(
    "--anyway", is_flag=True, help="Go ahead without asking, even if the character is down."
)
momentous_option = click.option(
    "--momentous", is_flag=True, help="Count this one roll as heavy use of the skill."
)
chronicle_options = options(
    click.option("--note", default="", help="What it is for. Players see this, unless --secret."),
    click.option("--secret", is_flag=True, help="Keep it from the players until you `reveal` it."),
)
dm_option = click.option(
    "--dm",
    "dms",
    multiple=True,
    metavar="DM",
    help='Any other DM, with its reason if you like: "-2 dark". May be repeated.',
)
rarity_option = click.option(
    "--rarity",
    shell_complete=completing(lambda: RARITIES),
    metavar="RARITY",
    help="Treat the skill as default, common or specialised, for this roll only.",
)


def typed_characters(who: Sequence[str]) -> tuple[list[Character], SkillList]:
    """Read each --who as a file or as typed text. The skill list includes their skills."""
    sheets, skills = [], standard_skills()
    for text in who:
        # Not Path.is_file(), which fails on a stat line too long to be a file's name.
        if text == "-" or os.path.isfile(text):  # noqa: PTH113
            reading = read_characters(text_of(text), skills)
            found = reading.characters
            notices = [*reading.notices, *filter(None, [reading.held_back])]
        elif re.fullmatch(r"[^,:(]+\.(txt|md|csv|json)", text, re.IGNORECASE):
            raise MusterError(f"There is no file called '{text}'.")
        else:
            sheet, notices = read_character(text, skills)
            found = [sheet]
            if sheet == Character(name=sheet.name):
                notices.append(
                    f"No campaign or file has '{text}', so that is a name with no skills."
                )
        sheets += found
        for each in notices:
            notice(f"{each} `muster read --referee` shows them." if each.endswith(HELD) else each)
    if len(sheets) > 1:  # They need names, so that the best can be named.
        sheets = [
            sheet if sheet.name else replace(sheet, name=f"Character {number}")
            for number, sheet in enumerate(sheets, 1)
        ]
    return sheets, skills.including(skill for sheet in sheets for skill in sheet.skills)


def one_typed(who: str) -> tuple[Character, SkillList]:
    (sheet, *others), skills = typed_characters([who])
    if others:
        raise MusterError(
            f"{who} holds {len(others) + 1} characters, but only one can roll. Paste that one, "
            "or add them all to a campaign and give a name."
        )
    return sheet, skills


def check_fit_to_act(who: str, anyway: bool, dying: bool = False) -> None:
    """Ask before someone unconscious acts, while the campaign is not yet locked.

    A script is not asked, and gets a warning afterwards. With `dying`, someone killed in this fight
    may act, but only if the referee confirms it.
    """
    asking = sys.stdin.isatty() and sys.stdout.isatty()
    if anyway or not (asking or dying):
        return
    from muster.app.party.people import fighter
    from muster.views.campaign.health import warning

    member = fighter(game().read(), who, [])
    killed = dying and member.newly_killed
    if killed and not asking:
        raise MusterError(f"{warning(member)} For an attack in the same round, add --anyway.")
    unfit = asking and (killed or member.unconscious)
    if unfit and not click.confirm(f"{warning(member)} Go ahead?", err=True):
        raise MusterError("Nothing was rolled.")


def mention_secret(play: "Play", throws: int = 1) -> None:
    last = play.campaign.secrets_rolled
    commands = " and ".join(f"`reveal {last - back}`" for back in reversed(range(throws)))
    play.notices.append(
        f"Players do not see this. {commands} show{'s' * (throws == 1)} it to them."
    )


def show_odds(prospects: Odds, what: str) -> None:
    say(f"{prospects.name}: {what}", bold=True)
    advice = words.vacc_suit_advice(prospects)
    for modifier in prospects.modifiers:
        say(f"  {modifier.value:+}  {modifier.label}")
        if advice and modifier is prospects.modifiers[0]:
            say(f"      {advice}")
    say(f"  {words.prospects(prospects)}")


def show_roll(made: Attempt) -> None:
    say(f"Rolled {words.outcome(made)}", bold=True, colour="green" if made.success else "red")


def show_training(
    skill: str, points: int, sheet: Character, skills: SkillList, secret: bool = False
) -> None:
    """Print a line for each natural 12. `sheet` is the character from before the rolls."""
    for earned in range(1, points + 1):
        after = skills.rating(sheet.skills, skill).with_training(earned)
        effect = (
            "It waits for the reveal or the adventure's end." if secret else f"Now {skill}-{after}."
        )
        say(f"Natural 12: a training point in {skill}. {effect}")
