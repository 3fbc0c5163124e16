#!/usr/bin/env python3
"""Time the first indexing of a folder, and a query on 10,000 indexed scenarios, which are hard links to its files.

usage: find_speed.py PROGRAM FOLDER
"""

import os
import shutil
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from timing import milliseconds

QUERY = "urban intersection in Germany with at least five vehicles"


def main(program: Path, folder: Path, scratch: Path) -> None:
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    files = sorted(folder.resolve().glob("*.xml"))
    size = sum(len(file.read_bytes()) for file in files) / 1e6
    seconds = milliseconds([program, "find", folder, QUERY]) / 1000
    print(f"indexing {len(files)} files, {size:.0f} MB: {seconds:.2f} s, {size / seconds:.0f} MB/s")

    many = scratch / "many"
    files = [Path(shutil.copy(file, scratch)) for file in files]
    for number, file in enumerate(islice(cycle(files), 10_000)):
        (many / str(number // len(files))).mkdir(parents=True, exist_ok=True)
        (many / str(number // len(files)) / file.name).hardlink_to(file)
    print(f"indexing 10,000: {milliseconds([program, 'find', many, QUERY]) / 1000:.1f} s")
    print(f"a query on them: {milliseconds([program, 'find', many, QUERY], 11):.1f} ms")
    print(f"--like on them: {milliseconds([program, 'find', many, '--like', files[0]], 11):.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(temporary))
