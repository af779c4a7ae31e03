"""The words that the script language reserves."""

FUNCTIONS = {
    "abs": "abs(x)", "min": "min(a, b)", "max": "max(a, b)", "floor": "floor(x)", "round": "round(x)",
    "text": "text(x)", "chance": "chance(0.5)", "random": "random(1, 6)", "active": 'active("State")',
    "visits": 'visits("State")', "elapsed": "elapsed()",
}  # fmt: skip
