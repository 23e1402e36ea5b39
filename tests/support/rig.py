"""The site, plus routes under /rig/ with no defences, so that only the server's own can act."""

import asyncio
import json

import psutil

from kaioi_site.asgi import application as site


async def application(scope, receive, send):
    if not scope["path"].startswith("/rig/"):
        await site(scope, receive, send)
    elif scope["type"] == "http":
        await count_body(receive, send)
    elif scope["path"] == "/rig/undecided":
        await receive()
        print("Undecided")
        await receive()
    else:
        await receive()
        await send({"type": "websocket.accept"})
        await SOCKETS[scope["path"]](receive, send)


async def count_body(receive, send):
    headers = [(b"memory", str(psutil.Process().memory_info().rss).encode())]
    size, more = 0, True
    while more:
        message = await receive()
        size, more = size + len(message["body"]), message["more_body"]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": str(size).encode()})


async def echo_twice(receive, send):
    while text := (await receive()).get("text"):
        await send({"type": "websocket.send", "text": json.dumps({"type": "echo", "of": text * 2})})


async def deaf(receive, send):
    await asyncio.sleep(2)


async def talk_for_ever(receive, send):
    gone = asyncio.ensure_future(receive())
    sent = 0
    while not gone.done():
        await send({"type": "websocket.send", "text": "x" * 10_000})
        sent += 10_000
        await asyncio.sleep(0.001)
    print(f"Talked for {sent} bytes")


SOCKETS = {"/rig/echo": echo_twice, "/rig/deaf": deaf, "/rig/talk": talk_for_ever}
