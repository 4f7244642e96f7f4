"""Finding keys that do not exist, and values that nothing uses."""

from muster.rules.skills import SkillList
from muster.rules.spelling import hint, nearest, squash
from muster.worlds.careers.fields import keys_of
from muster.worlds.careers.keys import Key
from muster.worlds.problems import Advice

# A line that is added at the end of a file falls into its last section.
_AT_THE_TOP = ("draft", "secret", "uwp", "tech_level", "navy")
_MAY_STAY = "It can be saved as it is, and used later."


def report_unknown(root: Key) -> None:
    for section in root.walk():
        field = section.field
        if not (field and section) or section.value is False:
            continue
        if not isinstance(section.value, dict):
            in_a_list = section.above and isinstance(section.above.value, list)
            if field.kind == "section" and not (field.many or in_a_list):
                section.reject(f"This should be a section, headed [{section.path}].")
            continue
        known = field.names or (list(keys_of(field.section)) if field.section else ())
        if not known or (field.many and not field.names):
            continue
        for name, key in section.items():
            if name in known:
                continue
            if field.section and (home := _home_of(name, section)):
                key.report(f"This belongs {home}.")
                continue
            key.report(f"Unknown key. {hint(name, known)}")
            if (meant := nearest(name, known)) and not section[meant].written:
                root.findings.unreadable.append(section[meant].path)


def _home_of(name: str, section: Key) -> str | None:
    """Say where a key belongs, if it was written in a neighbouring section by mistake."""
    assert section.field
    if name in _AT_THE_TOP:
        return "at the top of the file, above the first [section]"
    for inner, field in keys_of(section.field.section).items():
        if field.kind == "section" and not field.many and name in keys_of(field.section):
            return f"under [{section[inner].path}]"
    career = section.above
    if career and section.field.section == "yearly":
        outer = career[name].field
        if outer and not outer.by_term:
            return f"under [{career.path}]"
    return None


def report_unused(root: Key, standard: SkillList) -> None:
    """Report what a file defines and never uses, which is most often a misspelling."""
    for section in ("tables", "schools", "benefits", "skills"):
        for name, key in root[section].items():
            if not key.written or (section, squash(name)) in root.findings.used:
                continue
            if section == "benefits" and name in root["on_request"]["benefits"].value:
                continue
            if section != "skills":
                guess = nearest(name, [other for other in root[section].value if other != name])
                if guess and (section, squash(guess)) in root.findings.used:
                    key.lint(f"No career uses this. Did you mean {guess}?")
                else:
                    advice = Advice("Name it in one, or remove it.", _MAY_STAY)
                    key.note_unused("No career uses this.", advice)
            elif not standard.find(name) and (guess := standard.suggest(name)):
                key.lint(f"No table teaches this new skill. Did you mean {guess}?")
    for _, career in root["careers"].items():
        if not career["closed"].flag():
            for holder in (career, *career["assignments"].sections()):
                report_unread(holder["decorations"])


def report_unread(key: Key) -> None:
    """Report the parts of `key` that were never read. Call this after resolving everything."""
    if not key or key.value is False or key.value == {}:
        return
    field, above = key.field, key.above.field if key.above else None
    if key.path in key.findings.read:
        for name, part in key.items() if isinstance(key.value, dict) else ():
            if name != "like":
                report_unread(part)
    elif field and (field.many or field.kind == "column") and isinstance(key.value, dict):
        for _, part in key.items():
            report_unread(part)
    elif field and field.needs:
        fault, fix = f"This has no effect without {field.needs}.", "Add that, or remove this."
        if guess := _likely_meant(key):
            key.lint(f"{fault} Did you mean {guess}?")
        elif above and above.many and isinstance(key.value, dict):
            key.note_unused(fault, Advice(fix, _MAY_STAY))
        else:
            key.lint(f"{fault} {fix}")
    elif above and above.kind == "column":
        why = f"there is not {above.needs}" if above.needs else "every branch has its own"
        key.lint(f"No roll can reach this row, or {why}. Remove it.")
    elif above and above.section == "navy":
        key.lint("This is never used, because the world names its kind of navy. Remove it.")
    else:
        key.lint("This is never used: every branch has its own. Remove it.")


def _likely_meant(key: Key) -> str | None:
    """Return the name in use that an unused name is probably a misspelling of."""
    if key.above and key.above.field and key.above.field.many:
        prefix = f"{key.above.path}."
        below = (path.removeprefix(prefix) for path in key.findings.read if path.startswith(prefix))
        names = sorted(name.strip('"') for name in below if "." not in name)
        return nearest(key.path.removeprefix(prefix), names)
    return None
