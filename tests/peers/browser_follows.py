#!/usr/bin/env python3
"""Open the URL of `egoscope open` in headless Chromium, with tab.html in the place of drawtonomy.

usage: browser_follows.py PROGRAM

From the origin that --app-origin names, the page must read the files and follow a change. From another origin, the
same page must reach the server and be able to read nothing.
"""

import json
import sys
import tempfile
from pathlib import Path

from browser import Site, browsing
from serving import DEMO, SOLUTION, TRACE, VERDICT, expect, plan, rerun, serving


def main() -> None:
    program = Path(sys.argv[1])
    app, stranger = Site("tab.html"), Site("tab.html")
    with tempfile.TemporaryDirectory() as scratch:
        folder = plan(program, DEMO, Path(scratch, "results"), "naive")
        idm = plan(program, DEMO, Path(scratch, "idm"), "idm")
        scenario = (folder / DEMO.name).rename(folder / "my scène 100%.xml")
        files = {"scenario": scenario.name, "solution": SOLUTION, "verdict": VERDICT, "trace": TRACE}

        def on_disk(*kinds: str) -> dict[str, str]:
            return {kind: (folder / files[kind]).read_text() for kind in kinds}

        with serving(program, folder, "--app-origin", app.origin) as server:
            with browsing(server.url.replace(app.origin, stranger.origin, 1)):
                stranger.awaits("reached", True)
                stranger.awaits("loaded", dict.fromkeys(files))
                stranger.awaits("preflighted", None)
                stranger.awaits("cut off")

            with browsing(server.url):
                app.awaits("reached", True)
                app.awaits("loaded", on_disk(*files))
                app.awaits("preflighted", scenario.read_text())
                app.awaits("listening")

                rerun(idm, folder, SOLUTION)
                server.lines_up_to("changed: ")
                app.awaits("changed", on_disk("solution", "verdict"))
                checks = [json.loads((run / VERDICT).read_text())["checks"] for run in (folder, idm)]
                expect(checks[0], checks[1], "the verdict that the page got")
                rerun(idm, folder, TRACE)
                app.awaits("changed", on_disk("trace"))

                scenario.write_text(scenario.read_text() + "<!-- edited -->\n")
                app.awaits("cut off")
    print("Chromium followed a run from the app's origin, and read nothing from another.")


if __name__ == "__main__":
    main()
