"""All that a campaign file can hold, a line for each fact, so that a change shows in a diff.

`python -m tests.store.schema` writes the present format's again. A released format's is frozen.
"""

from pathlib import Path

import msgspec
from msgspec import inspect

FIXTURES = Path(__file__).parents[1] / "fixtures"
# The CRC-32 of each released format's schema, taken from the release.
RELEASED = {1: 375490277, 2: 1736688389, 3: 533661670}


def path_of(version):
    return FIXTURES / f"format-{version}.schema"


def committed(version):
    return set(path_of(version).read_text(encoding="utf-8").splitlines())


def describe(roots, tables):
    """By the keys that are stored, since the names of classes are not."""
    lines = {f"table: {' '.join(table.split())}" for table in tables}
    for name, root in roots.items():
        lines.update(_lines(name, inspect.type_info(root), ()))
    return lines


def _lines(path, kind, within):
    match kind:
        case inspect.Metadata():
            yield from _lines(path, kind.type, within)
        case inspect.UnionType():
            for each in kind.types:
                yield from _lines(path, each, within)
        case inspect.LiteralType():
            yield from (f"{path}: {value!r}" for value in kind.values)
        case inspect.StructType() if kind.cls not in within:
            if kind.tag:
                yield f"{path}: {kind.tag}"
            yield from _fields(kind.tag or path, kind, (*within, kind.cls))
        case inspect.DictType():
            yield f"{path}: mapping"
            yield from _lines(f"{path}{{key}}", kind.key_type, within)
            yield from _lines(f"{path}{{}}", kind.value_type, within)
        case inspect.CollectionType():
            yield f"{path}: list"
            yield from _lines(f"{path}[]", kind.item_type, within)
        case inspect.TupleType():
            yield f"{path}: list of {len(kind.item_types)}"
            for at, each in enumerate(kind.item_types):
                yield from _lines(f"{path}[{at}]", each, within)
        case _:
            yield f"{path}: {type(kind).__name__.removesuffix('Type').lower()}"


def _fields(path, struct, within):
    yield f"{path}: {'row' if struct.array_like else 'object'}"
    for field in struct.fields:
        place = f"{path}.{field.encode_name}"
        yield from _lines(place, field.type, within)
        if field.required:
            yield f"{place} is required"
        elif struct.cls.__struct_config__.omit_defaults:
            made = field.default_factory
            default = field.default if made is msgspec.NODEFAULT else made()
            yield f"{place} is left out when {msgspec.json.encode(default).decode()}"


def present():
    from muster.campaign.events import Entry
    from muster.store import enlistments, migrations

    kept = {"attempts(Enlistment)": enlistments.Enlistment}
    return describe({"entry": Entry} | kept, (*migrations.FORMAT_1_TABLES, *migrations.TABLES))


def unreadable(old, new, retired=()):
    """The lines of an old schema that the new one breaks, and what it newly demands of old data."""
    kept = {line for line in old if not any(tag in line for tag in retired)}
    lost = {
        line
        for line in kept - new
        if not line.endswith(" is required")
        if not (": '" in line and f"{line.partition(': ')[0]}: str" in new)
    }
    demanded = {
        line
        for line in new - old
        if line.endswith(" is required") and f"{line.rpartition('.')[0]}: object" in kept
    }
    return sorted(lost | demanded)


def write(version, lines):
    text = "".join(f"{line}\n" for line in sorted(lines))
    path_of(version).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    from muster.store.migrations import FORMAT

    if FORMAT in RELEASED:
        raise SystemExit(f"Format {FORMAT} is released. Raise FORMAT in store/migrations.py.")
    write(FORMAT, present())
