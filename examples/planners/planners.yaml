# Make each environment first, with `./install NAME`. See docs/recipes.md.
planners:
  reactive:
    command: [.venv-reactive/bin/python, -B, run_reactive.py, "{scenario}", "{out}", "{weights}"]
    weights: reactive.yaml
    time_limit: 600
    environment: {MPLBACKEND: Agg}
  frenetix:
    command: [.venv-frenetix/bin/python, -B, run_frenetix.py, "{scenario}", "{out}", "{weights}"]
    weights: frenetix.yaml
    time_limit: 600
    environment: {MPLBACKEND: Agg}
