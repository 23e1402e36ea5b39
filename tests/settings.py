import os
import tempfile

os.environ["KAIOI_DATA_DIR"] = tempfile.mkdtemp(prefix="kaioi-test-")

from kaioi_site.settings import *  # noqa: F403
from kaioi_site.settings import DATA_DIR, DATABASES

# A file, not memory: live play reaches the database from several threads.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
