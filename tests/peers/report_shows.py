#!/usr/bin/env python3
"""Open a batch's report in headless Chromium, and check what it shows.

usage: report_shows.py PROGRAM
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from browser import Site, browsing
from serving import DEMO

MARKUP = "<img src=x onerror=alert(1)> \"é' &amp; <script>.xml"


def main() -> None:
    program = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Path(scratch, "in")
        inputs.mkdir()
        shutil.copy(DEMO, inputs / MARKUP)
        shutil.copy(DEMO.with_name("junction.xml"), inputs)
        (inputs / "broken.xml").write_text("<b>no scenario")
        command: list[str | Path] = [program, "batch", "in", "-o", "out", "--planner", "naive", "--planner", "lattice"]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)

        site = Site("report_reader.html", {"/report.html": Path(scratch, "out", "report.html")})
        with browsing(site.origin):
            site.awaits("scores", ["0 of 3 passed (0.0%)", "2 of 3 passed (66.7%)"])
            site.awaits("failures", [f"in/{MARKUP}", "in/broken.xml", "in/broken.xml", "in/junction.xml"])
            site.awaits("pictures", [True, True])
            site.awaits("charts", ["Causes of failure", "Pass rate by family", "Pass rate by duration", "End step"])
            site.awaits("causes", [50, 50, 100, 0])
            site.awaits("labels under their bars", True)
            site.awaits("links", True)
            site.awaits("scripts", 0)
            site.awaits("requests", [])
            site.awaits("fits", True)
    print("Chromium shows the report with its charts and pictures, and names as text.")


if __name__ == "__main__":
    main()
