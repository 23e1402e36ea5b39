"""`python -m tests.load.starts` times `kaioi serve`, from the command to its address."""

import shutil
import statistics
import time

LATER_STARTS = 5


def seconds_to_start(server):
    began = time.perf_counter()
    server.start()
    seconds = time.perf_counter() - began
    server.stop()
    return seconds


def main():
    import tests.settings  # noqa: F401 (keeps clear of a real site's data)
    from tests.support import server as harness

    harness.PATIENCE_S = 300
    server = harness.Server()
    try:
        shutil.rmtree(server.data_dir)
        print(f"First start, drawing the shells: {seconds_to_start(server):.1f} s")
        later = [seconds_to_start(server) for _ in range(LATER_STARTS)]
        print(f"Later starts: median {statistics.median(later):.1f} s, most {max(later):.1f} s")
    finally:
        server.discard()


if __name__ == "__main__":
    main()
