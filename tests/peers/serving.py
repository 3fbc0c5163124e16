"""`open` as a process, ours or the connector's, and the clients and folders to try it with."""

import http.client
import json
import queue
import shutil
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

CONNECTOR = Path(sys.executable).with_name("drawtonomy-cr")
DEMO = Path(__file__).parents[2] / "resources/demo/cut-in.xml"
SOLUTION = "planner_solution.xml"
VERDICT = "planner_solution.verdict.json"
TRACE = "planner_solution.planning-trace.json"

PATIENCE = 180
"""Seconds for anything awaited. It only ends a run that has failed, so it is long."""


def expect(actual: object, expected: object, what: str) -> None:
    if actual != expected:
        raise AssertionError(f"{what}:\n  found    {actual!r:.2000}\n  expected {expected!r:.2000}")


def plan(program: Path, scenario: Path, folder: Path, planner: str) -> Path:
    """The folder, with the scenario and the planner's three files in it."""
    subprocess.run([program, "plan", scenario, "-o", folder, "--planner", planner], check=True, capture_output=True)
    return folder


def rerun(source: Path, folder: Path, *names: str) -> None:
    """Writes these files of another run in place, as most planners do."""
    for name in names:
        shutil.copyfile(source / name, folder / name)


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes


class Stream:
    """A client of `/events` that has been greeted."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.sendall(b"GET /events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        self.reply = http.client.HTTPResponse(self.socket)
        self.reply.begin()
        expect(self.message(), ": connected\n\n", "the stream's greeting")

    def message(self) -> str:
        """The next that is no keepalive, as it was sent; empty at the stream's end."""
        text = ""
        while not text.endswith("\n\n") and (line := self.reply.readline()):
            text = (text + line.decode()).removeprefix(": keepalive\n\n")
        return text

    def kinds(self) -> list[str]:
        """Those of the next event."""
        return list(json.loads(self.message().partition("data: ")[2])["files"])

    def close(self) -> None:
        self.reply.close()
        self.socket.close()


class Server:
    """A process of `open` that has printed its URL."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self._lines: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()
        self.greeting = self.lines_up_to("Watching for changes")
        self.url = next(line for line in self.greeting if "?open=" in line)
        self.port = urlsplit(parse_qs(urlsplit(self.url).query)["open"][0]).port or 0

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line.removesuffix("\n"))
        self._lines.put(None)

    def lines_up_to(self, start: str) -> list[str]:
        """Those printed since the last call, the last of which starts so."""
        lines: list[str] = []
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            lines.append(line)
            if line.startswith(start):
                return lines
        raise AssertionError(f"it ended before {start!r}, after {lines}")

    def ask(self, target: str, method: str = "GET", headers: dict[str, str] | None = None) -> Reply:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)) as connection:
            connection.request(method, target, headers=headers or {})
            reply = connection.getresponse()
            return Reply(reply.status, dict(reply.headers), reply.read())

    def interrupt(self) -> int:
        """The exit code after Ctrl+C and `Stopped.`."""
        self._process.send_signal(signal.SIGINT)
        self.lines_up_to("Stopped.")
        return self._process.wait(PATIENCE)


@contextmanager
def serving(program: Path, *arguments: str | Path) -> Iterator[Server]:
    """It starts no browser."""
    # A shell's background job would hand down an ignored SIGINT, and the connector would keep that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen([program, "open", *arguments, "--no-browser"], stdout=subprocess.PIPE, text=True)
    try:
        yield Server(process)
    finally:
        process.kill()
        process.wait()
