"""The one engine. The simulator imports it, and every export carries it in the game's language.

`core` is all of the logic, in a subset of Python that is printed in each language. `primitives` and `facade`
are the Python versions of the two small parts that each language has by hand.
"""
