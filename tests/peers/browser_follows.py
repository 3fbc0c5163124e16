#!/usr/bin/env python3
"""Open the URL of `egoscope open` in headless Chromium, with tab.html in the place of drawtonomy.

usage: browser_follows.py PROGRAM

From the origin that --app-origin names, the page must read the files and follow a change. From another origin, the
same page must reach the server and be able to read nothing.
"""

import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from serving import DEMO, PATIENCE, SOLUTION, TRACE, VERDICT, expect, plan, rerun, serving

CHROMIUM = [
    "chromium",
    "--headless",
    "--no-sandbox",  # Its sandbox refuses root, and it loads only our page.
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--password-store=basic",
    # It makes no requests of its own, and could resolve no name if it did.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Site:
    """An origin that serves the page and collects what the page reports."""

    def __init__(self) -> None:
        reports: queue.Queue[bytes] = queue.Queue()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response_only(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(Path(__file__).with_name("tab.html").read_bytes())

            def do_POST(self) -> None:
                reports.put(self.rfile.read(int(self.headers["Content-Length"])))
                self.send_response_only(204)
                self.end_headers()

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.origin = f"http://127.0.0.1:{server.server_port}"
        self._reports = reports

    def awaits(self, step: str, found: object = None) -> None:
        expect(json.loads(self._reports.get(timeout=PATIENCE)), [step, found], "the page's next report")


@contextmanager
def browsing(url: str) -> Iterator[None]:
    """Chromium with a home of its own. What it printed is shown only on a failure."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, open(Path(home, "log"), "w") as log:
        command = [*CHROMIUM, f"--user-data-dir={home}/profile", url]
        environment = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home}
        with subprocess.Popen(command, stdout=log, stderr=log, env=environment, start_new_session=True) as browser:
            try:
                yield
            except Exception:
                print(Path(log.name).read_text(), file=sys.stderr)
                raise
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(browser.pid, signal.SIGKILL)


def main() -> None:
    program = Path(sys.argv[1])
    app, stranger = Site(), Site()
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
