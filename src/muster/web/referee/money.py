"""The Money page, and the ledger of each account and character."""

from functools import partial

from starlette.responses import Response

from muster.app.game import Play
from muster.app.money import accounts, cash, charges
from muster.campaign.events import FUND, Charge
from muster.campaign.state import Account, Campaign
from muster.rules.errors import MusterError
from muster.web.lists import SPLIT
from muster.web.routing import Routes
from muster.web.shared import dealing
from muster.web.shared.ledgers import ledger_file, ledger_page
from muster.web.visit import Visit

routes = Routes("referee", under="/referee/money")


@routes.get("")
def money(visit: Visit) -> Response:
    campaign = visit.game.read()
    in_use = {None, *(a.id for a in campaign.open_accounts), *(m.id for m in campaign.active)}
    # In a fixed order, so that a row does not move when it is used.
    again = sorted(
        (each for each in campaign.recent_payments if {*each.among, each.other} <= in_use),
        key=lambda each: (each.reason.casefold(), each.among, each.other or "", each.amount > 0),
    )
    party = {member.id for member in campaign.party}
    others = [
        *(account for account in campaign.accounts.values() if account.closed),
        *(each for each in campaign.members.values() if each.balance and each.id not in party),
    ]
    due = sorted(campaign.charges.values(), key=lambda each: (each.next_due, each.amount < 0))
    listing = visit.listed("purses", others, text=lambda purse: purse.name)
    return visit.page("money", campaign, again=again, due=due, others=listing)


@routes.command("/pay", "pay")
def pay(visit: Visit, play: Play) -> None:
    campaign, payer, payee = play.campaign, visit["from"], visit["to"]
    if (amount := visit.cash("amount")) < 0:
        raise MusterError("Leave out the minus sign. From and To decide who pays.", "amount")
    if payer == payee:
        raise MusterError("Choose who pays or who receives. They cannot be the same.", "to")
    if payer == SPLIT or not payee:
        whose, other, amount = payer, payee, -amount
    else:
        whose, other = payee, payer
    ids = [id for id in visit.each("who") if id != other] if whose == SPLIT else [whose]
    among = [cash.purse(campaign, id) for id in ids]
    cash.share(play, among, amount, visit["reason"], cash.purse(campaign, other) if other else None)


@routes.command("/repeat", "pay")
def repeat_payment(visit: Visit, play: Play) -> None:
    among = [cash.purse(play.campaign, who) for who in visit.each("who")]
    other = cash.purse(play.campaign, visit["other"]) if visit["other"] else None
    dealing.pay(visit, play, among, other)


def _any_purse(visit: Visit, campaign: Campaign) -> cash.Purse:
    """Find whose ledger is asked for. A closed account's ledger can still be read."""
    return campaign.accounts.get(visit["of"] or FUND) or cash.purse(campaign, visit["of"])


@routes.get("/ledger")
def ledger(visit: Visit) -> Response:
    story = visit.game.chronicle()
    purse = _any_purse(visit, story.campaign)
    values = ledger_page(visit, story, purse) | {"is_account": isinstance(purse, Account)}
    return visit.page("ledger", story.campaign, purse=purse, draft_key=_draft_key, **values)


@routes.get("/ledger.csv")
def ledger_csv(visit: Visit) -> Response:
    story = visit.game.chronicle()
    return ledger_file(visit, story, _any_purse(visit, story.campaign))


@routes.command("/open", "account open")
def open_account(visit: Visit, play: Play) -> None:
    accounts.open_account(play, visit["name"])


@routes.command("/rename", "account rename")
def rename(visit: Visit, play: Play) -> None:
    accounts.rename(play, accounts.find(play.campaign, visit["account"]), visit["name"])


@routes.command("/close", "account close")
def close(visit: Visit, play: Play) -> None:
    accounts.close(play, accounts.find(play.campaign, visit["account"]))


def terms_in(visit: Visit, campaign: Campaign, row: str = "") -> charges.Terms:
    """Read a charge's fields. Where a form has several charges, `row` ends each field's name."""
    payee = visit[f"payee{row}"]
    return charges.Terms(
        visit[f"note{row}"],
        visit.cash(f"amount{row}"),
        visit[f"every{row}"],
        visit[f"unit{row}"] == "yearly",
        visit[f"times{row}"],
        campaign.find(payee) if payee else None,
        bool(visit["income"]),
    )


def _draft_key(id: str) -> str:
    """Return the draft key for a charge's id or, for a new charge, for its account's id."""
    return f"charge/{id}"


def _charge(visit: Visit, campaign: Campaign) -> Charge:
    if visit["charge"] not in campaign.charges:
        raise MusterError("That standing charge has already been stopped.")
    return campaign.charges[visit["charge"]]


@routes.command("/charge", "account charge")
def charge(visit: Visit, play: Play) -> None:
    terms = terms_in(visit, play.campaign)
    if visit["charge"]:
        charges.change(play, _charge(visit, play.campaign), terms)
    else:
        charges.add(play, accounts.find(play.campaign, visit["account"]), terms)
    key = _draft_key(visit["charge"] or visit["account"])
    visit.afterwards.append(partial(visit.drafts.discard, key))


@routes.post("/discard")
def discard_edits(visit: Visit) -> Response:
    visit.drafts.discard(_draft_key(visit["charge"]))
    return visit.told([], [])


@routes.command("/stop", "account stop")
def stop(visit: Visit, play: Play) -> None:
    charges.stop(play, _charge(visit, play.campaign))
    visit.afterwards.append(partial(visit.drafts.discard, _draft_key(visit["charge"])))


@routes.command("/settle", "account settle")
def settle(visit: Visit, play: Play) -> None:
    if not (debt := play.campaign.debts.get(visit["debt"])):
        play.already_so("That is no longer owed.")
    elif visit["cancel"]:
        charges.cancel_debt(play, debt)
    else:
        charges.pay_debt(play, debt, 1 if visit["one"] else debt.count)
