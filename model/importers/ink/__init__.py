"""Imports ink: `syntax` parses it, `lowering` makes steps of it, and `script` writes those as passages."""
