"""From a match to its painting in the album, in the browser."""

from playwright.sync_api import expect

from tests.browser.table import FAST, STILL, Person
from tests.browser.test_history import played


def test_a_finished_game_fills_the_album_with_its_paintings(server_at, new_phone):
    server = server_at(FAST)
    me = Person(new_phone(server, **STILL), server).create("solo")
    me.expect_try(1)
    insides = server.deal(played(server, me.code, ""))["insides"]

    page = me.page
    page.goto("/history/")
    page.get_by_role("link", name="Album").tap()
    found = page.locator(".album-find img")
    expect(found).to_have_count(12)
    assert {img.get_attribute("src") for img in found.all()} == set(insides)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    title = found.first.get_attribute("alt")
    found.first.tap()
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    large = page.get_by_role("img", name=title)
    expect(large).to_have_js_property("naturalWidth", 320)
    expect(page.get_by_role("link", name="Next")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Whole album").tap()
    expect(found.first).to_be_in_viewport()
