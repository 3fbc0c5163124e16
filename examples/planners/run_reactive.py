"""Adapter for commonroad-reactive-planner: run_reactive.py SCENARIO OUT WEIGHTS."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from closed_loop import Cycle, main
from commonroad_clcs.pycrccosy import (
    CurvilinearProjectionDomainLateralError,
    CurvilinearProjectionDomainLongitudinalError,
)
from commonroad_rp.reactive_planner import ReactivePlanner
from commonroad_rp.trajectories import FeasibilityStatus
from commonroad_rp.utility.config import (
    DebugConfiguration,
    PlanningConfiguration,
    ReactivePlannerConfiguration,
    SamplingConfiguration,
)
from commonroad_rp.utility.utils_coordinate_system import (
    CoordinateSystem,
    create_coordinate_system,
    create_initial_ref_path,
)

HORIZON = 3.0  # seconds
PERIOD = 0.3  # seconds between cycles


class RecordingCost:
    """The planner's own cost function, keeping what it scores: every sample within the vehicle's limits."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.seen: list[Any] = []

    def evaluate(self, sample: Any) -> Any:
        self.seen.append(sample)
        return self.inner.evaluate(sample)


def route_frame(scenario: Any, problem: Any) -> Any:
    """Coordinates along the route, lengthened to hold the rear axle at the start and the last plans at the end."""
    route = create_initial_ref_path(scenario.lanelet_network, problem)

    def beyond(end: Any, before: Any, metres: float) -> Any:
        return end + np.outer(np.arange(1.0, metres), (end - before) / np.linalg.norm(end - before))

    reach = HORIZON * (problem.initial_state.velocity + 10.0)
    return create_coordinate_system(
        np.vstack([beyond(route[0], route[1], 6.0)[::-1], route, beyond(route[-1], route[-2], reach)])
    )


def cartesian_or_none(frame: Any, s: float, d: float) -> Any:
    """The planner drops a sample when this gives None, but its coordinate library raises instead."""
    try:
        return super(CoordinateSystem, frame).convert_to_cartesian_coords(s, d)
    except (CurvilinearProjectionDomainLateralError, CurvilinearProjectionDomainLongitudinalError):
        return None


def rejection(sample: Any) -> str | None:
    return None if sample.feasibility_label is FeasibilityStatus.FEASIBLE else str(sample.feasibility_label.value)


def cycles(scenario: Any, problem: Any, weights: dict[str, float], scratch: Path) -> Iterator[Cycle]:
    executed = max(1, round(PERIOD / scenario.dt))
    config = ReactivePlannerConfiguration(
        planning=PlanningConfiguration(
            dt=scenario.dt,
            time_steps_computation=round(HORIZON / scenario.dt),
            standstill_lookahead=round(1.0 / scenario.dt),
        ),
        sampling=SamplingConfiguration(t_min=scenario.dt * max(2, round(0.4 / scenario.dt))),
        debug=DebugConfiguration(multiproc=False, logging_level="ERROR"),
    )
    config.update(scenario, problem)
    planner = ReactivePlanner(config)
    for level in range(planner.sampling_level):  # rounding can let in a duration that overruns the planner's arrays
        durations = planner.sampling_space.samples_t.samples_at_level(level)
        durations -= {t for t in durations if t > planner.horizon + scenario.dt / 2}
    planner.set_reference_path(coordinate_system=route_frame(scenario, problem))
    cost = planner.cost_function

    while True:
        planner.set_cost_function(cost)
        planner.set_desired_velocity(current_speed=planner.x_0.velocity)
        cost.w_a = weights["acceleration"]  # only now: setting the speed puts it back to 5
        recorder = RecordingCost(cost)
        planner.set_cost_function(recorder)
        result = planner.plan()
        if result is None:
            return
        trajectory, along, across = result
        ranked = sorted(recorder.seen, key=lambda sample: sample.cost)
        yield Cycle(trajectory.state_list, executed, [(sample, rejection(sample)) for sample in ranked])
        planner.reset(
            initial_state_cart=trajectory.state_list[executed],
            initial_state_curv=(along[executed], across[executed]),
            collision_checker=planner.collision_checker,
        )


if __name__ == "__main__":
    CoordinateSystem.convert_to_cartesian_coords = cartesian_or_none
    main("commonroad-reactive-planner", cycles, {"acceleration"})
