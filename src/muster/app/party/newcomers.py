"""Checking typed characters, and adding them once the referee has approved them."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from muster.app.game import Play, skills_of
from muster.app.inputs import a_name, check_names, number_in, numbered, prose
from muster.app.money.accounts import check_not_an_account
from muster.app.money.cash import MAX_CASH
from muster.app.party.edits import corrected
from muster.app.party.membership import join
from muster.campaign.events import Standing
from muster.campaign.state import Campaign, Member
from muster.rules.characters import Character
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.rules.spelling import squash
from muster.typed import Entry, read_entries, reading_of


class Newcomer(Struct, frozen=True):
    sheet: Character
    referee_notes: str
    saved: bool = False  # Muster saved the sheet, so it may have names that are now refused.

    @property
    def standing(self) -> Standing:
        """A standing for the edit form to use. The real birthday is set when they join."""
        return Standing(1, referee_notes=self.referee_notes)

    def corrected(
        self, typed: Mapping[str, str], skills: SkillList
    ) -> tuple["Newcomer", list[str]]:
        sheet, standing, notices = corrected(self.sheet, self.standing, typed, skills)
        return Newcomer(sheet, standing.referee_notes, self.saved), notices


def read_newcomers(
    text: str, campaign: Campaign, as_points: bool, keep: Iterable[str] = ()
) -> tuple[list[Newcomer], list[str]]:
    newcomers: list[Newcomer] = []

    def noted(entry: Entry) -> Entry:
        newcomers.append(newcomer_of(entry))
        return entry

    entries = read_entries(text, skills_of(campaign), as_points, keep, armoury=campaign.armoury)
    return newcomers, reading_of(map(noted, entries)).notices


def newcomer_of(entry: Entry) -> Newcomer:
    return Newcomer(entry.character, prose(entry.referee_notes, "text"), entry.saved)


class NewcomerValidator:
    """Checks new characters one at a time, and returns each exactly as it will be saved."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._names = set(campaign.names)

    def validate(self, newcomer: Newcomer) -> Newcomer:
        sheet = newcomer.sheet
        name = a_name(sheet.called, "text")
        # A repeated name usually means that the same sheet is being added twice.
        if sheet.name and squash(name) in self._names:
            where = "already in the campaign" if self._campaign.named(name) else "listed twice"
            raise MusterError(f"{name} is {where}. Change one name.", "text")
        try:
            check_not_an_account(self._campaign, sheet.name or "")
            check_names(sheet, was=sheet if newcomer.saved else None)
            number_in(sheet.cash or 0, -MAX_CASH, MAX_CASH, "cash")
            number_in(sheet.pension or 0, 0, MAX_CASH, "pension")
        except MusterError as error:
            raise MusterError(f"{name}: {error}", "text") from None
        name = numbered(name, self._names)
        self._names.add(squash(name))
        return replace(newcomer, sheet=replace(sheet, name=name))


def validate_all(campaign: Campaign, newcomers: Iterable[Newcomer]) -> list[Newcomer]:
    """Check all the new characters. If any has a problem, none is returned."""
    try:
        return list(map(NewcomerValidator(campaign).validate, newcomers))
    except MusterError as error:
        raise MusterError(f"{error} Nobody was added.", error.field) from None


def admit(play: Play, newcomers: Iterable[Newcomer], npc: bool) -> list[Member]:
    return [
        join(play, each.sheet, npc, referee_notes=each.referee_notes)
        for each in validate_all(play.campaign, newcomers)
    ]
