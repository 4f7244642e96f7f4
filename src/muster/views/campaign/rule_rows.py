"""Each house rule as a row of the Rules page, or of the players' page of rules."""

from collections.abc import Mapping

from msgspec import Struct

from muster.chargen.options import DEFAULTS, OPTIONS, RANGES, HouseRules, with_options
from muster.rules.errors import MusterError
from muster.views.wording.options import GROUPS, Wording


class RuleRow(Struct, frozen=True):
    """One rule. `typed` is the text in its field, and `mistake` says why that cannot be saved.

    A number has `limits`, and any other rule has `choices`.
    """

    name: str
    wording: Wording
    typed: str
    mistake: str
    unsaved: bool
    is_default: bool
    default: str
    limits: tuple[int, int] | None
    choices: dict[str, str]
    statement: str


def proposed_rules(
    saved: HouseRules, draft: Mapping[str, str]
) -> tuple[HouseRules, dict[str, str]]:
    """Return the rules with each valid change of the draft, and what is wrong with the others."""
    rules, mistakes = saved, {}
    for name, typed in draft.items():
        try:
            rules = with_options(rules, {name: typed})
        except MusterError as error:
            mistakes[name] = str(error)
    return rules, mistakes


def rule_rows(saved: HouseRules, draft: Mapping[str, str]) -> dict[str, list[RuleRow]]:
    """Return a row for each rule, grouped by heading."""
    proposed, mistakes = proposed_rules(saved, draft)

    def row(name: str, wording: Wording) -> RuleRow:
        value, default, mistake = getattr(proposed, name), DEFAULTS[name], mistakes.get(name, "")
        return RuleRow(
            name,
            wording,
            typed=draft.get(name, str(value)),
            mistake=mistake,
            unsaved=bool(mistake) or value != getattr(saved, name),
            is_default=value == default and not mistake,
            default=str(default) if name in RANGES else wording.value(default),
            limits=RANGES.get(name),
            choices={each: wording.value(each) for each in OPTIONS.get(name, ())},
            statement=wording.stated(value),
        )

    return {title: [row(*rule) for rule in group.items()] for title, group in GROUPS.items()}
