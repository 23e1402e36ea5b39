"""What runs for as long as the server does, whether or not anyone is connected."""

from games.shells import sheets
from kaioi_site.accounts import retention
from kaioi_site.asgi_types import Receive, Scope, Send
from parties.live.hub import get_hub, stop_hub


def start() -> None:
    upkeep = get_hub().upkeep
    upkeep.add_chore(retention.EVERY_S, retention.enforce)
    upkeep.add_chore(sheets.EVERY_S, sheets.Keeper())


async def stop() -> None:
    await stop_hub()


async def lifespan_application(scope: Scope, receive: Receive, send: Send) -> None:
    """For ASGI servers that send lifespan events. Daphne sends none."""
    await receive()
    start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await stop()
    await send({"type": "lifespan.shutdown.complete"})
