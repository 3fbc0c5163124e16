#!/usr/bin/env python3
"""Make one sensible edit of each family on each scenario, and check every variant with other tools than egoscope's.

usage: edit_quality.py PROGRAM CORPUS [--scenarios N] [--seed N] [--no-check] [--refusals]

What is sensible is decided from the file alone, before the edit is tried. It exits 1 if a variant is not valid.
"""

import argparse
import math
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from commonroad.common.file_reader import CommonRoadFileReader
from lxml import etree
from shapely import Point, Polygon, STRtree, affinity, box

PRESETS = ["balanced", "eco", "emergency", "cautious", "aggressive", "speeder"]
TYPES = ["car", "truck", "bus", "bicycle", "pedestrian", "parked"]
State = tuple[float, float, float]


@dataclass
class Vehicle:
    kind: str
    size: tuple[float, float]
    states: dict[int, State]

    def outline(self, step: int) -> Any:
        x, y, heading = self.states[step]
        shape = box(-self.size[0] / 2, -self.size[1] / 2, self.size[0] / 2, self.size[1] / 2)
        return affinity.translate(affinity.rotate(shape, heading, (0, 0), use_radians=True), x, y)


def number(element: Any, path: str) -> float:
    return float(element.findtext(path, "nan"))


def state_of(element: Any) -> State:
    return (
        number(element, "position/point/x"),
        number(element, "position/point/y"),
        number(element, "orientation/exact"),
    )


def relative(origin: State, other: State) -> tuple[float, float]:
    """Metres ahead and to the left."""
    dx, dy, cos, sin = other[0] - origin[0], other[1] - origin[1], math.cos(origin[2]), math.sin(origin[2])
    return dx * cos + dy * sin, dy * cos - dx * sin


class Scene:
    def __init__(self, path: Path) -> None:
        self.tree = etree.parse(path)
        root = self.tree.getroot()
        self.dt = float(root.get("timeStepSize"))
        self.lanelets = root.findall("lanelet")
        self.areas = [self.area_of(lanelet) for lanelet in self.lanelets]
        self.index = STRtree(self.areas)
        self.problem = root.find("planningProblem")
        self.vehicles: dict[str, Vehicle] = {}
        for element in root.findall("dynamicObstacle") + root.findall("obstacle[role='dynamic']"):
            nodes = element.findall("initialState") + element.findall("trajectory/state")
            size = (number(element, "shape/rectangle/length"), number(element, "shape/rectangle/width"))
            if element.find("shape/circle") is not None:
                size = (1.4 * number(element, "shape/circle/radius"),) * 2
            values = [*size, *(value for node in nodes for value in (*state_of(node), number(node, "time/exact")))]
            if len(nodes) > 1 and not any(map(math.isnan, values)):
                states = {int(number(node, "time/exact")): state_of(node) for node in nodes}
                self.vehicles[element.get("id")] = Vehicle(element.findtext("type"), size, states)

    @staticmethod
    def area_of(lanelet: Any) -> Any:
        points = lanelet.findall("leftBound/point") + lanelet.findall("rightBound/point")[::-1]
        return Polygon([(number(point, "x"), number(point, "y")) for point in points]).buffer(0)

    def lanelets_at(self, state: State) -> list[Any]:
        return [self.lanelets[i] for i in sorted(self.index.query(Point(state[:2]), "within"))]

    def speeds(self, vehicle: Vehicle) -> list[float]:
        states = list(vehicle.states.values())
        return [math.dist(a[:2], b[:2]) / self.dt for a, b in zip(states, states[1:], strict=False)]

    def is_clear(self, origin: State, step: int, ahead: tuple[float, float], left: float = 0) -> bool:
        """Whether no one else is in a stretch of lane, the ego included."""
        others = [vehicle.states[step] for vehicle in self.vehicles.values() if step in vehicle.states]
        places = [relative(origin, state) for state in [*others, self.ego()] if state != origin]
        return not any(ahead[0] < x < ahead[1] and abs(y - left) < 2.5 for x, y in places)

    def has_road(self, origin: State, ahead: float) -> bool:
        x, y, heading = origin
        return bool(self.lanelets_at((x + ahead * math.cos(heading), y + ahead * math.sin(heading), 0)))

    def ego(self) -> State:
        return state_of(self.problem.find("initialState"))

    def drivers(self) -> dict[str, Vehicle]:
        """Motor vehicles that start on the road, and do 3 m/s or more for their first two seconds."""
        steps = round(2 / self.dt)
        return {
            name: vehicle
            for name, vehicle in self.vehicles.items()
            if vehicle.kind not in ("pedestrian", "bicycle")
            and len(vehicle.states) > steps
            and min(self.speeds(vehicle)[:steps]) >= 3
            and self.lanelets_at(vehicle.states[min(vehicle.states)])
        }


def manoeuvres(scene: Scene, name: str, vehicle: Vehicle) -> list[str]:
    step = min(vehicle.states)
    start, speed = vehicle.states[step], scene.speeds(vehicle)[0]
    edits = [f"brake {name}", f"speed {name} by={-0.3 * speed:.1f}", f"delay {name} by=0.5"]
    if scene.is_clear(start, step, (0, 15 + 2 * speed)) and scene.has_road(start, 10 + 2 * speed):
        edits += [f"speed {name} by=2", f"shift {name} ahead=5"]
    ahead, left = relative(scene.ego(), start)
    for lanelet in scene.lanelets_at(start)[:1]:
        for side, sign in (("Left", 1), ("Right", -1)):
            if lanelet.find(f"adjacent{side}[@drivingDir='same']") is None:
                continue
            if scene.is_clear(start, step, (-12, 12), 3.5 * sign) and scene.has_road(start, 3 * speed):
                edits.append(f"change-lane {name} {side.lower()}")
                if 8 < ahead < 50 and 2.5 < -sign * left < 4.5 and math.cos(start[2] - scene.ego()[2]) > 0.98:
                    edits.append(f"cut-in {name}")
        beyond = [state for state in vehicle.states.values() if lanelet not in scene.lanelets_at(state)]
        if len(lanelet.findall("successor")) > 1 and beyond and math.dist(beyond[0][:2], beyond[-1][:2]) > 15:
            edits.append(f"reroute {name}")
    return edits


def trajectory_edit(scene: Scene, rng: random.Random) -> str | None:
    """Each verb that is possible is as likely as another."""
    drivers = list(scene.drivers().items())
    edits = [edit for driver in rng.sample(drivers, min(len(drivers), 12)) for edit in manoeuvres(scene, *driver)]
    verb = rng.choice(sorted({edit.split()[0] for edit in edits}) or [""])
    return rng.choice([edit for edit in edits if edit.split()[0] == verb]) if edits else None


def behaviour_edit(scene: Scene, rng: random.Random) -> str | None:
    drivers = list(scene.drivers())
    return f"behave {rng.choice(drivers)} {rng.choice(PRESETS)}" if drivers else None


def participant_edit(scene: Scene, rng: random.Random) -> str | None:
    edits = [f"add {kind}" for kind in TYPES] + [f"remove {name}" for name in list(scene.vehicles)[:1]]
    return rng.choice(edits)


def problem_edit(scene: Scene, rng: random.Random) -> str | None:
    seconds = number(scene.problem, "goalState/time/intervalEnd") * scene.dt
    speed = number(scene.problem, "initialState/velocity/exact")
    if not seconds >= 2 or not scene.lanelets_at(scene.ego()):
        return None
    edits = [
        f"goal until={seconds + 2:.1f}",
        f"goal min-speed={0.5 * speed:.1f} max-speed={speed + 3:.1f}",
        f"ego speed={speed + 2:.1f}",
    ]
    reach = min(40, max(speed, 3) * seconds * 0.7)
    if all(scene.has_road(scene.ego(), share * (reach + 5)) for share in (0.25, 0.5, 0.75, 1)):
        edits.append(f"goal ahead={reach:.0f}")
        if scene.is_clear(scene.ego(), 0, (0, 15)) and reach > 20:
            edits.append("ego ahead=3")
    return rng.choice(edits)


FAMILIES: dict[str, Callable[[Scene, random.Random], str | None]] = {
    "trajectory": trajectory_edit,
    "behaviour": behaviour_edit,
    "participants": participant_edit,
    "goal and ego": problem_edit,
}


def overlaps(scene: Scene, name: str) -> set[tuple[str, int]]:
    vehicle = scene.vehicles.get(name, Vehicle("", (0, 0), {}))
    return {
        (other_name, step)
        for other_name, other in scene.vehicles.items()
        for step, state in vehicle.states.items()
        if other_name != name
        and step in other.states
        and math.dist(state[:2], other.states[step][:2]) < (vehicle.size[0] + other.size[0]) / 2 + 1
        and vehicle.outline(step).intersects(other.outline(step))
    }


def motion_of(scene: Scene, vehicle: Vehicle) -> tuple[float, float]:
    """Its hardest change of speed, and the furthest that its centre gets from a lanelet."""
    speeds = scene.speeds(vehicle)
    changes = [abs(b - a) / scene.dt for a, b in zip(speeds, speeds[1:], strict=False)]
    points = [Point(state[:2]) for state in vehicle.states.values()]
    return max(changes, default=0), max(scene.areas[scene.index.nearest(point)].distance(point) for point in points)


def opens(path: Path) -> bool:
    try:
        CommonRoadFileReader(str(path)).open()
    except Exception:
        return False
    return True


def faults_of(parent: Path, before: Scene, variant: Path, schema: Any) -> list[str]:
    after = Scene(variant)
    faults = []
    if schema.validate(before.tree) and not schema.validate(after.tree):
        faults.append(schema.error_log[0].message)
    if not opens(variant) and opens(parent):
        faults.append("commonroad-io cannot open it")
    for name, vehicle in after.vehicles.items():
        old = before.vehicles.get(name)
        if vehicle == old:
            continue
        if overlaps(after, name) - overlaps(before, name):
            faults.append(f"{name} overlaps")
        change, gap = motion_of(after, vehicle)
        old_change, old_gap = motion_of(before, old) if old else (0, 0)
        if change > max(11.5, old_change + 0.1):
            faults.append(f"{name} changes its speed at {change:.1f} m/s²")
        if vehicle.kind != "pedestrian" and gap > old_gap + 0.3:
            faults.append(f"{name} is {gap:.1f} m off the road")
    return faults


def main(options: argparse.Namespace, variant: Path) -> int:
    schemas = {path.stem[-5:]: etree.XMLSchema(etree.parse(path)) for path in options.corpus.glob("xsd/scenario-*")}
    paths = sorted(options.corpus.glob("planning/*.xml"))
    random.Random(options.seed).shuffle(paths)
    times: dict[str, list[float]] = {family: [] for family in FAMILIES}
    refused: Counter[str] = Counter()
    invalid = 0
    for path in paths:
        wanted = [family for family in FAMILIES if len(times[family]) < options.scenarios]
        if not wanted:
            break
        scene = Scene(path)
        for family in wanted:
            edit = FAMILIES[family](scene, random.Random(f"{options.seed} {path.name} {family}"))
            if not edit:
                continue
            variant.unlink(missing_ok=True)
            start = time.perf_counter()
            run = subprocess.run([options.program, "edit", path, edit, "-o", variant], capture_output=True, text=True)
            times[family].append(1000 * (time.perf_counter() - start))
            if run.returncode not in (0, 2):
                sys.exit(f"{path.name}: {edit}: exit code {run.returncode}")
            if run.returncode:
                refused[family] += 1
                if options.refusals:
                    print(f"{path.name}: {edit} -> {run.stderr.strip()}")
            elif not options.no_check:
                faults = faults_of(path, scene, variant, schemas[scene.tree.getroot().get("commonRoadVersion")])
                invalid += bool(faults)
                if faults:
                    print(f"INVALID {path.name}: {edit}: {'; '.join(faults)}")
    for family, spent in times.items():
        print(
            f"{family}: {len(spent) - refused[family]} of {len(spent)} succeed; median {median(spent):.0f} ms, "
            f"95th percentile {quantiles(spent, n=20, method='inclusive')[-1]:.0f}, slowest {max(spent):.0f}"
        )
    print("not checked" if options.no_check else f"{invalid} invalid")
    return 1 if invalid or refused.total() > sum(map(len, times.values())) / 2 else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--scenarios", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-check", action="store_true")
    parser.add_argument("--refusals", action="store_true")
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(parser.parse_args(), Path(temporary) / "variant.xml"))
