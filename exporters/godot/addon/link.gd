class_name CuechartLink
extends RefCounted
## Lets Cuechart watch and tune the running game.
##
## The link itself is in [code]addons/cuechart/.link[/code], which Godot leaves out of an exported game.
## There, nothing here does anything.

static var _has_tried := false
static var _game: Object
static var _pause_callbacks: Array[Callable] = []


## The same as ticking a node's Live Link. Call it before making a character that has no node.
static func start() -> void:
	if _has_tried or not OS.has_feature("editor"):
		return
	_has_tried = true
	var path := (CuechartLink as Script).resource_path.get_base_dir().path_join(".link/game.gd")
	if FileAccess.file_exists(path):
		_game = load(path).open(_pause_callbacks)
	else:
		print("Cuechart: the live link is off, since its files are missing. Export with --link to get them.")


## What the editor calls it. Otherwise that is its node's name, its name in its world, or its chart's key and a number.
static func name(character: RefCounted, text: String) -> void:
	if is_instance_valid(_game):
		_game.name_character(character, text)


## Whether the editor has stopped the characters' time.
static func is_paused() -> bool:
	return is_instance_valid(_game) and _game.is_paused()


## The callback is given true when the characters are paused, and false when they go on. It may pause the tree.
static func on_pause(callback: Callable) -> void:
	if OS.has_feature("editor") and callback not in _pause_callbacks:
		_pause_callbacks.assign(_pause_callbacks.filter(func(each: Callable) -> bool: return each.is_valid()))
		_pause_callbacks.append(callback)
