"""How numbers, rolls, tasks and ratings are put into words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from muster.rules.dice import WAYS, Check, Modifier, RealDice, Throw, total_dm, ways
from muster.rules.improvement import Improvement
from muster.rules.ratings import Rating
from muster.rules.ruleset import Numbers
from muster.rules.skills import Rarity
from muster.rules.tasks import NAMED_DIFFICULTIES, Attempt, Odds, Task

DIFFICULTY_NAMES = {value: name for name, value in NAMED_DIFFICULTIES.items()}
_MOST_NAMED = 6
# The label of a characteristic's DM, as the rules write it and campaigns store it.
_COMPARISON = re.compile(
    r"((?:Str|Dex|End|Int|Edu|Soc) \d+(?:, doubled by battle dress)?),? "
    r"(is below|reaches|is at least twice) (\d{1,3})"
)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def period(days: int) -> str:
    """Return the words that follow "every": `day`, or `28 days`."""
    return "day" if days == 1 else counted(days, "day")


def listed(parts: Sequence[str]) -> str:
    """Join the parts like `Ana, Bo and Cy`."""
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def first_few(names: Sequence[str]) -> str:
    """List the names, but end a long list like `and 3 more`."""
    more = [f"{len(names) - _MOST_NAMED:,} more"] if names[_MOST_NAMED:] else []
    return listed([*names[:_MOST_NAMED], *more])


def tallied(things: Iterable[str], between: str = ", ") -> str:
    """List things with their counts, like `MCUF x2, Purple Heart`."""
    return between.join(
        thing if n == 1 else f"{thing} x{n}" for thing, n in Counter(things).items()
    )


def credits(amount: int) -> str:
    return f"-Cr{-amount:,}" if amount < 0 else f"Cr{amount:,}"


def percent(successes: int, out_of: int = WAYS) -> str:
    """Format a chance, without rounding one that is not certain to 100% or 0%."""
    share = successes / out_of
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def least_throw(needs: int) -> str:
    return f"{max(needs, 2)}+"


def chance(successes: int, out_of: int = WAYS) -> str:
    return f"{successes:,} in {out_of:,} ({percent(successes, out_of)})"


def chance_of(needs: int) -> str:
    """Give a roll to reach with its chance, like `9+, 10 in 36 (28%)`."""
    return f"{least_throw(needs)}, {chance(ways(needs))}"


def dice(throw: Throw) -> str:
    if len(throw.faces) < 2:
        return str(throw.total)
    return f"{throw.total} [{' '.join(map(str, throw.faces))}]"


def ran_out(dice: RealDice) -> list[str]:
    """Return a warning that names the rolls made because too few real dice were given."""
    made = dice.made_up
    return [f"The real dice ran out, so Muster rolled for {first_few(made)}."] if made else []


def dms(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(f"{modifier.value:+} {modifier.label}" for modifier in modifiers)


def dm_reason(dm: Modifier, brief: bool = False) -> str:
    """Return the words that follow a DM on a page, like `for Dex 9 (7 or more)`."""
    if not (found := _COMPARISON.fullmatch(dm.label)):
        return dm.label
    characteristic, comparison, number = found.groups()
    if brief:
        return f"for {characteristic}"
    least = int(number) * (2 if comparison == "is at least twice" else 1)
    why = f"under {least}" if comparison == "is below" else f"{least} or more"
    return f"for {characteristic} ({why})"


def arithmetic(check: Check) -> str:
    """Show how a roll adds up, like `7 [3 4], +2 Edu 6+ = 9 against 5+`."""
    total = f", {dms(check.modifiers)} = {check.total}" if check.modifiers else ""
    return dice(check.throw) + total + (f" against {check.target}+" if check.target else "")


def difficulty(value: int) -> str:
    name = DIFFICULTY_NAMES.get(value)
    return f"{value} ({name})" if name else str(value)


def task_name(task: Task) -> str:
    """Describe a task, like `Computer and Electronics with Int, difficulty 7 (moderate)`."""
    primary = " or ".join(task.offered)
    skills = (", and " if task.alternatives else " and ").join(filter(None, (primary, task.second)))
    what = " with ".join(filter(None, (skills, task.talent))) or "a task"
    return f"{what}, difficulty {difficulty(task.difficulty)}"


def if_untrained(rarity: Rarity, numbers: Numbers) -> str:
    if rarity == "default":
        return "everyone has level 0"
    return f"{numbers.untrained_dm(rarity)} if untrained"


def task_with_dms(task: Task) -> str:
    rarity = f"treated as {task.rarity}" if task.rarity else ""
    return "; ".join(filter(None, (task_name(task), dms(task.modifiers), rarity)))


def prospects(odds: Odds) -> str:
    doubled = ", doubled for two skills" if odds.task.second else ""
    throw = f"2D{odds.dm:+} for {odds.target}+{doubled}: {chance(odds.ways)}"
    return throw if odds.ways else f"{throw}. It cannot be done"


def verdict(check: Check) -> str:
    if check.margin == 0:
        return "success, exactly"
    return f"{'success' if check.success else 'failure'} by {abs(check.margin)}"


def outcome(attempt: Attempt) -> str:
    check = attempt.check
    return (
        f"{dice(check.throw)} {total_dm(check.modifiers):+} = {check.total} "
        f"against {check.target}+: {verdict(check)}"
    )


def skill_level(skill: str, rating: Rating) -> str:
    """Give a skill with its level, like `Pilot-2` or `Streetwise: untrained`."""
    return f"{skill}: untrained" if rating.level is None else f"{skill}-{rating.level}"


def rated(skill: str, rating: Rating) -> str:
    """Give a rating in words, like `Streetwise: untrained, 1 training point`."""
    held = {"skill point": rating.points, "training point": rating.training_points}
    points = (counted(count, kind) for kind, count in held.items() if count)
    return ", ".join((skill_level(skill, rating), *points))


def gained(made: Improvement) -> str:
    if made.after.aim > made.before.aim:
        return f"a skill point, and level {made.after.level}"
    return "a skill point" if made.check.success else "a training point"


def gain(made: Improvement) -> str:
    return f"{gained(made)}. {made.skill}-{made.before} becomes {made.skill}-{made.after}"


def vacc_suit_advice(odds: Odds) -> str | None:
    """Explain a Vacc Suit penalty, since Elliott lists it as a default skill (ruling T2)."""
    if "Vacc Suit" in odds.used and odds.modifiers[0].label.startswith("untrained"):
        return "To avoid this penalty, put Vacc Suit-0 on the sheet, or make it a default skill."
    return None
