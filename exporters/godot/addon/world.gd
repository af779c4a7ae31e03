class_name CuechartWorld
extends RefCounted
## A cast of characters who share time and broadcasts, read each other's states, and are saved together.
##
## Keep a reference to it: when it is freed, its characters go on alone.
## [CuechartWorldNode] runs one in the scene tree.

const _Character = preload("character.gd")
const _World = preload("world.gd")

## In the order in which they were added.
var names: Array[String]:
	get:
		return _Character._member_names(_state)

var _state: _Character._WorldState


## [code]audience(sender, event, fields)[/code] gives the names of those who hear a broadcast, or null for all.
func _init(audience := Callable()) -> void:
	_state = _Character._new_world(audience)


## [code]make(name, chart, snapshot)[/code] restores one character, or gives null to leave it out.
## Null if the world's snapshot, or any character's, was refused.
static func restore(data: Variant, make: Callable, audience := Callable()) -> _World:
	var world := new(audience)
	var earlier_error := _Character.last_error
	var cast: Variant = _Character._begin_world_restore(world._state, data)
	for saved: _Character._MemberSnapshot in [] if cast == null else cast:
		var character: _Character = make.call(saved.name, saved.chart, saved.snapshot)
		if _Character.last_error != earlier_error:
			break
		if character != null:
			_Character._rejoin_world(world._state, character, character, saved)
	return world if _Character.last_error == earlier_error else null


## Gives the character back. Other charts know it by its name, which is by default its chart's key.
func add(character: _Character, name: Variant = null) -> _Character:
	_Character._add_member(_state, character, character, name)
	return character


func remove(name: String) -> void:
	_Character._remove_member(_state, name)


func has(name: String) -> bool:
	return _Character._find_member(_state, name) != null


func get_character(name: String) -> _Character:
	var member := _Character._required_member(_state, name)
	return null if member == null else member.character


## Sends an event to everyone.
func send(event: Variant, fields: Dictionary = {}) -> void:
	_Character._send_to_all(_state, event, fields)


## Gives everyone ticks. A character who is only waiting costs nothing.
func tick(count: Variant = 1) -> void:
	_Character._tick_world(_state, count)


## Lets seconds pass for everyone. How they are sliced into calls never changes a run.
func advance_time(seconds: Variant) -> void:
	_Character._advance_world(_state, seconds)


## Plain data for a saved game, with the whole cast.
func snapshot() -> Dictionary:
	return _Character._world_snapshot(_state)


func _to_string() -> String:
	return "<World of %d>" % _state.size


# As `remove`, but nobody's script runs until the next input.
func _release(name: String) -> void:
	_release_from(_state, [name])


static func _release_from(state: _Character._WorldState, leaving: Array[String]) -> void:
	var was_busy := state.busy
	state.busy = true
	for name in leaving:
		_Character._remove_member(state, name)
	state.busy = was_busy
	if not was_busy:
		_Character._reschedule_touched(state)


# A world and its members refer to each other.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_World._release_from(_state, _Character._member_names(_state))
