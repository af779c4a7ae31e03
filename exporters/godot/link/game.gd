extends Node
## What the live link needs of Godot. It runs after every other node, even while the tree is paused.

const _Character = preload("../character.gd")
const _ChartSwap = preload("chart_swap.gd")
const _Connection = preload("connection.gd")
const _Protocol = preload("protocol.gd")
const _StandIn = preload("stand_in.gd")

const _LAST := 0x7FFFFFFF

var _link: _Protocol._Link
var _connection := _Connection.new()
var _pause_callbacks: Array[Callable]
# By a character's number.
var _instance_ids := {}
# The reload that is under way.
var _swap: _ChartSwap


## Null if the link cannot run.
static func open(pause_callbacks: Array[Callable]) -> Node:
	if _Protocol.ENGINE_VERSION != _Character._VERSION:
		push_warning("Cuechart: the live link is off, since it is from another version. Export the charts again.")
		return null
	return new(pause_callbacks)


func _init(pause_callbacks: Array[Callable]) -> void:
	name = "CuechartLink"
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = _LAST
	process_physics_priority = _LAST
	_pause_callbacks = pause_callbacks
	_link = _Protocol._open_link(_platform(), _wall_clock())
	_Character._MACHINE_HOOKS.append(_name_after_node)
	_join_tree.call_deferred()


func _process(_delta: float) -> void:
	_Protocol._update_link(_link, _wall_clock())


# Several physics frames may come before the next idle one, and a breakpoint must stop them.
func _physics_process(_delta: float) -> void:
	if _link.stop != null:
		_process(0.0)


# The game is ending, but a character may yet be used.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_Character._MACHINE_HOOKS.clear()
		for number: int in _instance_ids.keys():
			var character := _find(number)
			if character != null:
				character._observers.tap = null
				character._observe(character._observers)
		_Protocol._OPEN_LINKS.clear()
		_pause_callbacks.clear()


func name_character(character: _Character, text: String) -> void:
	_Protocol._name_character(_link, character, text)


func is_paused() -> bool:
	return _link.is_paused


func _platform() -> _Protocol._Platform:
	var title: String = ProjectSettings.get_setting("application/config/name", "")
	return _Character._with(_Protocol._Platform.new(), {
		"engine": "godot",
		"title": title if title else "Godot",
		"dial": _connection.dial,
		"receive": _connection.receive,
		"send": _connection.send,
		"unsent": _connection.unsent,
		"trouble": _connection.trouble,
		"hang_up": _connection.hang_up,
		"nonce": _connection.nonce,
		"sign_": _connection.sign_text,
		"keep": _keep,
		"find": _find,
		"perform": _perform,
		"reload": _reload,
		"new_like": _new_like,
		"stand_in": _StandIn._of,
		"pack": _pack,
		"unpack": _unpack,
		"on_pause": _tell_of_pause,
		"tell": _tell,
	})


# Nodes of an earlier scene may have started already.
func _join_tree() -> void:
	var root: Node = Engine.get_main_loop().root
	root.add_child(self, false, INTERNAL_MODE_BACK)
	for node in root.find_children("*", "", true, false):
		var character: Variant = node.get(&"_character") if node.has_method(&"_pass_frame") else null
		if character is _Character:
			character._announce_machine()


# A node in an instanced scene has the same name in every instance, so that instance's name comes first.
func _name_after_node(character: _Character) -> void:
	var node := _node_of(character)
	if node == null or _Protocol._linked_character(character).given_name:
		return
	var is_instanced := node.is_inside_tree() and node.owner != null and node.owner.get_parent() != node.get_tree().root
	var text := "%s/%s" % [node.owner.name, node.name] if is_instanced else String(node.name)
	if node.cast_name or not node.name.begins_with("@"):
		name_character(character, node.cast_name if node.cast_name else text)


func _keep(number: int, character: _Character) -> void:
	_instance_ids[number] = character.get_instance_id()


func _find(number: int) -> _Character:
	var character: _Character = instance_from_id(_instance_ids.get(number, 0))
	if character == null:
		_instance_ids.erase(number)
	return character


func _perform(number: int, request: Variant) -> String:
	var character := _find(number)
	if character == null:
		return ""
	var errors: Array[String] = []
	var problem: String = _as_input([character], _Protocol._obey_request.bind(character, request), errors)
	return errors[0] if errors else problem


func _reload(key: String) -> String:
	var swap := _ChartSwap.new(key)
	if swap.tables_owner == null:
		return swap.problem
	var characters := _characters_of(key)
	var errors: Array[String] = []
	_swap = swap
	var problem: String = _as_input(characters, _Protocol._replace_chart.bind(_link, swap.tables_owner.tables), errors)
	_swap = null
	if problem:
		swap.abandon()
		return errors[0] if errors else problem
	swap.swap(characters)
	for character: _Character in characters:
		if character._tables == swap.tables_owner.tables:
			character._tables_owner = swap.tables_owner
	for error in errors:
		_tell("%s failed as it was reloaded: %s" % [key, error])
	return ""


# This is first called once the new tables have been accepted, and before anything runs on them.
func _new_like(character: _Character, tables: _Character._Tables) -> _Character:
	if not _swap.has_swapped:
		_swap.swap(_characters_of(tables.key))
	var fresh := _swap.new_character()
	fresh._new_machine(tables, character._facade, character._host, 0)
	return fresh


func _characters_of(key: String) -> Array:
	var found := Array(_Protocol._characters_of(_link, key)).map(func(each: Object) -> Variant: return _find(each.number))
	return found.filter(is_instance_valid)


func _tell_of_pause(paused: bool) -> void:
	for callback: Callable in _pause_callbacks.duplicate():
		if callback.is_valid():
			callback.call(paused)


# Errors go to the list and not to the game. The characters' nodes emit their signals now, since they may be paused.
static func _as_input(characters: Array, action: Callable, errors: Array[String]) -> Variant:
	var nodes := characters.map(_node_of).filter(is_instance_valid)
	for node: Node in nodes:
		node._listen()
	var handler := _Character.error_handler
	_Character.error_handler = func(error: RefCounted) -> void: errors.append(error.message)
	var result: Variant = action.call()
	_Character.error_handler = handler
	for node: Node in nodes.filter(is_instance_valid):
		node._notice()
	return result


static func _node_of(character: _Character) -> Node:
	return character._facade.deliver.get_object() as Node


# An answer takes 24 bytes in an array, and most are like their neighbours.
static func _pack(piece: Dictionary) -> Array:
	var data := var_to_bytes(piece)
	return [data.compress(FileAccess.COMPRESSION_FASTLZ), data.size()]


static func _unpack(packed: Array) -> Dictionary:
	return bytes_to_var(packed[0].decompress(packed[1], FileAccess.COMPRESSION_FASTLZ))


static func _tell(text: String) -> void:
	print("Cuechart: ", text)


static func _wall_clock() -> float:
	return Time.get_ticks_usec() / 1e6
