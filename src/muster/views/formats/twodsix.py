"""A character as an actor of Twodsix 7.5, the Traveller system of Foundry VTT."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import zip_longest

from muster.rules.characters import CHARACTERISTICS, Character
from muster.rules.improvement import needs
from muster.rules.ruleset import Ruleset
from muster.rules.skills import SkillList
from muster.rules.tasks import DIFFICULTIES, Task, assess
from muster.standard.skills import standard_skills
from muster.views.formats.records import Record
from muster.views.formats.statline import benefit_list
from muster.views.wording.words import counted, tallied

_CHARACTERISTIC_KEYS = (
    "strength",
    "dexterity",
    "endurance",
    "intelligence",
    "education",
    "socialStanding",
)
# Twodsix's Classic weapons find their skill by name. Other guns and blades follow one pattern.
# A second name is one that a weapon there asks for, though its list of skills has only the first.
_CLASSIC_NAMES = {
    "Admin": ["Administration"],
    "Air/Raft": ["Air / Raft"],
    "Auto Pistol": ["Gun Combat (Automatic Pistol)"],
    "Auto Rifle": ["Gun Combat (Automatic Rifle)"],
    "Brawling": ["Brawling", "Melee Combat (Hands)"],
    "Carbine": ["Gun Combat (Carbine)", "Gun Combat (Slug Rifle)"],
    "Shotgun": ["Gun Combat (Shotguns)"],
    "SMG": ["Gun Combat (Submachine Gun)"],
    "Cudgel": ["Blade (Cudgel)", "Blade Combat (Cudgel)"],
    "Helicopter": ["Aircraft (Helicopter)"],
    "Jet-driven Fixed Wing": ["Aircraft (Jet)"],
    "Propeller-driven Fixed Wing": ["Aircraft (Propeller)"],
    "Hovercraft": ["Watercraft (Hovercraft)"],
    "Large Watercraft": ["Watercraft (Large Craft)"],
    "Small Watercraft": ["Watercraft (Small Craft)"],
    "Submersible": ["Watercraft (Submersible)"],
}
_UNTRAINED = "Untrained"


def twodsix_actor(
    character: Character,
    ruleset: Ruleset,
    referee_notes: str = "",
    current: Sequence[int | None] = (),
    house_skills: Iterable[str] = (),
) -> Record:
    """Return the actor's JSON. Whoever owns the actor in Foundry can read `referee_notes`.

    `house_skills` are those that the referee has added for everyone.
    """
    scores = zip_longest(_CHARACTERISTIC_KEYS, character.characteristics, current)
    cash = character.cash or 0
    # Twodsix takes a sum with a minus sign for a change to the balance.
    money = {"cash": max(cash, 0), "debt": max(-cash, 0), "pension": character.pension or 0}
    return {
        "name": character.called,
        "type": "traveller",
        "system": {
            "characteristics": {
                key: {"value": full, "damage": 0 if now is None else full - now}
                for key, full, now in scores
                if full is not None
            },
            "age": {"value": character.age},
            "homeWorld": character.world or "",
            # Twodsix keeps money twice, and only matches the two up when one is edited.
            "finances": {key: str(amount) for key, amount in money.items()},
            "financeValues": money,
            "bio": _html(_biography(character)),
            "notes": _html([referee_notes]),
        },
        "items": list(_skill_items(character, ruleset, house_skills)),
    }


def _skill_items(
    character: Character, ruleset: Ruleset, house_skills: Iterable[str]
) -> Iterator[Record]:
    """Yield the skills. Twodsix adds a skill's value to a roll, or else that of Untrained.

    It has no default skills, rarities or stand-ins, so each that gives another DM is written out.
    """
    skills = ruleset.skills

    def dm(skill: str) -> int:
        return assess(Task(min(DIFFICULTIES), skill), character, ruleset).dm

    untrained = dm(_UNTRAINED)
    # A world's own skills are its secret, until they are on the sheet.
    public = (skills.find(skill) or skill for skill in (*standard_skills().rarities, *house_skills))
    for skill in sorted({*character.skills, *public}):
        if skill in character.skills or dm(skill) != untrained:
            notes = _progress(character, skill, ruleset)
            yield from (_item(name, dm(skill), notes) for name in _classic_names(skill, skills))
    # Foundry's import replaces all of an actor's items, this one too.
    yield _item(_UNTRAINED, untrained, "") | {"flags": {"twodsix": {"untrainedSkill": True}}}


def _item(name: str, value: int, notes: str) -> Record:
    system = {"value": value, "characteristic": "NONE", "trainingNotes": notes}
    return {"name": name, "type": "skills", "system": system}


def _progress(character: Character, skill: str, ruleset: Ruleset) -> str:
    """Return a skill's training notes. Twodsix draws their first fraction as a pie."""
    if skill not in character.skills:
        return ""
    rating = ruleset.skills.rating(character.skills, skill)
    return (
        f"{rating.points}/{rating.aim} skill points, "
        f"{counted(rating.training_points, 'training point')}; "
        f"rating {rating}; next roll {needs(rating, ruleset.numbers)}+"
    )


def _classic_names(skill: str, skills: SkillList) -> list[str]:
    if skill in _CLASSIC_NAMES:
        return _CLASSIC_NAMES[skill]
    for cascade in ("Gun Combat", "Blade Combat"):
        if skill in skills.cascades.get(cascade, ()):
            return [f"{cascade} ({skill})"]
    return [skill]


def _biography(character: Character) -> list[str]:
    """Return lines for the facts that the actor has no field for."""
    values = zip(CHARACTERISTICS, character.characteristics, strict=True)
    facts = {
        "Noble title": character.noble_title,
        "Service": character.career or character.service,
        "Branch": character.branch,
        "Rank": character.title_and_grade,
        "Terms": character.terms,
        "Awards": tallied(character.awards),
        "Schools": tallied(character.schools),
        "Possessions": benefit_list(character.benefits),
        "Not known, though Twodsix shows 7": ", ".join(n for n, v in values if v is None),
    }
    return [
        "" if character.alive else "Deceased.",
        *(f"{label}: {fact}" for label, fact in facts.items() if fact not in (None, "")),
        *character.notes,
    ]


def _html(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for text in texts for line in text.splitlines() if line)
