"""What joins the engine to Ren'Py. It only ever runs inside an export, after the engine.

Like the engine, these modules share one namespace and keep to syntax that Python 2.7 also has. One copy
serves all the charts of a project.

Players' saves hold these names, so they can never change: the store `cuechart_KEY`; its classes `Npc`,
`Item`, `Vars`, `Settings`, `Results`, `Task` and `World` with their attributes; the variables
`current_cuechart`, `values_for_cuechart` and `task_for_cuechart`; and the labels inside `npc_KEY_play`. If a
game keeps a `Fault` or a `Change`, its saves also name that class in the chart's store or, in a project, in
`runtime_for_cuechart`.
"""

MODULES = (
    "chart", "items", "host", "tasks", "running_character", "npc", "saved_world", "markup", "staging",
    "menu_filter", "interpolation", "real_time", "voice", "play_label", "stores",
)  # fmt: skip
