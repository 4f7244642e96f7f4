"""What a career is made of. `worlds/careers/` fills these types from TOML."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct, structs

from muster.rules.aging import AgingTable
from muster.rules.characters import CHARACTERISTICS
from muster.rules.dice import Modifier
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.rules.spelling import look_up, squash

# What a DM may depend on. A recruit keeps these as one list, the UPP first. Grade is enlisted
# grade, and Officer an officer's; only careers that go year by year set that and the next two.
FACTS = (*CHARACTERISTICS, "Rank", "Grade", "Term", "Officer", "College", "Navy", "Retired")
RANK, GRADE, TERM, OFFICER, COLLEGE, NAVY, RETIRED = range(6, 13)

TABLES = ("personal", "service", "advanced", "education")

# Book 1's figures, which hold for a career that gives none of its own.
STARTING_AGE = 18
RETIREMENT_TERMS = 5
RANK_ROLLS = (1, 1, 2, 2, 3, 3)

TERM_YEARS = 4


class Dm(Struct, frozen=True):
    """A DM that applies while one fact lies from `low` to `high`.

    With `skills`, the best level among them takes the fact's place. A DM that is `per` counts
    once for each point of it. `otherwise` is tried only if this one does not apply.
    """

    fact: int
    low: int
    high: int
    modifier: Modifier
    skills: frozenset[str] = frozenset()
    per: bool = False
    otherwise: tuple["Dm", ...] = ()


def applying(
    dms: Sequence[Dm],
    facts: Sequence[int],
    level_in: Callable[[frozenset[str]], int] = lambda skills: 0,
) -> tuple[Modifier, ...]:
    found: tuple[Modifier, ...] = ()
    for dm in dms:
        value = level_in(dm.skills) if dm.skills else facts[dm.fact]
        if dm.low <= value <= dm.high:
            modifier = dm.modifier
            found += (Modifier(modifier.label, modifier.value * value) if dm.per else modifier,)
        elif dm.otherwise:
            found += applying(dm.otherwise, facts, level_in)
    return found


class Requirement(Struct, frozen=True):
    """A service throw, like 8+ with +1 for Int 8+."""

    target: int
    dms: tuple[Dm, ...] = ()


class Result(Struct, frozen=True):
    """One cell of a table. With nothing but its text, it gives nothing."""

    text: str
    characteristic: int | None = None
    change: int = 0
    # One skill, or a cascade's members to choose from.
    skills: tuple[str, ...] = ()
    # The level that the cell guarantees (ruling G7).
    level: int = 0
    item: str | None = None
    cash: int = 0


class Table(Struct, frozen=True):
    name: str
    rows: tuple[Result, ...]
    dms: tuple[Dm, ...] = ()


class Decoration(Struct, frozen=True):
    """An award for passing the decoration throw by at least `margin`."""

    name: str
    title: str
    margin: int
    promotion_dm: int


class Branch(Struct, frozen=True):
    """A branch of a service. A career without branches has a single one, with no name."""

    name: str | None
    description: str

    def called(self, officer: bool) -> str | None:
        return self.name


class Pension(Struct, frozen=True):
    """A yearly pension: `first` for just enough terms to retire, and `further` for each more."""

    first: int
    further: int


class Career(Struct, frozen=True):
    """What every career has, however it is served.

    `service` is the standard name, like Army; `name` is what a world calls it.
    """

    service: str
    name: str
    description: str
    starting_age: int
    # Those who meet every condition may apply. With `no_throw` they are all taken.
    open_to: tuple[Dm, ...]
    no_throw: bool
    enlistment: Requirement
    # Whether a rejected applicant may try another career before the draft (ruling S2).
    second_choice: bool
    reenlistment: Requirement
    # Whether failing the re-enlistment roll, before retirement, compels another term.
    hard_to_leave: bool
    # The most terms that anyone may choose to serve, and the fewest that count as retiring.
    term_limit: int
    retirement: int | None
    # The further mustering-out rolls for each rank from 1.
    rank_rolls: tuple[int, ...]
    grades: tuple[str, ...]
    default_skills: tuple[str, ...]
    branches: Mapping[str | None, Branch]
    benefits: Table
    cash: Table
    pension: Pension | None

    def title(self, facts: Sequence[int]) -> str | None:
        """The enlisted title. Subclasses give the titles of officers."""
        return self.grades[facts[GRADE] - 1] if self.grades and facts[GRADE] else None

    def retires_after(self, terms: int) -> bool:
        return self.retirement is not None and terms >= self.retirement

    def pension_after(self, terms: int) -> int:
        if not (self.pension and self.retirement) or terms < self.retirement:
            return 0
        return self.pension.first + self.pension.further * (terms - self.retirement)


class Benefit(Struct, frozen=True):
    """A mustering-out item with a rule of its own, such as a weapon that must be chosen."""

    once: bool = False
    # The cascades to choose one from.
    weapons: tuple[str, ...] = ()
    mortgage: int = 0
    repaid: int = 0


class CareerBook(Struct, frozen=True):
    """All the careers on offer in one place, with what they share."""

    careers: dict[str, Career]
    # Every accepted name of every service, open or closed, with its standard name.
    spellings: dict[str, str]
    draft: tuple[str, ...]
    skills: SkillList
    aging: AgingTable
    titles: dict[int, tuple[str, ...]]
    benefits: dict[str, Benefit]
    # None for the standard careers. Players may see these three, even if the tables are secret.
    world: str | None = None
    uwp: str | None = None
    description: str = ""
    # Careers that can be asked for by name, but are not on offer (ruling S1).
    on_request: dict[str, Career] = {}
    # Whether players hear only a story, and see no dice, targets or odds (rulings W3 and W5).
    secret: bool = False

    def offering(self, services: Iterable[str | None]) -> "CareerBook":
        """A copy of the book in which these careers are on offer, and not just on request."""
        opened = {name: self.on_request[name] for name in services if name in self.on_request}
        if not opened:
            return self
        return structs.replace(
            self,
            careers=self.careers | opened,
            spellings=self.spellings | {name: name for name in opened},
            on_request={name: c for name, c in self.on_request.items() if name not in opened},
        )

    def weapons(self, benefit: Benefit) -> tuple[str, ...]:
        cascades = self.skills.cascades
        return tuple(dict.fromkeys(each for name in benefit.weapons for each in cascades[name]))

    def career(self, typed: str) -> Career:
        """Find a career by name. An abbreviation like `sc` prefers the careers on offer."""
        key, known = squash(typed), self.spellings
        own = any(squash(name).startswith(key) for name in known)
        if not own or key in map(squash, self.on_request):
            known = known | {name: name for name in self.on_request}
        service = look_up(typed, known, "service")
        if service in self.on_request:
            return self.on_request[service]
        if service not in self.careers:
            raise MusterError(f"{service} is closed on {self.world}.", "service")
        return self.careers[service]

    def branch(self, typed: str, career: Career | None = None) -> tuple[Career, str]:
        """Find a branch and its career by name. If several services have it, `career` is needed."""
        careers = [career] if career else list(self.careers.values())
        names = {
            branch.called(officer) or name: name
            for each in careers
            for name, branch in each.branches.items()
            if name
            for officer in (True, False)
        }
        if not names:
            whose = f"{career.name} has" if career else "These careers have"
            raise MusterError(f"{whose} no branches with these tables.", "branch")
        name = look_up(typed, names, "branch")
        owners = [each for each in careers if name in each.branches]
        if len(owners) > 1:
            services = " and ".join(each.service for each in owners)
            raise MusterError(f"{name} is a branch of {services}. Name the service too.", "service")
        return owners[0], name
