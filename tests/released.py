"""What each release stored and showed. These fixtures are never remade.

Muster 0.1.0 wrote those of format 1, 0.2.0 those of format 2, and 0.3.0 those of format 3, through
its commands, its pages and the functions behind them.

- `format-N.sqlite` is a played campaign with every kind of event, and `format-N.jsonl` its export.
  From format 2, `format-N-campaign.json` has the state that the release made of it, and its links
  and sessions. From format 3, it has the ledgers too.
- `format-N-folder.json`, from format 3, has the files that the release kept for that campaign in
  Muster's own folder, and what a page showed of each draft. `{place}` stands for the hash of the
  campaign's path. `format-N-earlier.sqlite` is a backup from just before a link was revoked.
- `format-N-attempts.sqlite` is a campaign of seeded careers with random options and answers, picked
  so that they stand at different questions and endings, under each kind of tables and on worlds.
  `format-N-attempts.json` has each seat's link and session, what the release showed for each
  attempt and, for a half-made one, how the release went on with it.
- `format-N-worlds.json` has world files, their careers as `plain_careers` writes them, and the dice
  and answers of seeded rolls on them, with the sheets that came of those.
- `format-N-sheets.json` has parties in each text form that the release wrote, with their sheets.
- `format-N-secrets.jsonl`, for formats 1 and 2, is an export of a campaign whose secrets the
  release showed to players.
"""

import gzip
import json
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import msgspec

from muster.rules.characters import Character
from muster.rules.dice import Throw
from muster.views.campaign.ledger import ledger, row_record

FIXTURES = Path(__file__).with_name("fixtures")
FORMATS = (1, 2, 3)
# By format: the edition of the tables, and the procedure for careers, that its release had.
EDITIONS = {1: 1, 2: 2, 3: 2}
PROCEDURES = {1: 1, 2: 2, 3: 2}
_FIRST_FIELDS = (
    *("name", "characteristics", "age", "service", "branch", "rank", "rank_title", "noble_title"),
    *("terms", "alive", "cash", "pension", "benefits", "skills", "world", "career", "notes"),
)
_SECOND_FIELDS = (*_FIRST_FIELDS, "grade", "awards", "schools")
_SHEET_FIELDS = {1: _FIRST_FIELDS, 2: _SECOND_FIELDS, 3: _SECOND_FIELDS}


def formats_from(first):
    return [version for version in FORMATS if version >= first]


def unpacked(version, ending):
    return gzip.decompress((FIXTURES / f"format-{version}{ending}.gz").read_bytes())


def campaign_file(version):
    if version == 1:
        return (FIXTURES / "format-1.sqlite").read_bytes()
    return unpacked(version, ".sqlite")


@cache
def recorded(version, name):
    return json.loads(unpacked(version, f"-{name}.json"))


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def as_released(version, sheet):
    """The fields that a sheet had in that release, from a sheet or from its JSON."""
    sheet = msgspec.convert(sheet, Character)
    return {field: getattr(sheet, field) for field in _SHEET_FIELDS[version]}


def as_recorded(now, then):
    """JSON without the keys that its recorded counterpart lacks, since fields may be added."""
    if isinstance(now, dict) and isinstance(then, dict) and then:
        return {key: as_recorded(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_recorded, now, then))
    return now


class Recording:
    """Dice and player, both from a fixture."""

    def __init__(self, tape):
        self.throws, self.draws, self.answers = (
            list(tape[part]) for part in ("throws", "draws", "answers")
        )

    def throw(self, count, purpose):
        faces = tuple(self.throws.pop(0))
        assert len(faces) == count, purpose
        return Throw(sum(faces), faces)

    def draw(self, weights):
        return self.draws.pop(0)

    def choose(self, topic, options, recruit):
        assert self.answers[0] in options, topic
        return self.answers.pop(0)


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.select, self.textarea = set(), None, None

    def handle_starttag(self, tag, attributes):
        its = dict(attributes)
        name, kind = its.get("name"), its.get("type")
        if tag == "select":
            self.select = name
        elif tag == "textarea":
            self.textarea = name
        elif tag == "option" and "selected" in its:
            self.found.add((self.select, its.get("value")))
        elif tag == "input" and (kind not in ("hidden", "checkbox", "radio") or "checked" in its):
            self.found.add((name, its.get("value")))

    def handle_data(self, text):
        if self.textarea:
            self.found.add((self.textarea, text.removeprefix("\n")))

    def handle_endtag(self, tag):
        self.textarea = None


def controls(page):
    """The name and value of each box, tick and choice that a page shows."""
    parser = _Controls()
    parser.feed(page)
    return parser.found


def plain_state(campaign):
    """A campaign's state as JSON."""
    members = {
        id: msgspec.structs.asdict(member)
        | {"history": member.history}
        | {"banked": {"/".join(key): days for key, days in member.banked.items()}}
        for id, member in campaign.members.items()
    }
    state = msgspec.structs.asdict(campaign) | {"members": members, "fund": campaign.fund}
    state = json.loads(msgspec.json.encode(state))
    for fighter in (*state["members"].values(), *state["animals"].values()):
        del fighter["packed_history"]
    return state | {"earned_in_secret": sorted(campaign.earned_in_secret)}


def plain_ledgers(game):
    """By name, each account's and character's ledger as JSON, with the oldest row first."""
    story, found = game.chronicle(), {}
    for purse in (*story.campaign.accounts.values(), *story.campaign.members.values()):
        rows = ledger(story.campaign, purse.id, reversed(story.of_purse(purse.id)))
        found[purse.name] = [row_record(row) for row in rows][::-1]
    return found
