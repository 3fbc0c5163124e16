"""Headless Chromium, and loopback origins whose pages report what they see."""

import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from serving import PATIENCE, expect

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

    def __init__(self, page: str, others: Mapping[str, Path] | None = None) -> None:
        """`page` is a file beside this one, served for every path but those of `others`."""
        reports: queue.Queue[bytes] = queue.Queue()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response_only(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write((others or {}).get(self.path, Path(__file__).with_name(page)).read_bytes())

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
