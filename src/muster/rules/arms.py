"""Finding weapons and armour in a sheet's possessions and notes (ruling K9)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from muster.rules.characters import Character
from muster.rules.kits import Fighter, Kit
from muster.rules.spelling import squash
from muster.rules.weapons import NO_ARMOUR, REFLEC, Armoury, without_remark

JOINING_WORDS = re.compile(r"[,;+&]|\b(?:and|with|over|under)\b", re.IGNORECASE)
_LEAD = re.compile(
    r"^\s*(?:(?:armou?r|weapons?)\s*:|(?:wears|wearing|in|carries|holds|armed)\b)?\s*(?:an? )?",
    re.IGNORECASE,
)
# A possession whose last word is one of these is probably a weapon, or an armour.
_LIKE_A_WEAPON = re.compile(
    r"(?:gun|rifle|carbine|pistol|revolver|launcher|musket|sword|blade|knife|sab(?:re|er)|"
    r"needler|blaster|stunner|"
    r"\b(?:axe|bow|crossbow|mace|laser|acr|lag|lmg|[pf]gmp)(?:-[0-9]+)?)s?$",
    re.IGNORECASE,
)
_LIKE_ARMOUR = re.compile(r"(?:armou?r|\b(?:vest|jacket|suit|chainmail|cuirass))$", re.IGNORECASE)
# The words around a thing's name, some of which say that it is wielded or worn.
_MENTION = re.compile(
    r"(?:(?P<wielded>weapons?\s*:|wields\b|wielding\b)|(?P<worn>armou?r\s*:|wears\b|wearing\b)|"
    r"(?:has|owns|carries|holds|in)\b)?\s*(?:an? )?(?P<name>.*?)(?P<in_hand> in hand)?",
    re.IGNORECASE | re.DOTALL,
)
_MOST_WORDS = 5
_MOST_IN_A_NAME = 2


def kit_named(text: str, armoury: Armoury) -> list[str]:
    """The weapons and armours in a text that names nothing else: `Rifle`, `wears mesh`."""
    parts = filter(None, (squash(_LEAD.sub("", part)) for part in JOINING_WORDS.split(text)))
    named = [armoury.proper_names.get(part, "") for part in parts]
    return named if all(named) else []


class Arms(NamedTuple):
    weapons: list[str]
    armours: list[str]


def _named(text: str, armoury: Armoury) -> list[str]:
    return kit_named(text, armoury) or kit_named(without_remark(text), armoury)


def _mentions(texts: Iterable[str]) -> Iterator[re.Match[str]]:
    """Each short phrase in these texts, as a match of `_MENTION`."""
    parts = (part.strip(" .") for text in texts for part in JOINING_WORDS.split(text))
    short = (part for part in dict.fromkeys(parts) if len(part.split()) <= _MOST_WORDS)
    return filter(None, map(_MENTION.fullmatch, short))


def arms_unknown(texts: Iterable[str], armoury: Armoury) -> Arms:
    """The things in these texts that sound like weapons or armour, but are not listed."""
    unknown = Arms([], [])
    for mention in _mentions(texts):
        name = mention["name"]
        bare = without_remark(name).strip()
        if not bare or _named(name, armoury):
            continue
        if mention["wielded"] or mention["in_hand"] or _LIKE_A_WEAPON.search(bare):
            unknown.weapons.append(name)
        # `wears a hat` describes someone, and `wears Kevlar` names a thing.
        elif (mention["worn"] and bare[0].isupper()) or _LIKE_ARMOUR.search(bare):
            unknown.armours.append(name)
    return unknown


def possible_arms(possessions: Sequence[str], notes: str, armoury: Armoury) -> list[str]:
    """The unlisted things that might be arms, besides those that `arms_unknown` finds.

    A typed word that was not understood is kept in the secret `notes`, among sentences that are
    no possessions. So only the shortest phrases are taken from there.
    """
    lines = notes.splitlines()
    noted = (mention["name"] for mention in _mentions(lines))
    names = [*possessions, *(name for name in noted if 0 < len(name.split()) <= _MOST_IN_A_NAME)]
    weapons, armours = arms_unknown([*possessions, *lines], armoury)
    unlisted = (name for name in dict.fromkeys(names) if not _named(name, armoury))
    return [name for name in unlisted if name not in (*weapons, *armours)]


def arms_mentioned(texts: Iterable[str], armoury: Armoury) -> Arms:
    """The listed weapons and armour that these texts name, even among other words."""
    names = tuple(mention["name"] for mention in _mentions(texts))
    return arms_owned(Character(benefits=names), armoury)


def arms_owned(character: Character, armoury: Armoury) -> Arms:
    """The weapons and armour among a sheet's possessions and notes, in the sheet's order."""
    texts = dict.fromkeys((*character.benefits, *character.notes))
    named = dict.fromkeys(name for text in texts for name in _named(text, armoury))
    armours = [name for name in named if name in armoury.armours or name == NO_ARMOUR]
    return Arms([name for name in named if name not in armours], armours)


def typed_kit(character: Character, armoury: Armoury) -> Kit:
    """The first weapon and the first armour that are owned, with any Reflec."""
    weapons, layers = arms_owned(character, armoury)
    worn = [layer for layer in layers if layer not in (REFLEC, NO_ARMOUR)][:1]
    worn += [REFLEC] if REFLEC in layers else []
    return Kit(next(iter(weapons), None), tuple(worn) if layers else None)


def typed_fighter(sheet: Character, armoury: Armoury) -> Fighter:
    """Return a fighter who holds and wears what their sheet lists, for use outside a campaign."""
    return Fighter(sheet, typed_kit(sheet, armoury))
