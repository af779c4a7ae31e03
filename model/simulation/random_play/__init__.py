"""Play It a Thousand Times: Monte Carlo sampling of a chart's runs, with a seeded random player and game."""
