"""One world's page. Each edit changes the world's draft, from which the page is drawn again."""

from contextlib import suppress
from functools import lru_cache, partial
from random import Random
from urllib.parse import urlencode
from zlib import crc32

from markupsafe import Markup
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from muster.analysis.search import Order, Search
from muster.app.game import Play
from muster.app.inputs import number_in
from muster.app.worlds import world_drafts
from muster.app.worlds.editor_cells import CellView, EditorCells
from muster.app.worlds.laboratory import world_trials
from muster.app.worlds.stored_worlds import add_world, current_name
from muster.app.worlds.world_drafts import WorldDraft, key_of
from muster.app.worlds.world_editor import MOVED, WorldLayout, layout_of
from muster.campaign.state import Campaign
from muster.chargen.options import HouseRules
from muster.chargen.year_model import YearCareer
from muster.rules.errors import MusterError
from muster.standard.skills import standard_skills
from muster.views.career.grids import cells_of, has_years
from muster.views.career.grids.choices import choices
from muster.views.career.grids.grid import Grid, GridRow
from muster.views.career.grids.mistakes import placed
from muster.views.career.surveys import report
from muster.views.player.career import career_as_told
from muster.views.player.handout import handout
from muster.web.fields import MAX_PASTED
from muster.web.referee.worlds import TOO_LONG, address_of
from muster.web.rendering import render
from muster.web.routing import Routes
from muster.web.shared.downloads import printed_file
from muster.web.visit import Visit
from muster.worlds.loading import (
    WorldError,
    career_book,
    check_world,
    is_secret,
    load_world,
    mistakes_in,
    spare_parts_in,
    ways_served,
)
from muster.worlds.problems import Problem
from muster.worlds.syntax import lines_of

MAX_SURVEY = 20_000
MAX_SURVEY_TERMS = 7
# The page's first chart is this small. It takes less time than starting a worker would.
QUICK_SURVEY = 100

routes = Routes("referee")


def _draft(visit: Visit, campaign: Campaign) -> WorldDraft:
    return WorldDraft(campaign, visit["key"], visit.drafts[visit["key"]])


def _address(key: str, career: str, **more: str) -> str:
    return f"/referee/world?{urlencode({'key': key, 'career': career, **more})}"


def _rules(campaign: Campaign, way: str) -> HouseRules:
    """Return the campaign's rules, with the tables for the way of serving that is on show."""
    by_term = campaign.rules.tables.replace("yearly", "broad")
    return replace(campaign.rules, tables="yearly" if way == "year" else by_term)


def _digest(*texts: str) -> str:
    return str(crc32("\n".join(texts).encode()))


def _way_in_use(text: str, career: str, rules: HouseRules) -> str:
    name = layout_of(text, "", "broad").careers.get(career)
    served = (each for each in load_world(text, rules.tables).careers.values() if each.name == name)
    return "year" if isinstance(next(served, None), YearCareer) else "term"


@routes.get("/world")
def world(visit: Visit) -> Response:
    campaign = visit.game.read()
    if not visit["key"]:
        # An address with the world's id goes on working whatever the world is called later.
        name = current_name(campaign, visit["name"]) or visit["name"]
        if name not in campaign.worlds and name not in campaign.removed_worlds:
            raise HTTPException(404)
        return visit.go(_address(key_of(campaign, name), "army"))
    try:
        draft = _draft(visit, campaign)
    except MusterError:
        return visit.page("removed_world", campaign, name="World", draft=None)
    if draft.removed:
        return visit.page("removed_world", campaign, name=draft.name, draft=draft)
    problems, warnings = mistakes_in(draft.to_save), draft.warnings()
    # The saved world decides, so that an edit never moves the page to the other tables.
    way = visit["way"] or _way_in_use(draft.saved, visit["career"], campaign.rules)
    shown: dict[str, object] = {"layout": None}
    with suppress(WorldError):  # If it is not even TOML, only its text can be shown.
        layout = layout_of(draft.text, visit["career"], _rules(campaign, way).tables)
        shown = _tables(campaign, draft, layout, problems)
    return visit.page(
        "world",
        campaign,
        **shown,
        draft=draft,
        way=way,
        as_text=visit["view"] == "text",
        address=partial(_address, draft.key),
        world=handout(load_world(draft.saved)),
        secret=is_secret(draft.saved),
        problems=list(zip(lines_of(problems, draft.text), problems, strict=True)),
        warnings=warnings,
        warned=_digest(*warnings),
        version=_digest(draft.text, str(campaign.rules)),
    )


def _tables(
    campaign: Campaign, draft: WorldDraft, layout: WorldLayout, problems: list[Problem]
) -> dict[str, object]:
    text = draft.to_save
    skills = standard_skills().with_rarities(campaign.world_skills | campaign.rarities)
    by_year = layout_of(draft.text, "", "yearly") if layout.tables == "book1" else layout
    errors = placed(problems, layout.topics)
    warnings = placed([] if problems else spare_parts_in(text), layout.topics)
    names = choices(layout.root, layout.career, layout.yearly, skills)
    return {
        "layout": layout,
        "cells_of": cells_of,
        "drawn_cells": partial(_drawn_cells, EditorCells(draft, layout, names, errors, warnings)),
        "idle": not problems and _why_unused(layout, text, campaign.rules),
        "mistakes": errors,
        "remarks": warnings,
        "choices": names,
        "has_years": has_years(by_year.root, layout.career),
    }


def _drawn_cells(cells: EditorCells, grid: Grid, row: GridRow) -> Markup:
    views = (cell and cells.view(grid, row, at, cell) for at, cell in enumerate(row.cells))
    return Markup("".join(_drawn_cell(view) if view else "<td></td>" for view in views))


# Cached, because the page is drawn again after every keystroke, and few of its cells change.
@lru_cache(maxsize=2048)
def _drawn_cell(view: CellView) -> str:
    return render("parts/world_cell", cell=view)


def _why_unused(layout: WorldLayout, text: str, rules: HouseRules) -> str | None:
    """If the campaign would not use the tables on show, return what decides that."""
    name, careers = layout.careers.get(layout.career), load_world(text, rules.tables).careers
    if all(c.name != name or isinstance(c, YearCareer) == layout.yearly for c in careers.values()):
        return None
    return next(way.served for way in ways_served(text) if way.name == name)


@routes.post("/world/type")
def type_in(visit: Visit) -> Response:
    if len(visit["value"]) > MAX_PASTED:
        raise MusterError(TOO_LONG)
    with world_drafts.editing(visit.drafts, visit.game.read(), visit["key"]) as draft:
        if visit["field"] == "text":
            draft.type_text(visit["value"], visit.seen)
        else:
            draft.type_in_cell(visit["field"], visit["value"], visit.seen)
    return Response(status_code=204)


@routes.post("/world/edit")
def edit(visit: Visit) -> Response:
    """Handle any of the page's buttons that change the draft."""
    campaign, notices, then = visit.game.read(), [], None
    with world_drafts.editing(visit.drafts, campaign, visit["key"]) as draft:
        layout = layout_of(draft.text, visit["career"], _rules(campaign, visit["way"]).tables)
        if visit["career"] and not layout.career:
            raise MusterError(MOVED)
        if visit["back"]:
            draft.put_back(visit["back"])
        elif visit["remove"]:
            draft.set_text(layout.without_part(visit["remove"]))
        elif visit["add"] == "career":
            text, career = layout.with_career(visit["value"], visit["like"])
            draft.set_text(text)
            then = _address(draft.key, career)
        elif visit["add"]:
            draft.set_text(layout.with_part(visit["add"], visit["value"]))
        elif not layout.career:
            raise MusterError(MOVED)
        elif visit["do"] == "close":
            text, replacement = layout.closed()
            draft.set_text(text)
            if replacement:
                notices.append(f"In the draft, {replacement} now takes this career's place.")
        elif visit["do"] == "open":
            draft.set_text(layout.reopened())
        elif visit["do"] == "reset":
            draft.set_text(layout.without_career())
    return visit.go(then) if then else visit.told([], notices)


@routes.post("/world/discard")
def discard(visit: Visit) -> Response:
    visit.drafts.discard(_draft(visit, visit.game.read()).key)
    return visit.told([], [])


@routes.command("/world/save", "world add")
def save(visit: Visit, play: Play) -> str | None:
    fields = visit.drafts[visit["key"]]
    draft = WorldDraft(play.campaign, visit["key"], fields)
    if draft.removed:
        raise MusterError(f"{draft.name} has been removed. Undo brings it back, with your edits.")
    if not draft.is_unsaved:
        play.already_so("There are no unsaved edits.")
        return None
    if mistakes_in(draft.to_save):
        raise MusterError("Nothing was saved, but your edits are kept. Correct the errors first.")
    if (warnings := draft.warnings()) and visit["warned"] != _digest(*warnings):
        raise MusterError("Nothing was saved yet. Read the warning below, and then save again.")
    name = add_world(play, draft.text, draft.name)
    visit.afterwards.append(partial(world_drafts.forget_saved, visit.drafts, draft.key, fields))
    return None if name == draft.name else address_of(name)


def _trial(visit: Visit) -> tuple[str, HouseRules, Order]:
    campaign = visit.game.read()
    text = _draft(visit, campaign).to_save
    check_world(text)
    terms = number_in(visit["terms"], 1, MAX_SURVEY_TERMS, "terms")
    return text, _rules(campaign, visit["way"]), Order(visit["service"], terms=terms)


@routes.post("/world/compare")
def compare(visit: Visit) -> Response:
    count = number_in(visit["count"], 1, MAX_SURVEY, "count")
    surveys = {}
    for name, trial in world_trials(*_trial(visit))[0].items():
        job = partial(trial.run_with_fixed_dice, count)
        surveys[name] = job() if count <= QUICK_SURVEY else visit.in_worker(job)
    return visit.part("parts/world_figures", report=report(surveys), count=count)


@routes.post("/world/sample")
def sample(visit: Visit) -> Response:
    text, rules, order = _trial(visit)
    book = career_book(rules, text)
    rolled = visit.in_worker(Search(book, rules, replace(order, include_dead=True), Random()).next)
    chapters = career_as_told(rolled.history, book.secret)
    return visit.part("parts/sample", sheet=rolled.character, chapters=chapters)


@routes.get("/world/print")
def print_tables(visit: Visit) -> Response:
    from muster.views.paper.tables import career_tables  # Slow to import.

    campaign = visit.game.read()
    text = _draft(visit, campaign).text
    layout = layout_of(text, visit["career"], _rules(campaign, visit["way"]).tables)
    if not layout.career:
        raise MusterError("Choose a career to print.")
    title = layout.title
    return printed_file(visit, lambda paper: career_tables(title, layout.printed(), paper), title)
