"""Adding the command to try next to an error, since lower layers name no commands."""

from muster.app.files import backups, rollbacks
from muster.app.game import StoreError
from muster.rules.errors import MusterError

_BY_FIELD = {
    "many": "--many does that.",
    "asked": "--withdraw does that.",
    "recalled": "Only --dm can be added.",
}


def with_hint(error: MusterError) -> str:
    if hint := _BY_FIELD.get(error.field or ""):
        return f"{error} {hint}"
    if not isinstance(error, StoreError):
        return str(error)
    if isinstance(error, rollbacks.RolledBack):
        return rollbacks.advice(error)
    path = error.path
    if isinstance(error, backups.Damaged):
        if backups.is_export(path):
            return (
                f"{path} is an export, not a campaign. Nothing was changed. To make a campaign "
                f"from it, use `muster -c NEW.muster import {path}`."
            )
        latest = backups.dated_copies(path)[:1]
        if latest and latest[0].occasion == "later":
            return (
                f"{error} Muster saved all the play that it had seen before the damage. "
                f'To restore that, use `restore "{latest[0].path}"`.'
            )
        hint = "`restore` lists the backups, and `restore FILE` restores one."
        if backups.can_be_rescued(path):
            hint += " `restore --rescue` recovers every command that is undamaged."
        return f"{error} {hint}"
    if isinstance(error, backups.Missing):
        if backups.dated_copies(path):
            return f"{error} There are backups of it, which `restore` lists."
        return f"{error} To start a campaign, use `muster -c FILE new`."
    return str(error)
