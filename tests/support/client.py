"""One person's browser, reduced to the public protocol."""

import asyncio
import json
import re
import ssl

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE_S = 20
# Never used, as every address is plain HTTP, but httpx would load certificates for each client.
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Client:
    """Holds one set of cookies. `create` and `join` set `code`, which the rest then use."""

    def __init__(self, url):
        self.url = url
        self.code = None
        self.sockets = []
        self.http = httpx.AsyncClient(
            base_url=url, timeout=PATIENCE_S, trust_env=False, verify=NO_CERTIFICATES
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        await self.close()

    async def close(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))
        await self.http.aclose()

    async def get(self, path, **options):
        return await self.http.get(path, **options)

    async def csrf_header(self):
        if "csrftoken" not in self.http.cookies:
            (await self.get("/")).raise_for_status()
        return {"X-CSRFToken": self.http.cookies["csrftoken"]}

    async def post(self, path, **fields):
        """Sends a form, and returns the response whatever its status."""
        return await self.http.post(path, data=fields, headers=await self.csrf_header())

    async def submit(self, path, **fields):
        """Sends a form that must succeed."""
        response = await self.post(path, **fields)
        assert response.is_redirect, f"{path} gave {response.status_code}:\n{response.text}"
        return response

    async def create(self, mode="friends", **fields):
        response = await self.submit("/parties/", mode=mode, **fields)
        self.code = re.search(r"/p/(\w+)/", response.headers["location"])[1]
        return self.code

    async def join(self, code, role="player", **fields):
        await self.submit(f"/p/{code}/join/", role=role, **fields)
        self.code = code

    async def set_rules(self, **rules):
        await self.submit(f"/p/{self.code}/rules/", **rules)

    async def start(self):
        await self.submit(f"/p/{self.code}/start/")

    async def poll(self, **parameters):
        return (await self.get(f"/p/{self.code}/live/", params=parameters)).json()

    async def command(self, message):
        """Sends a command by the polling transport."""
        headers = await self.csrf_header()
        return (await self.http.post(f"/p/{self.code}/live/", json=message, headers=headers)).json()

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())

    async def connect(self, code=None, **options):
        """Opens a socket. `options` go to websockets' `connect`."""
        defaults = {"origin": self.url, "proxy": None, "ping_interval": None, "close_timeout": 2}
        connection = await connect(
            f"ws{self.url.removeprefix('http')}/ws/p/{code or self.code}/",
            additional_headers={"Cookie": self.cookie_header},
            **defaults | options,
        )
        self.sockets.append(Socket(connection))
        return self.sockets[-1]


class Socket:
    """Reads in the background. `messages` holds all that came; `until` walks through them."""

    def __init__(self, connection):
        self.connection = connection
        self.messages = []
        self._walked = 0
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        try:
            async for text in self.connection:
                self.messages.append(json.loads(text))
                self._news.set()
        except ConnectionClosed:
            pass
        finally:
            self._news.set()

    def latest(self, kind):
        return next((m for m in reversed(self.messages) if m["type"] == kind), None)

    party = property(lambda self: self.latest("party"))
    table = property(lambda self: self.latest("table"))
    state = property(lambda self: self.latest("state"))

    async def send(self, message):
        """Text and bytes go as they are, anything else as JSON."""
        await self.connection.send(
            message if isinstance(message, str | bytes) else json.dumps(message)
        )

    async def choose(self, place, state=None):
        await self._play("choose", place, state or self.state)

    async def check(self, place, state=None):
        await self._play("check", place, state or self.state)

    async def _play(self, kind, place, state):
        await self.send({"type": kind, "game": state["game"], "try": state["try"], "place": place})

    async def ready(self):
        await self.send({"type": "ready", "game": self.table["game"]})

    async def until(self, predicate=None, /, *, within_s=PATIENCE_S, **fields):
        """The next message, after the last one returned, with these fields and this predicate.

        Raises ConnectionError if the socket closes first.
        """
        try:
            async with asyncio.timeout(within_s):
                while True:
                    message = await self._next()
                    if fields.items() <= message.items() and (not predicate or predicate(message)):
                        return message
        except TimeoutError:
            raise AssertionError(f"No {fields or predicate} in {self.messages[-5:]}") from None

    async def _next(self):
        while self._walked == len(self.messages):
            if self._reader.done():
                code = self.connection.close_code
                raise ConnectionError(f"Closed with {code} after {self.messages[-3:]}")
            self._news.clear()
            await self._news.wait()
        self._walked += 1
        return self.messages[self._walked - 1]

    async def closed(self, within_s=PATIENCE_S):
        """Waits for the server to close the socket, and returns the close code."""
        await asyncio.wait_for(asyncio.shield(self._reader), within_s)
        return self.connection.close_code

    async def close(self):
        await self.connection.close()
        await self._reader
