"""The engine's logic, in the subset of Python that `model.compiler.subset` reads.

It runs as it is in the simulator, and is printed for each export, where these modules share one namespace.
`m` is always a `Machine`, and `v` its variables. docs/architecture.md describes the subset.
"""

MODULES = (
    "values", "tables", "machine", "clock", "enums", "failures", "cast", "arithmetic", "dice", "entry",
    "configurations", "plans", "dispatch", "fast_paths", "timers", "numerals", "words", "unfinished_lines",
    "scenes", "tasks", "scene_saves",
    "saving", "recording", "host", "actions", "variants", "draws", "cooldowns", "pauses",
    "operations", "menus", "scene_timers",
    "beats", "stepping", "delivery", "unknown_events", "inputs", "ticks", "advancing", "deadlines",
    "variables", "tuning", "queries", "json_reading", "snapshots", "state_matching", "restoring",
    "catching_up", "task_answers", "shutdown", "schedule", "waking", "turns", "readings", "broadcasts",
    "world", "world_saves",
)  # fmt: skip
"""Each comes after those that it uses."""
