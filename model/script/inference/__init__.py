"""Type inference: the declarations that make scripts with undeclared names right."""
