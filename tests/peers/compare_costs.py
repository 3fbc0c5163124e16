#!/usr/bin/env python3
"""Compares egoscope's benchmark costs with commonroad_dc.costs on a seeded sample of public solutions.

Needs commonroad-drivability-checker and commonroad-clcs. Exits 1 when, for any cost id, fewer than 90% of the
solutions that the reference can score agree within 1%.
"""

import argparse
import json
import math
import random
import re
import subprocess
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from commonroad.common.file_reader import CommonRoadFileReader
from commonroad.common.solution import CommonRoadSolutionReader
from commonroad_dc.costs.evaluation import PartialCostFunctionMapping, cost_function_mapping
from commonroad_dc.costs.route_matcher import LaneletRouteMatcher, SolutionProperties

TOLERANCE = 0.01
ROUNDING_ERROR = 1e-9  # For costs that are zero on paper.
REQUIRED_SHARE = 0.9
WEIGHTS: dict[str, dict[str, float]] = {
    cost_id.name: {term.name: weight for term, weight in terms} for cost_id, terms in cost_function_mapping.items()
}

Terms = dict[str, float]


@dataclass(frozen=True)
class Pair:
    scenario: Path
    solution: Path


def shuffled_pairs(corpus: Path, seed: int) -> list[Pair]:
    rows = [json.loads(line) for line in (corpus / "reference.jsonl").read_text().splitlines()]
    pairs = [
        Pair(corpus / row["scenario"], corpus / row["solution"])
        for row in rows
        if row["solution"].startswith("solutions/")
    ]
    random.Random(seed).shuffle(pairs)
    return pairs


def reference_terms(pair: Pair) -> Terms:
    """Every term for the first ego. The evaluator's own steps, but with the slow route matching done only once."""
    scenario, problems = CommonRoadFileReader(str(pair.scenario)).open()
    undated = re.sub(r'\sdate="[^"]*"', "", pair.solution.read_text())  # The reader raises on some date formats.
    ego = CommonRoadSolutionReader.fromstring(undated).planning_problem_solutions[0]
    matcher = LaneletRouteMatcher(scenario, ego.vehicle_type)
    run, _, properties = matcher.compute_curvilinear_coordinates(
        ego.trajectory, [SolutionProperties.LonDistanceObstacles]
    )
    problem = problems.planning_problem_dict[ego.planning_problem_id]
    return {
        term.name: float(function(scenario, problem, run, properties))
        for term, function in PartialCostFunctionMapping.items()
    }


def cached_reference(pair: Pair, cache: Path | None) -> Terms | str:
    """The terms, or what the reference raised."""
    entry = cache / f"{pair.solution.stem}.json" if cache else None
    result: Terms | str
    if entry and entry.exists():
        return cast(Terms | str, json.loads(entry.read_text()))
    try:
        result = reference_terms(pair)
    except Exception as error:  # noqa: BLE001 - it raises many types, plain Exception among them
        result = f"{type(error).__name__}: {error}"
    if entry:
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text(json.dumps(result))
    return result


def agrees(ours: float, theirs: float) -> bool:
    return math.isclose(ours, theirs, rel_tol=0, abs_tol=TOLERANCE * abs(theirs) + ROUNDING_ERROR)


def disagreement(program: Path, pair: Pair, cost_id: str, reference: Terms) -> str | None:
    command = [str(program), "explain", str(pair.scenario), str(pair.solution), "--json", "--cost", cost_id]
    cost = json.loads(subprocess.run(command, capture_output=True, check=True, text=True).stdout)["egos"][0]["cost"]
    expected = sum(weight * reference[name] for name, weight in WEIGHTS[cost_id].items())
    if cost["total"] is None:
        return f"no total ({cost['problem']}), expected {expected:.6g}"
    if agrees(cost["total"], expected):
        return None
    terms = ", ".join(
        f"{term['name']} {term['value']:.6g} against {reference[term['name']]:.6g}"
        for term in cost["terms"]
        if not agrees(term["value"], reference[term["name"]])
    )
    return f"{cost['total']:.6g}, expected {expected:.6g}: {terms}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the egoscope executable")
    parser.add_argument("corpus", type=Path, help="the folder that holds reference.jsonl")
    parser.add_argument("--count", type=int, default=40, help="solutions to compare")
    parser.add_argument("--skip", type=int, default=40, help="solutions to leave out first; 40 served development")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the reference's results between runs")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")

    scored = 0
    agreed = dict.fromkeys(WEIGHTS, 0)
    for pair in shuffled_pairs(arguments.corpus, arguments.seed)[arguments.skip :][: arguments.count]:
        reference = cached_reference(pair, arguments.cache)
        if isinstance(reference, str):
            print(f"{pair.solution.name}: the reference has no cost: {reference}")
            continue
        scored += 1
        for cost_id in WEIGHTS:
            if difference := disagreement(arguments.program, pair, cost_id, reference):
                print(f"{pair.solution.name}: {cost_id} {difference}")
            else:
                agreed[cost_id] += 1

    for cost_id, count in agreed.items():
        print(f"{cost_id}: {count} of {scored} within {TOLERANCE:.0%}")
    return 0 if scored > 0 and min(agreed.values()) >= REQUIRED_SHARE * scored else 1


if __name__ == "__main__":
    sys.exit(main())
