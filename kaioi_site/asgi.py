"""The site as a plain ASGI application."""

import os
from typing import cast

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from kaioi_site.asgi_types import Application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kaioi_site.settings")
pages = get_asgi_application()

# These import models, which needs the line above to have run.
from kaioi_site.admission import Admission  # noqa: E402
from kaioi_site.file_serving import FileServer  # noqa: E402
from kaioi_site.lifespan import lifespan_application  # noqa: E402
from kaioi_site.monitoring import Monitoring  # noqa: E402
from kaioi_site.proxies import BehindProxies  # noqa: E402
from parties.live.routing import websocket_application  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": FileServer(Monitoring(BehindProxies(Admission(pages)))),
        "websocket": BehindProxies(cast("Application", websocket_application)),
        "lifespan": lifespan_application,
    }
)
