#!/usr/bin/env python3
"""Check the files that the bundled planners write with the official tools.

usage: official_agrees.py PROGRAM CORPUS [EVERY_NTH]     (with the packages of requirements.txt)

Both planners run on the demos, the connector's two scenes and every 25th planning scenario. The official checker must
give our statuses, except where it raises an error of its own, and the same collision steps and fingerprints. Solutions
must validate against the CommonRoad XSD, and traces against the connector's JSON schema.
"""

import json
import subprocess
import sys
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

from drawtonomy_cr.verdict import build_verdict
from jsonschema import Draft202012Validator
from lxml import etree

JUDGEMENTS = ("CollisionException", "GoalNotReachedException", "MissingSolutionException", "SolutionCheckerException")


def is_judged(check: dict[str, Any]) -> bool:
    return check["status"] == "PASS" or "reason" in check or check["message"].startswith(JUDGEMENTS)


def differences(ours: dict[str, Any], official: dict[str, Any]) -> list[str]:
    keys = ("scenarioFingerprint", "solutionFingerprint", "scenarioId", "benchmarkId", "dt")
    found = [f"{key}: {ours[key]} against {official[key]}" for key in keys if ours[key] != official[key]]
    for mine, theirs in zip(ours["checks"], official["checks"], strict=True):
        compared = ("name", "status", "timeSteps") if mine["name"] == "obstacle_collision" else ("name", "status")
        if (is_judged(theirs) or "note" not in mine) and any(mine.get(key) != theirs.get(key) for key in compared):
            found.append(f"{mine} against {theirs}")
    return found


def main() -> int:
    program, corpus = sys.argv[1], Path(sys.argv[2])
    every = int(sys.argv[3]) if sys.argv[3:] else 25
    scenarios = [
        *sorted((Path(__file__).parents[2] / "resources/demo").glob("*.xml")),
        *sorted(corpus.glob("connector/*_commonroad.xml")),
        *sorted(corpus.glob("planning/*.xml"))[::every],
    ]
    xsd = etree.XMLSchema(etree.parse(corpus / "xsd/solution.xsd"))
    schema = Draft202012Validator(json.loads((files("drawtonomy_cr") / "planning-trace-v1.schema.json").read_text()))

    failed = 0
    for scenario in scenarios:
        for planner in ("idm", "naive"):
            with tempfile.TemporaryDirectory() as folder:
                command = [program, "plan", str(scenario), "-o", folder, "--planner", planner, "--json"]
                written = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
                xsd.assertValid(etree.parse(written["solution"]))
                schema.validate(json.loads(Path(written["trace"]).read_text()))
                ours = json.loads(Path(written["verdict"]).read_text())
                found = differences(ours, build_verdict(scenario, Path(written["solution"])))
            for difference in found:
                print(f"{scenario.name}, {planner}: {difference}")
            failed += bool(found)
    print(f"The official checker agrees on {2 * len(scenarios) - failed} of {2 * len(scenarios)} planned runs.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
