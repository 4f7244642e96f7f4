"""Reading the parts of a career that have names, and the cells that mention them."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from muster.chargen.model import Decoration
from muster.rules.spelling import hint, nearest, squash
from muster.worlds.careers.keys import Key
from muster.worlds.problems import NO_ADVICE, Advice

Word = TypeVar("Word", bound=str)


def one_of(
    key: Key,
    typed: str,
    known: Iterable[Word],
    what: str,
    new: Advice = NO_ADVICE,
    row: int | None = None,
) -> Word | None:
    """Return the proper spelling of a name, or report it. `new` says how to add one."""
    names = {squash(name): name for name in known}
    if squash(typed) not in names:
        fault = f"There is no {what} called '{typed}'."
        if new.in_file and not nearest(typed, names.values()):
            key.report(fault, new, row)
        else:
            key.report(f"{fault} {hint(typed, names.values())}", row=row)
    return names.get(squash(typed))


def where_to_add(section: Key) -> Advice:
    return Advice(f"New ones go under [{section.path}].", "Add it first, or choose another.")


def all_of(key: Key, known: Collection[Word], what: str) -> list[Word]:
    """Return the proper spellings of a list of names.

    An unknown name is dropped without a report if it is inherited, since the world may have removed
    what it names, or if some unreadable key may have defined it.
    """
    mentions = key.texts()
    if not key.written or key.findings.unreadable:
        mentions = [typed for typed in mentions if squash(typed) in map(squash, known)]
    return [name for typed in mentions if (name := one_of(key, typed, known, what))]


def decorations(section: Key) -> tuple[Decoration, ...]:
    """Read decorations, highest first. A world's replaces a standard one with the same margin."""
    by_margin: dict[int, tuple[Decoration, bool]] = {}
    for name, key in sorted(section.parts().items(), key=lambda part: part[1].written):
        margin = key["margin"].number()
        rival, own = by_margin.get(margin, (None, False))
        if rival and own and not key["margin"].unreadable:
            key["margin"].report(f"{rival.name} is given for the same margin. Change one of them.")
        decoration = Decoration(name, key["title"].line(), margin, key["promotion_dm"].number())
        by_margin[margin] = decoration, key.written and not key["margin"].unreadable
    return tuple(by_margin[margin][0] for margin in sorted(by_margin, reverse=True))
