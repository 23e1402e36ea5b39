from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

NASTY = '"><b>x</b>{{7}}'
AS_TEXT = "&quot;&gt;&lt;b&gt;x&lt;/b&gt;{{7}}"


def test_names_stay_text_on_every_page(host, guest, stranger, person):
    for someone in (host, guest, person().join(host.code, role="watcher")):
        someone.do_to(someone, "rename", name=NASTY)
    routes = ["", "panel/", "screen/", "screen/panel/", f"members/{guest.member.pk}/"]
    for step in ("lock", "start", "end"):
        pages = [host.see(route) for route in routes] + [guest.see()]
        if step == "lock":
            pages.append(stranger.see())
        for page in pages:
            assert AS_TEXT in page.text
            assert "<b>x" not in page.text
        host.do(step)
    assert "<b>x" not in guest.see().text


@pytest.mark.parametrize("route", ["panel/", "screen/panel/", "members/1/"])
def test_fragments_are_for_members(stranger, route):
    response = stranger.see(route)
    assert response.status_code == 403
    assert "Aoi" not in response.text


@pytest.mark.parametrize("route", ["", "panel/", "screen/", "screen/panel/", "qr.svg"])
def test_pages_are_read_only_and_never_cached(host, route):
    assert "no-store" in host.see(route)["Cache-Control"]
    assert host.post(f"/p/{host.code}/{route}").status_code == 405


def test_a_guest_is_offered_only_their_own_tools(host, guest):
    page = guest.see().text
    for route in ("start", "rules", "lock", "computers", f"members/{host.member.pk}"):
        assert f"/p/{host.code}/{route}/" in host.see().text
        assert f"/p/{host.code}/{route}/" not in page
    assert "26 pairs" in page
    assert guest.see(f"members/{host.member.pk}/").status_code == 403
    own = guest.see(f"members/{guest.member.pk}/").text
    assert "/rename/" in own
    assert "/ban/" not in own
    assert host.see("members/999999/").status_code == 404


def test_only_the_host_still_sees_a_removed_name(host, guest, person):
    silly, leaver = person().join(host.code, name="Silly"), person().join(host.code, name="Sora")
    host.do_to(silly, "remove")
    leaver.do("leave")
    assert "Silly" in host.see().text
    assert "Silly" not in guest.see().text
    assert "Silly" not in host.see("screen/").text
    assert 'data-presence="left"' in guest.see().text


@pytest.mark.parametrize("started", [False, True])
def test_a_full_party_costs_no_more_queries_and_is_fetched_less_often(host, guest, person, started):
    def cost():
        with CaptureQueriesContext(connection) as queries:
            host.see("panel/")
            host.see("screen/panel/")
            rest_ms = guest.see("panel/").context["rest_ms"]
        return len(queries), rest_ms

    if started:
        host.do("start")
    cost()  # A day's first visit is noted, at some cost.
    queries, rest_ms = cost()
    for _ in range(30):
        person().join(host.code)
    assert cost()[0] == queries <= 25
    assert cost()[1] > 3 * rest_ms


def test_a_polled_command_with_no_token_is_refused_in_the_protocols_terms(host, person):
    response = person(enforce_csrf_checks=True).post(f"/p/{host.code}/live/")
    assert (response.status_code, response.json()) == (403, [{"type": "refused", "reason": "csrf"}])


def test_line_gets_a_link_that_opens_in_the_phones_own_browser(host, settings):
    settings.PUBLIC_URL = "https://kaioi.example"
    invite = host.see().context["invite"]
    assert invite.url == f"https://kaioi.example/p/{host.code}/"
    (message,) = parse_qs(urlsplit(invite.line_url).query)["text"]
    assert message.endswith(f"\n{invite.url}?openExternalBrowser=1")


def test_a_link_that_no_phone_could_open_comes_with_advice(host, settings):
    assert "make lan" in host.see(headers={"Host": "localhost:8000"}).text
    settings.LISTEN_HOST, settings.LAN_ADDRESSES = "0.0.0.0", ["192.168.1.5"]
    page = host.see(headers={"Host": "localhost:8000"}).text
    assert f"http://192.168.1.5:8000/p/{host.code}/" in page
    assert "make lan" not in page
