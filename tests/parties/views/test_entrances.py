from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.models import HouseRules, Player
from parties import membership
from parties.models import Party


def test_playing_with_friends_opens_a_lobby_with_default_rules(person):
    host = person().create()
    assert host.party.game is None
    assert host.party.rules.as_dict() == HouseRules().as_dict() | {"pairs": 26, "time_limit": 20}
    assert host.member.is_host
    assert 'data-view="lobby"' in host.see().text


@pytest.mark.parametrize(
    ("fields", "cpus"),
    [
        ({"mode": "solo", "players": 4}, [""]),
        ({"mode": "cpu"}, ["", "normal"]),
        ({"mode": "cpu", "players": 3, "strength": "hard"}, ["", "hard", "hard"]),
        ({"mode": "cpu", "cpus": 5, "strength": "easy"}, ["", *["easy"] * 5]),
    ],
)
def test_solo_and_computer_games_start_at_once(person, fields, cpus):
    player = person().create(pairs=12, time_limit=0, **fields)
    game = player.party.game
    assert [seat.cpu for seat in game.seats.all()] == cpus
    assert game.rules.as_dict() == HouseRules().as_dict() | {"pairs": 12, "time_limit": 0}
    assert 'data-view="table"' in player.see().text


def test_the_home_pages_computer_options_seat_no_computer_among_friends(person):
    assert person().create(players=2, strength="normal").party.members.count() == 1


@pytest.mark.parametrize(
    "fault", [{"mode": ""}, {"mode": "x"}, {"time_limit": "7"}, {"cpus": "40"}, {"strength": "\0"}]
)
def test_a_bad_form_comes_back_with_the_reason_and_what_was_typed(client, fault):
    response = client.post("/parties/", {"mode": "cpu", "name": "<花子>", "pairs": 12} | fault)
    assert response.status_code == 400
    assert 'role="alert"' in response.text
    assert 'value="&lt;花子&gt;"' in response.text
    assert response.context["form"]["pairs"].value() == "12"
    assert not Party.objects.exists()
    assert not Player.objects.exists()


def test_starting_parties_without_end_is_refused_with_a_wait(person):
    player = person().create()
    answers = [player.post("/parties/", {"mode": "friends"}) for _ in range(31)]
    assert answers[-1].status_code == 429
    assert answers[-1]["Retry-After"] == "60"
    assert "too many at once" in answers[-1].text


@pytest.mark.parametrize(
    ("method", "path"), [("get", "/parties/"), ("post", "/join/"), ("get", "/p/AB34CD/join/")]
)
def test_the_wrong_method_gets_a_page(client, method, path):
    response = getattr(client, method)(path)
    assert response.status_code == 405
    assert method.upper() not in response["Allow"]
    assert "Go to the home page" in response.text


def test_every_spelling_of_a_code_leads_to_the_one_address(client, host):
    Party.objects.update(code="AB34CD")
    for typed in ("ａｂ３\u3000４ｃｄ", "AB3-4CD", "あそぼう http://x.example/p/AB34CD/ きてね"):
        assert client.get("/join/", {"code": typed}).url == "/p/AB34CD/"
    for path in ("/p/ab34cd/", "/p/ＡＢ３ー４ＣＤ/", "/p/AB34CD/です", "/p/AB34CD/)."):
        assert client.get(path).url == "/p/AB34CD/"
    assert client.get("/p/ab34cd/screen/?x=1").url == "/p/AB34CD/screen/?x=1"
    assert client.get("/p/ab34cd", follow=True).redirect_chain[-1][0] == "/p/AB34CD/"


@pytest.mark.parametrize("path", ["/join/?code=<b>ZZ9", "/p/<b>ZZ9/", "/p/<b>ZZ9/screen/"])
def test_a_wrong_code_gets_the_box_again(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert "No party has this code" in response.text
    assert 'value="&lt;b&gt;ZZ9"' in response.text


def test_an_expired_code_says_that_it_may_have_expired(host):
    Party.objects.update(active_at=timezone.now() - timedelta(hours=25))
    response = host.see()
    assert response.status_code == 404
    assert "expired" in response.text


def test_guessing_codes_is_stopped_but_members_still_get_in(host):
    answers = [host.get("/join/", {"code": "ZZZZZ2"}).status_code for _ in range(21)]
    assert answers == [404] * 20 + [429]
    assert host.see().status_code == 200


def test_a_link_preview_gets_a_title_and_picture_and_changes_nothing(host, stranger):
    def records():
        return host.party.revision, Player.objects.count(), Session.objects.count()

    before = records()
    response = stranger.see(headers={"User-Agent": "facebookexternalhit/1.1;line-poker/1.0"})
    assert response.status_code == stranger.head(f"/p/{host.code}/").status_code == 200
    preview = response.context["preview"]
    assert host.code in preview["title"]
    assert preview["image"].startswith("http://testserver/static/")
    for name in ("title", "image"):
        assert f'property="og:{name}" content="{preview[name]}"' in response.text
    assert "sessionid" not in response.cookies
    assert records() == before


@pytest.mark.parametrize("role", ["player", "watcher"])
def test_joining_takes_the_role_asked_for(host, stranger, role):
    assert stranger.do("join", role=role, name=" 🐚花子 ").url == f"/p/{host.code}/"
    assert (stranger.member.role, stranger.member.name) == (role, "🐚花子")


def test_joining_without_a_role_keeps_the_name_typed(stranger):
    response = stranger.do("join", role="king", name="𠮷田")
    assert response.status_code == 400
    assert "Role: " in response.text
    assert 'value="𠮷田"' in response.text


def test_with_every_seat_taken_the_invite_offers_watching(host, stranger):
    for _ in range(5):
        host.do("computers")
    page = stranger.see().text
    assert "Every seat is taken" in page
    assert "Watch, and wait for a seat" in page


def test_each_closed_door_says_why(host, guest, stranger, monkeypatch):
    def turned_away(someone, status, words):
        assert words in someone.see().text
        response = someone.do("join", role="watcher")
        assert (response.status_code, words in response.text) == (status, True)

    host.do_to(guest, "remove")
    assert "The host removed you" in guest.see().text
    host.do_to(guest, "ban")
    turned_away(guest, 403, "banned you")
    host.do("lock")
    turned_away(stranger, 403, "is locked")
    host.do("unlock")
    monkeypatch.setattr(membership, "MAX_WATCHERS", 0)
    for _ in range(5):
        host.do("computers")
    turned_away(stranger, 409, "is full")


def test_a_projector_joins_as_a_watcher_with_one_tap(host, stranger):
    assert f"/p/{host.code}/screen/join/" in stranger.see("screen/").text
    assert stranger.do("screen/join").url == f"/p/{host.code}/screen/"
    assert (stranger.member.role, stranger.member.name) == ("watcher", "Big screen")
    page = stranger.see("screen/").text
    assert "Aoi" in page
    assert "<form" not in page
    assert stranger.create().member.name != "Big screen"


def test_a_host_who_opens_the_big_screen_keeps_seat_and_name(host):
    host.do("screen/join")
    assert (host.member.role, host.member.name) == ("player", "Aoi")
    assert "<form" not in host.see("screen/").text
