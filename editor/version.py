"""The version of Cuechart."""

VERSION = "0.2.0"
