"""What a change of rules would do in play, worked out exactly, before it is saved."""

from fractions import Fraction
from itertools import accumulate

from msgspec import Struct, structs

from muster.campaign.growth import proposals, pursuits
from muster.campaign.state import Campaign
from muster.chargen.options import HouseRules
from muster.rules.characters import Character
from muster.rules.improvement import YEAR_DAYS, forecast
from muster.rules.ratings import UNTRAINED, Rating
from muster.rules.ruleset import Ruleset
from muster.rules.skills import Rarity
from muster.rules.tasks import Task, assess
from muster.standard.skills import standard_skills
from muster.views.wording import words
from muster.views.wording.words import first_few

_LEVELS = range(1, 7)
# Elliott's easy, moderate and difficult tasks.
_DIFFICULTIES = (3, 7, 9)
_UNTRAINED_IN: dict[Rarity, str] = {"common": "Electronics", "specialised": "Pilot"}


class Comparison(Struct, frozen=True):
    """A table in which each cell has a figure for every set of rules that is being compared."""

    title: str
    note: str
    columns: list[str]
    rows: dict[str, list[tuple[str, ...]]]

    @property
    def differs(self) -> bool:
        return any(len(set(cell)) > 1 for row in self.rows.values() for cell in row)


def growth_times(*compared: HouseRules) -> Comparison:
    rolls = [_rolls_to_each_level(rules) for rules in compared]
    rows = {}
    for at, level in enumerate(_LEVELS):
        each = [(needed[at], rules) for needed, rules in zip(rolls, compared, strict=True)]
        rows[f"Level {level}"] = [
            tuple(f"{float(needed):.1f}" for needed, _ in each),
            tuple(_years(needed * rules.study_days) for needed, rules in each),
            tuple(_years(needed * rules.post_days) for needed, rules in each),
        ]
    return Comparison(
        "Time to reach each level",
        "These are exact averages, counted from untrained, with no other rolls or training points.",
        ["Rolls", "Years of study", "Years at a post"],
        rows,
    )


def _rolls_to_each_level(rules: HouseRules) -> list[Fraction]:
    starts = [UNTRAINED, *map(Rating, _LEVELS[:-1])]
    return list(accumulate(forecast(start, start.aim, rules).expected_rolls for start in starts))


def _years(days: Fraction) -> str:
    years = float(days / YEAR_DAYS)
    if not years:
        return "never"
    return f"{years:,.1f}" if years >= 0.1 else f"{years:.1g}"


def untrained_odds(*compared: HouseRules) -> Comparison:
    def chance(task: Task, rules: HouseRules) -> str:
        return words.percent(assess(task, Character(), Ruleset(standard_skills(), rules)).ways)

    rows = {
        f"Difficulty {words.difficulty(difficulty)}": [
            tuple(chance(Task(difficulty, skill), rules) for rules in compared)
            for skill in _UNTRAINED_IN.values()
        ]
        for difficulty in _DIFFICULTIES
    }
    return Comparison(
        "Chance of success when untrained",
        "These are exact odds, with no bonus for a characteristic.",
        [f"{rarity.title()} skill" for rarity in _UNTRAINED_IN],
        rows,
    )


def effects_on_the_party(campaign: Campaign, proposed: HouseRules) -> list[str]:
    """Say how the new rules would affect the days and scenes that characters have built up."""
    after = structs.replace(campaign, rules=proposed)
    said = []
    filled = [
        f"{member.name} ({pursuit.skill})"
        for member in campaign.active
        for pursuit in pursuits(after, member)
        if pursuit.days >= pursuit.needed and pursuit not in pursuits(campaign, member)
    ]
    if filled:
        said.append(
            f"The days already spent by {first_few(filled)} are enough under the new rule. One "
            "roll falls due on the next day of that activity, and then the count starts again."
        )
    now, then = _heavily_used(campaign), _heavily_used(after)
    if gained := [each for each in then if each not in now]:
        said.append(f"In this adventure, {first_few(gained)} would now count as heavy use.")
    if lost := [each for each in now if each not in then]:
        said.append(f"In this adventure, {first_few(lost)} would no longer count as heavy use.")
    return said


def _heavily_used(campaign: Campaign) -> list[str]:
    return [f"{each.member.name}’s {skill}" for each in proposals(campaign) for skill in each.heavy]
