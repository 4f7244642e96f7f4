"""`dice` and `reaction`."""

from collections.abc import Sequence

import click

from muster.cli.options import (
    NEGATIVE_NUMBERS,
    command,
    dice_option,
    encoding_option,
    json_option,
    words_argument,
)
from muster.cli.output import emit, say
from muster.cli.playing import in_campaign, playing
from muster.cli.rolls import chronicle_options, dm_option, mention_secret, one_typed
from muster.rules.dice import RandomDice, RealDice, one_total
from muster.rules.expressions import parse_expression, roll_dice
from muster.rules.reactions import react
from muster.standard.skills import standard_skills
from muster.views.formats.fights import dice_record, reaction_record
from muster.views.wording import fights


@command(
    "dice 3d6+2", "dice 2D", "dice d66", "dice 3D+2 --dice 11", context_settings=NEGATIVE_NUMBERS
)
@words_argument("expression", required=False)
@dice_option
@chronicle_options
@json_option
def dice(expression: str, dice: list[int], note: str, secret: bool, as_json: bool) -> None:
    """Roll any dice.

    EXPRESSION is like 3d6+2, 3D+2, d20, d%, d66, 1D-1D or 1Dx1000. The default is 2D.
    """
    typed = expression or "2D"
    if in_campaign(note=note, secret=secret):
        from muster.app.play.dice import throw

        with playing() as play:
            roll = throw(play, typed, note, secret, dice)
            if secret:
                mention_secret(play)
    else:
        roll = roll_dice(parse_expression(typed), RandomDice(), dice)
    if as_json:
        emit(dice_record(roll))
    else:
        say(f"{roll.expression}: {fights.dice_working(roll)}")


@command("reaction", 'reaction --who "Ana (Admin-2)" --skill admin --population 9')
@click.option("--who", metavar="CHARACTER", help="Who speaks for the party, given as for `task`.")
@click.option(
    "--skill", metavar="SKILL", help="A skill of theirs that helps, such as Admin or Bribery."
)
@click.option("--population", metavar="DIGIT", help="The population digit of the world's UWP.")
@dm_option
@dice_option
@chronicle_options
@encoding_option
@json_option
def reaction(
    who: str | None,
    skill: str | None,
    population: str | None,
    dms: Sequence[str],
    dice: list[int],
    note: str,
    secret: bool,
    as_json: bool,
) -> None:
    """Roll for how a stranger, or a whole group, reacts to the party.

    If the speaker has long military or Scout service, its DM is added automatically.
    """
    if in_campaign(note=note, secret=secret):
        from muster.app.party.people import someone_active
        from muster.app.play import dice as recorded

        with playing(one_total(dice)) as play:
            member = someone_active(play.campaign, who, play.notices) if who else None
            made = recorded.reaction(play, member, skill, population, dms, note, secret)
            if secret:
                mention_secret(play)
    else:
        speaker, skills = one_typed(who) if who else (None, standard_skills())
        made = react(speaker, skill, population, dms, skills, RealDice(one_total(dice)))
    if as_json:
        emit(reaction_record(made))
    else:
        say(f"Reaction {fights.reaction(made)}")
