"""The floor: Daphne passing each message on to a room, with no rules and nothing stored."""

import json
from collections import defaultdict

rooms = defaultdict(list)
# About the size of a real state.
STATE = {
    "type": "state",
    "game": "0" * 16,
    "phase": "choosing",
    "try": 1,
    "turn": 0,
    "drawn": f"/shells/{'0' * 16}.webp",
    "collected": [5, 11],
    "missed": [8],
    "scores": [0] * 4,
    "tries": [0] * 4,
    "gone": [],
    **dict.fromkeys(["ms_left", "ms_total", "verdict", "pause", "outcome", "winners", "ranks"]),
}


async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    room = rooms[scope["path"]]
    room.append(send)
    try:
        await send({"type": "websocket.send", "text": json.dumps(STATE | {"version": 1})})
        while text := (await receive()).get("text"):
            command = json.loads(text)
            state = STATE | {"version": command["version"] + 1, "hand": command["place"]}
            frame = {"type": "websocket.send", "text": json.dumps(state)}
            for member in tuple(room):
                await member(frame)
    finally:
        room.remove(send)
