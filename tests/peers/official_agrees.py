#!/usr/bin/env python3
"""Check the files that the bundled planners write with the official tools.

usage: official_agrees.py PROGRAM CORPUS [EVERY_NTH]     (with the packages of requirements.txt)

All three run on the demos, the connector's two scenes and every 25th planning scenario. The official checker must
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

from jsonschema import Draft202012Validator
from lxml import etree

JUDGEMENTS = ("CollisionException", "GoalNotReachedException", "MissingSolutionException", "SolutionCheckerException")


def valid_trace(path: Path) -> dict[str, Any]:
    """Raises unless the file fits the connector's JSON schema."""
    trace: dict[str, Any] = json.loads(path.read_text())
    schema = json.loads((files("drawtonomy_cr") / "planning-trace-v1.schema.json").read_text())
    Draft202012Validator(schema).validate(trace)
    return trace


def is_judged(check: dict[str, Any]) -> bool:
    return check["status"] == "PASS" or "reason" in check or check["message"].startswith(JUDGEMENTS)


def has_regular_steps(program: str, scenario: Path) -> bool:
    """Otherwise the official checker misplaces obstacles in time."""
    facts = json.loads(subprocess.run([program, "info", scenario, "--json"], check=True, capture_output=True).stdout)
    return not any(issue["rule"] in ("repeated_steps", "skipped_steps") for issue in facts["lint"])


def differences(ours: dict[str, Any], official: dict[str, Any], compare_steps: bool) -> list[str]:
    keys = ("scenarioFingerprint", "solutionFingerprint", "scenarioId", "benchmarkId", "dt")
    found = [f"{key}: {ours[key]} against {official[key]}" for key in keys if ours[key] != official[key]]
    for mine, theirs in zip(ours["checks"], official["checks"], strict=True):
        compared = ["name", "status"] + ["timeSteps"] * (compare_steps and mine["name"] == "obstacle_collision")
        if (is_judged(theirs) or "note" not in mine) and any(mine.get(key) != theirs.get(key) for key in compared):
            found.append(f"{mine} against {theirs}")
    return found


def official_verdict(scenario: Path, solution: Path) -> dict[str, Any] | None:
    """None when the official checker crashes, as it does on some maps."""
    output = solution.with_name("official.json")
    connector = Path(sys.executable).with_name("drawtonomy-cr")
    run = subprocess.run([connector, "verdict", scenario, solution, "-o", output], capture_output=True)
    if run.returncode < 0:
        return None
    run.check_returncode()
    return dict(json.loads(output.read_text()))


def main() -> int:
    program, corpus = sys.argv[1], Path(sys.argv[2])
    every = int(sys.argv[3]) if sys.argv[3:] else 25
    demos = Path(__file__).parents[2] / "resources/demo"
    scenarios = [
        *sorted(demos.glob("*.xml")),
        *sorted(corpus.glob("connector/*_commonroad.xml")),
        *sorted(corpus.glob("planning/*.xml"))[::every],
    ]
    xsd = etree.XMLSchema(etree.parse(corpus / "xsd/solution.xsd"))

    judged = failed = 0
    for scenario in scenarios:
        for planner in ("lattice", "idm", "naive"):
            with tempfile.TemporaryDirectory() as folder:
                command = [program, "plan", str(scenario), "-o", folder, "--planner", planner, "--json"]
                command += ["--candidates", "3"] * (scenario.parent == demos)
                written = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
                xsd.assertValid(etree.parse(written["solution"]))
                valid_trace(Path(written["trace"]))
                ours = json.loads(Path(written["verdict"]).read_text())
                official = official_verdict(scenario, Path(written["solution"]))
            if official is None:
                print(f"{scenario.name}, {planner}: the official checker crashed")
                failed += scenario.parent == demos  # A new user may well try it on those.
                continue
            found = differences(ours, official, has_regular_steps(program, scenario))
            for difference in found:
                print(f"{scenario.name}, {planner}: {difference}")
            judged += 1
            failed += bool(found)
    print(f"The official checker agrees on {judged - failed} of the {judged} planned runs that it judged.")
    return 1 if failed or not judged else 0


if __name__ == "__main__":
    sys.exit(main())
