#!/usr/bin/env python3
"""Import every OpenSCENARIO and OpenDRIVE file of the corpus, and check each result with other tools.

usage: import_agrees.py PROGRAM CORPUS [N]

A result must validate, open in commonroad-io, be clean under `info`, and be judged by the official checker. At least 22
scenarios must import with no option, and the cut-in must agree with drawtonomy's. It exits 1 if one of these fails.
The official checker is slow: with N, it judges only every Nth result.
"""

import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from commonroad.common.file_reader import CommonRoadFileReader
from lxml import etree
from official_agrees import official_verdict
from shapely.geometry import LineString


def run(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(one) for one in arguments], capture_output=True, text=True, check=False)


def faults_of(program: str, schema: Any, scenario: Path, *, judges: bool) -> list[str]:
    faults = [] if schema.validate(etree.parse(scenario)) else [schema.error_log[0].message]
    CommonRoadFileReader(str(scenario)).open()
    if run(program, "info", scenario, "--strict").returncode != 0 or "warning" in run(program, "info", scenario).stdout:
        faults.append("info finds a fault")
    solution = scenario.with_suffix(".run") / "planner_solution.xml"
    run(program, "plan", scenario, "--planner", "idm", "-o", solution.parent)
    if not solution.exists() or (judges and not official_verdict(scenario, solution)):
        faults.append("it cannot be judged")
    return faults


def points(element: Any, path: str) -> list[tuple[float, float]]:
    return [(float(point.findtext("x")), float(point.findtext("y"))) for point in element.iterfind(path)]


def gaps(ours: Path, theirs: Path) -> tuple[float, float]:
    """The widest between a bound and the nearest of ours, and between the obstacles at one step."""
    roots = [etree.parse(path).getroot() for path in (ours, theirs)]
    own, other = (
        [LineString(points(bound, "point")) for bound in root.xpath("lanelet/leftBound | lanelet/rightBound")]
        for root in roots
    )
    road = max(min(bound.hausdorff_distance(line) for line in own) for bound in other)
    tracks = [points(root, "dynamicObstacle//position/point") for root in roots]
    return road, max(math.dist(*pair) for pair in zip(*tracks, strict=True))


def main() -> int:
    program, corpus = sys.argv[1], Path(sys.argv[2])
    stride = int(sys.argv[3]) if sys.argv[3:] else 1
    schema = etree.XMLSchema(etree.parse(corpus / "xsd/scenario-2020a.xsd"))
    failures = plain = 0
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "cut-in.xml")
        for options, limit in (([], 2.0), (["--drawtonomy-clock"], 0.5)):
            run(program, "import", corpus / "openx/xosc/cut-in.xosc", "-o", output, *options)
            road, traffic = gaps(output, corpus / "connector/cutin_commonroad.xml")
            print(f"cut-in {options}: road within {road:.3f} m, traffic within {traffic:.3f} m", flush=True)
            failures += road > 0.5 or traffic > limit
        for index, source in enumerate(sorted(corpus.glob("openx/x*/*.xo[sd][cr]"), reverse=True)):
            output = Path(folder, source.name + ".xml")
            first = run(program, "import", source, "-o", output)
            plain += first.returncode == 0 and source.suffix == ".xosc"
            if first.returncode != 0:
                print(first.stderr.strip())
                failures += first.returncode != 2
                run(program, "import", source, "-o", output, "--skip-unmodelled")
            faults = faults_of(program, schema, output, judges=index % stride == 0) if output.exists() else None
            print(f"{source.name}: {'refused' if faults is None else '; '.join(faults) or 'sound'}", flush=True)
            failures += bool(faults)
    print(f"{plain} scenarios import with no option; {failures} failures")
    return int(failures > 0 or plain < 22)


if __name__ == "__main__":
    sys.exit(main())
