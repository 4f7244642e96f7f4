"""What a career that is served year by year is made of. Book 4's arms are its branches."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from muster.chargen.model import OFFICER, Branch, Career, Decoration, Dm, Requirement, Result, Table

# The rows of a general assignment table. The last may stand in a unit assignment table too.
COMMAND, STAFF, SPECIAL = "Command", "Staff", "Special"
# Qualifications that admit a recruit to a further school, as a school's own name can.
HONORS, COMMISSIONED_HONORS = "honors", "commissioned honors"

Entrance = Literal["anyone", "officers", "cross-trained", "graduates"]
CrossTraining = Literal["roll", "year"]


class Column(Struct, frozen=True):
    """A table of names by the total rolled. A total off either end reads the nearest row."""

    first: int
    rows: tuple[str, ...]

    def at(self, total: int) -> str:
        row = total - self.first
        return self.rows[row if 0 <= row < len(self.rows) else 0 if row < 0 else -1]


class Posting(Struct, frozen=True):
    """An assignment as one branch serves it, with that branch's DMs. None means no roll."""

    name: str
    description: str
    stories: tuple[str, ...]
    survival: Requirement | None
    decoration: Requirement | None
    promotion: Requirement | None
    promotes_officers: bool
    skills: Requirement | None
    # If there are any, one of these replaces the year's roll.
    teaches: tuple[Result, ...]
    combat: bool
    # The highest first.
    decorations: tuple[Decoration, ...]


class SpecialDuty(Struct, frozen=True):
    """A school or other special assignment. It does whichever of these it has, in this order."""

    name: str
    description: str
    stories: tuple[str, ...]
    # Someone with this level in one of its skills is sent as an instructor. 0 means never.
    instructor: int
    gives: tuple[Result, ...]
    # One die for each skill, which is gained on `each` or more.
    skills: tuple[Result, ...]
    each: int
    # One roll, with a DM of the player's choice up to `chosen_dm`.
    table: Table | None
    chosen_dm: int
    # One roll on each of these skill tables.
    rolls: tuple[str, ...]
    cross_training: CrossTraining | None
    opens: str | None
    commission: bool
    age_limit: int | None
    # A die up to this number makes an attache, and a higher one an aide. With 0, none is rolled.
    attache: int

    @property
    def is_school(self) -> bool:
        return not (self.gives or self.cross_training)

    @property
    def syllabus(self) -> tuple[Result, ...]:
        return (*self.skills, *(self.table.rows if self.table else ()))


class SkillTable(Struct, frozen=True):
    """A table beside the branch's own. `kind` is the one of Book 1's four that it is most like."""

    table: Table
    kind: str
    least_grade: int
    post: str | None
    # The assignments in which it is open.
    during: frozenset[str]


class Arm(Branch, frozen=True):
    enlisted_name: str | None
    open_to: Entrance
    # The kinds of navy that have this branch. If it is empty, all do.
    navies: frozenset[int]
    table: Table
    # Book 4 has a general assignment table, and Book 5 a throw for command duty.
    general: Column | None
    command_duty: Requirement | None
    unit: Column
    postings: Mapping[str, Posting]
    # The re-enlistment DM for declaring a move to this arm, after cross-training in it.
    reenlistment_dm: int

    @property
    def takes_recruits(self) -> bool:
        return self.open_to in ("anyone", "officers")

    def called(self, officer: bool) -> str | None:
        return self.name if officer else self.enlisted_name or self.name


class Navy(Struct, frozen=True):
    name: str
    description: str
    kind: int
    enlistment: Requirement
    highest_grade: int


class Schooling(Struct, frozen=True):
    """College and the like, before enlistment. One with an `after` follows another."""

    name: str
    description: str
    open_to: tuple[Dm, ...]
    after: frozenset[str]
    # The qualifications that admit a recruit without a roll.
    admits: frozenset[str]
    admission: Requirement
    success: Requirement
    notc: Requirement | None
    # The gain in Edu: `education`, added to a die and its DMs if there is one.
    education_die: bool
    education: int
    education_dms: tuple[Dm, ...]
    honors: Requirement | None
    gives: tuple[Result, ...]
    skills: tuple[Result, ...]
    each: int
    honors_give: tuple[Result, ...]
    grade: int
    branch: str | None
    # Whether even those who fail are taken into the service.
    enlists: bool
    years: int


class FirstYear(Struct, frozen=True):
    gives: tuple[Result, ...]
    rolls: int
    officer_tables: tuple[str, ...]
    stories: tuple[str, ...]


class YearCareer(Career, frozen=True):
    """A career that is served year by year.

    Each pair is for the enlisted and then for officers. Only the best optional DM counts.
    """

    branches: Mapping[str | None, Arm]
    officer_grades: tuple[str, ...]
    # Book 1's rank for each officer's grade (ruling Y3).
    ranks: tuple[int, ...]
    schooling: Mapping[str, Schooling]
    navies: Mapping[str, Navy]
    # Without these, everyone chooses a branch. With them, only those who meet `chooses_branch`.
    branch_rolls: tuple[Column, Column] | None
    branch_dms: tuple[Dm, ...]
    chooses_branch: tuple[Dm, ...]
    first_year: FirstYear
    # Optional, on the general assignment: toward a special one, and for officers toward a command.
    general_dms: tuple[Dm, ...]
    command_dm: int
    enlisted_unit_dms: tuple[Dm, ...]
    survival_trade: int
    retention: int
    wound_award: str
    combat_ribbon: str
    command_ribbon: str
    # What the branch's own table is called, like MOS.
    branch_table: str
    tables: Mapping[str, SkillTable]
    special: tuple[Column, Column]
    special_dms: tuple[tuple[Dm, ...], tuple[Dm, ...]]
    duties: Mapping[str, SpecialDuty]
    instructors_return: bool
    officers_transfer: bool

    def title(self, facts: Sequence[int]) -> str | None:
        return self.officer_grades[facts[OFFICER] - 1] if facts[OFFICER] else super().title(facts)

    def table_called(self, name: str, arm: Arm) -> Table:
        return arm.table if name == self.branch_table else self.tables[name].table

    def kind_of(self, table: str) -> str:
        return "service" if table == self.branch_table else self.tables[table].kind


class ServiceRecord:
    """What Books 4 and 5 keep track of, beyond Book 1. Class attributes are the defaults."""

    navy: Navy | None = None
    # A branch that schooling has settled, and whether the first branch has since been left.
    destined: str | None = None
    transferred = False
    # The school before enlistment that the recruit is at, or has last been to.
    schooling: Schooling | None = None
    qualifications: frozenset[str] = frozenset()
    # This term: whether an officer has had the one promotion, and the DM from decorations.
    promoted = False
    decorations_dm = 0
    # This year: the branch served with, an officer's post, and the assignment.
    arm: Arm
    post: str | None = None
    posting: Posting
    duty: SpecialDuty
    # What is settled for next year, or next term.
    retained = False
    aide = False
    moving_to: str | None = None
    # What the whole career has brought.
    awards: tuple[str, ...] = ()
    degrees: tuple[str, ...] = ()
    schools: tuple[str, ...] = ()
    # The branches that cross-training or a school has opened.
    opened: tuple[str, ...] = ()
