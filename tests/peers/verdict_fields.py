"""The fields of `drawtonomy-verdict/1` as a JSON schema, which the connector does not ship."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from serving import expect

Schema = dict[str, Any]

LINE = {"type": "string", "pattern": r"\A[^\n]+\Z"}
INTEGER = {"type": "integer"}
COUNT = {"type": "integer", "minimum": 1}
POSITIVE = {"type": "number", "exclusiveMinimum": 0}
FINGERPRINT = {"type": "string", "pattern": "^sha256:[0-9a-f]{64}$"}
STEPS = {"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 2, "maxItems": 2}
ERROR = {"type": "number", "minimum": 0}
NAMES = (
    "solved_all_problems",
    "goal_reached",
    "starts_at_correct_state",
    "obstacle_collision",
    "boundary_collision",
    "ego_collision",
    "solution_feasible",
)


def exactly(required: Schema, optional: Schema | None = None) -> Schema:
    properties = required | (optional or {})
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def schema_of_check(name: str, status: str, model: str | None) -> Schema:
    required: Schema = {"name": {"const": name}, "status": {"enum": ["PASS", "FAIL", "SKIP"]}}
    optional: Schema = {}
    if status == "PASS":
        optional["note"] = LINE
    else:
        required["message"] = LINE
    if status == "FAIL":
        optional["timeSteps"] = STEPS
    if (name, status) == ("obstacle_collision", "FAIL"):
        required |= {"obstacleId": INTEGER, "timeSteps": STEPS}
    if name == "solution_feasible":
        required["vehicleModel"] = {"enum": ["PM", "KS", "ST", "MB", "KST"]}
    if (name, status) == ("solution_feasible", "FAIL"):
        reasons = ["steering_rate", "acceleration", "friction_circle", "input_bounds", "state_deviation"]
        required |= {"planningProblemId": INTEGER, "infeasibleTransitions": COUNT, "transitions": COUNT}
        required |= {"reason": {"enum": reasons}, "maxPositionError": ERROR, "accelerationLimit": POSITIVE}
        if model != "PM":
            required |= {"maxOrientationError": ERROR, "steeringRateLimit": POSITIVE}
    return exactly(required, optional)


TOP = exactly(
    {
        "schema": {"const": "drawtonomy-verdict/1"},
        "scenarioId": LINE,
        "scenarioFingerprint": FINGERPRINT,
        "solutionFingerprint": FINGERPRINT,
        "benchmarkId": LINE,
        "dt": POSITIVE,
        "tool": exactly({"name": {"const": "egoscope"}, "version": LINE}),
        "generatedAt": {"type": "string", "pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$"},
        "checks": {"type": "array"},
    }
)


def check_fields(verdict: dict[str, Any]) -> None:
    Draft202012Validator(TOP).validate(verdict)
    expect(list(verdict)[:2], ["schema", "scenarioId"], "the first keys, by which other tools sniff")
    for name, check in zip(NAMES, verdict["checks"], strict=True):
        Draft202012Validator(schema_of_check(name, check["status"], check.get("vehicleModel"))).validate(check)
        steps = check.get("timeSteps", [])
        expect(steps, sorted(steps), "the range of steps")
        errors = [check.get(key, 0) for key in ("maxPositionError", "maxOrientationError")]
        expect(errors, [round(error, 4) for error in errors], "the errors, to four decimals")


def check_verdicts(program: Path, corpus: Path) -> int:
    """Of every pair in the corpus, among which each check must pass and fail. Returns how many there are."""
    rows = [json.loads(line) for line in (corpus / "reference.jsonl").read_text().splitlines()]
    seen = set()
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "verdict.json")
        for row in rows:
            pair = [corpus / row["scenario"], corpus / row["solution"]]
            subprocess.run([program, "verdict", *pair, "-o", output], check=True, capture_output=True)
            verdict = json.loads(output.read_text())
            try:
                check_fields(verdict)
            except Exception as error:
                raise AssertionError(f"in the verdict of {row['solution']}") from error
            seen |= {(check["name"], check["status"]) for check in verdict["checks"]}
    expect({(name, status) for name in NAMES for status in ("PASS", "FAIL")} - seen, set(), "what no pair has shown")
    return len(rows)
