"""What a Python game talks to. It holds no statechart logic: each method hands over to the core.

An export has these modules, with `errors` and `primitives`, less their imports and annotations. So they share
the core's namespace, and keep to syntax that Python 2.7 also has.
"""

MODULES = ("tasks", "cues", "hosting", "views", "character", "world")
