"""The geometry of a drawn chart: card sizes, state rectangles and transition routes. It needs no Qt."""
