class_name CuechartCharacter
extends "engine.gd"
## One running character. Each exported chart is a subclass.
##
## A fault or a wrong call is reported with [method @GlobalScope.push_error], and changes nothing.
## [CuechartNode] runs a character in the scene tree.

const _ChoiceScript = preload("choice.gd")
const _CueScript = preload("cue.gd")
const _LineScript = preload("line.gd")
const _TaskScript = preload("task.gd")
const _WordsScript = preload("words.gd")

## The names of the active innermost states.
var states: Array[String]:
	get:
		return _leaf_names()

var finished: bool:
	get:
		return _configuration.finished

## The variables, as properties: [code]npc.vars.health -= 3[/code].
var vars: Object:
	get:
		return _View.new(self, _read_variable, _write_variable)

## The settings, as properties. Setting one overrides it for this character alone, until it is set to null.
var settings: Object:
	get:
		return _View.new(self, _read_setting, _write_setting)

## The outputs, as properties.
var outputs: Object:
	get:
		return _View.new(self, _read_output, _refuse_output)

## The name of its variant, or empty.
var variant: String:
	get:
		return _or_empty(_variant_name())

var choices: Array[_ChoiceScript]:
	get:
		var offered: Array[_ChoiceScript] = []
		for offer in _current_offers():
			offered.append(_worded(_ChoiceScript.new(), offer.choice.id, offer.values))
		return offered

## With the locked ones, which are not [member CuechartChoice.available].
var all_choices: Array[_ChoiceScript]:
	get:
		var shown: Array[_ChoiceScript] = []
		for item in _shown_menu():
			var choice: _ChoiceScript = _worded(_ChoiceScript.new(), item.choice.id, item.values)
			choice.available = item.available
			if not item.available:
				choice.reason = _worded(_WordsScript.new(), item.choice.reason, item.reason_values).text
			shown.append(choice)
		return shown

## The line that a scene is waiting on, or null.
var current_line: _LineScript:
	get:
		var line := _current_line_of()
		return null if line == null else _public_line(line)

## The seconds until the menu times out, or null if it does not.
var time_left: Variant:
	get:
		return _menu_time_left()

var languages: Array[String]:
	get:
		return _sorted_texts(_tables.languages)

## One of [member languages], or empty for the chart's own words.
var language: String:
	get:
		return _or_empty(_language)
	set(name):
		_switch_language(_or_null(name))

var _tables_owner: _TablesOwner

# By a chart's script's id, a weak reference to the owner of its tables.
static var _tables_owners := {}
static var _plain_facade := _facade_with(_deliver_to_host)


## The host's methods are the chart's queries and commands, and its properties the game variables.
## [param overrides] are values for settings, by name.
func _init(host: Object = null, dice_seed: int = 0, variant_name: String = "", overrides: Variant = null) -> void:
	# The facade in place of a host asks for a character that is in no state yet.
	if host != _plain_facade and _prepare(_plain_facade, host, dice_seed):
		if _configure_machine(_or_null(variant_name), overrides):
			_start_machine()


## True if an arrow took the event.
func send(event: Variant, fields: Dictionary = _NO_FIELDS) -> bool:
	return _send_event(event, fields)  # inline


## Lets whole ticks pass. The same as [param count] single ticks, but idle ones cost nothing.
func tick(count: Variant = 1) -> void:
	_pass_ticks(count)  # inline


## Lets seconds pass, and runs the ticks that fall in them if the chart has ticks per second.
func advance_time(seconds: Variant) -> void:
	if seconds is not float:
		_pass_seconds_in_full(seconds)
		return
	var step: float = seconds
	_pass_seconds(step)  # inline


## Looks at the game again without time passing: tries the arrows with no trigger, and renews the choices.
func refresh(choices_only: bool = false) -> void:
	_refresh_machine(choices_only)


## Leaves every state, which runs exit actions and cancels tasks. The character is then finished.
func shut_down() -> void:
	_shut_down_machine()


## For tests: the next dice give these, from 0 (lowest) to 1. With [param repeat], the last one stays.
func force_rolls(fractions: Array, repeat: bool = false) -> void:
	var rolls: Array[float] = []
	for fraction: float in fractions:
		rolls.append(clampf(fraction, 0.0, 1.0))
	_force_dice(rolls, repeat)


## Whether [method send] would take this event now. It sees the same dice, and changes nothing.
func can(event: Variant, fields: Dictionary = _NO_FIELDS) -> bool:
	return _would_take(event, fields)


func cannot(event: Variant, fields: Dictionary = _NO_FIELDS) -> bool:
	return not can(event, fields)


## The events that would be taken now, and those for which it depends on their fields.
func events() -> Array[String]:
	return _possible_events()


## Takes a name at any level, or [code]Parent/Child[/code].
func is_in(state: String) -> bool:
	return _is_in_state(state)


## Lets the scene go on. False if none is waiting on a line, or if it is waiting for a choice.
func next_line() -> bool:
	return _go_to_next_line()


## Takes one of [member choices]: given itself, its place in that list, or its id.
func choose(choice: Variant) -> bool:
	return _choose_offer(choice.id if choice is _ChoiceScript else choice, 0)


## Each [CuechartLine] and [CuechartCue] that the host did not take, oldest first. Each is given once.
func take_cues() -> Array[RefCounted]:
	var cues: Array[RefCounted] = []
	for effect in _take_waiting_cues(_LARGEST):
		cues.append(_public_cue(effect))
	return cues


## Tells the callback of each exit, transition and entry once its step has settled, as a dictionary of
## [code]kind[/code], [code]id[/code] and [code]name[/code]. Gives a callable that stops this.
func listen(callback: Callable) -> Callable:
	var listener := _Listener.new(_tell_listener.bind(callback))
	_add_listener(listener)
	return _remove_listener.bind(listener)


## Starts keeping about the last [param limit] inputs and host answers, for [method recording]. 0 stops it.
func record(limit: int = 10000) -> void:
	_start_recording(limit)


## Plain data that, saved as JSON, opens in Cuechart's simulator.
func recording() -> Variant:
	return _recording_of()


## Plain data for a saved game. The chart's script has [code]restore(data, host)[/code] to load it.
func snapshot() -> Dictionary:
	return _snapshot_of()


## For a query or a command that cannot go on, since GDScript has no exceptions. A query's step is undone.
## A command's step stands, and the cues behind it wait for [method take_cues]. Then the reason is reported.
func abort(reason: Variant) -> void:
	if _busy or _outbox != null:
		_host_failed(reason)
	else:
		_refuse("order", "abort() is for use inside a query or a command")


func _to_string() -> String:
	return "<%s in %s>" % [_tables.key, ", ".join(states)]


# Each chart overrides these three.
func _chart_version() -> String:
	return _VERSION


func _filled_tables() -> _Tables:
	return null


func _new_stand_in() -> _StandInBase:
	return _StandInBase.new()


# False if the snapshot was refused, or if catching up with an edited chart failed.
func _resume(facade: _Facade, host: Object, data: Variant) -> bool:
	var earlier_error := last_error
	if _prepare(facade, host, 0):
		_restore_machine(data)
	return last_error == earlier_error


# False if the host or the chart's version was refused.
func _prepare(facade: _Facade, host: Object, dice_seed: int) -> bool:
	var earlier_error := last_error
	var chart: int = get_script().get_instance_id()
	_tables_owner = _tables_owners[chart].get_ref() if chart in _tables_owners else null
	if _tables_owner == null:
		_tables_owner = _TablesOwner.new(_filled_tables())
		_tables_owners[chart] = weakref(_tables_owner)
	_new_machine(_tables_owner.tables, facade, host, dice_seed)
	if _chart_version() != _VERSION:
		var mismatch := "%s.gd and addons/cuechart are from different versions of Cuechart; export it again"
		_refuse("order", mismatch % _tables.key)
	return last_error == earlier_error


# For a character that a restored one replaces: the game's coroutines stop, and no exit action runs.
func _abandon_tasks() -> void:
	if _tasks != null:
		for task: _RunningTask in _tasks.values():
			_cancel_task(task.scene)


static func _facade_with(deliver: Callable) -> _Facade:
	return _Facade.new(deliver, _stand_in_for, _warn_programmer)


static func _or_empty(text: Variant) -> String:
	return "" if text == null else text


static func _or_null(text: Variant) -> Variant:
	return text if text else null


static func _refuse_output(_name: String, _value: Variant) -> void:
	_refuse("name", "outputs are worked out by the chart and cannot be set")


static func _tell_listener(kind: String, id: String, name: String, callback: Callable) -> void:
	callback.call({"kind": kind, "id": id, "name": name})


static func _warn_programmer(message: String) -> void:
	if warning_handler.is_valid():
		warning_handler.call(message)
	else:
		push_warning(message)


static func _stand_in_for(character: Variant) -> _StandInBase:
	var stand_in: _StandInBase = character._new_stand_in()
	stand_in._character_id = character.get_instance_id()
	return stand_in


static func _deliver_to_host(character: Variant, effect: _PendingEffect) -> bool:
	return character._hand_to(character._host, effect)


# False if the receiver has no method for the cue, or has aborted an earlier one.
func _hand_to(receiver: Object, effect: _PendingEffect) -> bool:
	var method := _member_name(_host_method(effect))
	if _failure != null or not receiver.has_method(method):
		return false
	if effect.kind == "command":
		receiver.callv(method, effect.arguments)
	elif effect.kind == "task":
		_TaskScript.new(self, effect.task)._run(receiver, method, effect.arguments)
	elif effect.kind == "broadcast":
		receiver.call(method, effect.name, effect.fields)
	else:
		receiver.call(method, _public_cue(effect))
	return true


func _ask(query: String, arguments: Array) -> Variant:
	return _ask_host(_tables.queries[query], arguments)


func _read(variable: String) -> Variant:
	return _read_game(_game_variable(_tables, variable))


func _worded(words: _WordsScript, id: String, values: Array[String]) -> Variant:
	var phrase: _Phrase = _tables.phrases[id]
	var spans := _spans_of(_tables, _language, phrase, values)
	words.id = id
	words.text = _plain_text(spans)
	for span in spans:
		words.spans.append([span.text, span.styles])
	if phrase.tags != null:
		words.tags.assign(phrase.tags)
	return words


func _public_line(effect: _PendingEffect) -> _LineScript:
	var phrase: _Phrase = _tables.phrases[effect.name]
	var line: _LineScript = _worded(_LineScript.new(), effect.name, effect.values)
	line.speaker = _or_empty(_speaker_of(_tables, _language, phrase, effect.values))
	line.expression = _or_empty(phrase.expression)
	return line


func _public_cue(effect: _PendingEffect) -> RefCounted:
	if effect.kind == "line":
		return _public_line(effect)
	var cue := _CueScript.new()
	cue.kind = effect.kind
	if effect.kind == "direction":
		var row: _DirectionRow = _tables.directions[effect.name]
		cue.id = row.id
		cue.name = row.verb
		cue.args = _direction_words(row)
		cue.subject = _or_empty(row.subject)
		cue.attributes = row.attributes.duplicate()
		cue.place = _or_empty(row.place)
	elif effect.kind == "broadcast":
		cue.name = "broadcast"
		cue.event = effect.name
		cue.fields = effect.fields
		cue.args = [cue.event, cue.fields]
	else:
		cue.name = effect.name
		cue.args = effect.arguments
	if effect.task != null:
		cue.task = _TaskScript.new(self, effect.task)
	return cue


class _View:
	# A callable does not keep its object alive.
	var _character: RefCounted
	var _reader: Callable
	var _writer: Callable

	func _init(character: RefCounted, reader: Callable, writer: Callable) -> void:
		_character = character
		_reader = reader
		_writer = writer

	func _get(property: StringName) -> Variant:
		return _reader.call(property)

	func _set(property: StringName, value: Variant) -> bool:
		_writer.call(property, value)
		return true


# Looks like the host, but has the engine answer. The character holds it, so it holds only the character's id.
class _StandInBase:
	var _character_id: int

	func _get(property: StringName) -> Variant:
		return null if property == &"script" else instance_from_id(_character_id).call(&"_read", property)

	func _ask(query: String, arguments: Array) -> Variant:
		return instance_from_id(_character_id).call(&"_ask", query, arguments)


# Holds a chart's tables, and parts their rows at the end, since they refer to each other. The main loop and the
# chart's characters keep it alive. A static variable would be freed too late for any script to run.
class _TablesOwner:
	var tables: _Tables

	func _init(p_tables: _Tables) -> void:
		tables = p_tables
		_keep.call_deferred(self)

	static func _keep(tables_owner: RefCounted) -> void:
		var loop := Engine.get_main_loop()
		loop.set_meta(&"_cuechart_tables", loop.get_meta(&"_cuechart_tables", []) + [tables_owner])

	func _notification(what: int) -> void:
		if what != NOTIFICATION_PREDELETE:
			return
		for state in tables.states:
			state.ancestors.clear()
			state.transitions.clear()
		for configuration: _Configuration in tables.configurations.values():
			configuration.events.clear()
			configuration.causes.clear()
			configuration.plans.clear()
			configuration.shortcuts.clear()
