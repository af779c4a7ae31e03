"""Makes charts from other files: transition tables and SCXML."""
