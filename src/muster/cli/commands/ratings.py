"""`improve`, `forecast`, `award` and `throw`."""

from fractions import Fraction
from math import sqrt
from typing import TYPE_CHECKING

import click

from muster.cli.options import (
    campaign_command,
    command,
    dice_option,
    json_option,
    wait_option,
    who_option,
    words_argument,
)
from muster.cli.output import bar, emit, notice, say
from muster.cli.playing import campaign_if_any, campaign_path, game, pass_play, playing
from muster.rules import improvement
from muster.rules.dice import RealDice, one_total
from muster.rules.errors import MusterError
from muster.rules.improvement import study_years
from muster.rules.ratings import Rating
from muster.rules.ruleset import USUAL_NUMBERS, Numbers
from muster.standard.skills import standard_skills
from muster.typed import read_rating
from muster.views.formats.records import improvement_record
from muster.views.wording import words

if TYPE_CHECKING:
    from muster.app.game import Play

_optional_who = click.option(
    "--who", help="The character in the campaign whose skill it is.", metavar="NAME"
)
_MOST_BARS = 20


@command("improve Pilot-2.1.2", "-c spinward.muster improve pilot --who Hotjets --dice 9")
@words_argument("skill")
@_optional_who
@dice_option
@json_option
def improve(skill: str, who: str | None, dice: list[int], as_json: bool) -> None:
    """Make an improvement roll.

    Success gives a skill point, and failure gives a training point, which is a DM on the next try.

    Unless you give --who, SKILL needs its rating. Pilot-2.1.3 is level 2 with 1 skill point and 3
    training points, and Pilot-U is untrained.
    """
    if who:
        from muster.app.growth import training

        with playing(one_total(dice)) as play:
            member = play.campaign.find_active(who)
            name = play.skills.for_sheet(skill, member.sheet.skills)
            made = training.roll_now(play, member, name, training.AT_WHIM)
    else:
        made = improvement.improve(*_typed_rating(skill), RealDice(one_total(dice)), _numbers())
        if campaign_path():
            notice("Without --who, this roll is not saved in the campaign.")
    if as_json:
        emit(improvement_record(made))
        return
    say(f"{made.skill}-{made.before} needs {words.chance_of(made.needs)}", bold=True)
    say(f"Rolled {words.arithmetic(made.check)}")
    say(f"Gains {words.gain(made)}.", bold=True, colour="green" if made.check.success else None)


@command("forecast Pilot-2.1.2 --to 3", "forecast Medical-U --to 2")
@words_argument("skill")
@click.option(
    "--to", "level", type=int, metavar="LEVEL", help="The level to reach. Default: the next one."
)
@_optional_who
@json_option
def forecast(skill: str, level: int | None, who: str | None, as_json: bool) -> None:
    """Work out how many rolls, and years of study, a level will take.

    Give SKILL with its rating, as for `improve`, or give --who. The figures are exact, but leave
    out any training points from natural 12s or awards along the way.
    """
    name, rating, numbers = (
        _rating_in_campaign(who, skill) if who else (*_typed_rating(skill), _numbers())
    )
    result = improvement.forecast(rating, rating.aim if level is None else level, numbers)
    rolls, years = float(result.expected_rolls), float(study_years(result.expected_rolls, numbers))
    lucky, middle, unlucky = (result.within(Fraction(tenths, 10)) for tenths in (1, 5, 9))
    if as_json:
        emit(
            {
                "skill": name,
                "rating": str(rating),
                "level": result.level,
                "expected_rolls": rolls,
                "standard_deviation": sqrt(result.variance),
                "percentiles": {"10": lucky, "50": middle, "90": unlucky},
                "study_years": years,
            }
        )
        return
    say(f"{name}-{rating} to level {result.level}: {rolls:.1f} rolls expected", bold=True)
    say(
        f"Spread: {min(result.chances)} to {max(result.chances)} rolls, standard deviation "
        f"{sqrt(result.variance):.1f}. Half need at most {middle}, and 9 in 10 at most {unlucky}."
    )
    every = words.counted(numbers.study_days, "day")
    say(f"Home study, a roll every {every}: {years:.1f} game years expected.")
    _draw_spread(result)


def _draw_spread(result: improvement.Forecast) -> None:
    """Chart all but the rarest 1% of outcomes. In a wide spread, a bar covers several counts."""
    first, last = (result.within(Fraction(n, 200)) for n in (1, 199))
    step = (last - first) // _MOST_BARS + 1
    bands = {}
    for low in range(first, last + 1, step):
        counts = range(low, low + step)
        band = f"{low}-{counts[-1]}" if step > 1 else str(low)
        bands[band] = float(sum(result.chances.get(rolls, 0) for rolls in counts))
    say("Chance of each number of rolls:")
    for band, chance in bands.items():
        label = band.rjust(max(map(len, bands)))
        say(f"  {label} {chance:4.0%} {bar(chance / max(bands.values()))}".rstrip())


@campaign_command("award bribery --who Teller --training 2", "award tactics --who Teller")
@words_argument("skill")
@who_option
@click.option("--training", type=int, metavar="N", help="Give N training points instead of a roll.")
@click.option("--note", default="", help="What it is for.")
@wait_option
@dice_option
@pass_play
def award(play: "Play", skill: str, who: str, training: int | None, note: str) -> None:
    """Award a character an improvement roll, or training points."""
    from muster.app.growth.training import award as give

    one_total(play.dice.unused)
    give(play, play.campaign.find_active(who), skill, training, note)


@campaign_command("throw", "throw pilot --who Hotjets --dice 9")
@words_argument("skill", required=False)
@click.option("--who", help="Only this character's rolls.", metavar="NAME")
@dice_option
@pass_play
def throw(play: "Play", skill: str, who: str | None) -> None:
    """Make the improvement rolls that are waiting for players.

    They are made in the order earned, and `show` lists them. Give SKILL to make only those in one
    skill. A task or attack that you have asked of a player is rolled in the browser instead.
    """
    from muster.app.growth.training import make_waiting_rolls

    named = play.skills.require(skill, cascades=True) if skill else None
    make_waiting_rolls(play, who and play.campaign.find_active(who).id, named)


def _numbers() -> Numbers:
    campaign = campaign_if_any()
    return campaign.rules if campaign else USUAL_NUMBERS


def _typed_rating(text: str) -> tuple[str, Rating]:
    if standard_skills().find(text):
        raise MusterError(f"Give the rating too, like {text}-2.1.2, or in a campaign, --who.")
    name, rating, notices = read_rating(text, standard_skills())
    notice(*notices)
    return name, rating


def _rating_in_campaign(who: str, typed: str) -> tuple[str, Rating, Numbers]:
    from muster.app.game import skills_of

    campaign = game().read()
    skills = skills_of(campaign)
    name = skills.require(typed, cascades=True)
    return name, skills.rating(campaign.find(who).sheet.skills, name), campaign.rules
