"""A character or an animal in a campaign, and finding one by part of a name."""

from collections.abc import Collection
from unicodedata import combining, normalize

from msgspec import Struct, msgpack, structs

from muster.campaign.events import (
    PASSERBY,
    Enrolled,
    Standing,
)
from muster.chargen.history import Step
from muster.rules.animals import Animal
from muster.rules.arms import kit_named, typed_kit
from muster.rules.characters import Character
from muster.rules.errors import MusterError
from muster.rules.health import UNHURT, Health, condition_of, scored
from muster.rules.kits import Kit
from muster.rules.spelling import hint, squash
from muster.rules.weapons import Armoury
from muster.rules.wounds import Condition
from muster.standard.weapons import standard_armoury

_MOST_NAMED = 12


class Member(Struct):
    """A character in the campaign, or an animal, whose sheet holds only its name."""

    id: str
    sheet: Character
    standing: Standing
    # Seldom read, and most of a long campaign's state, so it is unpacked only when asked for.
    packed_history: bytes
    # Whether the history tells of a world's secret tables. No edit of the sheet changes that.
    secret_career: bool
    posts: dict[str, str] = {}
    study: str | None = None
    enrolled: Enrolled | None = None
    # Days toward a roll, by activity and skill. A college term is here from when it is paid for.
    banked: dict[tuple[str, str], int] = {}
    # The characteristics that aging has brought to 0, until the referee settles each.
    crises: list[int] = []
    health: Health = UNHURT
    kit: Kit = Kit()
    group: str = ""
    role: str = ""
    animal: Animal | None = None
    hits_taken: int = 0

    @property
    def name(self) -> str:
        return self.sheet.called

    @property
    def balance(self) -> int:
        return self.sheet.cash or 0

    @property
    def history(self) -> tuple[Step, ...]:
        return msgpack.decode(self.packed_history, type=tuple[Step, ...])

    @property
    def active(self) -> bool:
        return self.sheet.alive and not self.standing.retired

    @property
    def quiet(self) -> bool:
        """Whether this is an NPC away from the party, who only grows older (ruling G10)."""
        busy = self.standing.travelling or self.study or self.posts or self.enrolled
        return self.standing.npc and not busy

    @property
    def passing(self) -> bool:
        return self.id == PASSERBY

    @property
    def able(self) -> Character:
        """The sheet to take DMs from. It shows all wounds but this fight's hits (ruling K2)."""
        return scored(self.sheet, self.health.felt)

    @property
    def current(self) -> tuple[int | None, ...]:
        """Str, Dex and End, less every wound."""
        return scored(self.sheet, self.health.left).characteristics[:3]

    @property
    def condition(self) -> Condition:
        if self.animal:
            return self.animal.condition(self.hits_taken)
        return condition_of(self.health, self.sheet)

    @property
    def unconscious(self) -> bool:
        if self.animal:
            return self.condition == "unconscious"
        return self.sheet.alive and 0 in self.health.left

    @property
    def newly_killed(self) -> bool:
        """Whether killed in this fight, and so perhaps owed a simultaneous attack (ruling K9)."""
        return not self.sheet.alive and bool(self.health.began or self.animal)

    @property
    def may_attack(self) -> bool:
        return not self.standing.retired and (self.sheet.alive or self.newly_killed)

    def kit_listed(self, armoury: Armoury) -> Kit:
        """The weapon and armour that the sheet lists.

        Typed sheets are read with the standard lists, so a line like `wears Diplo Vest` is left
        in the secret notes. It counts if it names the campaign's own weapons or armour.
        """
        sheet, standard = self.sheet, standard_armoury()
        if armoury is not standard:
            lines = self.standing.referee_notes.splitlines()
            own = [line for line in lines if not kit_named(line, standard)]
            own = [line for line in own if kit_named(line, armoury)]
            sheet = structs.replace(sheet, notes=(*sheet.notes, *own))
        return typed_kit(sheet, armoury)

    def kit_in_use(self, armoury: Armoury) -> Kit:
        """Return the weapon and armour in use. Only an NPC defaults to its sheet's (ruling K9)."""
        if not self.standing.npc:
            return self.kit
        kit, listed = self.kit, self.kit_listed(armoury)
        armour = listed.armour if kit.armour is None else kit.armour
        return structs.replace(kit, weapon=kit.weapon or listed.weapon, armour=armour)

    def out_of_play(self, field: str) -> MusterError:
        if self.animal:
            return MusterError(f"{self.name} is dead. Heal it to bring it back.", field)
        why = "has retired" if self.sheet.alive else "is dead"
        return MusterError(f"{self.name} {why}. Correct the sheet to bring them back.", field)


def find_by_part_of_name(typed: str, everyone: Collection[Member]) -> Member:
    """Return the one member whose name fits, or raise. Whole words are preferred."""
    key = squash(typed)
    # A name is tried before rank and title, so that Mar finds Marta and not a Marquis too.
    found = [each for each in everyone if key and key in squash(each.name)]
    found = [each for each in found if _has_words(each.name, typed)] or found
    if not found:
        found = [each for each in everyone if _fits(typed, each.sheet.full_name)]
        found = [each for each in found if _has_words(each.sheet.full_name, typed)] or found
    if not found:
        advice = hint(typed, [each.name for each in everyone])
        raise MusterError(f"Nobody in this campaign is called '{typed}'. {advice}", "who")
    if len(found) > 1:
        more = [f"{len(found) - _MOST_NAMED:,} more"] if found[_MOST_NAMED:] else []
        names = " or ".join([each.name for each in found[:_MOST_NAMED]] + more)
        raise MusterError(f"'{typed}' is ambiguous: it could be {names}.", "who")
    return found[0]


def _fits(typed: str, name: str) -> bool:
    """Whether it is part of the name, accents aside: `Major Lazlo` fits Major Zoë Lazlo."""
    # Scattered words must be whole, or `Guard 2` would be taken for Guard 12.
    return bool(_plain(typed)) and (_plain(typed) in _plain(name) or _has_words(name, typed))


def _has_words(name: str, typed: str) -> bool:
    return set(map(_plain, name.split())).issuperset(map(_plain, typed.split()))


def _plain(text: str) -> str:
    return squash("".join(each for each in normalize("NFKD", text) if not combining(each)))
