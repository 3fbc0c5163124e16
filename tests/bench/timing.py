"""Whole-process time and memory, for the benchmarks."""

import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

Command = Sequence[str | Path]


def milliseconds(command: Command, repeats: int = 1) -> float:
    """The median wall time from start to exit."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        times.append(1000 * (time.perf_counter() - start))
    return sorted(times)[repeats // 2]


def megabytes(command: Command) -> float:
    """Peak resident memory, by GNU time: a child of Python would count Python's own memory too."""
    run = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, check=True)
    return int(run.stderr.split()[-1]) * 1024 / 1e6
