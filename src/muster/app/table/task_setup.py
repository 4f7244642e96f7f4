"""The task that the referee is building at the Table, which is kept as a draft."""

from contextlib import AbstractContextManager

from msgspec import Struct

from muster.app.drafts import Drafts
from muster.rules.errors import MusterError
from muster.rules.tasks import NAMED_DIFFICULTIES, UNEXPLAINED, Task

FIELDS = (
    "difficulty",
    "skill",
    "sought",
    "characteristic",
    "dm",
    "second",
    "alternatives",
    "rarity",
    "note",
    "momentous",
    "dice",
)
LONGEST_BOX = 500
MOST_OTHERS = 12
_KEY = "task"


def check_length(value: str, field: str) -> None:
    if len(value) > LONGEST_BOX:
        raise MusterError(
            f"That is longer than the limit of {LONGEST_BOX} characters of text.", field
        )


class TaskSetup(Struct):
    """The task being built. `typed` has each field, and a row's own as `dm:ID` and `dice:ID`."""

    typed: dict[str, str] = {}
    # Those with a row besides the party and the Table's NPCs: an NPC's id, or a passer-by's line.
    others: list[str] = []
    # The row that is open.
    chosen: str = ""
    # Whether the task has been rolled since it was last changed.
    rolled: bool = False

    def __getitem__(self, name: str) -> str:
        default = str(NAMED_DIFFICULTIES["moderate"]) if name == "difficulty" else ""
        return self.typed.get(name, default)

    def change(self, name: str, value: str) -> None:
        """Change a field. Choosing another skill after a roll begins a new task."""
        check_length(value, name)
        if name.partition(":")[0] not in FIELDS:
            raise MusterError("A task has no such setting.")
        if name in ("skill", "sought"):
            if self.rolled:
                self.typed = {each: self[each] for each in ("difficulty", "characteristic", "dm")}
            # The skill is either tapped or typed, and whichever was done last counts.
            self.typed |= {"skill": "", "sought": ""}
        if name not in ("difficulty", "characteristic"):
            self.rolled = False
        self.typed[name] = value

    def leave_scene(self) -> None:
        """Clear what was true only of the last roll. A task that is not rolled yet stays whole."""
        if self.rolled:
            self.typed = {
                name: text
                for name, text in self.typed.items()
                if name.partition(":")[0] not in ("dm", "note", "momentous")
            }

    def recall(self, task: Task) -> None:
        """Replace every field with those of a saved or recent task."""
        dms = (f"{dm.value:+} {dm.label}".removesuffix(f" {UNEXPLAINED}") for dm in task.modifiers)
        self.rolled = True
        self.typed = {
            "difficulty": str(task.difficulty),
            "skill": task.skill or "",
            "alternatives": " or ".join(task.alternatives),
            "second": task.second or "",
            "characteristic": task.talent or "",
            "dm": ", ".join(dms),
            "rarity": task.rarity or "",
        }


def load(drafts: Drafts) -> TaskSetup:
    return drafts.read(_KEY, TaskSetup)


def editing(drafts: Drafts) -> AbstractContextManager[TaskSetup]:
    """Give the task to change. It is stored only if the block succeeds."""
    return drafts.editing_as(_KEY, TaskSetup)
