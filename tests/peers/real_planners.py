#!/usr/bin/env python3
"""Run the shipped adapters of two real planners as outside planners, and judge what they write.

usage: real_planners.py PROGRAM WORK_FOLDER

Their environments are made in WORK_FOLDER, and stay there for the next time.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


def plan(program: Path, work: Path, planner: str, demo: str, *options: str) -> Any:
    scenario = ROOT / "resources" / "demo" / f"{demo}.xml"
    command: list[str | Path] = [
        program,
        "plan",
        scenario,
        "-o",
        work / "runs" / demo,
        "--name",
        planner,
        "--json",
        *options,
    ]
    done = subprocess.run(
        [*command, "--planners", work / "planners.yaml", "--planner", planner], stdout=subprocess.PIPE, check=True
    )
    result = json.loads(done.stdout)
    assert result["outcome"] == "judged" and result["trace"], result
    print(f"{planner} on {demo} {' '.join(options)}: {', '.join(result['failedChecks']) or 'passes'}")
    return result


def main(program: Path, work: Path) -> None:
    shutil.copytree(ROOT / "examples" / "planners", work, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
    shutil.rmtree(work / "runs", ignore_errors=True)
    planners = ["reactive"]
    if shutil.which("python3.10") or shutil.which("micromamba"):
        planners.append("frenetix")
    else:
        print("Frenetix is skipped: it needs python3.10 or micromamba.", file=sys.stderr)
    for planner in planners:
        subprocess.run([work / "install", planner], check=True)

    assert plan(program, work, "reactive", "cut-in")["failedChecks"] == ["solution_feasible"]
    assert plan(program, work, "reactive", "cut-in", "--set", "acceleration=20")["passed"]
    if "frenetix" in planners:
        assert plan(program, work, "frenetix", "junction")["passed"]


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
