"""What joins the engine to Ren'Py. It only ever runs inside an export, after the engine and the chart.

Like the engine, these modules share one namespace and keep to syntax that Python 2.7 also has.

Players' saves hold these names, so they can never change: the store `cuechart_KEY`; its classes `Npc`,
`Item`, `Vars` and `Results` with their attributes; the variables `current_cuechart` and
`values_for_cuechart`; and the labels inside `npc_KEY_play`.
"""

MODULES = ("items", "host", "live", "npc", "playing")
