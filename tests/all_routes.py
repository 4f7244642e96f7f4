"""The site's whole route table, for the tests that must cover a new route without being told."""

import re

OPEN_TO_ALL = {"/join/{token}", "/notice", "/static/{name:path}"}


def every_route(site, campaign):
    """Each method and address of the whole route table, aimed at Teller."""
    for route in site.routes:
        if route.path not in OPEN_TO_ALL:
            for method in route.methods:
                yield method, re.sub(r"{\w+}", campaign.id("Teller"), route.path)
