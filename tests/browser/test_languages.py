"""Japanese and English, side by side."""

from playwright.sync_api import expect

from tests.browser.lobby_steps import open_drawer
from tests.browser.table import FAST, STILL, Person
from tests.support import english

SPILLS = "document.documentElement.scrollWidth > innerWidth"


def switch(scope, name):
    return scope.get_by_role("link", name=name, exact=True)


def test_a_japanese_and_an_english_browser_share_one_table(server_at, new_phone, new_laptop):
    server = server_at(FAST)
    aoi = Person(new_phone(server, locale="ja-JP", **STILL), server).create(
        "friends", name="あおい"
    )
    ren = Person(new_laptop(server, **STILL), server).join(aoi.code, name="れん")
    aoi.act("computers", strength="easy")
    expect(aoi.page.locator("#people")).to_contain_text("CPU")
    expect(ren.page.locator("#people")).to_contain_text("Computer")

    aoi.act("start")
    expect(aoi.page.locator(".score-name")).to_have_text(["あおい", "れん", "CPU"])
    expect(ren.page.locator(".score-name")).to_have_text(["あおい", "れん", "Computer"])
    expect(aoi.check_button).to_have_text("合わせる")
    expect(ren.check_button).to_have_text("Check")
    # The computer may play first. With no time limit, the game then waits for a person.
    aoi.when_there(
        '#table[data-phase="choosing"] .score-card:not(:last-child)[aria-current="true"]'
    )
    number = int(aoi.table.get_attribute("data-try"))
    ren.expect_try(number)
    (aoi if aoi.is_on_turn else ren).play()
    for person, verdict in ((aoi, "あたり"), (ren, "Match")):
        person.expect_try(number + 1)
        assert verdict in person.heard("verdicts")
    assert english.in_page(aoi.table.inner_html(), {"CPU", "Enter", "Shift"}) == []
    assert english.in_page(" ".join(filter(None, aoi.heard("announced"))), {"CPU"}) == []

    open_drawer(ren.page)
    switch(ren.page.locator("#drawer"), "日本語").click()
    ren.expect_try(number + 1)
    expect(ren.check_button).to_have_text("合わせる")
    expect(ren.page.locator(".score-card.is-you")).to_contain_text("れん")

    aoi.act("end")
    expect(aoi.page.locator("#results")).to_contain_text("CPU")
    assert not aoi.page.evaluate(SPILLS)


def test_the_switch_keeps_the_page_and_outlasts_it(server, new_phone):
    page = new_phone(server, locale="ja-JP")
    page.goto("/rules/")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    assert not page.evaluate(SPILLS)
    switch(page, "English").click()
    expect(page.locator("h1")).to_have_text("How to play")

    page.goto("/admin/login/")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    switch(page, "日本語").click()
    expect(page.locator("#site-name")).to_have_text("貝覆い 管理画面")


def test_the_big_screen_has_the_switch(server, new_phone, new_laptop):
    host = Person(new_phone(server), server).create("friends", name="Aoi")
    screen = Person(new_laptop(server), server, host.code)
    screen.act("screen/join")
    screen.open("screen/")
    # The panel is fetched again from an address of its own, which the switch must not return to.
    host.act("computers", strength="easy")
    expect(screen.page.locator("#people")).to_contain_text("Computer")
    switch(screen.page, "日本語").click()
    expect(screen.page.locator("#watchers")).to_contain_text("大画面")
    assert screen.page.url.endswith(f"/p/{host.code}/screen/")
    expect(host.page.locator("#watchers")).to_contain_text("Big screen")
