"""Presets, and the pages of a party as large as a class."""

import re

import pytest

from games.models import Game, HouseRules, Player, Seat
from games.models.shells import shell_path
from parties import membership

USUAL = HouseRules().as_dict()
HEIAN = USUAL | {"pairs": 360, "order": "open", "time_limit": 0}


@pytest.fixture
def _many_shells(shell_set):
    pair = shell_set.pairs.first()
    for number in range(shell_set.pairs.count(), 360):
        pair.pk, pair.number, pair.ground, pair.drawn = None, number, shell_path(), shell_path()
        pair.save()


def at_a_glance(someone):
    markup = someone.see("panel/").text.split('class="glance">')[1].split("</div>")[0]
    return " ".join(re.sub(r"<.*?>", "", markup).split())


def pressed(host):
    return re.findall(r'value="(\w+)"\s+aria-pressed="true"', host.see("panel/").text)


@pytest.mark.usefixtures("_many_shells")
@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"mode": "friends", "preset": "short"}, USUAL | {"pairs": 12}),
        ({"mode": "friends", "preset": "standard"}, USUAL),
        ({"mode": "solo", "preset": "heian"}, HEIAN),
        ({"mode": "cpu", "preset": "heian", "players": 3}, HEIAN),
        ({"mode": "solo", "preset": "heian", "time_limit": 60}, HEIAN | {"time_limit": 60}),
    ],
)
def test_a_party_starts_from_a_preset_and_single_rules_win(person, fields, rules):
    party = person().create(**fields).party
    assert party.rules.as_dict() == rules
    assert party.is_playing == (fields["mode"] != "friends")


def test_a_preset_undoes_changes_and_everyone_sees_them_until_then(host, guest):
    assert pressed(host) == ["standard"]
    host.do("rules", preset="short", time_limit=0, deal="alike")
    changed = "Short, with changes: Time limit No limit Deal Look-alikes"
    assert (at_a_glance(host), at_a_glance(guest), pressed(host)) == (changed, changed, [])
    host.do("rules", preset="short")
    assert host.party.rules.as_dict() == USUAL | {"pairs": 12}
    assert (at_a_glance(guest).split(".")[0], pressed(host)) == ("Short", ["short"])
    assert host.do("rules", preset="endless").status_code == 400


def test_a_class_that_came_early_is_offered_seats(host, guest):
    for _pupil in range(28):
        membership.join(host.party, Player.objects.create(), role="player")
    assert "24 more people want a seat" in host.see().text
    assert "seat-all" not in guest.see().text
    host.do("rules", order="open")
    assert host.party.members.seated().count() == 30
    assert "Preside without playing" in host.see().text


def test_forty_ranks_fold_to_the_leaders_and_my_row_but_fill_the_big_screen(host, guest):
    host.do("rules", order="open")
    for _pupil in range(38):
        membership.join(host.party, Player.objects.create(), role="player")
    host.do("start")
    host.do("end")
    Game.objects.update(outcome="win")
    for seat in Seat.objects.all():
        rank = 30 if seat.name == "Ren" else seat.number + 1
        Seat.objects.filter(pk=seat.pk).update(rank=rank, result="win" if rank < 6 else "loss")
    page = guest.see().text
    assert "Your rank: 30 of 40" in page
    assert "4 players share the win" in page
    assert (page.count('folded"'), page.count('mine"')) == (34, 1)
    tables = guest.see("screen/").text.split("<tbody>")[1:]
    assert [table.split("</tbody>")[0].count("<tr") for table in tables] == [14, 14, 12]
