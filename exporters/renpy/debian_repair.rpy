# Debian runs Ren'Py 8.0 on Python 3.11, which rejects syntax-tree nodes that end before they start.
# The screen compiler builds such nodes. This mends their positions, and does nothing in other builds.
python early hide:
    import sys
    if sys.version_info >= (3, 11) and renpy.version_tuple[:2] == (8, 0):
        import ast
        screens = sys.modules["renpy.sl2.slast"]
        compile_expression = screens.compile_expr

        def with_valid_ranges(location, tree):
            ast.fix_missing_locations(tree)
            for node in ast.walk(tree):
                if "lineno" in node._attributes:
                    node.end_lineno, node.end_col_offset = node.lineno, node.col_offset
            return compile_expression(location, tree)

        screens.compile_expr = with_valid_ranges
