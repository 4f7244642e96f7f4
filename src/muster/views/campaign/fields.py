"""A character as named fields of text, which an edit form shows and an edit compares."""

from muster.campaign.events import Standing
from muster.rules.characters import CHARACTERISTICS, Character

SHEET_FIELDS = (
    *("name", *CHARACTERISTICS, "age", "terms", "service", "branch", "rank", "rank_title"),
    *("grade", "noble_title", "cash", "pension", "world", "career", "benefits", "awards"),
    *("schools", "notes", "alive"),
)
STANDING_FIELDS = ("birthday", "npc", "travelling", "retired", "referee_notes")
_SHOWN_AS = {"benefits": "possessions", "notes": "public notes", "referee_notes": "secret notes"}


def field_words(field: str) -> str:
    return _SHOWN_AS.get(field, field.replace("_", " "))


def field_values(sheet: Character, standing: Standing) -> dict[str, str]:
    """Return the text of each field, and of each skill's rating under the skill's name."""
    characteristics = dict(zip(CHARACTERISTICS, sheet.characteristics, strict=True))
    values = {name: getattr(sheet, name, characteristics.get(name)) for name in SHEET_FIELDS}
    values |= {name: getattr(standing, name) for name in STANDING_FIELDS}
    return {
        name: _text(value) for name, value in (dict(sorted(sheet.skills.items())) | values).items()
    }


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "".join(f"{item}\n" for item in value)
    return "" if value is None else str(value)
