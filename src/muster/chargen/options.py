"""Which house rules are in force. The first value of each is the default."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, get_args

from msgspec import structs

from muster.rules.errors import MusterError
from muster.rules.ruleset import Numbers
from muster.rules.spelling import hint, whole_number


class HouseRules(Numbers, frozen=True, forbid_unknown_fields=True):
    """The options by which characters are rolled, together with the numbers of play."""

    tables: Literal["broad", "book1", "yearly"] = "broad"
    skills: Literal["points", "levels"] = "points"
    survival: Literal["death", "injury"] = "death"
    # Ruling B6: the skill that a special assignment gives, and what becomes of the others.
    school_skill: Literal["choose", "first"] = "choose"
    school_extras: Literal["none", "level0"] = "none"
    special_assignments: Literal["on", "off"] = "on"
    # Ruling S1: whether Supplement 4's careers are on offer.
    careers: Literal["basic", "all"] = "basic"

    @property
    def throws_for_special(self) -> bool:
        """Whether careers that are served term by term roll for special assignments."""
        return self.special_assignments == "on" and self.tables != "book1"


OPTIONS: dict[str, tuple[str, ...]] = {}
RANGES: dict[str, tuple[int, int]] = {}
# Each rule is either a choice among words, or a number with a lowest and a highest value.
for _name, _kind in (HouseRules.__annotations__ | Numbers.__annotations__).items():
    if isinstance(get_args(_kind)[0], str):
        OPTIONS[_name] = get_args(_kind)
    else:
        RANGES[_name] = get_args(_kind)[1].ge, get_args(_kind)[1].le

RuleValue = str | int
DEFAULTS: dict[str, RuleValue] = structs.asdict(HouseRules())
# The rules that change how a career goes. The others matter only in play.
CAREER_RULES = (*OPTIONS, "school_throw")


def rule_value(name: str, typed: RuleValue) -> RuleValue:
    """Return the value that was typed for a rule, or refuse it and say what is allowed."""
    if name not in DEFAULTS:
        known = [each.replace("_", "-") for each in DEFAULTS]
        raise MusterError(f"'{name}' is not a rule option. {hint(name, known)}")
    called = name.replace("_", " ").capitalize()
    if name in OPTIONS:
        if typed not in OPTIONS[name]:
            raise MusterError(
                f"{called} must be {' or '.join(OPTIONS[name])}, not '{typed}'.", name
            )
        return typed
    low, high = RANGES[name]
    # A target is often written with its plus sign, like 8+.
    with suppress(MusterError):
        if low <= (number := whole_number(str(typed).strip().removesuffix("+"), name)) <= high:
            return number
    given = f", not {typed}" if str(typed).strip() else ""
    raise MusterError(f"{called} must be a whole number from {low} to {high}{given}.", name)


def with_options(rules: HouseRules, options: Mapping[str, RuleValue | None]) -> HouseRules:
    """Return the rules with these changes, after checking every value. None changes nothing."""
    chosen = {name.replace("-", "_"): value for name, value in options.items() if value is not None}
    wanted = structs.asdict(rules) | chosen
    return structs.replace(rules, **{name: rule_value(name, wanted[name]) for name in wanted})


def changed_rules(before: HouseRules, after: HouseRules) -> list[str]:
    """The names of the rules that differ."""
    return [name for name in DEFAULTS if getattr(before, name) != getattr(after, name)]
