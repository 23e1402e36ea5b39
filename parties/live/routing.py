from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from parties.live.consumer import PartyConsumer


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


_routes: list[Any] = [
    re_path(r"^ws/p/(?P<code>[^/]+)/$", PartyConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
websocket_application = URLRouter(_routes)
