"""Translations of a chart, kept as gettext PO files beside it."""
