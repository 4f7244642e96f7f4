"""Scenes, notes, and the chronicle that they go into."""

from functools import partial

from starlette.responses import Response

from muster.app.game import Play, skills_of
from muster.app.play import journal, scenes
from muster.app.table import fight_setup
from muster.campaign.events import FightEnded
from muster.rules.errors import MusterError
from muster.views.campaign.chronicle import current_line, page_line
from muster.views.player.chronicle import public_line
from muster.web.referee.tasks import leave_scene
from muster.web.routing import Routes
from muster.web.shared.reading import preparing_search, recap_values, search_values
from muster.web.visit import Visit

routes = Routes("referee")


@routes.command("/scene", "scene")
def scene(visit: Visit, play: Play) -> None:
    goes_on = bool(visit["fight_goes_on"])
    fight = play.campaign.fights_ended
    scenes.start(play, visit["title"], goes_on)
    # The log knows nothing of a fight that was set up but in which nobody attacked.
    unended = not goes_on and play.campaign.fights_ended == fight
    if unended and fight_setup.is_under_way(visit.drafts, play.campaign):
        play.record(FightEnded())
    visit.afterwards.append(lambda: leave_scene(visit))


@routes.command("/note", "note")
def note(visit: Visit, play: Play) -> None:
    journal.note(play, visit["text"], bool(visit["public"]), bool(visit["pin"]))
    visit.afterwards.append(lambda: visit.drafts.discard("note"))


@routes.command("/note/pin", "note pin")
def pin_note(visit: Visit, play: Play) -> None:
    journal.pin(play, visit["note"], bool(visit["pinned"]))


@routes.post("/note/type")
def type_in_note(visit: Visit) -> Response:
    """Save a note's unsaved edits, with the version of the note that they began from."""
    key = visit["key"]
    if not (edited := visit.game.read().notes.get(key.removeprefix("note/"))):
        raise MusterError("That is no longer a secret note.")
    visit.drafts.set_field(key, "text", visit["value"], visit.seen)
    with visit.drafts.editing(key) as fields:
        fields.setdefault("version", edited.version)
    return Response(status_code=204)


@routes.command("/note/edit", "note edit")
def edit_note(visit: Visit, play: Play) -> None:
    visit.afterwards.append(partial(visit.drafts.discard, f"note/{visit['note']}"))
    if visit["discard"]:
        play.already_so("The note stays as it was.")
    elif visit["as_new"]:
        old = play.campaign.notes.get(visit["note"])
        journal.note(play, visit["text"], public=False, pinned=bool(old and old.pinned))
    else:
        journal.edit(play, visit["note"], visit["text"], visit["was:text"])


@routes.command("/note/show", "note show")
def show_note(visit: Visit, play: Play) -> None:
    journal.show(play, visit["note"], visit["version"])


@routes.get("/chronicle")
def chronicle(visit: Visit) -> Response:
    story = visit.game.chronicle()
    skills, tell = skills_of(story.campaign), partial(current_line, campaign=story.campaign)
    page = visit.page(
        "chronicle",
        story.campaign,
        **search_values(visit, story, tell, skills),
        skills=sorted({*skills.rarities, *skills.cascades}),
    )
    return preparing_search(page, visit, story, tell)


@routes.get("/chronicle/recap")
def recap(visit: Visit) -> Response:
    story, public = visit.game.chronicle(), bool(visit["players"])
    tell = public_line if public else partial(page_line, held=story.campaign.held)
    evening = recap_values(visit, reversed(story), tell)
    return visit.page("recap", story.campaign, **evening, public=public)
