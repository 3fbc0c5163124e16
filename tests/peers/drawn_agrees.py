#!/usr/bin/env python3
"""Check drawn scenarios with the official tools.

usage: drawn_agrees.py PROGRAM SKETCH_DUMP CORPUS [COUNT [SEED]]     (with the packages of requirements.txt)

Each must validate against the XSD, open in commonroad-io and be clean under `info`. The official checker must judge
the run of `lattice` as we do, and that run must pass where there is no traffic.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from commonroad.common.file_reader import CommonRoadFileReader
from lxml import etree
from official_agrees import differences, is_judged, official_verdict


def faults_of(program: str, scenario: Path, xsd: etree.XMLSchema) -> list[str]:
    if not xsd.validate(etree.parse(scenario)):
        return [str(xsd.error_log)]
    CommonRoadFileReader(str(scenario)).open()
    facts = json.loads(subprocess.run([program, "info", scenario, "--json"], check=True, capture_output=True).stdout)
    faults = [issue["text"] for issue in facts["lint"]]

    command = [program, "plan", str(scenario), "-o", str(scenario.with_suffix("")), "--planner", "lattice", "--json"]
    written = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    official = official_verdict(scenario, Path(written["solution"]))
    if official is None:
        return [*faults, "the official checker crashed"]
    for check in official["checks"]:
        if not is_judged(check) or (check["status"] != "PASS" and scenario.name.startswith("empty")):
            faults.append(str(check))
    return faults + differences(json.loads(Path(written["verdict"]).read_text()), official, compare_steps=True)


def main() -> int:
    program, dump, corpus = sys.argv[1:4]
    count = sys.argv[4] if sys.argv[4:] else "10"
    xsd = etree.XMLSchema(etree.parse(Path(corpus) / "xsd/scenario-2020a.xsd"))
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([dump, folder, count, sys.argv[5] if sys.argv[5:] else "1"], check=True)
        good = 0
        for scenario in sorted(Path(folder).glob("*.xml")):
            faults = faults_of(program, scenario, xsd)
            for fault in faults:
                print(f"{scenario.name}: {fault}", flush=True)
            good += not faults
    print(f"{good} of {count} drawn scenarios have no fault.")
    return 0 if good == int(count) else 1


if __name__ == "__main__":
    sys.exit(main())
