"""A class fetches a table's shells, six at a time like a browser, every five seconds."""

import asyncio
import sys
from functools import partial

from tests.load.bench.driver import http, in_batches

PUPILS = 30
ROUNDS = 15  # More than the longest window.


async def main(port, *images):
    jobs = [partial(http, int(port), image) for image in images]
    for _ in range(ROUNDS):
        await asyncio.gather(*(in_batches(jobs, 6) for _ in range(PUPILS)), asyncio.sleep(5))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
