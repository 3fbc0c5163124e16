#!/usr/bin/env python3
"""Start a one-node Slurm on loopback, and run batches on it: a whole one, and one that loses a shard.

usage: slurm_runs.py PROGRAM
"""

import csv
import getpass
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from serving import DEMO, PATIENCE, expect

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=localhost
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
SlurmUser={user}
SlurmdUser={user}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket={home}/munge.sock
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation={home}
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
NodeName=localhost CPUs=2
PartitionName=main Nodes=ALL Default=YES
"""


def output_of(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.2)


@contextmanager
def cluster(home: Path) -> Iterator[None]:
    """What the daemons printed is shown only on a failure."""
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        ports = [first.getsockname()[1], second.getsockname()[1]]
    (home / "spool").mkdir()
    (home / "slurm.conf").write_text(CONFIGURATION.format(home=home, ports=ports, user=getpass.getuser()))
    os.environ["SLURM_CONF"] = str(home / "slurm.conf")
    os.environ["PATH"] += ":/usr/sbin"
    output_of("mungekey", "-c", "-k", home / "munge.key")

    with ExitStack() as stack, open(home / "log", "w") as log:

        def start(*command: str) -> None:
            daemon = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
            stack.callback(daemon.kill)

        try:
            files = [f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "seed")]
            start("munged", "--foreground", "--force", f"--socket={home}/munge.sock", *files)
            wait_until((home / "munge.sock").exists, "munged")
            start("slurmctld", "-D")
            start("slurmd", "-D", "-N", "localhost")
            wait_until(lambda: "idle\n" in subprocess.getoutput("sinfo -h -o %t") + "\n", "an idle node")
            yield
        except Exception:
            print((home / "log").read_text(), file=sys.stderr)
            raise


def states_of(job: str) -> list[str]:
    """Once every job has ended."""
    wait_until(lambda: not output_of("squeue", "-h"), "an empty queue")
    lines = output_of("squeue", "-h", "-r", "-t", "all", "-o", "%F %T").splitlines()
    return [line.split()[1] for line in lines if line.split()[0] == job]


def rows_of(batch: str) -> list[dict[str, str]]:
    with open(Path(batch, "results.csv"), newline="") as table:
        return [{name: cell for name, cell in row.items() if not name.endswith("_ms")} for row in csv.DictReader(table)]


def check(program: Path) -> None:
    inputs = Path("it's $(touch x) 100%j")
    inputs.mkdir()
    for copy in range(3):
        for demo in DEMO.parent.glob("*.xml"):
            shutil.copy(demo, inputs / f"{demo.stem} {copy}.xml")
    listed = "".join(f"{path}\n" for path in sorted(inputs.iterdir()))
    batch: list[str | Path] = [program, "batch", "-", "--planner", "lattice", "--planner", "naive", "--json", "-o"]
    output_of(*batch, "whole", given=listed)

    jobs = json.loads(output_of(*batch, "all %a", "--slurm", "--shards", "3", "--min-pass-rate", "50%", given=listed))
    expect(states_of(jobs["arrayJob"]), ["COMPLETED"] * 3, "the shards")
    expect(states_of(jobs["mergeJob"]), ["FAILED"], "the merge, which applies the gate")
    expect("naive: 0 of 9 passed (0.0%), and 50% must" in Path(jobs["log"]).read_text(), True, "the gate in the log")
    expect(rows_of("all %a"), rows_of("whole"), "the sharded results")

    jobs = json.loads(output_of(*batch, "lossy", "--slurm", "--shards", "3", "--sbatch=--hold", given=listed))
    output_of("scancel", f"{jobs['arrayJob']}_2")
    output_of("scontrol", "release", f"{jobs['arrayJob']}_1,{jobs['arrayJob']}_3,{jobs['mergeJob']}")
    expect(states_of(jobs["mergeJob"]), ["FAILED"], "the merge of two shards")
    expect("shard 2/3 is missing" in Path(jobs["log"]).read_text(), True, "the lost shard in the log")
    output_of("sbatch", "--wait", "--array=2", "lossy/slurm/shard.sh")
    output_of(program, "merge", "lossy")
    expect(rows_of("lossy"), rows_of("whole"), "the results with the shard run again")

    refused = subprocess.run([*batch, "no", "--slurm", "--sbatch=-pnone"], input=listed, capture_output=True, text=True)
    expect((refused.returncode, "invalid partition" in refused.stderr), (2, True), "a refusal by Slurm")
    expect(Path("x").exists(), False, "what a shell would have made of the name")


def main() -> None:
    program = Path(sys.argv[1]).resolve()
    if not socket.gethostbyname(socket.gethostname()).startswith("127.0.0.1"):
        print("Slurm is skipped: it would listen on this host's address, which is not 127.0.0.1.", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as work, cluster(Path(home)):
        os.chdir(work)
        check(program)
    print("Slurm ran a batch in shards, named a lost one, and gave the unsharded results.")


if __name__ == "__main__":
    main()
