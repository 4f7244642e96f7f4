"""The campaign's own rules, skills and worlds."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from muster.app.game import Play
from muster.app.typing_in import a_name
from muster.campaign.events import RulesChanged, SkillDefined, WorldStored
from muster.campaign.state import Campaign
from muster.chargen.options import OPTIONS, HouseRules
from muster.packs.skills import standard_skills
from muster.packs.worlds import load_world, world_text
from muster.rules.errors import MusterError
from muster.rules.skills import parse_rarity
from muster.rules.spelling import squash


def with_options(rules: HouseRules, options: Mapping[str, str | None]) -> HouseRules:
    """An option that is None stays as it is."""
    chosen = {name.replace("-", "_"): value for name, value in options.items() if value}
    try:
        return msgspec.convert(msgspec.structs.asdict(rules) | chosen, HouseRules)
    except msgspec.ValidationError:
        known = "; ".join(f"{name} = {' or '.join(values)}" for name, values in OPTIONS.items())
        raise MusterError(f"That is not a rule option. They are: {known}.") from None


def change_rules(play: Play, options: Mapping[str, str | None]) -> None:
    rules = with_options(play.campaign.rules, options)
    if rules != play.campaign.rules:
        play.record(RulesChanged(rules))
    else:
        play.notices.append("Those are the rules already.")


def define_skill(play: Play, typed: str, rarity: str) -> None:
    """Add a skill, or set the rarity of one, or of every member of a cascade."""
    skills = play.skills
    name = skills.find(typed) or a_name(typed, "skill")
    if not skills.find(typed) and (guess := skills.suggest(typed)):
        play.notices.append(f"{name} is a new skill. If you meant {guess}, undo this.")
    for skill in skills.cascades.get(name, (name,)):
        play.record(SkillDefined(skill, parse_rarity(rarity)))


def find_world(campaign: Campaign | None, named: str) -> str:
    """The text of a world: a file, the campaign's own copy, or one that comes with Muster."""
    if campaign and not Path(named).is_file():
        for name, text in campaign.worlds.items():
            if squash(name) in (squash(named), squash(Path(named).stem)):
                return text
    return world_text(named)


def store_world(play: Play, text: str) -> str:
    """Keep a copy, and return the world's name. The log keeps every earlier version too."""
    book = load_world(text)
    name = book.world or ""
    if play.campaign.worlds.get(name) != text:
        standard = standard_skills().rarities
        added = {
            skill: kind for skill, kind in book.skills.rarities.items() if skill not in standard
        }
        play.record(WorldStored(name, text, added))
    return name
