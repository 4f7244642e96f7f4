"""Writes docs/reference/world-keys.md from the declared keys: `python -m tests.worlds.manual`."""

from itertools import groupby
from pathlib import Path

from muster.worlds.careers.fields import sections

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "world-keys.md"
_TOP = """\
<!-- Written from src/muster/standard/data/keys.toml by: python -m tests.worlds.manual -->
# Every key of a world

[World files](worlds.md#notation) explains how each kind is written. Players see only the values, or
section names, that are marked *public*. Keys marked *by term* are not used year by year.
"""
_KINDS = {"name": "text", "flag": "true/false", "dms": "DMs", "choices": "list"}


def _kind(field):
    if field.kind == "number":
        kind = f"{field.low:,}{' to ' if field.low < 0 else '–'}{field.high:,}"
        kind += f", default {field.default:,}" if field.default else ""
    elif field.kind == "column":
        kind = f"{field.dice}D column"
    else:
        kind = _KINDS.get(field.kind, field.kind)
    if field.kind in ("choice", "choices", "column"):
        among = [*(f"`{each}`" for each in field.choices), *filter(None, [field.among])]
        kind += f": {', '.join(among)}"
    if field.many:
        kind = "sections" if kind == "section" else f"per name, {kind}"
    return "; ".join([kind, *["*public*"] * field.public, *["*by term*"] * field.by_term])


def _title(section):
    return f"`{section.heading}`" if section.heading.startswith("[") else section.heading


def _cells(field):
    needs = f" Needs {field.needs}." if field.needs else ""
    return f"{_kind(field)} | {field.meaning}{needs}"


def page():
    lines = [_TOP]
    for section in sections().values():
        lines += [f"## {_title(section)}", ""]
        about = section.about
        if section.includes:
            about += f" It also takes the keys under “{_title(sections()[section.includes])}”."
        lines += [about.strip(), ""] if about else []
        lines += ["| Key | Kind | Meaning |", "|---|---|---|"]
        for cells, alike in groupby(section.keys.items(), key=lambda key: _cells(key[1])):
            names = ", ".join(f"`{name}`" for name, _ in alike)
            lines.append(f"| {names} | {cells} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
