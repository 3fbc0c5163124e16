#!/usr/bin/env python3
"""Time every command on generated inputs that grow tenfold, to show that time and memory grow linearly.

usage: scaling.py PROGRAM

The road winds, so that no box is axis-aligned. The run fails everywhere: it weaves off the road, through cars and
beyond the steering limits, so that every explanation is worked out.
"""

import cmath
import math
import sys
import tempfile
from pathlib import Path

from timing import Command, megabytes, milliseconds

SPEED, DT, LANE, SECTION = 20.0, 0.1, 3.5, 50


def position(station: float, left: float) -> complex:
    centre = complex(station, 20 * math.sin(station / 100))
    ahead = complex(1, 0.2 * math.cos(station / 100))
    return (centre + 1j * left * ahead / abs(ahead)) * cmath.exp(0.7j)


def heading(station: float) -> float:
    return cmath.phase(position(station + 0.01, 0) - position(station, 0))


def point(station: float, left: float) -> str:
    place = position(station, left)
    return f"<x>{place.real:.4f}</x><y>{place.imag:.4f}</y>"


def state(tag: str, station: float, left: float, step: int, speed: float) -> str:
    values = {"orientation": round(heading(station), 4), "time": step, "velocity": speed}
    rest = "".join(f"<{name}><exact>{value}</exact></{name}>" for name, value in values.items())
    return f"<{tag}><position><point>{point(station, left)}</point></position>{rest}</{tag}>\n"


def lanelet(number: int, lane: int, stations: range, successor: int | None) -> str:
    text = f'<lanelet id="{number}">'
    for side, left in (("left", (lane + 0.5) * LANE), ("right", (lane - 0.5) * LANE)):
        text += f"<{side}Bound>{''.join(f'<point>{point(s, left)}</point>' for s in stations)}</{side}Bound>\n"
    side, other = ("Right", number - 1) if lane else ("Left", number + 1)
    text += f'<successor ref="{successor}"/>' if successor else ""
    return text + f'<adjacent{side} ref="{other}" drivingDir="same"/></lanelet>\n'


def scenario(steps: int, section: int) -> str:
    parts = ['<commonRoad commonRoadVersion="2020a" benchmarkID="ZAM_Long-1_1_T-1" timeStepSize="0.1">\n']
    starts = range(-SECTION, int(steps * SPEED * DT) + 3 * SECTION, section)
    for index, start in enumerate(starts):
        for lane in (0, 1):
            number = 10 + 2 * index + lane
            successor = number + 2 if start != starts[-1] else None
            parts.append(lanelet(number, lane, range(start, start + section + 1), successor))
    for car, first in enumerate(range(0, steps, 5)):
        left, ahead = (0 if car % 10 == 0 else LANE), first * SPEED * DT + 30
        later = "".join(state("state", ahead + 1.5 * i, left, first + i, 15) for i in range(1, 100))
        shape = "<shape><rectangle><length>4.5</length><width>1.8</width></rectangle></shape>"
        parts.append(f'<dynamicObstacle id="{1_000_000 + car}"><type>car</type>{shape}')
        parts.append(
            f"{state('initialState', ahead, left, first, 15)}<trajectory>{later}</trajectory></dynamicObstacle>"
        )
    time = f"<time><intervalStart>{steps // 2}</intervalStart><intervalEnd>{steps}</intervalEnd></time>"
    goal = f'<goalState><position><lanelet ref="{9 + 2 * len(starts)}"/></position>{time}</goalState>'
    parts.append(f'<planningProblem id="1">{state("initialState", 0, 0, 0, SPEED)}{goal}</planningProblem>')
    return "".join(parts) + "</commonRoad>\n"


def solution(steps: int) -> str:
    states = "".join(
        f"<ksState>{point(step * SPEED * DT, 1.5 * math.sin(step / 7))}<steeringAngle>0</steeringAngle>"
        f"<velocity>{SPEED}</velocity><orientation>{heading(step * SPEED * DT)}</orientation>"
        f"<time>{step}</time></ksState>\n"
        for step in range(steps)
    )
    root = '<CommonRoadSolution benchmark_id="KS2:SM1:ZAM_Long-1_1_T-1:2020a">'
    return f'{root}<ksTrajectory planningProblem="1">\n{states}</ksTrajectory></CommonRoadSolution>\n'


def main() -> None:
    program = sys.argv[1]
    for title, is_one_section in (("Lanelets of 50 m", False), ("Lanelets as long as the road", True)):
        print(title)
        for steps in (200, 2_000, 20_000):
            with tempfile.TemporaryDirectory() as scratch:
                scene, run = Path(scratch, "scenario.xml"), Path(scratch, "run.xml")
                scene.write_text(scenario(steps, int(steps * SPEED * DT) + 4 * SECTION if is_one_section else SECTION))
                run.write_text(solution(steps))
                commands: list[Command] = [
                    [program, "verdict", scene, run],
                    [program, "explain", scene, run],
                    [program, "info", scene],
                    [program, "render", run, "-o", Path(scratch, "picture.png")],
                    [program, "plan", scene, "-o", Path(scratch, "out")],
                ]
                figures = (f"{each[1]} {milliseconds(each, 3):.0f} ms, {megabytes(each):.0f} MB" for each in commands)
                print(f"  {steps} steps, {scene.stat().st_size / 1e6:.1f} MB: {'; '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
