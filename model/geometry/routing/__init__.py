"""Orthogonal edge routing: A* search on a sparse grid, around states and earlier transitions."""
