from django.utils import timezone

from parties.live import presence
from parties.models import Presence, Worker


async def test_closing_one_of_two_tabs_does_not_mark_a_player_away(live):
    friends = await live.gather("Aoi", "Ren", time_limit=0)
    aoi = await live.open(friends, "Aoi")
    assert aoi.party["away"] == [1]
    first, second = await live.open(friends, "Ren"), await live.open(friends, "Ren")
    await live.chores()
    assert aoi.party["away"] == []
    await first.close()
    await live.chores()
    assert aoi.party["away"] == []
    await second.close()
    await live.wait(1)
    await live.chores()
    assert aoi.party["away"] == [1]
    assert (await live.db(friends.member, "Ren")).seen_at == timezone.now()


async def test_polling_counts_as_here_for_ten_seconds(live):
    friends = await live.gather("Aoi", "Ren", time_limit=0)
    aoi = await live.open(friends, "Aoi")
    live.hub.rooms[friends.id].note_poll(friends["Ren"].pk)
    await live.wait(9)
    await live.chores()
    assert aoi.party["away"] == []
    await live.wait(2)
    await live.chores()
    assert aoi.party["away"] == [1]


async def test_the_people_of_a_dead_process_become_away(live):
    friends = await live.gather("Aoi", "Ren", time_limit=0)
    await live.chores()
    await live.db(friends.connect, "Ren")
    aoi = await live.open(friends, "Aoi")
    await live.chores()
    assert aoi.party["away"] == []
    await live.wait(11)
    await live.chores()
    assert aoi.party["away"] == [1]


async def test_a_process_taken_for_dead_writes_its_people_again(live):
    friends = await live.gather("Aoi", time_limit=0)
    await live.open(friends, "Aoi")
    await live.chores()
    await live.db(presence._clear_workers, [live.hub.id])
    await live.chores()
    assert await live.db(Presence.objects.count) == 1


async def test_stopping_sends_sockets_off_to_reconnect_and_signs_out(live):
    _, tab = await live.seat("Aoi")
    await live.chores()
    await live.hub.stop()
    assert tab.close_code == 4503
    assert await live.db(Worker.objects.count) == 0
