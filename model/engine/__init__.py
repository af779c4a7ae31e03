"""The one engine. The simulator imports it, and the Python and Ren'Py exports carry a copy.

The copy is these modules joined in the order of `MODULES`, less their imports and annotations. So they
use no library, share one namespace, and keep to syntax that Python 2.7 also has.
"""

MODULES = (
    "faults", "values", "tables", "entry", "planning", "cues", "watchers", "effects", "upkeep",
    "views", "stepping", "saving", "catching_up", "restoring", "unknown_events", "machine",
)  # fmt: skip
