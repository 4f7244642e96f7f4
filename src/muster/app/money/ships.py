"""A ship's standard running costs from Book 2, which the referee may change (ruling M3)."""

from collections.abc import Sequence
from typing import NamedTuple

from muster.app.inputs import number_in
from muster.app.money.charges import MAX_AMOUNT, Terms
from muster.campaign.state import Member
from muster.standard.crews import standard_posts

MORTGAGE_PAYMENTS = 480
SALARY_DAYS = 28
SALARIES = {
    "Pilot": 6000,
    "Navigator": 5000,
    "Engineer": 4000,
    "Steward": 3000,
    "Medic": 2000,
    "Gunner": 1000,
}
_POSTS_WITH_A_CHIEF = ("Engineer", "Steward", "Medic")


class Hand(NamedTuple):
    """Someone at a post. `member` is None for a hired hand, who has no sheet."""

    post: str
    member: Member | None


def standard_charges(price: int, payments_left: int | str, crew: Sequence[Hand]) -> list[Terms]:
    """Return the mortgage, maintenance and salaries. Fractions of a credit are dropped.

    A salary's note names the post and not its holder, who may be an NPC unknown to the players.
    """
    number_in(price, 1000, 240 * MAX_AMOUNT, "price")
    left = number_in(payments_left, 0, MORTGAGE_PAYMENTS, "payments_left")
    charges = [Terms("Mortgage", price // 240, 12, yearly=True, times=left)] if left else []
    charges.append(Terms("Maintenance", price // 1000, 1, yearly=True))
    for post, basic in SALARIES.items():
        holders = [hand for hand in crew if hand.post == post]
        for place, hand in enumerate(holders):
            chief = place == 0 and len(holders) > 1 and post in _POSTS_WITH_A_CHIEF
            title = f"Chief {post.lower()}" if chief else post
            salary = _salary(basic, hand, chief, crew)
            charges.append(Terms(f"{title}'s salary", salary, SALARY_DAYS, payee=hand.member))
    return charges


def _salary(basic: int, hand: Hand, chief: bool, crew: Sequence[Hand]) -> int:
    """Return the basic salary plus 10% for each level above 1, and 10% for a chief.

    Whoever holds several posts gets 75% of each salary, and their skills count one level lower.
    """
    member = hand.member
    several = member is not None and sum(each.member is member for each in crew) > 1
    rating = member.sheet.skills.get(standard_posts()[hand.post]) if member else None
    level = ((rating.level or 0) if rating else 0) - several
    tenths = 10 + max(level - 1, 0) + chief
    return basic * tenths * (3 if several else 4) // 40
