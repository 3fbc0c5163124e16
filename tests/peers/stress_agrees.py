#!/usr/bin/env python3
"""Stress a planner on the corpus, say how often and how fast it breaks, and check each find with other tools.

usage: stress_agrees.py PROGRAM CORPUS [--planner NAME] [--every N] [--seed N] [--no-check]

Each variant must validate as its parent does. The official checker must fail the planner's run and pass the witness,
and the two must be the same up to a step after the edit shows. It exits 1 if one of these does not hold.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from lxml import etree
from official_agrees import has_regular_steps, is_judged, official_verdict


def positions(solution: Path) -> dict[int, tuple[float, float]]:
    return {
        int(state.findtext("time")): (float(state.findtext("x")), float(state.findtext("y")))
        for state in etree.parse(solution).iter("ksState")
    }


def faults_of(program: str, corpus: Path, parent: Path, find: dict[str, Any]) -> list[str] | None:
    """None where the official checker cannot judge the scenario."""
    scenario, failing, witness = (
        Path(find["folder"], f"{name}.xml") for name in ("scenario", "planner_solution", "witness")
    )
    faults = []
    original = etree.parse(parent)
    schema = etree.XMLSchema(etree.parse(corpus / f"xsd/scenario-{original.getroot().get('commonRoadVersion')}.xsd"))
    if schema.validate(original) and not schema.validate(etree.parse(scenario)):
        faults.append(schema.error_log[0].message)
    ours, theirs = positions(failing), positions(witness)
    shared = [step for step in ours if step <= find["showsAt"] + 1]
    if not shared or any(step not in theirs or math.dist(ours[step], theirs[step]) > 1e-6 for step in shared):
        faults.append("the witness departs before the edit shows")
    failed, passed = official_verdict(scenario, failing), official_verdict(scenario, witness)
    if not failed or not passed or not all(map(is_judged, passed["checks"])) or not has_regular_steps(program, parent):
        return faults or None
    if all(check["status"] == "PASS" for check in failed["checks"]):
        faults.append("the official checker passes the planner's run")
    return faults + [f"the witness fails {check['name']}" for check in passed["checks"] if check["status"] != "PASS"]


def main(options: argparse.Namespace, folder: str) -> int:
    paths = sorted(options.corpus.glob("planning/*.xml"))[:: options.every]
    command = [options.program, "stress", *paths, "-o", folder, "--planner", options.planner, "--jobs", "1", "--json"]
    command += ["--seed", str(options.seed)] + ["--prediction", "constant-velocity"] * (options.planner == "lattice")
    result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    passed = [entry for entry in result["scenarios"] if entry["passed"]]
    broken = [entry for entry in passed if entry["finds"]]
    seconds = [entry["milliseconds"] / 1000 for entry in passed]
    risk = result["meanMinRisk"]
    print(f"{options.planner} passed {len(passed)} of {len(paths)}, and is broken on {len(broken)}")
    print(f"{sum(entry['milliseconds'] <= 2000 for entry in broken)} within 2 s")
    print(f"a search takes {median(seconds):.2f} s in the median, and at most {max(seconds):.1f} s")
    print(f"mean min_risk {risk['before']:.2f} to {risk['after']:.2f}")
    print(Counter(check for entry in broken for check in entry["finds"][0]["failedChecks"]).most_common())
    if options.no_check:
        return 0
    judged = wrong = 0
    for entry in broken:
        faults = faults_of(options.program, options.corpus, Path(entry["scenario"]), entry["finds"][0])
        judged += faults is not None
        wrong += bool(faults)
        if faults:
            print(f"{entry['scenario']}: {entry['finds'][0]['operations']}: {'; '.join(faults)}")
    print(f"The official checker confirms {judged - wrong} of the {judged} finds that it can judge.")
    return 1 if wrong or not judged else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--planner", default="lattice")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-check", action="store_true")
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(parser.parse_args(), temporary))
