"""A class plays the full game, in open order, on a real server."""

import asyncio
import json
from collections import Counter
from random import Random

from tests.support.bots import assert_all_that_was_seen_is_in_the_log

PUPILS = 30


async def test_thirty_clients_play_all_360_pairs(new_server, new_client):
    server = new_server(speed=250, pairs=360)
    teacher, pupils = new_client(server), [new_client(server) for _ in range(PUPILS)]
    code = await teacher.create(pairs=360, order="open", time_limit=0)
    await teacher.join(code, role="watcher")
    await asyncio.gather(*(pupil.join(code) for pupil in pupils))
    projector, *sockets = [await person.connect() for person in (teacher, *pupils)]
    await teacher.start()
    table = await projector.until(type="table")
    rings = Counter(place["ring"] for place in table["places"])
    assert list(rings.values()) == [12, 19, 26, 33, 40, 47, 54, 61, 68]
    deal, rng = server.deal(table["game"]), Random(7)
    for socket in sockets:
        await socket.until(type="table")
    by_seat = {socket.table["you"]: socket for socket in sockets}

    # Three race for every try. Whoever wins it, the tally follows what was really called.
    tally, misses, callers = Counter(), 0, {}
    while (state := await projector.until(type="state"))["phase"] != "finished":
        left = deal["answers"][len(state["collected"]) :]
        if state["phase"] == "checking":
            assert callers[state["turn"]] == state["hand"]
            tally[state["turn"]] += state["hand"] == left[0]
            misses += state["hand"] != left[0]
        elif state["phase"] == "choosing":
            free = [seat for seat, ms in enumerate(state["out_ms"]) if not ms]
            callers = {
                seat: left[0] if rng.random() < 0.85 else rng.choice(left)
                for seat in rng.sample(free, 3)
            }
            for seat, place in callers.items():
                await by_seat[seat].check(place, state)

    scores = [tally[seat] for seat in range(PUPILS)]
    assert (state["scores"], sum(scores)) == (scores, 360)
    assert state["winners"] == [seat for seat in range(PUPILS) if scores[seat] == max(scores)]
    assert sum(state["tries"]) == 360 + misses > 360
    for socket in sockets:
        assert await socket.until(phase="finished") == state
    assert [seat["pairs"] for seat in server.seats(table["game"])] == scores
    seen = [message for message in projector.messages if message["type"] == "state"]
    assert_all_that_was_seen_is_in_the_log(server, seen)
    assert max(len(json.dumps(each, separators=(",", ":"))) for each in seen) < 3000
