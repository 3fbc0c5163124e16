#!/usr/bin/env python3
"""Time `egoscope verdict` beside `drawtonomy-cr verdict`, each as a whole process, one after the other.

usage: verdict_speed.py PROGRAM CORPUS [EVERY_NTH]     (with the packages of tests/peers/requirements.txt)

The connector takes seconds for a pair, so by default this times every tenth pair of reference.jsonl, and the pairs
on which egoscope is slowest for the size of the scenario, which have the lowest ratios.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import Command, megabytes, milliseconds

HARDEST = 20


def main() -> None:
    program, corpus = Path(sys.argv[1]), Path(sys.argv[2])
    every = int(sys.argv[3]) if sys.argv[3:] else 10
    connector = Path(sys.executable).with_name("drawtonomy-cr")
    rows = map(json.loads, (corpus / "reference.jsonl").read_text().splitlines())
    pairs = [(corpus / row["scenario"], corpus / row["solution"]) for row in rows]
    cut_in = (corpus / "connector/cutin_commonroad.xml", corpus / "connector/cutin_solution.xml")

    with tempfile.TemporaryDirectory() as scratch:

        def verdict(tool: Path, pair: tuple[Path, Path]) -> Command:
            return [tool, "verdict", *pair, "-o", Path(scratch, tool.name + ".json")]

        def compare(chosen: list[tuple[Path, Path]], title: str) -> None:
            times = []
            for pair in chosen:
                try:
                    theirs = milliseconds(verdict(connector, pair))
                except subprocess.CalledProcessError:
                    continue  # It cannot read KST solutions.
                ours = milliseconds(verdict(program, pair), 5)
                times.append((theirs / ours, ours, theirs, pair[1].name))
            ratio, ours, theirs = (statistics.median(float(row[i]) for row in times) for i in range(3))
            print(f"{title}, {len(times)} timed: median {ours:.1f} ms against {theirs:.0f} ms, ratio {ratio:.0f}")
            print("  lowest ratio {:.0f}: {:.1f} ms against {:.0f} ms on {}".format(*min(times)), flush=True)

        alone = {pair: milliseconds(verdict(program, pair), 3) for pair in pairs}
        print(f"egoscope on all {len(pairs)} pairs: median {statistics.median(alone.values()):.1f} ms,", end=" ")
        print(f"slowest {max(alone.values()):.1f} ms")
        compare([cut_in] * 5, "The cut-in pair")
        compare(pairs[::every], f"Every pair in {every}")
        by_hardness = sorted(pairs, key=lambda pair: alone[pair] / (1 + pair[0].stat().st_size / 1e6))
        compare(by_hardness[-HARDEST:], "The hardest for egoscope")

        about_a_megabyte = [pair for pair in pairs if 0.9e6 < pair[0].stat().st_size < 1.1e6]
        peak = max(megabytes(verdict(program, pair)) for pair in about_a_megabyte)
        print(f"Peak memory on the {len(about_a_megabyte)} pairs with a scenario of 0.9 to 1.1 MB: {peak:.0f} MB")


if __name__ == "__main__":
    main()
