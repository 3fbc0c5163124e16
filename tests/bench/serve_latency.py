#!/usr/bin/env python3
"""Time `open` from a planner's last write to the event, with the new verdict ready, beside `drawtonomy-cr open`.

usage: serve_latency.py PROGRAM CORPUS [WRITES]     (with the packages of tests/peers/requirements.txt)

The solutions of two planners are written in place by turns. The clock stops when the last client has read the event.
The verdict is then fetched, and must be that of the new solution.
"""

import hashlib
import json
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "peers"))
from serving import CONNECTOR, DEMO, SOLUTION, TRACE, VERDICT, Stream, expect, plan, serving

CROWD = 200


def latencies(tool: Path, folder: Path, solutions: list[bytes], clients: int, writes: int) -> list[float]:
    """In milliseconds. A crowd comes with one more client, which asks for the events and never reads them."""
    (folder / SOLUTION).write_bytes(solutions[-1])
    for sidecar in (VERDICT, TRACE):  # The connector recomputes only a verdict that it has made itself.
        (folder / sidecar).unlink(missing_ok=True)
    pauses = random.Random(1)
    times = []
    with serving(tool, folder) as server, ExitStack() as stack:
        streams = [stack.enter_context(closing(Stream(server.port))) for _ in range(clients + (clients > 1))]
        for solution in (solutions * writes)[:writes]:
            time.sleep(pauses.uniform(0.3, 0.8))  # Any moment in the connector's polling period of 0.5 s.
            (folder / SOLUTION).write_bytes(solution)
            start = time.perf_counter()
            events = [stream.kinds() for stream in streams[-clients:]]
            times.append(1000 * (time.perf_counter() - start))
            expect(events, [["solution", "verdict"]] * clients, "the events")
            judged = json.loads(server.ask("/" + VERDICT).body)["solutionFingerprint"]
            expect(judged, "sha256:" + hashlib.sha256(solution).hexdigest(), "the solution that was judged")
    return times


def main() -> None:
    program, corpus = Path(sys.argv[1]), Path(sys.argv[2])
    writes = int(sys.argv[3]) if sys.argv[3:] else 21
    largest = max(corpus.glob("planning/*.xml"), key=lambda path: path.stat().st_size)
    for scenario in (DEMO, largest):
        print(f"{scenario.name}, {scenario.stat().st_size / 1e6:.2f} MB, {writes} writes")
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "results")
            solutions = [(plan(program, scenario, folder, name) / SOLUTION).read_bytes() for name in ("idm", "naive")]
            for clients in (1, CROWD):
                for tool in (program, CONNECTOR):
                    times = latencies(tool, folder, solutions, clients, writes)
                    print(
                        f"  {tool.name}, {clients} reading: median {statistics.median(times):.0f} ms,",
                        f"slowest {max(times):.0f} ms, load average {os.getloadavg()[0]:.1f}",
                        flush=True,
                    )


if __name__ == "__main__":
    main()
