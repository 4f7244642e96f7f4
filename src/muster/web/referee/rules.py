"""The campaign's house rules and skills.

Proposed rules are a draft that holds only what differs from the saved rules, as it was typed.
"""

from functools import partial
from random import Random

from starlette.responses import Response

from muster.analysis.search import Order
from muster.app.game import Play, skills_of
from muster.app.house_rules import change_rules, define_skill, removable_skills, remove_skill
from muster.app.worlds.laboratory import proposed_trials
from muster.app.worlds.unused_tables import unused_after_rules
from muster.chargen.options import CAREER_RULES, DEFAULTS, changed_rules
from muster.rules.errors import MusterError
from muster.rules.skills import RARITIES
from muster.standard.skills import standard_skills
from muster.views.campaign.rule_effects import effects_on_the_party, growth_times, untrained_odds
from muster.views.campaign.rule_rows import proposed_rules, rule_rows
from muster.views.career.surveys import report
from muster.views.wording.options import changes_in_words
from muster.web.routing import Routes
from muster.web.visit import Visit

DRAFT = "rules"
# The service whose careers are compared is kept apart, since it is no change of rules.
PREVIEW_DRAFT = "rules preview"
SERVICES = ("Army", "Marines", "Navy", "Scouts", "Merchants", "Other")
SAMPLE_SIZE = 2000
SAMPLE_TERMS = 4

routes = Routes("referee")


@routes.get("/rules")
def rules(visit: Visit) -> Response:
    campaign, draft = visit.game.read(), visit.drafts[DRAFT]
    saved = campaign.rules
    proposed, mistakes = proposed_rules(saved, draft)
    changed = changed_rules(saved, proposed)
    tables = [growth_times(saved, proposed), untrained_odds(saved, proposed)]
    service = visit.drafts[PREVIEW_DRAFT].get("service", SERVICES[0])
    # The careers are sampled again only when this text changes.
    compared = [f"{getattr(each, name)}" for each in (saved, proposed) for name in CAREER_RULES]
    return visit.page(
        "rules",
        campaign,
        groups=rule_rows(saved, draft),
        changes=changes_in_words(saved, proposed),
        mistakes=mistakes,
        warnings=unused_after_rules(campaign, proposed) if changed else [],
        effects=effects_on_the_party(campaign, proposed) if changed else [],
        tables=[table for table in tables if table.differs or not changed],
        # Which careers are on offer makes no difference to any one of them.
        compares_careers=any(name in CAREER_RULES and name != "careers" for name in changed),
        comparison="-".join([service, *compared]),
        service=service,
        services=SERVICES,
        skills=skills_of(campaign),
        own=removable_skills(campaign),
        standard=standard_skills().rarities,
        rarities=RARITIES,
    )


def _forget_unchanged(visit: Visit) -> None:
    """Drop saved values from the draft, where they could undo a later change made elsewhere."""
    saved = visit.game.read().rules
    with visit.drafts.editing(DRAFT) as draft:
        proposed, mistakes = proposed_rules(saved, draft)
        for name in draft.keys() - {*changed_rules(saved, proposed), *mistakes}:
            del draft[name]


def _rule_named(visit: Visit) -> str:
    if visit["field"] not in DEFAULTS:
        raise MusterError("There is no such rule.")
    return visit["field"]


@routes.post("/rules/propose")
def propose(visit: Visit) -> Response:
    visit.drafts.set_field(DRAFT, _rule_named(visit), visit["value"], visit.seen)
    _forget_unchanged(visit)
    return Response(status_code=204)


@routes.post("/rules/default")
def propose_default(visit: Visit) -> Response:
    name = _rule_named(visit)
    with visit.drafts.editing(DRAFT) as draft:
        draft[name] = str(DEFAULTS[name])
    _forget_unchanged(visit)
    return visit.told([], [])


@routes.post("/rules/discard")
def discard(visit: Visit) -> Response:
    visit.drafts.discard(DRAFT)
    return visit.told([], [])


@routes.command("/rules/save", "rules")
def save(visit: Visit, play: Play) -> None:
    draft = visit.drafts[DRAFT]
    proposed, mistakes = proposed_rules(play.campaign.rules, draft)
    # Save may be pressed before the page has had time to show a warning (ruling W6).
    if not mistakes and set(unused_after_rules(play.campaign, proposed)) - {*visit.each("warned")}:
        raise MusterError("Nothing was saved yet. Read the warning above, and then save again.")
    change_rules(play, draft)
    visit.afterwards.append(partial(_forget_unchanged, visit))


@routes.post("/rules/careers")
def compare_careers(visit: Visit) -> Response:
    saved = visit.game.read().rules
    proposed, _ = proposed_rules(saved, visit.drafts[DRAFT])
    service = visit.drafts[PREVIEW_DRAFT].get("service", SERVICES[0])
    trials = proposed_trials(saved, proposed, Order(service, terms=SAMPLE_TERMS))
    # With the same seed each time, a figure moves only when the rules do.
    surveys = {
        heading: visit.in_worker(partial(trial.run, SAMPLE_SIZE, Random(0)))
        for heading, trial in trials.items()
    }
    return visit.part(
        "parts/rule_careers", report=report(surveys), size=SAMPLE_SIZE, terms=SAMPLE_TERMS
    )


@routes.command("/rules/skill", "skills")
def skill(visit: Visit, play: Play) -> None:
    define_skill(play, visit["skill"], visit["rarity"])


@routes.command("/rules/remove-skill", "skills")
def remove(visit: Visit, play: Play) -> None:
    remove_skill(play, visit["skill"])
