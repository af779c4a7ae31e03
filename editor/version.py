"""The version of Cuechart."""

VERSION = "0.1.0"
