"""Commits moves. Those that wait at the same moment share a transaction."""

import asyncio

from games import log
from parties.live.database import Lane

MAX_BATCH = 128


class Writer:
    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._waiting: list[tuple[log.Entry, asyncio.Future[bool]]] = []
        self._busy = False

    def append(self, entry: log.Entry) -> "asyncio.Future[bool]":
        """Resolves to whether the move won its seq, or raises Unavailable."""
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((entry, outcome))
        if not self._busy:
            self._write_batch()
        return outcome

    def _write_batch(self) -> None:
        batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
        self._busy = True

        def report(written: "asyncio.Future[list[bool]]") -> None:
            self._busy = False
            error = written.exception()
            for index, (_, outcome) in enumerate(batch):
                if outcome.done():
                    continue
                if error:
                    outcome.set_exception(error)
                else:
                    outcome.set_result(written.result()[index])
            if self._waiting:
                self._write_batch()

        self._lane.run(log.append, [entry for entry, _ in batch]).add_done_callback(report)
