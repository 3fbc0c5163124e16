#!/usr/bin/env python3
"""Measure how often `find` returns scenarios that fit the plain-English queries of find_queries.tsv.

usage: find_quality.py PROGRAM FOLDER [--misses HALF]

The facts come from this script's own reading of the XML. "First five" asks for five results that fit, or for as
many as the folder has. A query with no result, or one that the program refuses, is a miss.
"""

import argparse
import csv
import json
import operator
import os
import re
import subprocess
import tempfile
import xml.etree.ElementTree as ET
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HALVES = ("tuning", "held-out")
TOP = 5
VEHICLES = ("car", "truck", "bus", "motorcycle", "bicycle", "taxi", "priorityVehicle", "train", "parkedVehicle")
SIGNS = {
    "stop": {"206", "R1-1"},
    "yield": {"205", "R1-2"},
    "right_of_way": {"301"},
    "speed_limit": {"274", "274.1", "R2-1"},
}
COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


@dataclass
class Facts:
    words: dict[str, set[str]]
    numbers: dict[str, float]


@dataclass
class Query:
    half: str
    text: str
    fitting: set[Path]


def read_words(root: ET.Element) -> dict[str, set[str]]:
    name = root.attrib["benchmarkID"]
    country, place = name.removeprefix("C-").split("_")[:2]
    tags = set(root.get("tags", "").split()) | {tag.tag for tag in root.iterfind("scenarioTags/*")}
    codes = {code.text for code in root.iterfind("trafficSign//trafficSignID")}
    signs = {sign for sign, known in SIGNS.items() if known & codes}
    if root.find("intersection") is not None:
        tags.add("intersection")
    if root.find("lanelet/speedLimit") is not None:
        signs.add("speed_limit")
    if "speed_limit" in signs:
        tags.add("speed_limit")
    goal = root.findall("planningProblem[1]/goalState/*") + root.findall("planningProblem[1]/goalState/position/*")
    return {
        "id": {name},
        "country": {country},
        "map": {place},
        "place": {place.split("-")[0]},
        "tag": tags,
        "sign": signs,
        "goal": {element.tag for element in goal},
    }


def read_numbers(root: ET.Element) -> dict[str, float]:
    static = root.findall("staticObstacle") + root.findall("obstacle[role='static']")
    dynamic = root.findall("dynamicObstacle") + root.findall("obstacle[role='dynamic']")
    types = Counter(obstacle.findtext("type") for obstacle in static + dynamic)
    speed = float(root.findtext("planningProblem[1]/initialState/velocity/exact", "nan"))
    windows = root.iterfind("planningProblem[1]/goalState/time/*")
    last_step = max((float(bound.text or "nan") for bound in windows), default=float("nan"))
    return {
        **{kind: types[kind] for kind in (*VEHICLES, "pedestrian")},
        "vehicles": sum(types[kind] for kind in VEHICLES),
        "obstacles": len(static) + len(dynamic),
        "static": len(static),
        "dynamic": len(dynamic),
        "lights": len(root.findall("trafficLight")),
        "signs": len(root.findall("trafficSign")),
        "intersections": len(root.findall("intersection")),
        "speed": speed,
        "kmh": speed * 3.6,
        "mph": speed / 0.44704,
        "seconds": round(last_step * float(root.attrib["timeStepSize"]), 6),
    }


def read_folder(folder: Path) -> dict[Path, Facts]:
    library = {}
    for path in sorted(folder.rglob("*.xml")):
        root = ET.parse(path).getroot()
        if root.tag == "commonRoad":
            library[path.resolve()] = Facts(read_words(root), read_numbers(root))
    return library


def term_holds(term: str, facts: Facts) -> bool:
    if term.startswith("!"):
        return not term_holds(term[1:], facts)
    if match := re.fullmatch(r"(\w+):(.+)", term):
        return not facts.words[match[1]].isdisjoint(match[2].split(","))
    if match := re.fullmatch(r"(\w+)=([\d.]+)\.\.([\d.]+)", term):
        return float(match[2]) <= facts.numbers[match[1]] <= float(match[3])
    if match := re.fullmatch(r"(\w+)([<>]=?|=)([\d.]+)", term):
        return bool(COMPARISONS[match[2]](facts.numbers[match[1]], float(match[3])))
    return facts.numbers[term] > 0


def holds(truth: str, facts: Facts) -> bool:
    return all(any(term_holds(term, facts) for term in clause.split("|")) for clause in truth.split())


def read_queries(library: dict[Path, Facts]) -> list[Query]:
    lines = Path(__file__).with_name("find_queries.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [
        Query(row["half"], row["query"], {path for path, facts in library.items() if holds(row["truth"], facts)})
        for row in rows
    ]


def ask(program: str, folder: Path, text: str, cache: str) -> dict[str, Any]:
    run = subprocess.run(
        [program, "find", str(folder), text, "--json"],
        env={**os.environ, "XDG_CACHE_HOME": cache},
        capture_output=True,
        text=True,
        timeout=300,
    )
    try:
        answer: dict[str, Any] = json.loads(run.stdout)
    except json.JSONDecodeError:
        answer = {}
    if run.returncode not in (0, 1) or "results" not in answer:
        answer.update(results=[], error=f"exit {run.returncode}: {run.stderr.strip()}")
    return answer


def first_fault(query: Query, answer: dict[str, Any], folder: Path) -> tuple[int, str] | None:
    """Return the first rank that is wrong or missing, and what stands there."""
    paths = [folder / result["path"] for result in answer["results"]]
    for rank in range(1, max(1, min(TOP, len(query.fitting))) + 1):
        if rank > len(paths):
            return rank, answer.get("error", "no result")
        if paths[rank - 1].resolve() not in query.fitting:
            return rank, paths[rank - 1].name
    return None


def report(half: str, answered: list[tuple[Query, dict[str, Any]]], folder: Path, list_misses: bool) -> None:
    judged = [(query, answer, first_fault(query, answer, folder)) for query, answer in answered if query.half == half]
    first = sum(fault is None or fault[0] > 1 for _, _, fault in judged) / len(judged)
    five = sum(fault is None for _, _, fault in judged) / len(judged)
    print(f"{half}: {len(judged)} queries, first result fits {first:.0%}, first five fit {five:.0%}")
    for query, answer, fault in judged:
        if list_misses and fault:
            print(f"  {query.text}")
            print(f"    query: {json.dumps(answer.get('query'))}")
            print(f"    notUnderstood: {json.dumps(answer.get('notUnderstood'))}")
            print(f"    rank {fault[0]}: {fault[1]} ({len(query.fitting)} scenarios fit)")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how well `find` answers plain-English queries.")
    parser.add_argument("program", metavar="PROGRAM")
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("--misses", metavar="HALF", choices=HALVES, help="list the misses of tuning or held-out")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    library = read_folder(folder)
    if not library:
        parser.error(f"no scenarios in {folder}")
    queries = read_queries(library)
    if impossible := sum(not query.fitting for query in queries):
        print(f"{impossible} queries fit no scenario in this folder, and count as misses")
    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(max_workers=2) as pool:
        # The first query runs alone, so that the index is built once.
        answers = [ask(arguments.program, folder, queries[0].text, cache)]
        answers += pool.map(lambda query: ask(arguments.program, folder, query.text, cache), queries[1:])
    for half in HALVES:
        report(half, list(zip(queries, answers, strict=True)), folder, half == arguments.misses)


if __name__ == "__main__":
    main()
