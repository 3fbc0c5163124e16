#!/usr/bin/env python3
"""Exchange planning traces with the connector.

usage: traces_agree.py PROGRAM TOOLS     (with the packages of requirements.txt; TOOLS is build/tests/library)

The trace of the library's example must fit the connector's JSON schema and pass its self-checks. Then the connector's
TraceWriter records the same run in each frame, and egoscope must read the values that went in.
"""

import math
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from commonroad.common.solution import CommonRoadSolutionReader
from drawtonomy_cr.fingerprint import fingerprint
from drawtonomy_cr.trace import TraceWriter, self_check
from official_agrees import valid_trace

DT = 0.1
REAR_AXLE = 1.4227
PERIOD = 3  # steps between plans

States = list[dict[str, float]]


def output_of(*command: str | Path) -> list[str]:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def expect(what: str, actual: Any, expected: Any) -> None:
    if actual != expected:
        sys.exit(f"{what}: {actual!r}, expected {expected!r}")


def in_frame(states: list[Any], frame: str) -> States:
    back = REAR_AXLE if frame == "ref" else 0.0
    return [
        {
            "time_step": state.time_step,
            "x": state.position[0] - back * math.cos(state.orientation),
            "y": state.position[1] - back * math.sin(state.orientation),
            "h": state.orientation,
            "v": state.velocity,
        }
        for state in states
    ]


def lines_of(states: States) -> list[str]:
    """As trace-dump prints them."""
    return [
        f"{s['time_step'] * DT:.6f} {s['x']:.6f} {s['y']:.6f} {s['h']:.6f} " + (f"{s['v']:.6f}" if "v" in s else "-")
        for s in states
    ]


def record(driven: States, frame: str, name: str | None) -> tuple[Any, list[str]]:
    """The connector's writer holding a run, and the lines that trace-dump should print for its file."""
    writer = TraceWriter(
        dt=DT,
        vehicle={"length": 4.5, "width": 1.6, "refToCenter": REAR_AXLE, "type": "small"},
        scenario="ZAM_Some-1",
        producer={"name": "python", "version": "3"},
        role=None if name else "ego",
        name=name,
        frame=frame,
        candidate_stride=2,
    )
    writer.driven(driven)
    lines = [f"ZAM_Some-1 python 3 {frame}", f"track {name or '-'}", "vehicle 4.500000 1.600000 1.422700 small"]
    lines += lines_of(driven)
    for step in range(0, len(driven), PERIOD):
        plan = driven[step : step + 10]
        # With no headings and no speeds. It runs north-east, which is the heading that a reader derives.
        bare = [{"time_step": step + i, "x": float(i), "y": i + 5.0} for i in range(5)]
        candidates = [
            {"states": plan, "cost": step + 0.25},
            {"states": bare, "feasible": False, "reason": "infeasible_rule"},
        ]
        writer.plan(states=plan, candidates=candidates)
        lines += ["plan", *lines_of(plan), f"candidate {step + 0.25:.6f} true ''", *lines_of(plan[::2])]
        lines += ["candidate - false 'infeasible_rule'", *lines_of([s | {"h": math.pi / 4} for s in bare[::2]])]
    return writer, lines


def exchange(program: str, tools: Path, folder: Path) -> None:
    scenario = Path(shutil.copy(Path(__file__).parents[2] / "resources/demo/cut-in.xml", folder))
    solution, path = folder / "planner_solution.xml", folder / "planner_solution.planning-trace.json"
    output_of(tools / "tiny-planner", scenario, folder)
    states = CommonRoadSolutionReader.open(str(solution)).planning_problem_solutions[0].trajectory.state_list

    ours = valid_trace(path)
    self_check(ours, DT, solution_states=states, verbose=False)
    expect("the solution's fingerprint", ours["solutionFingerprint"], fingerprint(solution.read_bytes()))
    expect("the scenario's fingerprint", ours["scenarioFingerprint"], fingerprint(scenario.read_bytes()))

    def is_paired() -> bool:
        return f"trace: {path}" in output_of(program, "open", folder, "--copy")

    for frame, name in ("ref", "second car"), ("center", None):
        writer, expected = record(in_frame(states, frame), frame, name)
        # The connector compares a trace with the solution's centres whatever its frame.
        checked = solution if frame == "center" else None
        writer.write(path, solution=checked, scenario=scenario, replanning_frequency=PERIOD, verbose=False)
        for number, pair in enumerate(zip(output_of(tools / "trace-dump", path), expected, strict=True), 1):
            expect(f"frame {frame}, line {number}", *pair)
        expect(f"frame {frame}, paired with the solution", is_paired(), True)

    # The trace stays the newer file, so only its fingerprint can tell.
    solution.write_text(solution.read_text() + "\n")
    path.touch()
    expect("paired with a changed solution", is_paired(), False)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        exchange(sys.argv[1], Path(sys.argv[2]), Path(folder).resolve())
    print("The connector accepts the example's trace, and egoscope reads the connector's in both frames.")


if __name__ == "__main__":
    main()
