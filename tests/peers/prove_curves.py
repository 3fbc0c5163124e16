#!/usr/bin/env python3
"""Have Z3 confirm the lattice planner's bounds in continuous time, in exact arithmetic.

usage: prove_curves.py CURVE_DUMP     (with the packages of requirements.txt)

CURVE_DUMP prints random curves that come within 2% of one of Apollo's limits. For each that the planner accepts, Z3
must prove that no instant breaks a limit. For each that it rejects, Z3 must find an instant within 0.2% of one.
"""

import json
import subprocess
import sys
from fractions import Fraction
from typing import Any

import z3

Piece = tuple[float, list[float]]


def exact(value: float) -> Any:
    return z3.RealVal(str(Fraction(value)))


def derivatives(piece: Piece, place: Any) -> list[Any]:
    """The value and the first three derivatives."""
    start, coefficients = piece[0], [exact(value) for value in piece[1]]
    values = []
    for _ in range(4):
        value = z3.RealVal(0)
        for coefficient in reversed(coefficients):
            value = value * (place - exact(start)) + coefficient
        values.append(value)
        coefficients = [power * coefficient for power, coefficient in enumerate(coefficients)][1:]
    return values


def holds_at(pieces: list[Piece], index: int, place: Any) -> Any:
    return place < exact(pieces[1][0]) if index == 0 else place >= exact(pieces[1][0])


def breaks_a_limit(curves: dict[str, Any], share: float) -> bool:
    """Whether some instant lies outside `share` times the limits."""
    time = z3.Real("t")

    def outside(value: Any, low: float, high: float) -> Any:
        return z3.Or(value < exact(share * low), value > exact(share * high))

    for i, along in enumerate(curves["along"]):
        station, speed, acceleration, jerk = derivatives(along, time)
        cases = [outside(speed, -1e-7, 40), outside(acceleration, -6, 4), outside(jerk, -4, 2)]
        for k, across in enumerate(curves["across"]):
            _, slope, bend, _ = derivatives(across, station)
            lateral = bend * speed * speed + slope * acceleration
            cases.append(z3.And(holds_at(curves["across"], k, station), outside(lateral, -4, 4)))
        for case in cases:
            solver = z3.SolverFor("QF_NRA")
            solver.add(time >= 0, time <= exact(curves["seconds"]), holds_at(curves["along"], i, time), case)
            answer = solver.check()
            if answer == z3.unknown:
                raise RuntimeError(f"Z3 could not decide {curves}")
            if answer == z3.sat:
                return True
    return False


def main() -> int:
    printed = subprocess.run([sys.argv[1]], check=True, capture_output=True, text=True).stdout
    counts = {True: 0, False: 0}
    for curves in map(json.loads, printed.splitlines()):
        accepted = curves["accepted"]
        if breaks_a_limit(curves, 1 + 1e-7 if accepted else 0.998) == accepted:
            print(f"Z3 disagrees on {curves}")
            return 1
        counts[accepted] += 1
    print(
        f"Z3 proves {counts[True]} accepted curves within the limits, and finds {counts[False]} rejected ones at them."
    )
    return 0 if min(counts.values()) >= 50 else 1


if __name__ == "__main__":
    sys.exit(main())
