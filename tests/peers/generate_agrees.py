#!/usr/bin/env python3
"""Generate scenarios for varied requests on the corpus's extracts, and check each with other tools than egoscope's.

usage: generate_agrees.py PROGRAM CORPUS [--requests N] [--seed N] [--no-official] [--keep DIR]

Kinds and manoeuvres are drawn from what each map says it offers. It exits 1 if a scenario that was written is not
valid, or more than one request in twenty gives none.
"""

import argparse
import json
import math
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from commonroad.common.file_reader import CommonRoadFileReader
from lxml import etree
from official_agrees import official_verdict
from shapely import Point, STRtree

DENSITIES = {"low": 8, "medium": 16, "high": 32}
MIXES = ["car=85,truck=8,bus=2,motorcycle=5", "car", "car=7,truck=3", "car=8,bus=1,bicycle=1"]


def run(*command: Any) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(list(map(str, command)), capture_output=True, text=True)


def offer_of(program: str, extract: Path, scratch: Path) -> list[tuple[str, str]]:
    """From the refusal of what no map has."""
    refusal = run(program, "generate", "--osm", extract, "--kind", "roundabout", "--manoeuvre", "merge", "-o", scratch)
    groups = re.findall(r"(\w+) \(([^)]*)\)", refusal.stderr.split("it offers")[1])
    return [(kind, manoeuvre) for kind, names in groups for manoeuvre in [*names.split(", "), "any"]]


def faults_of(program: str, path: Path, schema: Any, density: float) -> list[str]:
    faults = [] if schema.validate(etree.parse(path)) else [schema.error_log[0].message]
    faults += [issue["text"] for issue in json.loads(run(program, "info", path, "--json").stdout)["lint"]]
    scenario, problems = CommonRoadFileReader(str(path)).open()
    lanelets = scenario.lanelet_network.lanelets
    if not all(lanelet.polygon.shapely_object.is_valid for lanelet in lanelets):
        faults.append("a lanelet's outline crosses itself")
    for lanelet in lanelets:
        for successor in map(scenario.lanelet_network.find_lanelet_by_id, lanelet.successor):
            if not np.allclose(lanelet.center_vertices[-1], successor.center_vertices[0], rtol=0, atol=1e-3):
                faults.append(f"a gap after lanelet {lanelet.lanelet_id}")
    outside = [lanelet for lanelet in lanelets if "intersection" not in {kind.value for kind in lanelet.lanelet_type}]
    wanted = density * sum(lanelet.distance[-1] for lanelet in outside) / 1000
    if abs(len(scenario.dynamic_obstacles) - wanted) > 0.51:
        faults.append(f"{len(scenario.dynamic_obstacles)} vehicles for {wanted:.1f}")
    (problem,) = problems.planning_problem_dict.values()
    if problem.goal.state_list[0].position.shapely_object.distance(Point(problem.initial_state.position)) < 50:
        faults.append("the goal is too near")
    for step in range(0, 301, 10):
        present = [obstacle.occupancy_at_time(step) for obstacle in scenario.dynamic_obstacles]
        outlines = [occupancy.shape.shapely_object for occupancy in present if occupancy]
        if outlines and STRtree(outlines).query(outlines, "overlaps").size:
            faults.append(f"vehicles overlap at step {step}")
    return faults


def main(options: argparse.Namespace, folder: Path) -> int:
    program, rng = options.program, random.Random(options.seed)
    schema = etree.XMLSchema(etree.parse(options.corpus / "xsd/scenario-2020a.xsd"))
    offers = {path: offer_of(program, path, folder / "none.xml") for path in sorted(options.corpus.glob("osm/*.osm"))}
    tally: Counter[str] = Counter()
    redraws: Counter[str] = Counter()
    seconds = []
    for index in range(options.requests):
        extract, path = list(offers)[index % len(offers)], folder / f"{index}.xml"
        (kind, manoeuvre), density = rng.choice(offers[extract]), rng.choice(list(DENSITIES))
        wish = f"--kind {kind} --manoeuvre {manoeuvre} --density {density} --vehicles {rng.choice(MIXES)} "
        wish += f"--duration {rng.choice([15, 20, 20, 30])} --seed {rng.randrange(10**6)}"
        start = time.perf_counter()
        made = run(program, "generate", "--osm", extract, *wish.split(), "-o", path, "--json")
        seconds.append(time.perf_counter() - start)
        if made.returncode:
            print(f"REFUSED {extract.name} {wish}: {made.stderr.strip()}")
            continue
        thrown_away = json.loads(made.stdout)["scenarios"][0]["redraws"]
        redraws.update(thrown_away)
        tally.update(made=1, first=not thrown_away)
        faults = faults_of(program, path, schema, DENSITIES[density])
        for planner in ("naive", "lattice"):
            planned = json.loads(
                run(program, "plan", path, "-o", folder / str(index), "--planner", planner, "--json").stdout
            )
            tally[planner] += planned["passed"]
        if not options.no_official:
            official = official_verdict(path, Path(planned["solution"]))
            checks = official["checks"] if official else [{"name": "by crashing", "status": "FAIL"}]
            faults += [f"the official checker fails {check['name']}" for check in checks if check["status"] != "PASS"]
        tally["valid"] += not faults
        if faults:
            print(f"INVALID {index} {extract.name} {wish}: {'; '.join(faults[:3])}")
    print(f"{tally['made']} of {options.requests} made, {tally['first']} at the first draw, and {tally['valid']} valid")
    print(f"lattice passes {tally['lattice']}, and naive fails {tally['made'] - tally['naive']}")
    print(f"median {median(seconds):.2f} s, slowest {max(seconds):.1f} s; redrawn: {redraws.most_common()}")
    return 0 if tally["valid"] == tally["made"] >= math.floor(0.95 * options.requests) else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--requests", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-official", action="store_true")
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(arguments, arguments.keep or Path(temporary)))
