"""What the editor offers for the cells that name something."""

from muster.chargen.year_model import COMMAND, COMMISSIONED_HONORS, HONORS, SPECIAL, STAFF
from muster.rules.characters import CHARACTERISTICS
from muster.rules.skills import SkillList
from muster.worlds.careers.keys import Key


def choices(world: Key, career: str, yearly: bool, skills: SkillList) -> dict[str, list[str]]:
    """Return the names to offer, for each value of a cell's `among`."""
    own = world["careers"][career]
    years = own["yearly"]
    arms = years["branches"].parts().values()
    postings = [name for holder in (years, *arms) for name in holder["assignments"].parts()]
    postings = list(dict.fromkeys(postings))
    every_skill = {*skills.rarities, *skills.cascades, *world["skills"].parts()}
    open_careers = (its for _, its in world["careers"].items() if not its["closed"].value)
    return {
        "skills": [*sorted(every_skill), *(f"+1 {name}" for name in CHARACTERISTICS), "nothing"],
        "careers": [str(its["name"].value) for its in open_careers],
        "branches": list(own["branches"].parts()),
        "schools": list((years if yearly else world)["schools"].parts()),
        "assignments": postings,
        "postings": [*postings, SPECIAL],
        "posts": [COMMAND, STAFF, SPECIAL],
        "skill tables": [*years["tables"].parts(), str(years["branch_table"].value)],
        "schooling": [*years["schooling"].parts(), HONORS, COMMISSIONED_HONORS],
    }
