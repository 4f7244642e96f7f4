"""Book 1's mustering out, which ends every career that the character survives."""

from collections.abc import Sequence

from muster.chargen.clerk import Clerk
from muster.chargen.history import MUSTERING_OUT
from muster.chargen.model import RANK, RETIRED, Career, CareerBook, Result
from muster.chargen.player import CASH_OR_BENEFIT, Topic
from muster.chargen.recruit import Recruit
from muster.rules.dice import Modifier

MAX_CASH_ROLLS = 3
# From this rank on, a character may choose to take a DM on the benefits table.
SENIOR_RANK = 5
SENIOR_DM = Modifier(f"Rank {SENIOR_RANK}+", 1)


def mustering_out_rolls(career: Career, terms: int, rank: int) -> int:
    return terms + (career.rank_rolls[rank - 1] if rank else 0)


def muster_out(clerk: Clerk, recruit: Recruit, career: Career) -> None:
    recruit.stage = MUSTERING_OUT
    recruit.facts[RETIRED] = career.retires_after(recruit.terms)
    rank, cash_rolls = recruit.facts[RANK], 0
    recruit.rolls_left = mustering_out_rolls(career, recruit.terms, rank)
    while recruit.rolls_left:
        may_take_cash = cash_rolls < MAX_CASH_ROLLS
        if may_take_cash and clerk.player.choose("muster", CASH_OR_BENEFIT, recruit) == "cash":
            cash_rolls += 1
            clerk.roll_on(recruit, career.cash)
        elif rank >= SENIOR_RANK and clerk.agrees("rank dm", recruit):
            clerk.roll_on(recruit, career.benefits, (SENIOR_DM,))
        else:
            clerk.roll_on(recruit, career.benefits)
        recruit.rolls_left -= 1


def parting_offers(topic: Topic, option: str, recruit: Recruit, career: Career) -> Sequence[Result]:
    """The table rows that a choice in mustering out could lead to."""
    match topic, option:
        case "muster", "cash":
            return recruit.within_reach(career.cash)
        case ("muster", "benefit") | ("rank dm", "no"):
            return recruit.within_reach(career.benefits)
        case "rank dm", "yes":
            return recruit.within_reach(career.benefits, SENIOR_DM.value)
    return ()


def benefits_within_reach(book: CareerBook, career: Career, top_rank: int) -> set[Result]:
    """The benefits that could be rolled, and the skills that a second weapon could become."""
    dm = SENIOR_DM.value if top_rank >= SENIOR_RANK else 0
    rows = set(career.benefits.rows[: 6 + dm])
    kinds = [book.benefits.get(row.item or "") for row in rows]
    return rows | {Result("", skills=book.weapons(kind)) for kind in kinds if kind and kind.weapons}
