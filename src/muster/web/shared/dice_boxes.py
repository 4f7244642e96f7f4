"""Reading the boxes in which real dice are typed, one for each roll."""

from muster.app.game import Play
from muster.app.seats import links
from muster.rules.dice import TypedTotal, one_total, parse_throws, parse_totals, real_throw
from muster.rules.errors import MusterError
from muster.views.player.attacks import AttackCard
from muster.web.visit import Visit

# A box's name is this prefix and then its roll's key.
BOX = "dice:"


def total_in(typed: str, field: str) -> int | None:
    """Read one roll of 2D from a box, or return None if the box is empty."""
    try:
        totals = one_total(parse_totals(typed))
        return real_throw(totals[0], 2, "this roll").total if totals else None
    except MusterError as error:
        raise MusterError(str(error), field) from None


def attack_dice(visit: Visit, card: AttackCard) -> list[list[int]]:
    """Check and return the real dice for an attack, in the order that `strike` uses them."""
    boxes = (("throw", 2, "the attack"), ("hit", card.wound_dice, "the wounds"))
    real = []
    for kind, count, purpose in boxes if card.odds else ():
        for field in (f"{kind}{number + 1}" for number in range(card.throws)):
            try:
                real.append(dice := [die for part in parse_throws(visit[field]) for die in part])
                if dice:
                    real_throw(TypedTotal(*dice), count, purpose)
            except MusterError as error:
                raise MusterError(str(error), field) from None
    return real


def take_boxes(visit: Visit, play: Play) -> None:
    """Give the command the real dice from all the form's boxes."""
    for name, typed in visit.form.multi_items():
        if name.startswith(BOX) and isinstance(typed, str):
            totals = play.due_throws.real.setdefault(name.removeprefix(BOX), [])
            totals.append(total_in(typed, name))


def let_players_roll(visit: Visit, play: Play) -> None:
    """Leave improvement rolls to players with links, unless the referee rolls (ruling G11)."""
    if not visit["at_once"] and not play.dice.unused:
        links.leave_rolls_to_players(play)
