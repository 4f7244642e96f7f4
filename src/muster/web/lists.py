"""Long lists, searched and shown a part at a time, so that no page grows with the campaign."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import Any

from msgspec import Struct
from starlette.datastructures import URL, QueryParams

from muster.app.inputs import number_in
from muster.campaign.state import Campaign, Member
from muster.views.campaign.chronicle.money import titled
from muster.views.wording.searching import holding, plain

PAGE_SIZE = 24
PICKER_SIZE = 30
# Chosen in place of a character, for a crew member who has no sheet.
HIRED_HAND = "hired"
# Chosen in place of an account, for a payment that is split among several.
SPLIT = "split"
# Gives the words by which an item is found.
Text = Callable[[Any], str]


def described(item: object) -> str:
    if isinstance(item, Member):
        return " ".join([item.sheet.full_name, item.group, item.role, *item.sheet.skills])
    return str(item)


def _found(items: Iterable[Any], sought: str, text: Text) -> list[Any]:
    if not sought:
        return list(items)
    holds = holding(sought)
    return [item for item in items if holds(text(item))]


class Listing(Struct, frozen=True):
    """One page of a list. `name` is its id in the page, and its search in the page's address."""

    name: str
    shown: list[Any]
    sought: str
    first: int
    total: int
    previous: str | None
    next: str | None


def listed(
    address: URL, name: str, items: Iterable[Any], size: int = PAGE_SIZE, text: Text = described
) -> Listing:
    """Return the page of a list that the address asks for, for `paged` in parts/lists.html."""
    query, page_field = QueryParams(address.query), f"{name}_page"
    sought = query.get(name, "").strip()
    found = _found(items, sought, text)
    last = max(1, ceil(len(found) / size))
    # The list may have shrunk under a page that is open.
    page = min(last, number_in(query.get(page_field) or 1, 1, 10**6, "page"))

    def link(number: int) -> str | None:
        there = address.include_query_params(**{page_field: number})
        return f"?{there.query}#{name}" if 1 <= number <= last else None

    start = (page - 1) * size
    shown = found[start : start + size]
    return Listing(name, shown, sought, start + 1, len(found), link(page - 1), link(page + 1))


def _members(members: list[Member]) -> list[tuple[str, str]]:
    """List the party first, and then the rest with the newest first, as the likeliest choice."""
    party = [each for each in members if each.active and not each.standing.npc]
    rest = [each for each in reversed(members) if not each.active or each.standing.npc]
    return [(each.id, each.name + " (NPC)" * each.standing.npc) for each in party + rest]


def _accounts(campaign: Campaign) -> list[tuple[str, str]]:
    accounts = [(account.id, titled(account.name)) for account in campaign.open_accounts]
    return accounts + _members(campaign.active)


def _groups_and_npcs(campaign: Campaign) -> list[tuple[str, str]]:
    """List groups by name, and then single NPCs, each with the newest first."""
    groups = [(name, f"{name} ({len(each)})") for name, each in campaign.groups.items()]
    return groups[::-1] + _members(campaign.npcs)


# What a picker can choose among: each as pairs of value and text.
GROUPS: dict[str, Callable[[Campaign], list[tuple[str, str]]]] = {
    "party": lambda campaign: _members(campaign.party),
    "npcs": lambda campaign: _members(campaign.npcs),
    "comers": _groups_and_npcs,
    "active": lambda campaign: _members(campaign.active),
    "purses": _accounts,
    "sides": lambda campaign: [(SPLIT, "Several, split evenly"), *_accounts(campaign)],
    "crew": lambda campaign: [(HIRED_HAND, "A hired hand"), *_members(campaign.active)],
    "everyone": lambda campaign: _members(list(campaign.members.values())),
    "worlds": lambda campaign: [(name, name) for name in sorted(campaign.worlds, key=plain)],
}


def picks(
    campaign: Campaign, among: str, sought: str = "", chosen: str | None = None
) -> tuple[list[tuple[str, str]], int]:
    """Return a picker's options, including the one chosen, and how many more are left out."""
    found = _found(GROUPS[among](campaign), sought, lambda pick: pick[1])
    if sought:  # So that Guard 1 is not lost among Guards 10 to 1999.
        found.sort(key=lambda pick: len(pick[1]))
    offered = found[:PICKER_SIZE] + [pick for pick in found[PICKER_SIZE:] if pick[0] == chosen]
    return offered, len(found) - len(offered)
