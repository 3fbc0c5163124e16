#!/usr/bin/env python3
"""Give `egoscope open` and `drawtonomy-cr open` the same folders, requests and changes, and compare what they do.

usage: server_agrees.py PROGRAM CORPUS     (with the packages of requirements.txt)

Each difference that docs/server.md lists is asserted for both tools. The verdicts of the corpus's pairs must have the
fields that docs/files.md gives. The traces' schema and the checks' results are the business of official_agrees.py.
"""

import json
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from serving import CONNECTOR, DEMO, SOLUTION, TRACE, VERDICT, Reply, Server, Stream, expect, plan, rerun, serving
from verdict_fields import check_verdicts

HINT = "Open the URL in Chrome or Firefox (Safari blocks http://127.0.0.1 from an https page"


@dataclass
class Runs:
    """Folders with the runs of two planners on one scenario, to copy from."""

    program: Path
    naive: Path
    idm: Path

    @contextmanager
    def copy(self, *left_out: str) -> Iterator[Path]:
        with tempfile.TemporaryDirectory() as scratch:
            yield shutil.copytree(self.naive, Path(scratch, "results"), ignore=shutil.ignore_patterns(*left_out))


def add_other_files(runs: Runs, folder: Path) -> None:
    """Two runs with awkward names, one of them in a subfolder, and files that are no part of any."""
    (folder / DEMO.name).rename(folder / "my scène+1.xml")
    (folder / "sub").mkdir()
    for name in (SOLUTION, VERDICT, TRACE):
        for stem in ("second ü&", "sub/run 1"):
            shutil.copy2(runs.idm / name, folder / name.replace("planner_solution", stem))
    (folder / ".env").write_text("KEY=1")
    (folder / "notes.txt").write_text("notes")
    shutil.copy(runs.idm / SOLUTION, folder.parent / "outside.xml")
    (folder / "sub/out.xml").symlink_to(folder.parent / "outside.xml")
    (folder / "sub/in.xml").symlink_to(folder / SOLUTION)


def without_sidecar_choices(lines: list[str]) -> list[str]:
    """The connector also counts other solutions' verdicts and traces as passed over."""
    return [line for line in lines if not re.match(r"\d+ (verdict|trace) files found", line)]


def greeting_of(server: Server) -> list[str]:
    return [HINT if line.startswith(HINT) else re.sub(f"(:|%3A){server.port}", "", line) for line in server.greeting]


def compare_greetings(runs: Runs) -> None:
    with runs.copy() as folder:
        add_other_files(runs, folder)
        sub = folder / "sub/run 1"
        cases: list[list[str | Path]] = [
            [folder],
            [folder / "my scène+1.xml", "--app-origin", "http://localhost:5173"],
            [folder, "--solution", folder / "second ü&.xml"],
            [folder, f"--solution={sub}.xml", f"--verdict={sub}.verdict.json", f"--trace={sub}.planning-trace.json"],
        ]
        for arguments in cases:
            with serving(runs.program, *arguments) as ours, serving(CONNECTOR, *arguments) as theirs:
                expected = without_sidecar_choices(greeting_of(theirs))
                surplus = len(theirs.greeting) - len(expected)
                expect(surplus, 0 if "--verdict" in str(arguments) else 2, "their lines about sidecars")
                if "--solution" in str(arguments):
                    # It is silent about the solutions that --solution passes over.
                    expect(" solution files found; using " in ours.greeting.pop(0), True, "our first line")
                expect(greeting_of(ours), expected, f"the lines for {arguments}")


def compare_endings(runs: Runs) -> None:
    with runs.copy() as folder, socket.create_server(("127.0.0.1", 0)) as holder:
        (folder / "empty").mkdir()
        busy = f". --port {holder.getsockname()[1]}"
        missing = [f". --{kind} missing" for kind in ("solution", "verdict", "trace")]
        for arguments, code in {". --copy": 0, **dict.fromkeys(["missing", "empty", busy, *missing], 2)}.items():
            outcomes = []
            for tool in (runs.program.absolute(), CONNECTOR):
                command = [str(tool), "open", "--no-browser", *arguments.split()]
                run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
                expect((run.returncode, run.stderr.count("\n")), (code, int(code != 0)), f"code and lines of {command}")
                outcomes.append(run.stdout)
            expect(outcomes[0], outcomes[1], f"the output for {arguments}")


def comparable(reply: Reply) -> Reply:
    """Without the two headers that Python adds and we do not send."""
    return Reply(reply.status, {k: v for k, v in reply.headers.items() if k not in ("Server", "Date")}, reply.body)


def compare_replies(runs: Runs) -> None:
    with runs.copy() as folder:
        add_other_files(runs, folder)
        (folder / "sub/torn.xml").write_bytes((folder / SOLUTION).read_bytes()[:1000])
        found = [SOLUTION, VERDICT, TRACE, "my%20sc%C3%A8ne%2B1.xml", f"{SOLUTION}?v=2", "sub/in.xml"]
        found += ["sub/run%201.xml", "sub%2Frun%201.verdict.json", "second%20%C3%BC&.planning-trace.json"]
        absent = ["", "sub", "sub/", "missing.xml", "../outside.xml", "%2e%2e/outside.xml", "sub/out.xml", "events/"]
        absent += [str(folder.parent / "outside.xml").replace("/", "%2F")]
        with serving(runs.program, folder) as ours, serving(CONNECTOR, folder) as theirs:
            cases = [(method, name, 200) for method in ("GET", "HEAD") for name in found]
            cases += [(method, name, 404) for method in ("GET", "HEAD") for name in absent]
            cases += [("HEAD", "events", 200), ("OPTIONS", SOLUTION, 204), ("OPTIONS", "missing", 204)]
            for method, name, status in cases:
                for origin in ("https://drawtonomy.com", "https://other.example"):
                    mine, other = (server.ask("/" + name, method, {"Origin": origin}) for server in (ours, theirs))
                    expect(mine, comparable(other), f"{method} /{name}")
                    expect(mine.status, status, f"the status of {method} /{name}")

            def expect_statuses(expected: list[int], name: str, method: str = "GET", **headers: str) -> None:
                statuses = [server.ask("/" + name, method, headers).status for server in (ours, theirs)]
                expect(statuses, expected, f"our status and theirs for {method} /{name} {headers}")

            for method in ("POST", "PUT", "DELETE"):
                expect_statuses([501, 501], SOLUTION, method)
            expect_statuses([200, 200], SOLUTION, Host="localhost")
            expect_statuses([403, 200], SOLUTION, Host="other.example")
            for name in (".env", "notes.txt", "sub/torn.xml"):
                expect_statuses([404, 200], name)


@dataclass
class Watched:
    """A tool that serves a folder of its own to one tab."""

    folder: Path
    server: Server
    tab: Stream

    def change(self) -> tuple[str, str]:
        """The next event, and the line printed for it."""
        return self.tab.message(), self.server.lines_up_to("changed: ")[-1]

    def verdict(self) -> dict[str, object]:
        return dict(json.loads(self.server.ask("/" + VERDICT).body))


@contextmanager
def watching(runs: Runs, tool: Path, *left_out: str) -> Iterator[Watched]:
    with runs.copy(*left_out) as folder, serving(tool, folder) as server, closing(Stream(server.port)) as tab:
        yield Watched(folder, server, tab)


def compare_changes(runs: Runs) -> None:
    """Of a verdict that each tool has computed, as the connector recomputes no other."""
    with watching(runs, runs.program, VERDICT) as ours, watching(runs, CONNECTOR, VERDICT) as theirs:
        counts = [side.server.greeting.count("verdict: " + VERDICT) for side in (ours, theirs)]
        expect(counts, [1, 2], "the lines for a computed verdict")
        expect(dict(ours.tab.reply.headers), comparable(theirs.server.ask("/events", "HEAD")).headers, "its headers")

        # With the trace first, there is nothing for us to announce before the solution, however late that comes.
        names = (TRACE, SOLUTION)
        for run in (runs.idm, runs.naive):
            for side in (ours, theirs):
                rerun(run, side.folder, *names)
            expect(ours.change(), theirs.change(), f"the change of {names}")
            for name in names:
                expect(ours.server.ask("/" + name).body, theirs.server.ask("/" + name).body, f"the new {name}")
            for key in ("solutionFingerprint", "scenarioFingerprint"):
                expect(ours.verdict()[key], theirs.verdict()[key], f"the new verdict's {key}")

        for side in (ours, theirs):
            shutil.copy(runs.idm / SOLUTION, side.folder / ".staged")
            (side.folder / ".staged").replace(side.folder / SOLUTION)
        expect(ours.change(), theirs.change(), "the change of the solution alone")
        expect([side.server.ask("/" + TRACE).status for side in (ours, theirs)], [404, 200], "the stale trace")

        for side in (ours, theirs):
            rerun(runs.idm, side.folder, TRACE)
        expect([side.tab.kinds() for side in (ours, theirs)], [["trace"], ["trace", "verdict"]], "the trace alone")
        expect([side.server.interrupt() for side in (ours, theirs)], [0, 0], "the exit codes after Ctrl+C")


def compare_other_tools_verdicts(runs: Runs) -> None:
    with watching(runs, runs.program) as ours, watching(runs, CONNECTOR) as theirs:
        official = (runs.naive / VERDICT).read_text().replace('"egoscope"', '"checker"')
        for side in (ours, theirs):
            (side.folder / VERDICT).write_text(official)
        expect(ours.change(), theirs.change(), "the change of the verdict")
        expect([ours.verdict(), theirs.verdict()], [json.loads(official)] * 2, "the fresh verdict")

        for side in (ours, theirs):
            rerun(runs.idm, side.folder, SOLUTION)
        expect([side.tab.kinds() for side in (ours, theirs)], [["solution", "verdict"], ["solution"]], "a new solution")
        expect(ours.verdict()["checks"], json.loads((runs.idm / VERDICT).read_text())["checks"], "our verdict for it")
        expect(theirs.verdict(), json.loads(official), "their verdict for it")
        expect([(side.folder / VERDICT).read_text() for side in (ours, theirs)], [official] * 2, "the file on disk")


def compare_what_the_connector_ignores(runs: Runs) -> None:
    """Its silence is shown by its next event, which is for a later change."""
    with watching(runs, runs.program, TRACE) as ours, watching(runs, CONNECTOR, TRACE) as theirs:
        for side in (ours, theirs):
            rerun(runs.naive, side.folder, TRACE)
        expect(ours.tab.kinds(), ["trace"], "a first trace")
        for side in (ours, theirs):
            (side.folder / DEMO.name).write_text(DEMO.read_text() + "<!-- edited -->\n")
        expect(ours.tab.message(), "", "our stream after the scenario has changed")
        rerun(runs.naive, theirs.folder, VERDICT)
        expect(theirs.tab.kinds(), ["verdict"], "their next event")


def main() -> None:
    program, corpus = Path(sys.argv[1]), Path(sys.argv[2])
    comparisons: list[Callable[[Runs], None]] = [
        compare_greetings,
        compare_endings,
        compare_replies,
        compare_changes,
        compare_other_tools_verdicts,
        compare_what_the_connector_ignores,
    ]
    with tempfile.TemporaryDirectory() as scratch:
        runs = Runs(program, *(plan(program, DEMO, Path(scratch, name), name) for name in ("naive", "idm")))
        for compare in comparisons:
            compare(runs)
    print("The server agrees with the connector's, except where it means not to.")
    print(f"{check_verdicts(program, corpus)} verdicts have the fields that the tab expects.")


if __name__ == "__main__":
    main()
