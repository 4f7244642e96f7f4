"""What happened in one evening of play, for reading out at the start of the next."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from muster.campaign import events as e
from muster.campaign.happenings import Happening
from muster.views.campaign.browsing import Teller, Told, each_deal_once, told
from muster.views.player.chronicle import public_line

# Longer than a break for a meal, and shorter than a night.
BREAK = timedelta(hours=6)
# Events that show that a game is being played. Editing sheets and making NPCs do not.
_PLAY = (e.AdventureEvent, e.TaskRolled, e.DateReached)
_MEMORABLE = (
    e.AdventureEvent,
    e.DateReached,
    e.VoyageSet,
    e.TaskRevealed,
    e.CrisisSettled,
)
_FALLEN = ("unconscious", "seriously wounded", "dead")
# When an evening began, and what happened in it, newest first.
_Evening = tuple[datetime, list[Happening]]


class Recap(Struct, frozen=True):
    """One evening. `day` is its real date, and `earlier` says whether another came before it."""

    day: str
    lines: list[Told]
    earlier: bool


def recap(newest: Iterable[Happening], tell: Teller, back: int = 0) -> Recap | None:
    """Return the last evening, or the one `back` evenings before it, oldest line first."""
    evenings = _played(_evenings(_with_rolls_where_earned(newest)))
    for number, (began, happenings) in enumerate(evenings):
        if number == back:
            local = began.astimezone()
            lines = _each_once(each_deal_once(told(_memorable(happenings), tell)))[::-1]
            return Recap(f"{local:%A} {local.day} {local:%B %Y}", lines, any(evenings))
    return None


def _each_once(newest: Iterable[Told]) -> list[Told]:
    """Keep only the latest line about a secret that was revealed, or a note that was edited."""
    lines: dict[object, Told] = {}
    for place, each in enumerate(newest):
        subject: object = None
        match event := each.happening.event:
            case e.TaskRevealed(task=thrown) | e.DiceRevealed(thrown=thrown):
                subject = thrown.secret
            case e.TaskRolled():
                subject = event.secret
            case e.Noted():
                subject = event.id_on(each.happening.date)
            case e.NoteEdited():
                subject = event.id
        lines.setdefault(subject or ("line", place), each)
    return list(lines.values())


def _with_rolls_where_earned(newest: Iterable[Happening]) -> Iterator[Happening]:
    """Move each roll that waited for its player back to the moment when it was earned."""
    thrown: dict[str, Happening] = {}
    for each in newest:
        if isinstance(each.event, e.Improved) and each.event.earned:
            thrown[each.event.earned] = each
        elif isinstance(each.event, e.RollEarned) and each.event.id in thrown:
            yield replace(each, event=thrown.pop(each.event.id).event)
        else:
            yield each


def _played(evenings: Iterator[_Evening]) -> Iterator[_Evening]:
    """Skip the latest evenings if they have only started an adventure or a scene."""
    skipped = []
    for evening in evenings:
        play = (each.event for each in evening[1] if _is_open_play(each))
        if not all(isinstance(event, e.AdventureStarted | e.SceneStarted) for event in play):
            return chain([evening], evenings)
        skipped.append(evening)
    return iter(skipped)


def _is_open_play(happening: Happening) -> bool:
    return isinstance(happening.event, _PLAY) and public_line(happening) is not None


def _evenings(newest: Iterable[Happening]) -> Iterator[_Evening]:
    """Divide the happenings into evenings, wherever there is a long gap in public play.

    Only public play counts, so that an evening's times give away no secret. A gap in either
    direction counts, because the computer's clock may have been wrong.
    """
    began: datetime | None = None
    evening: list[Happening] = []
    # Other events since the last public play, not yet assigned to an evening.
    between: list[Happening] = []
    for happening in newest:
        if not _is_open_play(happening):
            between.append(happening)
            continue
        at = _time_of(happening)
        if began and not _is_near(happening, began):
            yield began, evening + [each for each in between if _is_near(each, began)]
            between = [each for each in between if not _is_near(each, began)]
            began, evening = None, []
        # A roll that waited is told with the evening before, even if it was given between two.
        evening += [each for each in between if began or _is_near(each, at) or _waited(each)]
        evening.append(happening)
        began, between = at, []
    if began:
        yield began, evening + [each for each in between if _is_near(each, began)]


def _waited(happening: Happening) -> bool:
    return isinstance(happening.event, e.Improved) and bool(happening.event.earned)


def _time_of(happening: Happening) -> datetime:
    return datetime.fromisoformat(happening.at).astimezone()


def _is_near(happening: Happening, time: datetime) -> bool:
    return abs(_time_of(happening) - time) <= BREAK


def _memorable(newest: list[Happening]) -> list[Happening]:
    """Keep what is worth retelling, which includes how a character who fell got up again."""
    kept, fallen = [], set()
    for each in reversed(newest):
        got_up = False
        if isinstance(event := each.event, e.Wounded | e.Recovered) and not each.npc:
            if event.condition in _FALLEN:
                fallen.add(event.who)
            elif got_up := event.who in fallen:
                fallen.remove(event.who)
        if got_up or _is_memorable(each):
            kept.append(each)
    return kept[::-1]


def _is_memorable(happening: Happening) -> bool:
    match event := happening.event:
        case e.TaskRolled():
            # Players are not told that an NPC's task was momentous.
            return bool(event.note or event.secret or (event.momentous and not happening.npc))
        case e.Wounded():
            return event.condition in _FALLEN
        case e.Improved():
            return event.improvement.check.success and not happening.npc
        case e.Paid() | e.AccountPaid() | e.GearChanged():
            return bool(event.reason) and not happening.npc
        case e.Joined() | e.TermWasted():
            return not happening.npc
        case e.Edited():
            return any(change.field == "alive" for change in event.changes)
        case e.Birthday():
            return not all(throw.check.success for throw in event.throws)
    return isinstance(event, _MEMORABLE)
