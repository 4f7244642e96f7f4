"""The task that the referee is building at the Table, which is kept as a draft."""

from msgspec import Struct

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
)
FIELDS_OF_A_THROW = ("note", "momentous", "dice")
LONGEST_BOX = 500
MOST_OTHERS = 12


class TaskSetup(Struct):
    """`typed` holds each field as it was typed, and each character's own as `dm:ID`, `dice:ID`."""

    typed: dict[str, str] = {}
    # Those with a row besides the party and the Table's NPCs: an NPC's id, or a passer-by's line.
    others: list[str] = []
    # The row that is open.
    chosen: str = ""
    # Whether the task has been thrown since it was last changed.
    thrown: bool = False

    def __getitem__(self, name: str) -> str:
        usual = str(NAMED_DIFFICULTIES["moderate"]) if name == "difficulty" else ""
        return self.typed.get(name, usual)

    def change(self, name: str, value: str) -> None:
        """Picking another skill for a task that has been thrown begins a new task."""
        if len(value) > LONGEST_BOX:
            raise MusterError(f"That is too long. The limit is {LONGEST_BOX} characters.", name)
        if name.partition(":")[0] not in FIELDS + FIELDS_OF_A_THROW:
            raise MusterError("A task has no such setting.")
        if name in ("skill", "sought"):
            if self.thrown:
                self.typed = {each: self[each] for each in ("difficulty", "characteristic", "dm")}
            # The skill is either tapped or typed, and whichever was done last counts.
            self.typed |= {"skill": "", "sought": ""}
        if name not in ("difficulty", "characteristic"):
            self.thrown = False
        self.typed[name] = value

    def recall(self, task: Task) -> None:
        """Hold this task, and nothing of the one before."""
        dms = (f"{dm.value:+} {dm.label}".removesuffix(f" {UNEXPLAINED}") for dm in task.modifiers)
        self.thrown = True
        self.typed = {
            "difficulty": str(task.difficulty),
            "skill": task.skill or "",
            "alternatives": " or ".join(task.alternatives),
            "second": task.second or "",
            "characteristic": task.talent or "",
            "dm": ", ".join(dms),
            "rarity": task.rarity or "",
        }
