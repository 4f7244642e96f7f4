"""The library, for bots and scripts. `muster/__init__.py` publishes these functions.

Every command loads this module, so functions import the careers and the rules of combat as needed.
"""

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import TYPE_CHECKING
from warnings import warn

from muster import typed
from muster.chargen.options import HouseRules, with_options
from muster.files.reading import read_file
from muster.rules import improvement, tasks
from muster.rules.characters import Character
from muster.rules.controls import without_controls
from muster.rules.dice import RandomDice, RealDice, parse_throws, parse_totals
from muster.rules.errors import MusterWarning
from muster.rules.improvement import Forecast, Improvement
from muster.rules.ruleset import Ruleset
from muster.rules.tasks import Attempt, Odds
from muster.standard.skills import standard_skills

if TYPE_CHECKING:
    from muster.rules.attacks import Attack, AttackOdds
    from muster.rules.expressions import DiceRoll
    from muster.rules.reactions import Reaction


def _warn_of(notices: Iterable[str]) -> None:
    """Issue warnings that point at the user's line. Only a published function may call this."""
    for text in notices:
        warn(without_controls(text), MusterWarning, stacklevel=3)


def read(text: str, *, as_points: bool = False, keep: str | Iterable[str] = ()) -> typed.Reading:
    """Read every character in a text or a CSV roster, and warn of anything doubtful.

    `as_points` converts from the standard rules, and the skills in `keep` keep their levels.
    """
    kept = [keep] if isinstance(keep, str) else keep
    reading = typed.read_characters(text, standard_skills(), as_points, kept)
    reading.notices += filter(None, [reading.held_back])
    _warn_of(reading.notices)
    return reading


def _sheet_of(who: Character | str) -> tuple[Character, list[str]]:
    """Return the character, and any warnings about the text that it was read from."""
    if isinstance(who, Character):
        return who, []
    sheet, notices = typed.read_character(who, standard_skills())
    if sheet == Character(name=sheet.name):
        notices.append(f"'{who}' is read as a name with no skills.")
    return sheet, notices


def _several(dms: int | str | Iterable[int | str]) -> tuple[int | str, ...]:
    return (dms,) if isinstance(dms, int | str) else tuple(dms)


def _real(total: int | None) -> RealDice:
    return RealDice([] if total is None else [total])


def _checked(rules: HouseRules | None) -> HouseRules:
    """Return the rules with their values checked, since making a `HouseRules` checks nothing."""
    return with_options(rules, {}) if rules else HouseRules()


def odds(
    difficulty: int | str,
    who: Character | str,
    *,
    skill: str | Iterable[str] | None = None,
    second: str | None = None,
    stat: str | None = None,
    dms: int | str | Iterable[int | str] = (),
    rarity: str | None = None,
    rules: HouseRules | None = None,
) -> Odds:
    """Return a character's DMs and exact chance. Names are spelt as on the command line."""
    character, notices = _sheet_of(who)
    _warn_of(notices)
    ruleset = Ruleset(standard_skills(), _checked(rules)).including(character.skills)
    task = tasks.parse_task(ruleset.skills, difficulty, skill, second, stat, _several(dms), rarity)
    return tasks.assess(task, character, ruleset)


def attempt(prospects: Odds, *, dice: int | None = None) -> Attempt:
    """Roll for the task that `odds` worked out, or use the total of real dice."""
    return tasks.attempt(prospects, _real(dice))


def improve(
    rating: str, *, dice: int | None = None, rules: HouseRules | None = None
) -> Improvement:
    """Make one improvement roll for a rating like `Pilot-2.1.2`."""
    skill, held, notices = typed.read_rating(rating, standard_skills())
    _warn_of(notices)
    return improvement.improve(skill, held, _real(dice), _checked(rules))


def forecast(rating: str, to: int | None = None, *, rules: HouseRules | None = None) -> Forecast:
    """Work out how many improvement rolls it takes to reach a level, by default the next one."""
    _, held, notices = typed.read_rating(rating, standard_skills())
    _warn_of(notices)
    return improvement.forecast(held, held.aim if to is None else to, _checked(rules))


def roll(
    service: str | None = None,
    *,
    branch: str | None = None,
    terms: int | None = None,
    want: str = "",
    world: str | None = None,
    rules: HouseRules | None = None,
    seed: int | None = None,
    budget: int | None = None,
) -> Character:
    """Roll a living character, as `muster roll` does. `world` is a file, `urban` or `rugged`."""
    from muster.analysis.search import DEFAULT_BUDGET, Order, Search
    from muster.views.career.ways import NOBODY_ENLISTS, against_the_rules
    from muster.worlds.loading import career_book, ways_served, world_text

    rules = _checked(rules)
    notices = [NOBODY_ENLISTS] if terms == 0 and (service or branch) else []
    text = world_text(world, partial(read_file, tell=notices.append)) if world else None
    book = career_book(rules, text, world or "")
    if text and (said := against_the_rules(ways_served(text, rules.tables), rules.tables)):
        notices.append(said)
    _warn_of(notices)
    order = Order(service, branch, terms, want=want, budget=budget or DEFAULT_BUDGET)
    return Search(book, rules, order, Random(seed)).next(keep_history=False).character


def dice(expression: str = "2D", *, dice: int | str | None = None) -> "DiceRoll":
    """Roll any dice, like `3d6+2`, or use the total of real ones."""
    from muster.rules.expressions import parse_expression, roll_dice

    totals = [] if dice is None else parse_totals(str(dice))
    return roll_dice(parse_expression(expression), RandomDice(), totals)


def reaction(
    who: Character | str | None = None,
    *,
    skill: str | None = None,
    population: int | str | None = None,
    dms: int | str | Iterable[int | str] = (),
    dice: int | None = None,
) -> "Reaction":
    """Roll for how a stranger reacts to the party, for which `who` speaks."""
    from muster.rules.reactions import react

    speaker, notices = _sheet_of(who) if who else (None, [])
    _warn_of(notices)
    return react(speaker, skill, population, _several(dms), standard_skills(), _real(dice))


def attack_odds(
    who: Character | str,
    weapon: str,
    range: str,
    *,
    at: Character | str | None = None,
    armour: str | None = None,
    holding: str | None = None,
    ticks: str | Iterable[str] = (),
    dms: int | str | Iterable[int | str] = (),
    wounds: str | None = None,
    skill: str | None = None,
    ablat_hits: int = 0,
    rarity: str | None = None,
) -> "AttackOdds":
    """Return an attack's DMs and exact chance. `ticks` are the command's flags, like `evading`."""
    from muster.rules.arms import typed_fighter
    from muster.rules.attacks import assess_attack
    from muster.rules.circumstances import AttackRequest
    from muster.standard.weapons import standard_armoury
    from muster.views.wording.fights import idle_weapon, unknown_armour

    attacker, notices = _sheet_of(who)
    target, about_target = _sheet_of(at) if at else (None, [])
    _warn_of([*notices, *about_target])
    ticked = (ticks,) if isinstance(ticks, str) else tuple(ticks)
    request = AttackRequest(
        weapon, range, armour, holding, ticked, _several(dms), wounds, skill, ablat_hits, rarity
    )
    armoury = standard_armoury()
    sides = typed_fighter(attacker, armoury), typed_fighter(target, armoury) if target else None
    prospects = assess_attack(request, *sides, armoury, standard_skills())
    if target and armour is None and not prospects.armour:
        _warn_of(unknown_armour(target.called, (*target.benefits, *target.notes), armoury))
    _warn_of(idle_weapon(prospects) if holding else ())
    return prospects


def attack(
    prospects: "AttackOdds",
    *,
    dice: int | str | None = None,
    wounded: str | None = None,
    place: str = "",
) -> "Attack":
    """Roll an attack and its wounds. Real `dice` are a total, or a text like `8,6+3+4`."""
    from muster.rules.attacks import strike
    from muster.views.wording.fights import real_dice_notices

    real = [] if dice is None else parse_throws(str(dice))
    made = strike(prospects, RandomDice(), real, place, wounded)
    _warn_of(real_dice_notices(made, real))
    return made
