"""What players are told about a world: names and descriptions, and nothing else (ruling W3)."""

from msgspec import Struct

from muster.chargen.careers import CareerBook


class Calling(Struct, frozen=True):
    """A career, or one of its branches."""

    name: str
    description: str
    branches: tuple["Calling", ...] = ()


class Handout(Struct, frozen=True):
    name: str
    uwp: str | None
    description: str
    careers: tuple[Calling, ...]


def handout(book: CareerBook) -> Handout:
    careers = tuple(
        Calling(
            career.name,
            career.description,
            tuple(
                Calling(name, each.description) for name, each in career.branches.items() if name
            ),
        )
        for career in book.careers.values()
    )
    return Handout(book.world or "The Imperium", book.uwp, book.description, careers)
