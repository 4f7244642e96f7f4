"""The chronicle's words for the campaign's own rules, skills, worlds and sectors."""

from typing import assert_never

from muster.campaign import events as e
from muster.views.campaign.chronicle.lines import Gist, phrase
from muster.views.wording.options import changes_in_words, rules_in_words
from muster.views.wording.words import counted


def tell(event: e.SetupEvent, name: str, date: str) -> str:
    match event:
        case e.Founded():
            return f"The campaign {event.name} begins."
        case e.RulesChanged():
            if event.before:
                return " ".join(changes_in_words(event.before, event.rules))
            return f"The rules change. {rules_in_words(event.rules)}"
        case e.SkillDefined():
            return f"{event.skill} is now a {event.rarity} skill."
        case e.WorldStored() if event.now_secret is not None:
            tables = "secret" if event.now_secret else "public"
            return f"The tables of {event.name} are now {tables}."
        case e.WorldStored():
            return f"The world {event.name} is saved in the campaign."
        case e.SkillRemoved() if event.stays:
            return f"{event.skill} has its standard rarity again."
        case e.SkillRemoved():
            return f"{event.skill} is no longer a skill."
        case e.WorldRenamed():
            return f"The world {event.name} is now called {event.to}."
        case e.WorldRemoved():
            return f"The world {event.name} is removed. Its characters keep their histories."
        case e.SectorStored():
            how = "replaced" if event.replaces else "saved in the campaign"
            return f"The sector {event.name} is {how}, with {counted(event.worlds, 'world')}."
        case e.SectorRemoved():
            return f"The sector {event.name} is removed."
    assert_never(event)


def gist(event: e.SetupEvent) -> Gist:
    match event:
        case e.Founded():
            return phrase("the start of the campaign")
        case e.RulesChanged():
            return phrase("the change of rules")
        case e.SkillDefined():
            return phrase(f"making {event.skill} a {event.rarity} skill")
        case e.WorldStored() if event.now_secret is not None:
            tables = "secret" if event.now_secret else "public"
            return phrase(f"making the tables of {event.name} {tables}")
        case e.WorldStored():
            return phrase(f"saving the world {event.name}")
        case e.SkillRemoved():
            return phrase(f"{'resetting' if event.stays else 'removing'} the skill {event.skill}")
        case e.WorldRenamed():
            return phrase(f"renaming the world {event.name} to {event.to}")
        case e.WorldRemoved():
            return phrase(f"removing the world {event.name}")
        case e.SectorStored():
            return phrase(f"saving the sector {event.name}")
        case e.SectorRemoved():
            return phrase(f"removing the sector {event.name}")
    assert_never(event)
