"""The fighters' rows: each one's attack, worked out from the campaign and the fight's set-up."""

from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from muster.app.game import skills_of
from muster.app.party import people
from muster.app.play import attacks
from muster.app.play.attacks import PlannedAttack
from muster.app.table.fight_setup import DARKNESS, DEFENCES, NOBODY, FightSetup, RowSetup
from muster.campaign.state import Campaign, Member
from muster.rules.arms import arms_owned, typed_kit
from muster.rules.circumstances import CIRCUMSTANCES, AttackRequest
from muster.rules.errors import MusterError
from muster.rules.tasks import expertise
from muster.rules.weapons import HOW_TO_ADD, Weapon

# The fight supplies darkness, and the attacker's kit supplies battle dress.
_NOT_THE_ATTACKERS = (*DEFENCES, *DARKNESS, "battle-dress")


class Row(Struct):
    """One fighter. Without a `plan`, there is either a `problem` or a target to be chosen."""

    key: str
    member: Member
    setup: RowSetup
    weapon: str
    # Each circumstance that can be ticked on this row, and whether it is.
    ticks: dict[str, bool] = {}
    has_attacked: bool = False
    # Whether the weapon comes only from the fighter's skills.
    weapon_is_assumed: bool = False
    target: "Row | None" = None
    needs_target: bool = False
    plan: PlannedAttack | None = None
    problem: str = ""
    # Differs whenever pressing Attack would do something other than it did when this was drawn.
    version: str = ""

    @property
    def down(self) -> bool:
        return self.member.unconscious or not self.member.sheet.alive

    @property
    def remarks(self) -> list[str]:
        """Return why the attack cannot be rolled, or what it leaves out."""
        if not self.plan:
            return [self.problem]
        weapon, remarks = self.plan.prospects.situation.weapon, self.plan.notices
        if weapon.kind != "unlisted":
            return remarks
        unlisted = f"{weapon.name} is not listed, so armour and range give no DM. {HOW_TO_ADD}"
        return [unlisted, *remarks]

    def typed(self, box: str) -> str:
        return self.setup.typed.get(box, "").strip()


class LineUp:
    """The rows of a fight: the party, the NPCs and animals at the Table, and any passers-by."""

    def __init__(self, campaign: Campaign, setup: FightSetup) -> None:
        self.campaign, self.setup = campaign, setup
        self.armoury, self.skills = campaign.armoury, skills_of(campaign)
        players = [each for each in campaign.members.values() if not each.standing.npc]
        members = {each.id: each for each in players if each.may_attack}
        members |= (
            {each.id: each for each in campaign.at_table} | campaign.animals | self._passersby()
        )
        self.rows = {key: self._row(key, member) for key, member in members.items()}
        for row in self.rows.values():
            self._aim(row)

    def find(self, key: str) -> Row:
        if key not in self.rows:
            raise MusterError("They are no longer in the fight, so nothing was changed.")
        return self.rows[key]

    def not_counted(self, row: Row) -> list[str]:
        """Return what Muster has assumed about a row's weapon and armour."""
        if not row.plan:
            return []
        said = attacks.not_counted(row.plan, self.armoury, own_armour=True)
        if row.weapon_is_assumed and not row.typed("unlisted"):
            name = row.member.name
            said.insert(0, f"Muster knows of no weapon that {name} owns, so it chose one by skill.")
        return said

    def targets(self, row: Row) -> list[Row]:
        """Return everyone whom this row could attack, with the other side first."""
        others = [each for each in self.rows.values() if each is not row and each.member.active]
        return sorted(others, key=lambda each: each.member.standing.npc == row.member.standing.npc)

    def _passersby(self) -> dict[str, Member]:
        found = {}
        for key, typed in self.setup.passersby.items():
            try:
                member = people.passerby(self.campaign, typed, [])
            except MusterError:  # Someone of that name has joined the campaign since.
                continue
            if (armour := self.setup.row(key).armour) is not None:
                layers = tuple(filter(None, armour.split("+")))
                member = replace(member, kit=member.kit.wearing(layers))
            entry, wound = self.campaign.passersby_wounds.get(member.name, (0, None))
            if wound and entry > self.setup.row(key).namesakes_wound:
                sheet = replace(member.sheet, alive=wound.condition != "dead")
                member = replace(member, sheet=sheet, health=wound.health)
            found[key] = member
        return found

    def _row(self, key: str, member: Member) -> Row:
        setup = self.setup.row(key)
        chosen = setup.weapon if setup.instead_of == member.kit.weapon else ""
        if setup.was_owned and chosen not in arms_owned(member.sheet, self.armoury).weapons:
            chosen = ""
        known = chosen or self._own_weapon(member)
        row = Row(key, member, setup, known or self._best_weapon(member))
        row.weapon_is_assumed = not known and row.weapon != "Hands"
        row.has_attacked = self._last_attack(row) > self.setup.rounds[-1].after
        ticked = self.setup.ticks(key)
        row.ticks = {name: name in ticked for name in self._tickable(row)}
        return row

    def _last_attack(self, row: Row) -> int:
        return self.campaign.last_attacks.get(row.member.name if row.member.passing else row.key, 0)

    def _own_weapon(self, member: Member) -> str | None:
        """Return the weapon in hand, or else the first one owned."""
        if member.animal:
            return member.animal.weapons[0].name
        return (
            member.kit_in_use(self.armoury).weapon or typed_kit(member.sheet, self.armoury).weapon
        )

    def _best_weapon(self, member: Member) -> str:
        levels = {
            name: expertise(member.sheet, weapon.skill, self.skills).level or 0
            for name, weapon in self.armoury.weapons.items()
            if weapon.skill
        }
        return max(levels, key=lambda name: (levels[name], name == "Hands"))

    def _weapon_of(self, row: Row) -> Weapon:
        if row.member.animal:
            return row.member.animal.weapon(row.weapon, self.armoury)
        name = row.typed("unlisted") or row.weapon
        return self.armoury.find(name) or Weapon(name, "unlisted", 0)

    def _tickable(self, row: Row) -> list[str]:
        weapon = self._weapon_of(row)
        unfit = set(_NOT_THE_ATTACKERS)
        if "burst" in weapon.traits:  # It fires bursts unless it is told otherwise.
            unfit.add("burst")
        if row.setup.target != NOBODY:  # The target's own sheet says whether they are trained.
            unfit.add("untrained-defender")
        own = [name for name, it in CIRCUMSTANCES.items() if name not in unfit and it.fits(weapon)]
        unable = {"parry"} if weapon.kind in ("pistol", "animal") else set()
        if row.down:
            unable = {"parry", "evading"}
        return [name for name in DEFENCES if name not in unable] + own

    def _aim(self, row: Row) -> None:
        target = row.target = self.rows.get(row.setup.target)
        if not target:
            row.needs_target = row.setup.target != NOBODY
        elif target.down:
            on_purpose = row.setup.target_was == target.member.condition
            row.needs_target = not (on_purpose and target.member.active)
        if row.needs_target or not row.member.may_attack:
            return
        request, at = self.request(row), target.member if target else None
        try:
            row.plan = attacks.plan(row.member, at, request, self.armoury, self.skills)
        except MusterError as error:
            row.problem = str(error)
            return
        last = self._last_attack(row)
        facts = (row.plan.prospects, row.setup.typed, row.setup.momentous, row.down, last)
        row.version = f"{crc32(repr((*facts, len(self.setup.rounds))).encode()):08x}"

    def request(self, row: Row) -> AttackRequest:
        """Return the row's attack as the request that the terminal would make for it."""
        target, kit = row.target, row.member.kit
        ticks = [name for name, on in row.ticks.items() if on and name not in DEFENCES]
        ticks += filter(None, [self.setup.darkness])
        if target:
            ticks += [name for name in DEFENCES if target.ticks.get(name)]
        # An unlisted weapon may be a gun, and it must be one if it is used from a distance.
        is_shot = self._weapon_of(row).is_gun or row.setup.range not in ("close", "short")
        if "parry" in ticks and (is_shot or "thrown" in ticks):
            ticks.remove("parry")
        holding = None
        if target and ("parry" in ticks or target.weapon == target.setup.weapon):
            holding = None if target.member.animal else self.armoury.find(target.weapon)
        weapon = row.typed("unlisted") or row.weapon
        # The weapon in hand may have wound dice and a skill of its own.
        own = kit if weapon == kit.weapon else None
        return AttackRequest(
            weapon=weapon,
            range=row.setup.range,
            armour=None if target else row.setup.their_armour or None,
            holding=holding.name if holding else None,
            ticks=tuple(ticks),
            dms=(row.typed("dm"),),
            wounds=row.typed("wounds") or (own.own_wounds if own else None),
            skill=row.typed("skill") or (own.skill if own else None),
        )
