"""The Players page's switches: who is let in, from the local network and from the internet."""

from anyio import from_thread
from starlette.responses import Response

from muster.app.inputs import number_in
from muster.app.seats import addresses
from muster.rules.errors import MusterError
from muster.web.routing import Routes
from muster.web.serving.public_address import DEFAULT_PORT, PublicAddress
from muster.web.visit import Visit

routes = Routes("referee", under="/referee/players", local_only=True)


@routes.post("/phones")
def phones(visit: Visit) -> Response:
    network, site = visit.open_campaign.network, visit.request.app
    if visit["let_in"] == "yes":
        from_thread.run(network.let_in, site)
        if network.public and not network.public_url:
            from_thread.run(network.let_in_remote, site, network.public)
    else:
        from_thread.run(network.shut_out)
    return visit.told([], [])


@routes.post("/remote")
def let_remote_players_in(visit: Visit) -> Response:
    port = number_in(visit["public_port"] or DEFAULT_PORT, 1, 65535, "public_port")
    public = PublicAddress(visit["public_url"], port)
    from_thread.run(visit.open_campaign.network.let_in_remote, visit.request.app, public)
    addresses.remember_public(public.url, public.port)
    return visit.told([], [])


@routes.post("/remote/stop")
def stop_remote_play(visit: Visit) -> Response:
    from_thread.run(visit.open_campaign.network.stop_remote)
    return visit.told([], [])


@routes.post("/remote/check")
def check(visit: Visit) -> Response:
    network = visit.open_campaign.network
    if not network.public or not network.public_url:
        raise MusterError("Let remote players in first.")
    network.public.check()
    return visit.told([], [f"From this computer, {network.public.url} leads to this table."])
