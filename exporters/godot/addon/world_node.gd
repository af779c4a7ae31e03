@tool
class_name CuechartWorldNode
extends CuechartClockedNode
## Runs every [CuechartNode] below it as one cast: they share time and broadcasts, and read each other.

signal broadcast_sent(sender: CuechartNode, event: String, fields: Dictionary)

## [code]audience(sender, event, fields)[/code] gives the [CuechartNode]s that hear a broadcast, or null for all.
var audience: Callable
## [method restore] replaces it.
var world: CuechartWorld = null if Engine.is_editor_hint() else CuechartWorld.new(_hearers)

# By their names in the world.
var _nodes: Dictionary[String, CuechartNode] = {}


## Null if there is none of that [member CuechartNode.cast_name].
func find(cast_name: String) -> CuechartNode:
	return _nodes.get(cast_name)


## Sends an event to everyone.
func send(event: String, fields: Dictionary = {}) -> void:
	_start_all()
	world.send(event, fields)
	_notice_all()


## For charts with no ticks per second, whose ticks are turns or days.
func tick(count := 1) -> void:
	_start_all()
	world.tick(count)
	_notice_all()


func advance_time(seconds: float) -> void:
	_start_all()
	world.advance_time(seconds)
	_notice_all()


## Plain data for a saved game, with the whole cast.
func snapshot() -> Dictionary:
	_start_all()
	return world.snapshot()


## Gives each node the saved character of its name. One that the save lacks goes on as it is, and a saved
## character with no node is left out. If the snapshot is refused, nothing changes.
func restore(data: Variant) -> bool:
	var make := func(cast_name: String, _chart: String, saved: Variant) -> CuechartCharacter:
		return _nodes[cast_name]._restored(saved) if cast_name in _nodes else null
	var restored := CuechartWorld.restore(data, make, _hearers)
	if restored == null:
		return false
	for cast_name in world.names:
		world._release(cast_name)
	world = restored
	var loaded := world.names.map(find)
	for node: CuechartNode in loaded:
		node._adopt(world.get_character(node._name_in_world))
	for node: CuechartNode in _nodes.values():
		_cast(node)
	for node: CuechartNode in loaded:
		node._begin()
	return true


func _pass_frame(seconds: float) -> void:
	if seconds > 0.0:
		world.advance_time(seconds)


# Gives the node's name in the world.
func _enter(node: CuechartNode) -> String:
	var wanted := node.cast_name if node.cast_name else node._key()
	var given := String(get_path_to(node)) if wanted in _nodes or not wanted else wanted
	if node.cast_name in _nodes:
		CuechartCharacter._warn_programmer("%s has the Cast Name of another: %s" % [given, wanted])
	_nodes[given] = node
	return given


func _cast(node: CuechartNode) -> void:
	if node._character == null:
		return
	if world.has(node._name_in_world) and world.get_character(node._name_in_world) != node._character:
		world._release(node._name_in_world)
	if not world.has(node._name_in_world):
		world.add(node._character, node._name_in_world)


# Its host may be going too, with the whole scene, so the others react only when time next passes.
func _leave(node: CuechartNode) -> void:
	_nodes.erase(node._name_in_world)
	if world.has(node._name_in_world):
		world._release(node._name_in_world)


func _start_all() -> void:
	for node: CuechartNode in _nodes.values():
		if node.autostart or node._character != null:
			node._before_input()


func _notice_all() -> void:
	for node: CuechartNode in _nodes.values():
		if is_instance_valid(node):
			node._pass_frame(0.0)


func _hearers(sender: String, event: String, fields: Dictionary) -> Variant:
	var node := find(sender)
	if node == null:
		return null
	node.broadcast_sent.emit(event, fields)
	broadcast_sent.emit(node, event, fields)
	var chosen: Variant = audience.call(node, event, fields) if audience.is_valid() else null
	if chosen is not Array:
		return chosen
	var names := []
	for each: CuechartNode in chosen:
		names.append(each._name_in_world)
	return names
