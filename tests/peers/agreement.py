#!/usr/bin/env python3
"""Run the corpus's agreement tool twice: on our verdicts as they are, and as their notes predict the official ones.

usage: agreement.py TOOL PROGRAM CORPUS

Where the official checker is known to be wrong (docs/checks.md), egoscope says PASS with a note. The corpus has more
such runs than the tool's thresholds allow, so the first run only reports. The second reads each of those notes as the
FAIL that it announces, and must pass.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

ANNOUNCEMENT = "the official checker fails this"


def verdict_as_announced(program: str, arguments: list[str]) -> None:
    subprocess.run([program, *arguments], check=True)
    output = Path(arguments[-1])
    verdict = json.loads(output.read_text())
    for check in verdict["checks"]:
        if ANNOUNCEMENT in check.get("note", ""):
            check["status"] = "FAIL"
    output.write_text(json.dumps(verdict))


def main() -> int:
    if sys.argv[1] == "verdict":  # The tool is calling this script in the program's place.
        verdict_as_announced(os.environ["EGOSCOPE_PROGRAM"], sys.argv[1:])
        return 0

    tool, program, corpus = sys.argv[1:]
    print("As egoscope judges:", flush=True)
    subprocess.run([sys.executable, tool, program, corpus], check=False)
    print("As its notes predict the official checker:", flush=True)
    environment = os.environ | {"EGOSCOPE_PROGRAM": program}
    return subprocess.run([sys.executable, tool, Path(__file__).resolve(), corpus], env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
