#!/usr/bin/env python3
"""Time whole batches: planning on one core and on two, judging, resuming, comparing, and the growth of memory.

usage: batch_speed.py PROGRAM CORPUS
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from timing import Command, megabytes, milliseconds

SMALL = Path(__file__).parents[1] / "fixtures" / "small-2018b.xml"


def fresh_seconds(command: Command, folder: Path) -> float:
    times = []
    for _ in range(3):
        shutil.rmtree(folder, ignore_errors=True)
        times.append(milliseconds([*command, "-o", folder]) / 1000)
    return statistics.median(times)


def main(program: Path, corpus: Path, scratch: Path) -> None:
    plan: Command = [program, "batch", corpus / "planning"]
    one, two = (fresh_seconds([*plan, "--jobs", jobs], scratch / jobs) for jobs in "12")
    print(f"planning/ with lattice: {one:.2f} s on one core, {two:.2f} s on two, {one / two:.2f} times as fast")
    print(f"the same again, with every row kept: {milliseconds([*plan, '-o', scratch / '2'], 3):.0f} ms")
    judged = fresh_seconds([program, "batch", "--pairs", corpus / "reference.jsonl"], scratch / "judged")
    print(f"judging the corpus's solutions: {judged:.2f} s")

    inputs = scratch / "in"
    inputs.mkdir()
    text = SMALL.read_text()
    for count in (300, 3_000, 30_000):
        for number in range(len(list(inputs.iterdir())), count):
            (inputs / f"ZAM_Small-1_{number}_T-1.xml").write_text(f"{text}<!-- {number} -->")
        folder = scratch / f"many{count}"
        start = time.perf_counter()
        memory = megabytes([program, "batch", inputs, "--planner", "naive", "-o", folder])
        seconds = time.perf_counter() - start
        compared = milliseconds([program, "compare", folder, folder])
        print(f"{count} runs that all fail: {seconds:.1f} s, {memory:.1f} MB; compare {compared:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(temporary))
