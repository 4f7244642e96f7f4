"""The publisher's notice, which every page must lead to."""

from pathlib import Path

from all_routes import every_route

LINES = (Path(__file__).parents[2] / "NOTICE.md").read_text(encoding="utf-8").splitlines()
NOTICE = " ".join(line.removeprefix("> ") for line in LINES if line.startswith("> "))


def holds_notice(page):
    return NOTICE in " ".join(page.split())


def test_anyone_can_read_the_whole_notice(browse):
    page = browse().read("/notice")
    assert "90 days" in NOTICE
    assert holds_notice(page)
    assert "Spinward" not in page


def test_every_page_links_to_the_notice_or_holds_it(site, campaign, referee, browse):
    dan, pages = browse("Hotjets"), 0
    for method, path in every_route(site, campaign):
        if method == "GET" and not path.endswith("/live"):
            page = (dan if path.startswith("/player") else referee).get(path).text
            if page.startswith("<!doctype"):
                assert 'href="/notice"' in page or holds_notice(page), path
                pages += 1
    assert pages > 15
    assert holds_notice(dan.read("/player/saved"))
    # The Table has no room for the footer.
    assert 'href="/notice"' in referee.read("/referee").partition("</header>")[0]
