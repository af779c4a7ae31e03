"""Play It a Thousand Times: the Random Play panel, its plots and its tint."""
