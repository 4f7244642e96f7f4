"""Templates, which escape everything, and the wording that they may call on."""

from collections import Counter

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension

from muster.app.game import skills_of
from muster.app.money.cash import FUND
from muster.campaign.calendar import date_of, format_date, weekday
from muster.campaign.state import Campaign
from muster.rules.characters import CHARACTERISTICS, Character
from muster.rules.controls import without_controls
from muster.rules.dice import WAYS, ways
from muster.rules.tasks import DIFFICULTIES
from muster.views.campaign.chronicle.accounts import schedule
from muster.views.campaign.chronicle.money import titled
from muster.views.campaign.health import fitness, outfits, warning, wound_key
from muster.views.campaign.progress import as_rated, skill_progress
from muster.views.formats.statline import benefit_list
from muster.views.wording import fights, words
from muster.web.lists import picks
from muster.web.serving.static_files import with_versioned_addresses


def _rated(campaign: Campaign, sheet: Character) -> Character:
    if all(rating.level is not None for rating in sheet.skills.values()):
        return sheet
    return as_rated(sheet, skills_of(campaign))


class _VersionedStaticFiles(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return with_versioned_addresses(source)


_environment = Environment(
    extensions=[_VersionedStaticFiles],
    loader=PackageLoader("muster.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals.update(
    CHARACTERISTICS=CHARACTERISTICS,
    DIFFICULTIES=DIFFICULTIES,
    FUND=FUND,
    WAYS=WAYS,
    Counter=Counter,
    picks=picks,
    rated=_rated,
    words=words,
    skill_progress=skill_progress,
    ways=ways,
    fights=fights,
    fitness=fitness,
    outfits=outfits,
    warning=warning,
    wound_key=wound_key,
)
_environment.filters.update(date=format_date, credits=words.credits, benefit_list=benefit_list)
_environment.filters.update(schedule=schedule, titled=titled)
_environment.filters["weekday"] = lambda written: weekday(date_of(int(written[:3]), 0))


def render(template: str, **values: object) -> str:
    return sendable(_environment.get_template(f"{template}.html").render(values))


def sendable(text: str) -> str:
    """Make text fit to send. Bytes of a file's name that are not UTF-8 become `?`."""
    return without_controls(text).encode(errors="replace").decode()
