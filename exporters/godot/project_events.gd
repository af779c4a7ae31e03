## What the charts in this folder share: the events that their projects know.

# By the key of a chart.
static var _projects := {}


## The chart's own names take precedence. If its project is not listed, no event counts as unknown.
static func add_project_events(tables: _Tables) -> void:
	if _projects.is_empty():
		_list_projects()
	var project: Dictionary = _projects.get(tables.key, {"events": ["*"], "former_names": {}})
	for name: String in project.events:
		if name not in tables.former_names:
			tables.known_events[name] = true
	for name: String in project.former_names:
		if name not in tables.known_events and name not in tables.former_names:
			tables.former_names[name] = project.former_names[name]


static func _add_project(keys: Array[String], names: Array[String], former_names: Dictionary) -> void:
	for key in keys:
		_projects[key] = {"events": names, "former_names": former_names}


static func _list_projects() -> void:
