extends RefCounted
## Puts a chart's exported file, as it now is, in place of the script that the game has loaded.
##
## The script stays the same object, so the game's constants, typed variables and subclasses stay good. Tables name
## their routines, which are methods of that script, and characters move to the new tables one at a time. So a
## routine that has changed is kept under another name for as long as any earlier tables need it.

const _Character = preload("../character.gd")

# On a chart's script: weak references to the owners of its earlier tables.
const _EARLIER := &"_cuechart_earlier_tables"
const _KEPT := &"_cuechart_tables"

## Null if there is a problem, or nothing to do.
var tables_owner: _Character._TablesOwner
var problem := ""
var has_swapped := false

var _chart: GDScript
var _source: String


## Changes nothing.
func _init(key: String) -> void:
	var charts := _charts_in_use(key)
	if charts.is_empty():
		charts = _loaded_charts(key, "res://")
	if charts.size() > 1:
		problem = "the game has loaded more than one script with this key"
	elif charts:
		_chart = charts[0]
		problem = _try_file(key)


## Only the first call does anything. [param characters] may hold what their tables no longer do.
func swap(characters: Array) -> void:
	if has_swapped:
		return
	has_swapped = true
	var earlier: Array = _chart.get_meta(_EARLIER, []).filter(func(each: WeakRef) -> bool: return each.get_ref() != null)
	for id: int in _Character._tables_owners:
		if _chart_of(instance_from_id(id)) == _chart:
			earlier.append(_Character._tables_owners[id])
			_Character._tables_owners[id] = weakref(tables_owner)
	_chart.set_meta(_EARLIER, earlier)
	var owners := earlier.map(func(each: WeakRef) -> Variant: return each.get_ref())
	var configurations := characters.map(func(each: _Character) -> Variant: return each._configuration)
	_chart.source_code = _source + _former_routines(owners + configurations)
	_chart.reload(true)
	_release.call_deferred(owners)
	_Character._tables_owners[_chart.get_instance_id()] = weakref(tables_owner)


## For tables that the game has refused.
func abandon() -> void:
	_release.call_deferred([tables_owner])


## One that is in no state yet.
func new_character() -> _Character:
	return _chart.new(_Character._plain_facade)


# Compiles a copy, so that a bad file leaves the game's script as it is.
func _try_file(key: String) -> String:
	var path := _chart.resource_path
	if not FileAccess.file_exists(path):
		return "%s is missing" % path
	_source = FileAccess.get_file_as_string(path)
	var base := RegEx.create_from_string("(?m)^extends \"(.*)\"").search(_source)
	if base == null:
		return "%s is not an exported chart" % path
	var base_path := base.get_string(1) if base.get_string(1).is_absolute_path() else path.get_base_dir().path_join(base.get_string(1))
	var copy := GDScript.new()
	copy.source_code = _source.left(base.get_start(1)) + base_path + _source.substr(base.get_end(1))
	if copy.reload() != OK or _key_of(copy) != key:
		return "%s cannot be loaded; see Godot's output" % path
	var sample: _Character = copy.new(_Character._plain_facade)
	if sample._chart_version() != _Character._VERSION:
		return "%s is from another version of Cuechart; start the game again" % path
	tables_owner = _Character._TablesOwner.new(sample._filled_tables())
	return ""


# Renames each changed routine in all that these lead to, and gives the source of those routines.
func _former_routines(roots: Array) -> String:
	var changed := _functions_of(_chart.source_code)
	var present := _functions_of(_source)
	for name: String in present:
		if changed.get(name) == present[name]:
			changed.erase(name)
	var prefix := "_former_%d" % Time.get_ticks_usec()
	var new_names := {}
	for place: Array in _places_of(changed, roots):
		var name: String = place[0][place[1]]
		place[0][place[1]] = new_names.get_or_add(name, StringName("%s_%d" % [prefix, new_names.size()]))
	var source := ""
	for name: String in new_names:
		source += "\n\nfunc %s%s\n" % [new_names[name], changed[name]]
	return source


# The main loop comes to hold every owner, by a deferred call.
static func _release(owners: Array) -> void:
	var loop := Engine.get_main_loop()
	loop.set_meta(_KEPT, loop.get_meta(_KEPT, []).filter(func(each: Object) -> bool: return each not in owners))


# Each is a record or a dictionary, and the key under which it has one of these names.
static func _places_of(names: Dictionary, roots: Array) -> Array[Array]:
	var places: Array[Array] = []
	var seen := {}
	var fields := {}
	var waiting := roots.duplicate() if names else []
	while waiting:
		var holder: Variant = waiting.pop_back()
		var keys := []
		if holder is Array:
			waiting.append_array(holder)
		elif holder is Dictionary:
			keys = holder.keys()
		elif holder is Object and holder not in seen:
			seen[holder] = true
			if holder.get_script() not in fields:
				fields[holder.get_script()] = _fields_to_follow(holder.get_script())
			keys = fields[holder.get_script()]
		for key: Variant in keys:
			if holder[key] is not StringName:
				waiting.append(holder[key])
			elif holder[key] in names:
				places.append([holder, key])
	return places


static func _fields_to_follow(record: Script) -> Array:
	var fields := []
	for property in record.get_script_property_list():
		var is_plain: bool = property.type in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING]
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and not is_plain:
			fields.append(property.name)
	return fields


# By name, all that follows it.
static func _functions_of(source: String) -> Dictionary:
	var functions := {}
	for piece in source.replace("\r\n", "\n").split("\nfunc ").slice(1):
		var name := piece.get_slice("(", 0)
		functions[name] = piece.get_slice("\n\n\n", 0).substr(name.length()).strip_edges()
	return functions


static func _charts_in_use(key: String) -> Array[GDScript]:
	var charts: Array[GDScript] = []
	for id: int in _Character._tables_owners:
		var chart := _chart_of(instance_from_id(id))
		if chart != null and _key_of(chart) == key and chart not in charts:
			charts.append(chart)
	return charts


# The game may have loaded a chart, and have yet to make a character of it.
static func _loaded_charts(key: String, folder: String) -> Array[GDScript]:
	var charts: Array[GDScript] = []
	var listing := DirAccess.open(folder)
	if listing == null:
		return charts
	for file in listing.get_files():
		var chart := ResourceLoader.get_cached_ref(folder.path_join(file)) as GDScript if file == key + ".gd" else null
		if chart != null and _key_of(chart) == key:
			charts.append(chart)
	for inner in listing.get_directories():
		if not inner.begins_with(".") and not listing.is_link(inner):
			charts.append_array(_loaded_charts(key, folder.path_join(inner)))
	return charts


# The exported script, which the game's own may extend.
static func _chart_of(script: GDScript) -> GDScript:
	while script != null and _key_of(script).is_empty():
		script = script.get_base_script()
	return script


static func _key_of(script: GDScript) -> String:
	var constants := script.get_script_constant_map()
	return constants.get("KEY", "") if "NEEDS_HOST" in constants else ""
