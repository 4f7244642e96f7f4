"""Keeping rolled names apart, so that one word is enough to tell who is meant."""

from collections.abc import Iterable, Sequence

from muster.rules.spelling import squash
from muster.standard.people import standard_people


class Names:
    """The names in use. A new one avoids player characters' names, and NPCs' first names."""

    def __init__(self, players: Iterable[str] = (), others: Iterable[str] = ()) -> None:
        people = standard_people()
        self._family = people.family_names
        self._given = {name: names for names in people.given_names for name in names}
        known = {squash(word): word for word in (*self._given, *self._family)}

        def words(names: Iterable[str]) -> set[str]:
            return {known.get(squash(word), "") for name in names for word in name.split()}

        self._players = words(players)
        self._taken = self._players | words(others)

    def distinct(self, name: str) -> str:
        """Replace the parts that are taken. It uses no dice, so a seed's careers do not change."""
        given, family = name.split()
        kind = self._given[given]
        given = _free(given, kind, self._taken) or _free(given, kind, self._players) or given
        self._taken.add(given)
        return f"{given} {_free(family, self._family, self._players) or family}"


def _free(name: str, names: Sequence[str], taken: set[str]) -> str | None:
    """The name, or else one from far along the list, which is unlikely to look like it."""
    if name not in taken:
        return name
    free = [each for each in names if each not in taken]
    return free[(names.index(name) + len(free) // 2) % len(free)] if free else None
