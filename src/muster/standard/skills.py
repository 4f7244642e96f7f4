"""The standard list of skills."""

from collections.abc import Iterable
from functools import cache

from muster.rules.ruleset import USUAL_NUMBERS, Ruleset
from muster.rules.skills import RARITIES, Rarity, SkillList
from muster.rules.spelling import squash
from muster.standard.editions import EDITION, edition_data


def standard_ruleset() -> Ruleset:
    """Return the skills and numbers that apply outside a campaign."""
    return Ruleset(standard_skills(), USUAL_NUMBERS)


@cache
def standard_skills(edition: int = EDITION) -> SkillList:
    data = edition_data("skills", edition)

    def members(names: Iterable[str]) -> list[str]:
        """Replace each cascade by its members, and so on for any cascade within it."""
        found = []
        for name in names:
            found += members(data["cascades"][name]) if name in data["cascades"] else [name]
        return found

    cascades = {name: tuple(members([name])) for name in data["cascades"]}
    serves_as = data["serves_as"] | {name: dict.fromkeys(cascades[name], 0) for name in cascades}
    stand_ins: dict[str, dict[str, int]] = {}
    for holder, served in serves_as.items():
        for skill, loss in served.items():
            stand_ins.setdefault(skill, {})[holder] = loss

    rarities: dict[str, Rarity] = dict.fromkeys([*stand_ins, *data["serves_as"]], "specialised")
    for rarity in RARITIES:
        rarities |= dict.fromkeys(members(data[rarity]), rarity)
    spellings = {
        squash(spelling): name
        for name in (*rarities, *cascades)
        for spelling in (name, *data["spellings"].get(name, ()))
    }
    return SkillList(dict(sorted(rarities.items())), cascades, stand_ins, spellings)
