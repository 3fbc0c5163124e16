"""Adapter for frenetix-motion-planner: run_frenetix.py SCENARIO OUT WEIGHTS."""

import shutil
from collections.abc import Iterator
from importlib.resources import files
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from closed_loop import VEHICLE, Cycle, main
from commonroad.geometry.shape import Rectangle
from commonroad.scenario.obstacle import DynamicObstacle, StaticObstacle
from cr_scenario_handler.planner_interfaces.frenet_interface import FrenetPlannerInterface
from cr_scenario_handler.utils.configuration import VehicleConfiguration
from omegaconf import OmegaConf

HORIZON = 3.0  # seconds
VARIANCE = 0.1  # m², of a predicted position along either axis
WEIGHTS = {
    "acceleration",
    "jerk",
    "lateral_jerk",
    "longitudinal_jerk",
    "velocity_offset",
    "distance_to_reference_path",
    "distance_to_obstacles",
    "prediction",
}


def settings(dt: float, weights: dict[str, float]) -> tuple[Any, Any]:
    """The planner's and the simulation's settings. The wheel ships none, so these are all that it reads."""
    sampling = {"t_min": 1.1, "d_min": -3.0, "d_max": 3.0, "sampling_min": 2, "sampling_max": 3}
    planning = {"dt": dt, "planning_horizon": HORIZON, "low_vel_mode_threshold": 2.0, "emergency_mode": "stopping"}
    debug = dict.fromkeys(["multiproc", "log_risk", "save_all_traj", "activate_logging", "kinematic_debug"], False)
    planner = {
        "planning": planning | sampling,
        "debug": debug | {"use_cpp": True, "draw_traj_set": True, "num_workers": 1, "msg_log_mode": "WARNING"},
        "cost": {"cost_weights": weights},
    }
    simulation = SimpleNamespace(
        vehicle=VehicleConfiguration(OmegaConf.create({"cr_vehicle_id": VEHICLE.value})),
        simulation=SimpleNamespace(),
        behavior=SimpleNamespace(use_behavior_planner=False),
        occlusion=SimpleNamespace(use_occlusion_module=False),
        visualization=SimpleNamespace(ref_path_debug=False),
    )
    return OmegaConf.create(planner), simulation


def predictions(scenario: Any, now: int) -> dict[int, dict[str, Any]]:
    """The recorded future of each obstacle that is there now."""
    result = {}
    for obstacle in scenario.static_obstacles + scenario.dynamic_obstacles:
        future = (obstacle.state_at_time(now + i) for i in range(round(HORIZON / scenario.dt) + 1))
        if states := list(takewhile(lambda state: state is not None, future)):
            result[obstacle.obstacle_id] = {
                "pos_list": np.array([state.position for state in states]),
                "orientation_list": np.array([state.orientation for state in states]),
                "cov_list": np.array([VARIANCE * np.eye(2)] * len(states)),
                "shape": {"length": obstacle.obstacle_shape.length, "width": obstacle.obstacle_shape.width},
            }
    return result


def box_obstacles(scenario: Any) -> None:
    """The planner takes only rectangles: put one around every other shape."""
    for old in scenario.static_obstacles + scenario.dynamic_obstacles:
        if not isinstance(old.obstacle_shape, Rectangle):
            parts = getattr(old.obstacle_shape, "shapes", [old.obstacle_shape])
            reach = np.abs([part.shapely_object.bounds for part in parts]).reshape(-1, 2).max(axis=0)
            fields = (old.obstacle_id, old.obstacle_type, Rectangle(*map(float, 2 * reach)), old.initial_state)
            scenario.remove_obstacle(old)
            scenario.add_objects(
                DynamicObstacle(*fields, old.prediction)
                if isinstance(old, DynamicObstacle)
                else StaticObstacle(*fields)
            )


def rejection(sample: Any) -> str | None:
    if not sample.feasible:
        return "infeasible_kinematic"
    return "infeasible_collision" if sample._coll_detected or sample.boundary_harm else None


def cycles(scenario: Any, problem: Any, weights: dict[str, float], scratch: Path) -> Iterator[Cycle]:
    # The planner wants two tables that its wheel lacks and its occlusion module's has.
    (scratch / "configurations").mkdir()
    for shipped, wanted in ("harm_params.json", "harm_parameters.json"), ("risk_params.json", "risk.json"):
        shutil.copy(str(files("frenetix_occlusion") / "config" / shipped), scratch / "configurations" / wanted)
    box_obstacles(scenario)
    interface = FrenetPlannerInterface(
        problem.planning_problem_id, *settings(scenario.dt, weights), scenario, problem, str(scratch), str(scratch)
    )
    while True:
        now = interface.x_0.time_step
        interface.planner.predictionsForCpp.clear()  # or an obstacle that has left keeps its last prediction
        interface.update_planner(scenario, predictions(scenario, now))
        trajectory = interface.step_interface(now)
        if trajectory is None:
            return
        yield Cycle(trajectory.state_list, 1, [(sample, rejection(sample)) for sample in interface.all_trajectories])


if __name__ == "__main__":
    main("frenetix-motion-planner", cycles, WEIGHTS)
