"""What each key of a career file is, from `data/keys.toml`.

The reader takes from here which keys exist, their ranges and their defaults. The manual's list of
keys is written from it too.
"""

from functools import cache, cached_property
from typing import Literal

import msgspec
from msgspec import Struct, structs

from muster.standard.data_files import shipped

Kind = Literal[
    "section",
    "name",  # text on one line
    "text",
    "story",  # a text, or a list of them to draw from
    "flag",
    "number",  # from `low` to `high`
    "choice",  # one of `choices`, or of what `among` names
    "choices",  # several of them
    "throw",  # a target, with its DMs
    "dms",
    "conditions",
    "list",  # of titles or figures
    "skills",  # skills, cascades and changes to characteristics
    "table",  # skills by the row, a section of `rows` and `dms`, or the name of a table
    "column",  # a row for each total of `dice`, which holds one of `choices` or `among`
]


class Field(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    kind: Kind
    meaning: str
    # Whether players may be shown it. Of a section, that means its name.
    public: bool = False
    # The keys that it has, if it is written as a section.
    section: str = ""
    # It holds several of its kind: each under a name of the world's choosing, or as a list.
    many: Literal["named", "listed"] | None = None
    low: int = 0
    high: int = 0
    default: int = 0
    choices: tuple[str, ...] = ()
    # The only names that its parts may have.
    names: tuple[str, ...] = ()
    # The list of names, such as "branches", that its values or its parts' names come from.
    among: str = ""
    dice: int = 0
    # Whether it is used only term by term.
    by_term: bool = False
    # What must also exist for it to have any effect, in words.
    needs: str = ""

    @cached_property
    def each(self) -> "Field":
        """The declaration of a single part of a key that holds `many`."""
        return structs.replace(self, many=None, names=())

    def part(self, name: str) -> "Field | None":
        if self.many:
            return self.each if self.many == "named" else None
        return keys_of(self.section).get(name) if self.section else None


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    # An example of the line that opens it.
    heading: str
    keys: dict[str, Field]
    about: str = ""
    # Another section, all of whose keys it takes too.
    includes: str = ""


WORLD = Field("section", "A world file.", section="world")


@cache
def sections() -> dict[str, Section]:
    return msgspec.convert(shipped("keys"), dict[str, Section])


@cache
def keys_of(section: str) -> dict[str, Field]:
    own = sections()[section]
    return own.keys | (keys_of(own.includes) if own.includes else {})
