"""Code generation: a typed tree of portable code, what builds it from a chart, and what prints it."""
