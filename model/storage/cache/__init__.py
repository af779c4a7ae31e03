"""Keeps results between runs, each with a trace of all that it depended on."""
