"""A campaign as it stands: what its events add up to."""

from zlib import crc32

from msgspec import Struct, field

from muster.campaign.events import (
    FUND,
    Aimed,
    Ask,
    AttackAsked,
    Charge,
    College,
    DiceThrown,
    Payment,
    Proposed,
    Reacted,
    RollEarned,
    TaskRolled,
    Wounded,
)
from muster.campaign.member import Member as Member
from muster.campaign.member import find_by_part_of_name
from muster.chargen.options import HouseRules
from muster.rules.dice import Modifier
from muster.rules.errors import MusterError
from muster.rules.kits import Kit
from muster.rules.skills import Rarity
from muster.rules.spelling import squash
from muster.rules.tasks import Task
from muster.rules.weapons import Armour, Armoury, Weapon
from muster.standard.crews import standard_posts
from muster.standard.weapons import standard_armoury


class Account(Struct):
    """Money that the party shares (ruling M1). A closed one is kept for its ledger."""

    id: str
    name: str
    balance: int = 0
    closed: bool = False


class Debt(Struct):
    """The missed payments of one charge: `count` of them, each of `amount`."""

    id: str
    account: str
    note: str
    amount: int
    payee: str | None
    since: int
    count: int = 0

    @property
    def total(self) -> int:
        return self.amount * self.count


class Scene(Struct, frozen=True, order=True, gc=False, array_like=True):
    """Each day opens with a scene numbered 0. The referee starts any others (ruling G6)."""

    date: int = 0
    number: int = 0
    title: str = ""

    @property
    def name(self) -> str:
        return self.title or (f"Scene {self.number}" if self.number else "")


class Use(Struct):
    """How much one character has used one skill in an adventure.

    `scenes` are those in which a roll was in doubt, or momentous (ruling G6). Only public
    rolls are counted. Each `secret` one is kept apart, under its number, until it is revealed.
    """

    tasks: int = 0
    momentous: bool = False
    scenes: tuple[Scene, ...] = ()
    secret: dict[int, "Use"] = {}

    def add(self, other: "Use") -> None:
        self.tasks += other.tasks
        self.momentous |= other.momentous
        self.secret |= other.secret
        if other.scenes and other.scenes != self.scenes[-1:]:
            self.scenes = tuple(sorted({*self.scenes, *other.scenes}))

    @property
    def with_secrets(self) -> "Use":
        """The public and the secret rolls, counted together."""
        total = Use(self.tasks, self.momentous, self.scenes)
        for throw in self.secret.values():
            total.add(throw)
        return total


class Adventure(Struct):
    name: str
    started: int
    uses: dict[str, dict[str, Use]] = {}


class SecretNote(Struct, frozen=True, gc=False):
    """A note that the players have not been shown, in its present wording."""

    id: str
    text: str
    pinned: bool = False

    @property
    def version(self) -> str:
        """A short value that changes with the wording, for a form to say which one it showed."""
        return f"{crc32(self.text.encode()):x}"


class Campaign(Struct):
    name: str = ""
    date: int = 0
    rules: HouseRules = field(default_factory=HouseRules)
    rarities: dict[str, Rarity] = {}
    worlds: dict[str, str] = {}
    # Every skill that a world has ever added, and the rarities that each world now gives.
    world_skills: dict[str, Rarity] = {}
    world_rarities: dict[str, dict[str, Rarity]] = {}
    # Seats are outside the log, and find their worlds through these: each world's id and each
    # former name with the present name, and each removed world with its last text.
    world_ids: dict[str, str] = {}
    renamed_worlds: dict[str, str] = {}
    removed_worlds: dict[str, str] = {}
    # By id, the last text of each removed world whose name a renamed world has since taken.
    displaced_worlds: dict[str, str] = {}
    # The text of each sector file.
    sectors: dict[str, str] = {}
    members: dict[str, Member] = {}
    # Each member's id, by their squashed name.
    names: dict[str, str] = {}
    colleges: dict[str, College] = {}
    own_weapons: dict[str, Weapon] = {}
    own_armours: dict[str, Armour] = {}
    adventure: Adventure | None = None
    adventures: list[str] = []
    scene: Scene = Scene()
    notes: dict[str, SecretNote] = {}
    # The name of the voyage that is under way, which may be empty.
    voyage: str | None = None
    # The date that an advance would have reached, had an aging crisis not stopped it.
    making_for: int | None = None
    # By id, in the order earned: the improvement rolls that are still to be made.
    earned: dict[str, RollEarned] = {}
    # The ids of the rolls that were earned by a secret roll (ruling G9).
    earned_in_secret: set[str] = set()
    # By a waiting roll's id, the adventure in which it was earned, if any.
    earned_during: dict[str, str] = {}
    asks: dict[str, Ask | AttackAsked] = {}
    # By the character's id.
    proposals: dict[str, Proposed] = {}
    saved_tasks: dict[str, Task] = {}
    # The latest first.
    recent_tasks: tuple[Task, ...] = ()
    # The DMs of the latest task, if it was secret. Their reasons must not show in a public roll.
    secret_dms: tuple[Modifier, ...] = ()
    # Each of these is by id, in the order in which they began.
    accounts: dict[str, Account] = field(default_factory=lambda: {FUND: Account(FUND, FUND)})
    charges: dict[str, Charge] = {}
    debts: dict[str, Debt] = {}
    # The latest payment of each kind, newest first.
    recent_payments: tuple[Payment, ...] = ()
    secrets_rolled: int = 0
    # By number: secret rolls not yet revealed, and training points that they hold back.
    secrets: dict[int, TaskRolled | DiceThrown | Reacted] = {}
    held: dict[int, tuple[str, str]] = {}
    # The ids of the NPCs that the referee has brought to the Table.
    table: list[str] = []
    # By id, the animals at the Table. They are not members, so nothing but a fight finds them.
    animals: dict[str, Member] = {}
    # Until the fight ends, by id: each one's last attack, and the name of each NPC in sight.
    aims: dict[str, Aimed] = {}
    seen: dict[str, str] = {}
    # The weapon and armour that each NPC in sight has shown in the open (ruling K10).
    shown: dict[str, Kit] = {}
    # The log's entry for each one's latest attack in this fight, by id or a passer-by's name.
    last_attacks: dict[str, int] = {}
    # By name, the log's entry for each passer-by's latest wound in this fight, and that wound.
    passersby_wounds: dict[str, tuple[int, Wounded]] = {}
    fights_ended: int = 0

    @property
    def armoury(self) -> Armoury:
        """The standard weapons and armour, with the campaign's own. Always take them from here."""
        return standard_armoury().including(self.own_weapons, self.own_armours)

    @property
    def posts(self) -> dict[str, str]:
        """The standard posts and any of the referee's own that are held, each with its skill."""
        held = {post: skill for each in self.active for post, skill in each.posts.items()}
        return standard_posts() | held

    @property
    def active(self) -> list[Member]:
        """Everyone in play, in the order in which they joined."""
        return [member for member in self.members.values() if member.active]

    @property
    def party(self) -> list[Member]:
        return [member for member in self.active if not member.standing.npc]

    @property
    def npcs(self) -> list[Member]:
        return [member for member in self.active if member.standing.npc]

    @property
    def at_table(self) -> list[Member]:
        """The NPCs that were brought, and any others in this fight. The dead stay until cleared."""
        fighting = (who for aim in self.aims.values() for who in (aim.who, aim.at) if who)
        members = filter(None, map(self.members.get, dict.fromkeys((*self.table, *fighting))))
        return [each for each in members if each.standing.npc and not each.standing.retired]

    @property
    def groups(self) -> dict[str, list[Member]]:
        """The NPCs of each group. A group lasts while any is in play, or dead at the Table."""
        groups: dict[str, list[Member]] = {}
        present = {member.id for member in self.at_table}
        for each in self.members.values():
            if each.group and each.standing.npc and (each.active or each.id in present):
                groups.setdefault(each.group, []).append(each)
        return groups

    @property
    def newly_hurt(self) -> list[Member]:
        return [each for each in self.members.values() if each.health.began and each.sheet.alive]

    @property
    def pinned_notes(self) -> list[SecretNote]:
        return [note for note in self.notes.values() if note.pinned]

    @property
    def open_asks(self) -> list[Ask | AttackAsked]:
        """The rolls asked of characters in play. Others' are kept in case they return."""
        return [ask for ask in self.asks.values() if self.members[ask.who].active]

    def attack_asked_of(self, who: str) -> AttackAsked | None:
        """Return the attack that waits for this character. There is never more than one."""
        attacks = (ask for ask in self.asks.values() if isinstance(ask, AttackAsked))
        return next((ask for ask in attacks if ask.who == who), None)

    @property
    def open_proposals(self) -> list[Proposed]:
        return [each for each in self.proposals.values() if self.members[each.who].active]

    @property
    def fund(self) -> int:
        return self.accounts[FUND].balance

    @property
    def open_accounts(self) -> list[Account]:
        return [account for account in self.accounts.values() if not account.closed]

    def purse(self, id: str) -> Account | Member:
        return self.accounts.get(id) or self.members[id]

    def account_named(self, name: str) -> Account | None:
        """Return the open account with this id or name. `fund` always means the party fund."""
        key = squash(name)
        if key.removeprefix("the").removeprefix("party") == "fund":
            return self.accounts[FUND]
        return next((a for a in self.open_accounts if name == a.id or key == squash(a.name)), None)

    def charges_on(self, account: Account) -> list[Charge]:
        return [charge for charge in self.charges.values() if charge.account == account.id]

    def debts_of(self, account: Account) -> list[Debt]:
        return [debt for debt in self.debts.values() if debt.account == account.id]

    def owed_by(self, account: Account) -> int:
        return sum(debt.total for debt in self.debts_of(account))

    def world_id(self, name: str) -> str:
        """Return the id by which a seat refers to a world. No rename or undo changes it.

        It is the world's first name and, on a second line, how many worlds have had that first
        name.
        """
        for id, its in self.world_ids.items():
            if its == name and id not in self.displaced_worlds:
                return id
        earlier = sum(id.startswith(f"{name}\n") for id in self.world_ids)
        return f"{name}\n{earlier + 1}"

    def world_name(self, id: str | None) -> str | None:
        """Return the name of a seat's world, or its first name if adding it was undone."""
        if id and "\n" in id:
            return self.world_ids.get(id) or id.partition("\n")[0]
        return id and self.renamed_worlds.get(id, id)  # Seats of formats 1 and 2 hold a name.

    def secret_number(self, secret: bool) -> int | None:
        """Return the number that the next roll gets if it is secret, and otherwise None."""
        return self.secrets_rolled + 1 if secret else None

    def held_for(self, member: Member) -> list[str]:
        return [skill for who, skill in self.held.values() if who == member.id]

    def unseen(self, member: Member) -> bool:
        """Whether this is an NPC whom the players cannot now see under this name."""
        return member.standing.npc and self.seen.get(member.id) != member.name

    def named(self, name: str) -> Member | None:
        """Return the member with this whole name, whatever its case or punctuation."""
        return self.members.get(self.names.get(squash(name), ""))

    def fighter(self, id: str) -> Member | None:
        """Return the member or the animal with this id."""
        return self.members.get(id) or self.animals.get(id)

    def animal_named(self, typed: str) -> Member | None:
        """Return the animal with this id or whole name, unless a member has the name too."""
        key = None if self.named(typed) else squash(typed)
        named = (each for each in self.animals.values() if squash(each.name) == key)
        return self.animals.get(typed) or next(named, None)

    def find(self, typed: str) -> Member:
        """Find a member by id, name or unambiguous part of a name."""
        if exact := self.members.get(typed) or self.named(typed):
            return exact
        if animal := self.animal_named(typed):
            raise MusterError(
                f"{animal.name} is an animal. It has no sheet, and only fights.", "who"
            )
        return find_by_part_of_name(typed, self.members.values())

    def find_active(self, typed: str) -> Member:
        member = self.find(typed)
        if not member.active:
            raise member.out_of_play("who")
        return member
