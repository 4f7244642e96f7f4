"""`attack`, with or without a campaign."""

from collections.abc import Sequence
from typing import Any

import click

from muster.cli.attack_options import attack_options
from muster.cli.options import command, completing_files, encoding_option, json_option
from muster.cli.output import emit, notice, say
from muster.cli.playing import game, in_campaign, playing, reported
from muster.cli.rolls import (
    anyway_option,
    check_fit_to_act,
    chronicle_options,
    mention_secret,
    momentous_option,
    one_typed,
    show_odds,
    show_roll,
    show_training,
)
from muster.rules.arms import typed_fighter
from muster.rules.attacks import Attack, AttackOdds, assess_attack, strike
from muster.rules.circumstances import CIRCUMSTANCES, AttackRequest
from muster.rules.dice import RandomDice, parse_throws
from muster.rules.errors import MusterError
from muster.rules.wounds import Condition
from muster.standard.weapons import standard_armoury
from muster.views.formats.fights import attack_odds_record, attack_record
from muster.views.wording import fights

RealThrows = Sequence[Sequence[int]]


@command(
    'attack --who "Ana (Rifle-2, Dex 8)" --weapon rifle --range medium --armour cloth --odds',
    'attack --who "Bo (Str 9)" --weapon club --range short --at "Cy 777777" --dice 8,6+3',
    "-c spinward.muster attack --who Teller --weapon smg --range short --at Thug",
    "-c spinward.muster attack --who Teller",
)
@click.option(
    "--who",
    metavar="CHARACTER",
    help="The attacker.",
    required=True,
    shell_complete=completing_files,
)
@click.option("--at", shell_complete=completing_files, metavar="CHARACTER", help="The target.")
@attack_options
@click.option("--odds", "odds_only", is_flag=True, help="Only show the DMs and the chance.")
@click.option(
    "--dice",
    metavar="8,6+3+4",
    callback=lambda _context, _option, typed: parse_throws(typed or ""),
    help="Use real dice: a total for the attack (two for a burst), then the wound dice of "
    "each hit, joined by +.",
)
@click.option(
    "--place",
    default="",
    metavar="STR,DEX,END",
    help="The characteristic that takes each wound die, or one for them all.",
)
@chronicle_options
@momentous_option
@click.option("--coup-de-grace", is_flag=True, help="Kill a helpless target without a roll.")
@anyway_option
@encoding_option
@json_option
def attack(
    who: str,
    at: str | None,
    odds_only: bool,
    dice: RealThrows,
    place: str,
    note: str,
    secret: bool,
    momentous: bool,
    coup_de_grace: bool,
    anyway: bool,
    as_json: bool,
    **called: Any,
) -> None:
    """Roll an attack and its wounds.

    Give the attacker and the target as typed characters or files or, in a campaign, by name. A
    typed attacker needs Str for a blow, or Dex for a gun. Add any of the flags from --evading to
    --folded-stock that apply.

    A campaign saves the wounds, and remembers the weapon and the target's armour. There, leave out
    --range to repeat the attacker's last attack in this fight.
    """
    ticks = tuple(name for name in CIRCUMSTANCES if called.pop(name.replace("-", "_")))
    request = AttackRequest(ticks=ticks, **called)
    if odds_only and (dice or place):
        raise MusterError("--odds rolls nothing, so it takes no --dice or --place.")
    if coup_de_grace and (odds_only or dice or place or note or momentous):
        raise MusterError("A coup de grâce has no roll. Give only --who, --at and --weapon.")
    if not in_campaign(note=note, secret=secret, momentous=momentous, coup_de_grace=coup_de_grace):
        _without_campaign(who, at, request, odds_only, dice, place, as_json)
        return
    from muster.app.play import attacks
    from muster.views.campaign.health import outlook_of, warning

    if odds_only:
        notices: list[str] = []
        campaign = game().read()
        planned = attacks.plan_by_name(campaign, who, at, request, notices)
        notices += attacks.not_counted(planned, campaign.armoury)
        notice(*filter(None, (*notices, *planned.notices, warning(planned.attacker))))
        _show_odds(planned.prospects, as_json)
        return
    check_fit_to_act(who, anyway, dying=True)
    if coup_de_grace:
        with reported(as_json) as play:
            attacker, target = attacks.found(play.campaign, who, at, play.notices)
            attacks.coup_de_grace(play, attacker, target, request, secret)
        return
    with playing() as play:
        planned = attacks.plan_by_name(play.campaign, who, at, request, play.notices)
        play.notices += attacks.not_counted(planned, play.campaign.armoury)
        attacker, target = planned.attacker, planned.target
        sheet, skills = attacker.sheet, play.skills
        made = attacks.attack(play, planned, dice, place, note, secret, momentous)
        if secret:
            mention_secret(play, len(made.throws))
    kept = target if target and not target.passing else None
    known, outlook = (kept.condition, outlook_of(kept)) if kept else (None, None)
    _show_result(made, as_json, outlook, known)
    if kept and kept.animal and made.hits and not as_json:
        say(f"{kept.name} is {known}, and has taken {kept.hits_taken} hits in all", bold=True)
    if (skill := made.prospects.odds.trains) and not (as_json or attacker.passing):
        show_training(skill, made.training_points, sheet, skills, secret)


def _without_campaign(
    who: str,
    at: str | None,
    request: AttackRequest,
    odds_only: bool,
    dice: RealThrows,
    place: str,
    as_json: bool,
) -> None:
    attacker, skills = one_typed(who)
    armoury = standard_armoury()
    target = typed_fighter(one_typed(at)[0], armoury) if at else None
    if not request.weapon or not request.range:
        raise MusterError("Give the --weapon and the --range.")
    prospects = assess_attack(request, typed_fighter(attacker, armoury), target, armoury, skills)
    if target and target.kit.armour is None and request.armour is None:
        sheet = target.sheet
        notice(*fights.unknown_armour(sheet.called, (*sheet.benefits, *sheet.notes), armoury))
        notice(*fights.not_counted(sheet, "", ["armour"], armoury))
    for text in fights.idle_weapon(prospects) if request.holding else ():
        notice(f"{text} Add --parry for that.")
    if odds_only:
        _show_odds(prospects, as_json)
        return
    made, full = strike(prospects, RandomDice(), dice, place, request.wounded), prospects.scores
    notice(*fights.real_dice_notices(made, dice))
    _show_result(made, as_json, full and made.after and fights.outlook(full, made.after))
    if prospects.at and any(hit.total for hit in made.hits) and not (full or as_json):
        say(fights.unplaced(prospects.at))
    if (skill := prospects.odds.trains) and not as_json:
        if rarity := prospects.situation.rarity:
            skills = skills.with_rarities({skill: rarity})
        show_training(skill, made.training_points, attacker, skills)


def _show_odds(prospects: AttackOdds, as_json: bool) -> None:
    if as_json:
        emit(attack_odds_record(prospects))
        return
    show_odds(prospects.odds, fights.attack_name(prospects))
    if burst := fights.burst(prospects):
        say(f"  {burst}")


def _show_result(
    made: Attack, as_json: bool, outlook: str | None, known: Condition | None = None
) -> None:
    """Print an attack. `known` is the target's condition, if a campaign saves its wounds."""
    full, hits = made.prospects.scores, iter(made.hits)
    if as_json:
        emit(attack_record(made, full, known))
        return
    _show_odds(made.prospects, as_json)
    for attempt in made.attempts:
        show_roll(attempt)
        if attempt.success:
            hit = next(hits)
            say(f"  {fights.wound_dice(hit)}")
            if hit.wound:
                say(f"  {fights.placing(hit.wound)}")
    if full and made.after:
        say(f"{made.prospects.at} is {fights.state(full, made.after, known)}", bold=True)
        if outlook:
            say(f"  {outlook}")
