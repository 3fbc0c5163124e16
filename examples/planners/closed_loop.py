"""What the adapters share: the command line, the loop, and the solution and trace that egoscope reads."""

import argparse
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import yaml  # type: ignore[import-untyped, unused-ignore]
from commonroad.common.file_reader import CommonRoadFileReader
from commonroad.common.solution import (
    CommonRoadSolutionWriter,
    CostFunction,
    PlanningProblemSolution,
    Solution,
    VehicleModel,
    VehicleType,
)
from commonroad.scenario.state import KSState
from commonroad.scenario.trajectory import Trajectory
from drawtonomy_cr.trace import TraceWriter
from vehiclemodels.parameters_vehicle2 import parameters_vehicle2

VEHICLE = VehicleType.BMW_320i
BODY = parameters_vehicle2()
CANDIDATES = 12  # kept of each cycle's hundreds


@dataclass
class Cycle:
    """One planning cycle. Both planners place their states at the rear axle, and so does this."""

    states: list[Any]  # from the present step on
    executed: int  # how many steps the ego follows them before the next cycle
    samples: list[tuple[Any, str | None]]  # each with why it was rejected, best first


@dataclass
class Run:
    """What one ego has done so far, at the vehicle's centre."""

    driven: list[Any]
    plans: list[tuple[list[Any], list[dict[str, Any]]]] = field(default_factory=list)


# Takes the scenario, a planning problem, the weights and a scratch folder; yields cycles until it finds no plan.
Planner = Callable[[Any, Any, dict[str, float], Path], Iterable[Cycle]]


def centre(x: float, y: float, heading: float) -> Any:
    return np.array([x + BODY.b * math.cos(heading), y + BODY.b * math.sin(heading)])


def ks_state(state: Any, position: Any) -> Any:
    return KSState(
        time_step=int(state.time_step),
        position=position,
        steering_angle=float(getattr(state, "steering_angle", 0.0)),
        velocity=float(state.velocity),
        orientation=float(state.orientation),
    )


def candidates(cycle: Cycle) -> list[dict[str, Any]]:
    """An even spread of the cycle's samples, in the trace's form."""
    result = []
    for sample, reason in cycle.samples[:: math.ceil(len(cycle.samples) / CANDIDATES) or 1]:
        poses = zip(sample.cartesian.x, sample.cartesian.y, sample.cartesian.theta, strict=True)
        points = [centre(*pose) for pose in poses]
        if math.isfinite(sample.cost) and np.isfinite(points).all():
            states = [{"time_step": step, "position": p} for step, p in enumerate(points, cycle.states[0].time_step)]
            result.append({"states": states, "cost": sample.cost, "feasible": reason is None, "reason": reason})
    return result


def drive(cycles: Iterable[Cycle], goal: Any, run: Run) -> str:
    """Follow the cycles, adding to `run`, and say why it ended."""
    last_step = max(state.time_step.end for state in goal.state_list)
    for cycle in cycles:
        states = [ks_state(s, centre(s.position[0], s.position[1], s.orientation)) for s in cycle.states]
        if not run.plans:  # a planning problem gives no steering angle
            run.driven[0].steering_angle = states[0].steering_angle
        # A plan's first state has been through curvilinear coordinates and back, so it is only close to the ego's.
        states[0] = run.driven[-1]
        run.plans.append((states, candidates(cycle)))
        for state in states[1 : cycle.executed + 1]:
            run.driven.append(state)
            if goal.is_reached(state):
                return "reached the goal"
            if state.time_step >= last_step:
                return "the goal closed"
    return "the planner found no plan"


def write(package: str, scenario: Any, source: Path, runs: dict[int, Run], out: Path) -> None:
    parts = [
        PlanningProblemSolution(
            problem, VehicleModel.KS, VEHICLE, CostFunction.SM1, Trajectory(run.driven[0].time_step, run.driven)
        )
        for problem, run in runs.items()
    ]
    solution = out / "planner_solution.xml"
    solution.write_text(CommonRoadSolutionWriter(Solution(scenario.scenario_id, parts)).dump(), encoding="utf-8")

    first = next(iter(runs.values()))  # a TraceWriter holds one ego
    if first.plans:
        trace = TraceWriter(
            dt=scenario.dt,
            vehicle={"length": BODY.l, "width": BODY.w, "refToCenter": BODY.b, "type": VEHICLE.name},
            scenario=str(scenario.scenario_id),
            producer={"name": package, "version": version(package)},
            candidate_stride=3,
        )
        for states, others in first.plans:
            trace.plan(states=states, candidates=others)
        trace.driven(first.driven)
        trace.write(solution.with_suffix(".planning-trace.json"), solution=solution, scenario=source, verbose=False)


def main(package: str, planner: Planner, weight_names: set[str]) -> None:
    parser = argparse.ArgumentParser(description=f"Drive {package} in closed loop.")
    parser.add_argument("scenario", type=Path, help="a CommonRoad scenario")
    parser.add_argument("out", type=Path, help="the folder for the solution and the trace")
    parser.add_argument("weights", type=Path, help="a YAML file with a cost_weights map")
    args = parser.parse_args()

    try:
        document = yaml.safe_load(args.weights.read_text(encoding="utf-8"))
        weights = {name: float(value) for name, value in document["cost_weights"].items()}
    except (OSError, yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
        parser.error(f"{args.weights}: cannot read a cost_weights map of numbers: {error}")
    if weights.keys() != weight_names:
        parser.error(f"{args.weights}: cost_weights must hold exactly {', '.join(sorted(weight_names))}")
    scenario, problem_set = CommonRoadFileReader(str(args.scenario)).open()
    problems = problem_set.planning_problem_dict
    if not problems:
        parser.error(f"{args.scenario} has no planning problem")
    args.out.mkdir(parents=True, exist_ok=True)

    runs = {key: Run([ks_state(p.initial_state, p.initial_state.position.copy())]) for key, p in problems.items()}
    try:
        for key, problem in problems.items():
            with TemporaryDirectory(dir=args.out) as scratch:
                end = drive(planner(scenario, problem, weights, Path(scratch)), problem.goal, runs[key])
            print(f"problem {key}, step {runs[key].driven[-1].time_step}: {end}", flush=True)
    finally:  # a planner that raises is a crash, but its run so far shows what led there
        write(package, scenario, args.scenario, runs, args.out)
