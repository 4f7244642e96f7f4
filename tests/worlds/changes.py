"""Random changes to a world, most of them plausible, so that a test gets past its check."""

import copy
import datetime

from muster.worlds.careers.fields import keys_of
from muster.worlds.careers.keys import Findings, Key
from muster.worlds.loading import WorldError, mistakes_in, spare_parts_in

SIX = "Recon, Recon, Recon, Recon, Recon, Recon"
CHANGES_TRIED = 12
LEFT_OUT = object()
_DMS = ["+6 always", "-2 always", "-1 if Rank 0+", "+1 if Grade 1+", "-3 if Term 2+", []]
_BY_KIND = {
    "section": [{}],
    "name": ["Deep", "Command", "Army", "Zoë"],
    "text": ["", "Cold."],
    "story": ["One.", ["One.", "Two."], []],
    "flag": [False, True],
    "throw": [2, 7, 12, 14, False, "auto", "automatic", "none", "12, -3 if Term 2+", "(7+)"],
    "dms": _DMS,
    "conditions": ["Int 5+", "Soc 12+", "Str 15+", "officers", "enlisted", "graduates", "E2+", []],
    "list": ["A", "A, B, C", "A, B, C, D, E, F", [], [1], [1, 2, 3], [0] * 7],
    "skills": ["Recon", "Vehicle", "Gun Combat", "Medical-3", "-9 Str", "+9 Edu", "-", SIX, []],
    "table": [SIX, f"{SIX}, -9 End", ", ".join(["-9 Int"] * 8), ", ".join(["Vehicle"] * 12)],
}
_BY_AMONG = {
    "assignments": ["Dive", "Strike", "Patrol", "Special"],
    "branches": ["Deep", "Engineering", "Flight", "Infantry"],
    "careers": ["Army", "Navy", "Other", ["Navy"] * 6, ["Army", "Marines", "Navy"] * 2],
    "cascades": ["Pistol", "Vehicle"],
    "kinds of navy": ["Planetary", "Imperial"],
    "schooling": ["College", "Lyceum", "honors", []],
    "schools": ["Camp", "OCS", "Recruiting"],
    "skill tables": ["Lore", "Trade", "Navy Life", []],
    "standard assignments": ["Strike", "Patrol"],
    "standard branches": ["Infantry", "Commando", "Engineering", "Flight"],
    "standard careers": ["army", "navy", "scouts", "other", "belters", "nobles"],
    "standard schooling": ["College", "Medical School"],
    "standard schools": ["OCS", "Recruiting"],
    "standard skill tables": ["Navy Life", "Petty Officer"],
}
_ANYTHING = [
    *(value for values in (*_BY_KIND.values(), *_BY_AMONG.values()) for value in values),
    *(-2, 0, 99, 1.5, float("nan"), "\x07", datetime.date(1983, 2, 16), [[1]], {"": {"a": 1}}),
]


def problems(text):
    """The key and the message of each mistake or, if there is none, of each unused part."""
    try:
        found = spare_parts_in(text)
    except WorldError as error:
        found = error.problems
    return [(problem.key, problem.message) for problem in found]


def _places(key, path=()):
    """Every key that is written, and every key that a written section could have, with its kind."""
    if isinstance(key.value, dict):
        unwritten = keys_of(key.field.section) if key.field.section and not key.field.many else ()
        parts = {name: key[name] for name in (*key.value, *unwritten)}
    elif isinstance(key.value, list) and key.field.many == "listed":
        parts = {at: Key(v, key.findings, "", key.field.each) for at, v in enumerate(key.value)}
    else:
        return
    for name, part in parts.items():
        yield (*path, name), part.field or key.field
        if part.field:
            yield from _places(part, (*path, name))


def _value(field, generator):
    if generator.random() < 0.2:
        return generator.choice([*_ANYTHING, *[LEFT_OUT] * 30])
    if field.kind == "number":
        return generator.choice([field.low, field.high, generator.randint(field.low, field.high)])
    suited = [*_BY_KIND.get(field.kind, ()), *field.choices, *_BY_AMONG.get(field.among, ())]
    return generator.choice(suited or _ANYTHING)


def changed(document, path, value):
    document = holder = copy.deepcopy(document)
    for name in path[:-1]:
        holder = holder[name]
    holder[path[-1]] = copy.deepcopy(value)
    if value is LEFT_OUT:
        del holder[path[-1]]
    return document


def changed_at_random(document, as_toml, generator):
    """The text of a sound world after some changes, and those changes.

    A change that the check reports is dropped, so the others still come to be played together.
    """
    kept = []
    for _ in range(CHANGES_TRIED):
        path, field = generator.choice(list(_places(Key(document, Findings()))))
        value = _value(field, generator)
        other = changed(document, path, value)
        mistakes = mistakes_in(as_toml(other))
        assert all(each.key and "not valid TOML" not in each.message for each in mistakes)
        if not mistakes and other != document:
            document = other
            kept.append((path, value))
    return as_toml(document), kept
