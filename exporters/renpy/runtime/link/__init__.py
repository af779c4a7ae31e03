"""What joins the live link to Ren'Py. It only ever runs inside the link's file, among the runtime's names."""

MODULES = ("store_names", "cast", "screen", "scripts", "game")
