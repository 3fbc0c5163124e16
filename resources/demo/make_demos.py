#!/usr/bin/env python3
"""Write the three demo scenarios beside this file. In each, `naive` collides and `idm` passes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

DT = 0.1
LANE = 3.5

# Positions are complex numbers. A curve maps metres along it and metres to its left to a position.
Curve = Callable[[float, float], complex]


def arc(start: complex, heading: float, curvature: float = 0) -> Curve:
    ahead = complex(math.cos(heading), math.sin(heading))

    def position(station: float, left: float) -> complex:
        if curvature == 0:
            return start + ahead * complex(station, left)
        turn = complex(math.cos(curvature * station), math.sin(curvature * station))
        return start + 1j * ahead * (1 / curvature - turn * (1 / curvature - left))

    return position


def chain(*pieces: tuple[Curve, float]) -> Curve:
    """Curves one after another, each with its length."""

    def position(station: float, left: float) -> complex:
        for curve, length in pieces[:-1]:
            if station <= length:
                return curve(station, left)
            station -= length
        return pieces[-1][0](station, left)

    return position


def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:g}"


def point(position: complex, tag: str = "point") -> str:
    return f"<{tag}><x>{number(position.real)}</x><y>{number(position.imag)}</y></{tag}>"


def exact(tag: str, value: float) -> str:
    return f"<{tag}><exact>{number(value)}</exact></{tag}>"


def references(tag: str, ids: Sequence[int]) -> str:
    return "".join(f'<{tag} ref="{ref}"/>' for ref in ids)


def state(position: complex, heading: float, step: int, speed: float) -> str:
    pose = f"<position>{point(position)}</position>{exact('orientation', heading)}"
    return pose + exact("time", step) + exact("velocity", speed)


def heading_of(vector: complex) -> float:
    return math.atan2(vector.imag, vector.real)


@dataclass
class Lanelet:
    id: int
    curve: Curve
    stations: tuple[float, float]
    left: float  # Offsets of its bounds from the curve.
    right: float
    markings: tuple[str, str] = ("no_marking", "no_marking")
    kind: str = "urban"
    points: int = 2
    predecessors: list[int] = field(default_factory=list)
    successors: list[int] = field(default_factory=list)
    neighbours: str = ""
    light: int | None = None

    def bound(self, tag: str, offset: float, marking: str) -> str:
        first, last = self.stations
        along = (first + (last - first) * i / (self.points - 1) for i in range(self.points))
        points = "".join(point(self.curve(station, offset)) for station in along)
        return f"\n  <{tag}>{points}<lineMarking>{marking}</lineMarking></{tag}>"

    def xml(self) -> str:
        bounds = self.bound("leftBound", self.left, self.markings[0])
        bounds += self.bound("rightBound", self.right, self.markings[1])
        links = references("predecessor", self.predecessors) + references("successor", self.successors)
        lights = references("trafficLightRef", [self.light] if self.light else [])
        stop = f"<stopLine><lineMarking>solid</lineMarking>{lights}</stopLine>" if self.light else ""
        rest = f"{links}{self.neighbours}{stop}<laneletType>{self.kind}</laneletType>{lights}"
        return f'<lanelet id="{self.id}">{bounds}\n  {rest}\n</lanelet>'


def neighbour(side: str, ref: int, direction: str = "same") -> str:
    return f'<adjacent{side} ref="{ref}" drivingDir="{direction}"/>'


@dataclass
class Mover:
    """Follows a curve. Speed and offset are given at some times in seconds, and change smoothly between them."""

    id: int
    kind: str
    curve: Curve
    station: float
    speeds: list[tuple[float, float]]
    offsets: list[tuple[float, float]]

    def xml(self, steps: int) -> str:
        sizes = {"car": (4.6, 1.8), "truck": (11.0, 2.5), "bus": (12.0, 2.5)}
        shape = "<circle><radius>0.35</radius></circle>"
        if self.kind in sizes:
            length, width = sizes[self.kind]
            shape = f"<rectangle><length>{length}</length><width>{width}</width></rectangle>"

        states, station = [], self.station
        for step in range(steps + 1):
            time = step * DT
            speed = eased(self.speeds, time)
            here = self.curve(station, eased(self.offsets, time))
            soon = self.curve(station + max(speed, 0.1) * 0.01, eased(self.offsets, time + 0.01))
            states.append(state(here, heading_of(soon - here), step, speed))
            station += DT * eased(self.speeds, time + DT / 2)
        trajectory = "".join(f"\n    <state>{later}</state>" for later in states[1:])
        return (
            f'<dynamicObstacle id="{self.id}">\n  <type>{self.kind}</type><shape>{shape}</shape>\n'
            f"  <initialState>{states[0]}</initialState>\n  <trajectory>{trajectory}\n  </trajectory>\n"
            "</dynamicObstacle>"
        )


def eased(keys: Sequence[tuple[float, float]], time: float) -> float:
    for (start, before), (end, after) in pairwise(keys):
        if time < end:
            progress = max(0.0, (time - start) / (end - start))
            return before + (after - before) * progress * progress * (3 - 2 * progress)
    return keys[-1][1]


def problem(curve: Curve, station: float, left: float, speed: float, goal: str, steps: tuple[int, int]) -> str:
    start = curve(station, left)
    initial = state(start, heading_of(curve(station + 0.01, left) - start), 0, speed)
    initial += exact("yawRate", 0) + exact("slipAngle", 0)
    time = f"<time><intervalStart>{steps[0]}</intervalStart><intervalEnd>{steps[1]}</intervalEnd></time>"
    return (
        f'<planningProblem id="900">\n  <initialState>{initial}</initialState>\n'
        f"  <goalState><position>{goal}</position>{time}</goalState>\n</planningProblem>"
    )


def stretch(curve: Curve, first: int, last: int, left: float, right: float) -> str:
    stations = range(first, last + 1, 10)
    outline = [curve(station, left) for station in stations] + [curve(station, right) for station in stations[::-1]]
    return f"<polygon>{''.join(map(point, outline))}</polygon>"


def write(name: str, benchmark: str, tags: Sequence[str], elements: Sequence[str]) -> None:
    header = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<commonRoad commonRoadVersion="2020a" benchmarkID="ZAM_{benchmark}-1_1_T-1" date="2027-01-02" '
        f'author="egoscope" affiliation="" source="egoscope demo" timeStepSize="{DT}">\n'
        "<location><geoNameId>-999</geoNameId><gpsLatitude>999</gpsLatitude><gpsLongitude>999</gpsLongitude></location>\n"
        f"<scenarioTags>{''.join(f'<{tag}/>' for tag in tags)}</scenarioTags>"
    )
    Path(__file__).with_name(f"{name}.xml").write_text("\n".join([header, *elements, "</commonRoad>\n"]))


def car_following() -> None:
    """A truck on a country road slows to a crawl, with traffic in the other lane."""
    length, steps = 360, 120
    road = arc(0, -0.25, 1 / 600)
    back = arc(road(length, 0), -0.25 + length / 600 + math.pi, -1 / 600)
    lanes = [
        Lanelet(own, curve, (0, length), 0, -LANE, ("dashed", "solid"), "country", 37, neighbours=other)
        for own, curve, other in [
            (1, road, neighbour("Left", 2, "opposite")),
            (2, back, neighbour("Left", 1, "opposite")),
        ]
    ]
    middle = [(0.0, -LANE / 2)]
    movers = [
        Mover(11, "truck", road, 70, [(1, 16), (6, 6), (9, 6), (12, 10)], middle),
        Mover(12, "car", back, 130, [(0, 18)], middle),
    ]
    ego = problem(road, 20, -LANE / 2, 20, stretch(road, 130, 270, 0, -LANE), (80, steps))
    elements = [lane.xml() for lane in lanes] + [mover.xml(steps) for mover in movers]
    write("car-following", "CarFollowing", ["rural", "lane_following", "oncoming_traffic"], [*elements, ego])


def cut_in() -> None:
    """A car pulls out from behind a truck into the ego's lane."""
    length, steps = 420, 100
    road = arc(0, -0.06, 1 / 3000)
    lanes = []
    for index in range(3):
        neighbours = (neighbour("Left", index) if index > 0 else "") + neighbour("Right", index + 2)
        markings = ("solid" if index == 0 else "dashed", "solid" if index == 2 else "dashed")
        bounds = (-index * LANE, -(index + 1) * LANE)
        lanes.append(Lanelet(index + 1, road, (0, length), *bounds, markings, "highway", 22, neighbours=neighbours))
    shoulder = (-3 * LANE, -3 * LANE - 2.5)
    markings = ("solid", "no_marking")
    lanes.append(Lanelet(4, road, (0, length), *shoulder, markings, "shoulder", 22, neighbours=neighbour("Left", 3)))

    fast, middle, slow = (-(index + 0.5) * LANE for index in range(3))
    movers = [
        Mover(11, "car", road, 92, [(2.5, 21), (5, 17), (8, 17), (10, 21)], [(1, slow), (4, middle)]),
        Mover(12, "truck", road, 128, [(0, 17)], [(0, slow)]),
        Mover(13, "car", road, 12, [(0, 33)], [(0, fast)]),
        Mover(14, "car", road, 62, [(0, 32)], [(0, fast)]),
    ]
    ego = problem(road, 35, middle, 28, stretch(road, 200, 340, -LANE, -2 * LANE), (70, steps))
    elements = [lane.xml() for lane in lanes] + [mover.xml(steps) for mover in movers]
    write("cut-in", "CutIn", ["highway", "multi_lane", "lane_change"], [*elements, ego])


ARM, MOUTH = 60, 10  # Metres from the junction's centre to the far and the near end of an arm.
TURNS = {"Right": (1, -1 / MOUTH), "Straight": (2, 0.0), "Left": (3, 1 / MOUTH)}  # Arms further on, and curvature.


def turn_of(arm: int, name: str) -> tuple[Curve, float]:
    """The road's centre line through the junction, and its length. Arm 0 comes from the west, arm 1 from the south."""
    curvature = TURNS[name][1]
    return arc(-MOUTH * 1j**arm, arm * math.pi / 2, curvature), MOUTH * (math.pi / 2 if curvature else 2)


def approach_of(arm: int) -> tuple[Curve, float]:
    return arc(-ARM * 1j**arm, arm * math.pi / 2), ARM - MOUTH


def exit_of(arm: int) -> tuple[Curve, float]:
    return arc(-MOUTH * 1j**arm, arm * math.pi / 2 + math.pi), ARM - MOUTH


def junction_arm(arm: int) -> list[Lanelet]:
    """Ids are 10·arm plus 11 inward, 12 outward, 13 to 15 the turns, and 16 to 18 the pavements."""
    base, span, painted = 10 * arm + 10, (0, ARM - MOUTH), ("dashed", "solid")
    inward = Lanelet(base + 1, approach_of(arm)[0], span, 0, -LANE, painted, light=101 + arm)
    outward = Lanelet(base + 2, exit_of(arm)[0], span, 0, -LANE, painted)
    inward.neighbours = neighbour("Left", outward.id, "opposite")
    outward.neighbours = neighbour("Left", inward.id, "opposite")
    lanelets = [inward, outward]
    for name, (further, curvature) in TURNS.items():
        curve, length = turn_of(arm, name)
        links = ([inward.id], [10 * ((arm + further) % 4) + 12])
        turn = Lanelet(base + 2 + further, curve, (0, length), 0, -LANE, points=13 if curvature else 2)
        turn.kind, (turn.predecessors, turn.successors) = "intersection", links
        turn.neighbours = neighbour("Left", 10 * ((arm + further) % 4) + 16 - further, "opposite")
        inward.successors.append(turn.id)
        outward.predecessors.append(10 * ((arm - further) % 4) + 12 + further)
        lanelets.append(turn)
    for index, (curve, length) in enumerate([approach_of(arm), turn_of(arm, "Right"), exit_of(arm)]):
        points = 13 if index == 1 else 2
        lanelets.append(Lanelet(base + 6 + index, curve, (0, length), -LANE, -LANE - 2, kind="sidewalk", points=points))
    return lanelets


def traffic_light(arm: int) -> str:
    phases = [("green", 200), ("yellow", 30), ("red", 260), ("redYellow", 10)]
    cycle = "".join(
        f"<cycleElement><duration>{steps}</duration><color>{colour}</color></cycleElement>" for colour, steps in phases
    )
    offset = "<timeOffset>250</timeOffset>" if arm % 2 else ""
    position = point(approach_of(arm)[0](ARM - MOUTH, -LANE - 1))
    return (
        f'<trafficLight id="{101 + arm}"><cycle>{cycle}{offset}</cycle><position>{position}</position></trafficLight>'
    )


def incoming(arm: int) -> str:
    turns = "".join(references(f"successors{name}", [10 * arm + 12 + turn[0]]) for name, turn in TURNS.items())
    return f'\n  <incoming id="{111 + arm}">{references("incomingLanelet", [10 * arm + 11])}{turns}</incoming>'


def junction() -> None:
    """The ego turns left behind a car that stops for a pedestrian just after the turn."""
    steps = 150
    left_turn = chain(approach_of(0), turn_of(0, "Left"), exit_of(3))
    oncoming = chain(approach_of(2), turn_of(2, "Straight"), exit_of(0))
    middle = [(0.0, -LANE / 2)]
    movers = [
        Mover(201, "car", left_turn, 41, [(3, 7), (6.5, 0), (9.5, 0), (14, 7)], middle),
        Mover(202, "pedestrian", arc(complex(-4.5, 24), 0), 0, [(2.5, 0), (3.5, 1.4), (9, 1.4), (10, 0)], [(0, 0)]),
        Mover(203, "bus", approach_of(1)[0], 20, [(2, 6), (5.5, 0)], middle),
        Mover(204, "car", oncoming, 0, [(3, 4), (12, 6)], middle),
    ]
    elements = [lanelet.xml() for arm in range(4) for lanelet in junction_arm(arm)]
    elements += [traffic_light(arm) for arm in range(4)]
    elements.append(f'<intersection id="110">{"".join(map(incoming, range(4)))}\n</intersection>')
    elements += [mover.xml(steps) for mover in movers]
    ego = problem(left_turn, 20, -LANE / 2, 7, references("lanelet", [42]), (110, steps))
    write("junction", "Junction", ["urban", "intersection", "turn_left"], [*elements, ego])


if __name__ == "__main__":
    car_following()
    cut_in()
    junction()
