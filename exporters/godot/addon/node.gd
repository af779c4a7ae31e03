@tool
class_name CuechartNode
extends CuechartClockedNode
## Runs a character in the scene tree, and gives its cues as signals.
##
## It starts once the whole scene is ready, or when it is first used. Below a [CuechartWorldNode], it joins
## that world and takes its time from there.

## The character has started, or has been restored.
signal started
signal line_said(line: CuechartLine)
## With the locked ones. Empty when the menu has gone.
signal choices_changed(choices: Array[CuechartChoice])
## The line that a scene waits on, the choices or the language have changed.
signal dialogue_changed
## A command or a task. With no [member host], answer a task through [member CuechartCue.task].
signal command_given(cue: CuechartCue)
signal direction_given(cue: CuechartCue)
signal broadcast_sent(event: String, fields: Dictionary)
signal state_entered(state: String)
signal state_exited(state: String)
signal finished
# Comes before any cue of a new character.
signal _replaced

const _Locales = preload("locales.gd")
const _Tuning = preload("tuning.gd")

## A script that Cuechart exported.
@export var chart: GDScript:
	set(script):
		chart = script
		_tuning.chart = script
		_update_inspector()
## Its methods are the chart's queries, commands and tasks, and its properties the game variables.
@export var host: Node:
	set(node):
		host = node
		_update_inspector()
## What other charts and saves call it in a world. By default its chart's key, or if that is taken, its path.
@export var cast_name: String
## The same seed rolls the same dice. -1 takes one at random.
@export var dice_seed := -1
## If off, it waits until it is first used.
@export var autostart := true
## Speaks the chart's language that is closest to [method TranslationServer.get_locale].
@export var follow_locale := true
## This and the settings are read when the character starts. Later, use [member CuechartCharacter.settings].
@export var variant: String:
	get:
		return _tuning.variant_name() if _tuning.variant_name() else _tuning.variant
	set(given):
		_tuning.variant = given
		_update_inspector()

## The running character, with all its members. [method restore] replaces it.
var character: CuechartCharacter:
	get:
		if _character == null and not Engine.is_editor_hint():
			_start()
		return _character

var _character: CuechartCharacter
var _tuning := _Tuning.new()
var _facade := CuechartCharacter._facade_with(_deliver)
var _world: CuechartWorldNode
var _name_in_world: String
var _is_listening := false
var _has_finished := false
# What signals have told so far. A step replaces the first two.
var _told_variables: Dictionary
var _told_configuration: RefCounted
var _told_choices := []
var _told_line := []


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			_find_world()
		NOTIFICATION_READY when autostart:
			_start.call_deferred()
		NOTIFICATION_EXIT_TREE when _world != null:
			_world._leave(self)
			_world = null
		NOTIFICATION_TRANSLATION_CHANGED when _character != null:
			_take_locale(_character)
			_notice()
		NOTIFICATION_PREDELETE when _character != null:
			_character._facade = CuechartCharacter._plain_facade


## True if an arrow took the event.
func send(event: String, fields: Dictionary = {}) -> bool:
	return _before_input() and _noticed(_character.send(event, fields))


## Lets the scene go on. False if none is waiting on a line, or if it is waiting for a choice.
func next_line() -> bool:
	return _before_input() and _noticed(_character.next_line())


## Takes a [CuechartChoice], its place among [member CuechartCharacter.choices], or its id.
func choose(choice: Variant) -> bool:
	return _before_input() and _noticed(_character.choose(choice))


## For a chart with no ticks per second, whose ticks are turns or days.
func tick(count := 1) -> void:
	if _before_input():
		_character.tick(count)
		_notice()


func advance_time(seconds: float) -> void:
	if _before_input():
		_character.advance_time(seconds)
		_notice()


## Looks at the game again without time passing.
func refresh() -> void:
	if _before_input():
		_character.refresh()
		_notice()


## Runs exit actions and cancels tasks, which freeing the node does not.
func shut_down() -> void:
	if _before_input():
		_character.shut_down()
		_notice()


func is_in(state: String) -> bool:
	return character != null and _character.is_in(state)


## Plain data for a saved game.
func snapshot() -> Dictionary:
	return character.snapshot() if character else {}


## Carries on from a snapshot, even one made before the chart was edited. If it is refused, nothing changes.
func restore(data: Variant) -> bool:
	var restored := _restored(data)
	if restored != null:
		_adopt(restored)
		_begin()
	return restored != null


func _get_property_list() -> Array[Dictionary]:
	return _tuning.properties()


func _get(property: StringName) -> Variant:
	return _tuning.read(property)


func _set(property: StringName, value: Variant) -> bool:
	return _tuning.write(property, value)


func _property_can_revert(property: StringName) -> bool:
	return _tuning.inherited(property) != null


func _property_get_revert(property: StringName) -> Variant:
	return _tuning.inherited(property)


func _validate_property(property: Dictionary) -> void:
	if property.name == "variant":
		property.usage = PROPERTY_USAGE_EDITOR if variant or _tuning.variant_names() else PROPERTY_USAGE_NONE
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_tuning.variant_names())


func _get_configuration_warnings() -> PackedStringArray:
	if _key().is_empty():
		return ["Give it a script that Cuechart exported, as its Chart."]
	var warnings := PackedStringArray()
	if host == null and chart.get_script_constant_map().NEEDS_HOST:
		warnings.append("With no Host, the chart's queries and game variables have their defaults.")
	if variant and not _tuning.variant_name():
		warnings.append("The chart has no such variant, so it takes the default settings.")
	return warnings


func _update_inspector() -> void:
	if Engine.is_editor_hint():
		notify_property_list_changed()
		update_configuration_warnings()


func _key() -> String:
	return chart.get_script_constant_map().get("KEY", "") if chart else ""


func _find_world() -> void:
	var above := get_parent()
	while above != null and above is not CuechartWorldNode:
		above = above.get_parent()
	_world = above
	if _world != null:
		_name_in_world = _world._enter(self)
		_world._cast(self)


func _unstarted() -> CuechartCharacter:
	if _key().is_empty():
		CuechartCharacter._refuse("type", "%s needs a script that Cuechart exported, as its Chart" % name)
		return null
	return chart.new(CuechartCharacter._plain_facade)


func _start() -> void:
	var made := _unstarted() if _character == null else null
	if made == null or not made._prepare(_facade, host, randi() if dice_seed < 0 else dice_seed):
		return
	if variant and not _tuning.variant_name():
		CuechartCharacter._warn_programmer("%s has no variant %s, so it takes the default settings" % [_key(), variant])
	if made._configure_machine(CuechartCharacter._or_null(_tuning.variant_name()), _tuning.overrides()):
		_take_locale(made)
		_adopt(made)
		_listen()
		made._start_machine()
		_begin()


func _restored(data: Variant) -> CuechartCharacter:
	var made := _unstarted()
	if made == null or not made._resume(_facade, host, data):
		return null
	_take_locale(made)
	return made


func _adopt(made: CuechartCharacter) -> void:
	var former := _character
	_character = made
	_is_listening = false
	_has_finished = false
	if former != null:
		former._abandon_tasks()
	_replaced.emit()


func _begin() -> void:
	if _world != null:
		_world._cast(self)
	started.emit()
	_notice()


func _take_locale(speaker: CuechartCharacter) -> void:
	if follow_locale:
		speaker.language = _Locales.closest(TranslationServer.get_locale(), speaker.languages)


func _before_input() -> bool:
	if character != null:
		_listen()
	return _character != null


# A listener slows every step, so there is none until someone wants it.
func _listen() -> void:
	if not _is_listening and (state_entered.has_connections() or state_exited.has_connections()):
		_is_listening = true
		_character.listen(_hear)


func _hear(change: Dictionary) -> void:
	if change.kind == "entry":
		state_entered.emit(change.name)
	elif change.kind == "exit":
		state_exited.emit(change.name)


func _pass_frame(seconds: float) -> void:
	if _character == null:
		return
	_listen()
	if _world == null and seconds > 0.0:
		_character.advance_time(seconds)
	var has_moved := _character._configuration != _told_configuration
	if has_moved or _character._cues != null or not is_same(_character._variables, _told_variables):
		_notice()


# The cues of a character that is still being restored wait for `_notice`, and its first broadcasts for its world.
func _deliver(giver: CuechartCharacter, effect: Variant) -> bool:
	if giver != _character or (effect.kind == "broadcast" and _world != null and giver._member == null):
		return false
	_give(effect)
	_notice.call_deferred()
	return true


func _give(effect: RefCounted) -> void:
	var giver := _character
	var cue: Variant = giver._public_cue(effect)
	match cue.kind:
		"line":
			line_said.emit(cue)
		"direction":
			direction_given.emit(cue)
		"command", "task":
			command_given.emit(cue)
		"broadcast" when giver._member == null:
			broadcast_sent.emit(cue.event, cue.fields)
	if giver._host != null:
		giver._hand_to(giver._host, effect)


func _noticed(result: bool) -> bool:
	_notice()
	return result


# Emits what has changed. Inside a command or a query, that is left to the call around it.
func _notice() -> void:
	if _character._busy or _character._outbox != null:
		return
	while _character._cues != null:
		for effect in _character._take_waiting_cues(1):
			_give(effect)
	var choices := _character.all_choices
	var line := _character.current_line
	if _character._cues != null:
		# Looking let a scene go on after a command.
		_notice()
		return
	var menu := choices.map(func(each: CuechartChoice) -> Array: return [each.id, each.spans, each.reason, each.available])
	var said := [_character.language, [line.id, line.spans] if line else []]
	var is_new_menu := menu != _told_choices
	var is_new := is_new_menu or said != _told_line
	_told_variables = _character._variables
	_told_configuration = _character._configuration
	_told_choices = menu
	_told_line = said
	if is_new_menu:
		choices_changed.emit(choices)
	if is_new:
		dialogue_changed.emit()
	if _character.finished and not _has_finished:
		_has_finished = true
		finished.emit()
