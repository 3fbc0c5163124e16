#!/usr/bin/env python3
"""Time `lattice` beside fiss-planner, scenario by scenario, on one core.

usage: planning_speed.py PROGRAM SCENARIO...     (with the packages of tests/bench/requirements.txt)

Ours is all of the planning, with set-up and search; the peer's is the time that its C++ core reports. A whole scenario
is our process from start to exit, and the peer's `run_scenario` with Python and its imports already loaded.
Scenarios on which either drives no step are left out.
"""

import csv
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from fiss_planner.commonroad.benchmark import Options, run_scenario
from timing import milliseconds


class Timing(NamedTuple):
    steps: int
    planning: float
    longest_cycle: float
    whole: float


def ours(program: str, scenario: str) -> Timing:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([program, "batch", scenario, "-o", scratch], stdout=subprocess.DEVNULL, check=True)
        with Path(scratch, "results.csv").open() as table:
            row = next(csv.DictReader(table))
        whole = milliseconds([program, "plan", scenario, "-o", Path(scratch, "whole")])
    steps = int(row["cycles"])
    planning = float(row["setup_ms"]) + steps * float(row["mean_cycle_ms"])
    return Timing(steps, planning, float(row["max_cycle_ms"]), whole)


def theirs(scenario: str) -> Timing:
    start = time.perf_counter()
    row, _ = run_scenario(scenario, Options(planner="fop_plus", smoother=False, prediction="ground_truth"))
    whole = 1000 * (time.perf_counter() - start)
    steps = row.get("steps", 0)
    return Timing(steps, steps * row.get("plan_ms_mean", 0), row.get("plan_ms_max", 0), whole)


def figures(timings: list[Timing]) -> dict[str, float]:
    a_step = [timing.planning / timing.steps for timing in timings]
    return {
        "A step, over all steps": sum(t.planning for t in timings) / sum(t.steps for t in timings),
        "A step, in the median scenario": statistics.median(a_step),
        "A step, mean of the scenarios": statistics.mean(a_step),
        "Longest cycle": max(timing.longest_cycle for timing in timings),
        "Median scenario": statistics.median(timing.whole for timing in timings),
    }


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    logging.disable()
    pairs = []
    for scenario in sys.argv[2:]:
        try:
            pair = (ours(sys.argv[1], scenario), theirs(scenario))
        except Exception as error:  # The peer raises errors of many kinds on odd files.
            print(f"{scenario}: {error!r}", file=sys.stderr)
            continue
        if all(timing.steps > 0 for timing in pair):
            pairs.append(pair)
    print(f"{len(pairs)} scenarios, in ms: lattice, fiss-planner, ratio")
    peer = figures([pair[1] for pair in pairs])
    for name, value in figures([pair[0] for pair in pairs]).items():
        print(f"{name:32} {value:9.3f} {peer[name]:9.3f} {peer[name] / value:6.1f}")


if __name__ == "__main__":
    main()
