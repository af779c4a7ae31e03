"""All the cases."""

from tests.behaviour import characters, hosting, language, structure, timing

CASES = [*structure.CASES, *timing.CASES, *hosting.CASES, *language.CASES, *characters.CASES]
