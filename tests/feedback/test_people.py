import json
from datetime import timedelta

import time_machine
from django.utils import timezone

from feedback import people
from feedback.models import Feedback, MeToo
from games.models import Player
from tests.feedback.helpers import item


def test_merging_keeps_everything_and_counts_a_person_once():
    guest, player = Player.objects.create(), Player.objects.create()
    guests, both, one = item(sender=guest), item(), item()
    for wish, who in [(both, guest), (both, player), (one, guest), (guests, player)]:
        MeToo.objects.create(feedback=wish, player=who)
    people.merge(guest, player)
    guest.delete()
    assert list(player.feedback.all()) == [guests]
    assert sorted(MeToo.objects.values_list("feedback", flat=True)) == [both.pk, one.pk]


def test_a_person_can_export_and_erase_their_own():
    player = Player.objects.create()
    item("Mine", sender=player, browser="Hamaguri/7", response="Thanks")
    theirs = item("Theirs", sender=Player.objects.create())
    MeToo.objects.create(feedback=theirs, player=player)
    data = json.loads(json.dumps(people.export(player)))
    assert [(row["text"], row["browser"], row["response"]) for row in data["sent"]] == [
        ("Mine", "Hamaguri/7", "Thanks")
    ]
    assert data["me_too"] == [theirs.key]
    people.forget(player)
    assert (list(Feedback.objects.all()), MeToo.objects.count()) == ([theirs], 0)


def test_retention_is_bounded_and_spares_what_is_public_or_unread():
    sender = Player.objects.create()
    for publication in ("rejected", "spam", "withdrawn", "waiting", "published"):
        item(publication, publication, sender=sender, browser="Hamaguri/7")
    lapsed = item("Yamada: clock", public_text="clock")

    def after(days, **options):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            return people.apply_retention(**options)

    assert after(89) == 0
    assert after(91, at_most=2) == 3
    assert after(91) == 1
    assert set(Feedback.objects.values_list("text", flat=True)) == {"waiting", "published", "clock"}
    assert Feedback.objects.filter(browser="").get() == lapsed
    assert after(181) == 2
    assert not Feedback.objects.exclude(browser="").exists()
