"""Attacks, reactions and plain dice as dictionaries, for `--json`."""

from muster.rules.attacks import Attack, AttackOdds, Hit
from muster.rules.characters import CHARACTERISTICS
from muster.rules.expressions import DiceRoll
from muster.rules.reactions import Reaction
from muster.rules.wounds import Condition, Scores, condition
from muster.views.formats.records import Record, attempt_record, modifier_records, odds_record


def dice_record(roll: DiceRoll) -> Record:
    return {"expression": str(roll.expression), "dice": list(roll.faces), "total": roll.total}


def reaction_record(made: Reaction) -> Record:
    return {
        "modifiers": modifier_records(made.check.modifiers),
        "roll": made.check.throw.total,
        "dice": list(made.check.throw.faces),
        "total": made.total,
        "reaction": made.word,
        "threat": made.threat,
    }


def attack_odds_record(prospects: AttackOdds) -> Record:
    return odds_record(prospects.odds) | {
        "weapon": prospects.weapon,
        "range": prospects.range,
        "armour": list(prospects.armour),
        "at": prospects.at,
        "wound_dice": prospects.wound_dice,
        "wound_dm": prospects.wound_dm,
        "chances": [float(chance) for chance in prospects.chances],
    }


def attack_record(made: Attack, full: Scores | None, known: Condition | None = None) -> Record:
    """Return a task's keys for the first roll, and the attack's own. `full` is the target unhurt.

    A campaign passes the `known` condition, as older wounds may not show in the characteristics.
    """
    throws = [attempt_record(each) for each in made.attempts]
    own = throws[0].keys() - odds_record(made.prospects.odds).keys()
    after = made.after
    return (throws[0] | attack_odds_record(made.prospects)) | {
        "throws": [{key: each[key] for key in each if key in own} for each in throws],
        "hits": [_hit_record(hit) for hit in made.hits],
        "current": dict(zip(CHARACTERISTICS, after, strict=False)) if after else None,
        "condition": (known or condition(full, after)) if full and after else None,
    }


def _hit_record(hit: Hit) -> Record:
    return {
        "dice": list(hit.dice),
        "total": hit.total,
        "source": hit.source,
        "losses": [
            {"characteristic": CHARACTERISTICS[loss.characteristic], "points": loss.points}
            for loss in (hit.wound.losses if hit.wound else ())
        ],
    }
