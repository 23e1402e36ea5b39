"""The real `kaioi serve`, in a process of its own."""

import json
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support import services
from tests.support.data_template import (
    ROOT,
    data_template,
    database_from_template,
    run_kaioi,
    site_environment,
)

READY = re.compile(r"Kai-oi is at http://[^/]+:(\d+)/")
PATIENCE_S = 60


class Server:
    """A site on a free loopback port. `start` after `stop` or `kill` keeps the port and data.

    As a context manager it starts, and at the end fails on any traceback in its log that
    `expect_traceback` did not announce.
    """

    def __init__(
        self,
        *,
        speed=1,
        env=None,
        command=("serve", "--port", "{port}"),
        postgres=None,
        redis=None,
        beside=None,
        pairs=None,
    ):
        """`postgres` and `redis` are services to use. `beside` is a server whose site to share."""
        self.folder = Path(tempfile.mkdtemp(prefix="kaioi-server-"))
        if beside:
            self.data_dir, self.env = beside.data_dir, dict(beside.env)
        else:
            self.data_dir = Path(shutil.copytree(data_template(), self.folder / "data"))
            self.env = {"KAIOI_CLOCK_SPEED": str(speed)}
        if postgres and not beside:
            self.env["DATABASE_URL"] = database_from_template(postgres)
        if redis:
            self.env |= {"REDIS_URL": redis.url, "KAIOI_REDIS_PREFIX": self.folder.name}
        self.env |= env or {}
        self.command = command
        self.port = 0
        self.process = None
        self._log_path = self.folder / "log"
        self._log_path.touch()
        self._checked = 0
        self._expected = []
        if pairs:
            grow = f"from tests.support.large_set import grow_builtin_set as grow; grow({pairs})"
            self.manage("shell", "--no-imports", "--command", grow)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.discard()
            raise

    def __exit__(self, *error):
        try:
            self.stop()
            self.check_log()
        finally:
            self.discard()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self._log_path.read_text(errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        assert not self.running
        earlier = len(self.log)
        words = [word.format(port=self.port) for word in self.command]
        with self._log_path.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "kaioi_site", *words],
                cwd=ROOT,
                env=site_environment(self.data_dir, **self.env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE_S
        while not (ready := READY.search(self.log, earlier)):
            if not self.running or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server did not start:\n{self.log}")
            time.sleep(0.02)
        self.port = int(ready[1])
        return self

    def stop(self, signal_number=signal.SIGTERM):
        """Asks it to drain, and fails unless it exits with 0."""
        if self.running:
            self.process.send_signal(signal_number)
            try:
                status = self.process.wait(PATIENCE_S)
            finally:
                self.kill()
            assert status == 0, f"The server exited with {status}:\n{self.log}"

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def discard(self):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def expect_traceback(self, containing=""):
        """Until the next `check_log`, allows log entries with a traceback and this text."""
        self._expected.append(containing)

    def check_log(self):
        """Prints what is new, which pytest shows if the test fails, and rejects tracebacks."""
        fresh = self.log[self._checked :]
        self._checked += len(fresh)
        expected, self._expected = self._expected, []
        if fresh:
            print(f"Log of {self.url}:\n{fresh}")
        for entry in re.split(r"(?m)^(?=\d{4}-\d\d-\d\d )", fresh):
            if "Traceback (most recent call last)" in entry:
                assert any(text in entry for text in expected), f"In the server's log:\n{entry}"

    def manage(self, *words, **env):
        """Runs a management command on this server's data, and returns what it printed."""
        done = run_kaioi(self.data_dir, *words, **self.env | env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def query(self, sql, *parameters):
        """Rows as dictionaries, read-only. Write %s for each parameter."""
        if url := self.env.get("DATABASE_URL"):
            return services.query(url, sql, parameters)
        uri = f"{(self.data_dir / 'kaioi.sqlite3').as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True)) as database:
            database.row_factory = sqlite3.Row
            return [dict(row) for row in database.execute(sql.replace("%s", "?"), parameters)]

    def game(self, game_id):
        (row,) = self.query("SELECT * FROM games_game WHERE id = %s", game_id)
        return row

    def game_id(self, code):
        """The party's current or latest game."""
        (row,) = self.query("SELECT game_id FROM parties_party WHERE code = %s", code)
        return row["game_id"]

    def deal(self, game_id):
        """`ground` by place; `drawn` in drawing order; `answers`, the place of each drawn half."""
        deal = self.game(game_id)["deal"]
        return json.loads(deal) if isinstance(deal, str) else deal

    def answer(self, game_id, drawn):
        """The place of the true half of the drawn shell with this address."""
        deal = self.deal(game_id)
        return deal["answers"][deal["drawn"].index(drawn)]

    def moves(self, game_id):
        return self.query("SELECT * FROM games_move WHERE game_id = %s ORDER BY seq", game_id)

    def seats(self, game_id):
        return self.query("SELECT * FROM games_seat WHERE game_id = %s ORDER BY number", game_id)
