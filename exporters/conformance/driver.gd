extends SceneTree
## The driver for Godot: plays the plans of docs/conformance.md on exported scripts. Its argument is the folder.

const Character = preload("res://addons/cuechart/character.gd")
const ExactJSON = preload("res://addons/cuechart/json.gd")
const World = preload("res://addons/cuechart/world.gd")
const HOST_METHOD := """
func %s(a = null, b = null, c = null, d = null, e = null, f = null, g = null, h = null, i = null, j = null):
	return PLAYER.get_ref().%s(%s, [a, b, c, d, e, f, g, h, i, j].filter(func(each): return each != null))
"""

var _scripts := {}


func _initialize() -> void:
	var folder := OS.get_cmdline_user_args()[0]
	var request: Dictionary = ExactJSON.parse_string(FileAccess.get_file_as_string(folder + "/request.json"))
	var runs := []
	for plan: Dictionary in request.plans:
		var player := Player.new()
		player.saves = plan.saves
		for file: String in plan.charts:
			if file not in _scripts:
				_scripts[file] = load(folder.path_join(file))
			player.charts.append(_scripts[file])
		if "host" in plan:
			player.host = _new_host(plan.host, player)
			player.answers = plan.host.queries
		Character.error_handler = player.note_error
		Character.warning_handler = player.note_warning
		runs.append(plan.steps.map(player.observe))
	FileAccess.open(folder + "/reply.json", FileAccess.WRITE).store_string(ExactJSON.stringify(runs))
	quit()


## It has the plan's queries, commands and game variables, and nothing else.
func _new_host(given: Dictionary, player: Player) -> RefCounted:
	var source := "extends RefCounted\nvar PLAYER: WeakRef\n"
	for name: String in given.variables:
		source += "var %s\n" % Character._member_name(name)
	for name: String in given.queries:
		source += HOST_METHOD % [Character._member_name(name), "query", JSON.stringify(name)]
	for name: String in given.commands:
		source += HOST_METHOD % [Character._member_name(name), "command", JSON.stringify(name)]
	for name: String in given.tasks:
		source += HOST_METHOD % [Character._member_name(name), "task", JSON.stringify(name)]
	for name: String in given.takes:
		source += HOST_METHOD % [name, "take", JSON.stringify(name)]
	if source not in _scripts:
		_scripts[source] = GDScript.new()
		_scripts[source].source_code = source
		_scripts[source].reload()
	var host: RefCounted = _scripts[source].new()
	host.set("PLAYER", weakref(player))
	for name: String in given.variables:
		host.set(Character._member_name(name), given.variables[name])
	return host


## Acts as the game. The step [VERB, ARGUMENT...] is the method do_VERB.
class Player:
	var charts: Array[GDScript] = []
	var saves: Dictionary
	var host: RefCounted
	var answers := {}
	var _npc: Character
	var _starting: Character
	# All that were made, since a task does not keep its character alive.
	var _characters: Array[Character] = []
	var _world := World.new(_audience)
	var _hearers: Variant
	var _tasks := {}
	var _reactions := {}
	var _scheduled := []
	var _listeners: Array[Callable] = []
	var _calls := 0
	var _log := []
	var _warnings := []
	var _error: RefCounted
	var _latest_error: RefCounted

	func note_error(error: RefCounted) -> void:
		if _error == null:
			_error = error

	func note_warning(message: String) -> void:
		_warnings.append(message)

	func observe(step: Array) -> Dictionary:
		_calls = 0
		_log = []
		_warnings = []
		_error = null
		var seen := {"result": _perform(step)}
		if _error != null:
			_latest_error = _error
			seen = {"fault": _error.reason} if _error.chart else {"error": true}
			seen.message = _error.message
		if step[0] not in ["at", "at_cue"]:
			_scheduled = []
		seen.merge({"log": _log, "warnings": _warnings})
		return seen

	func query(name: String, args: Array) -> Variant:
		if not _react(name, null):
			return null
		return answers.get(name + ExactJSON.stringify(_as_floats(args)), answers[name])

	func command(name: String, args: Array) -> void:
		_react(name, {"command": name, "args": args})

	func task(name: String, args: Array) -> void:
		_keep_task(name, args[0])
		command(name, args.slice(1))

	func take(name: String, args: Array) -> void:
		_react(name, _cue_data(args[0]) if name != "broadcast" else {"event": args[0], "fields": args[1]})

	func do_start(chart: int, dice_seed: int, variant := "", settings: Variant = null) -> void:
		if _reactions or _scheduled:
			_unstarted(chart)._init(host, dice_seed, variant, settings)
		else:
			_starting = charts[chart].new(host, dice_seed, variant, settings)
		_adopt()

	func do_restore(chart: int, name: String) -> void:
		if _reactions or _scheduled:
			_unstarted(chart)._resume(Character._plain_facade, host, saves[name])
		else:
			_starting = charts[chart].restore(saves[name], host)
		_adopt()

	func do_save(name: String) -> void:
		saves[name] = ExactJSON.parse_string(ExactJSON.stringify(_npc.snapshot()))

	func do_look() -> Variant:
		if _npc == null:
			return null
		var cues := do_take_cues()
		var choices := do_choices()
		return {"states": _npc.states, "finished": _npc.finished, "cues": cues, "choices": choices}

	func do_take_cues() -> Array:
		var cues := _npc.take_cues()
		for cue: Variant in cues:
			if cue.kind == "task":
				_keep_task(cue.name, cue.task)
		return cues.map(_cue_data)

	func do_done(name: String, age := 0, value: Variant = null) -> bool:
		return _tasks[name][age].done(value)

	func do_fail(name: String, age := 0) -> bool:
		return _tasks[name][age].fail()

	func do_cancelled(name: String, age := 0) -> bool:
		return _tasks[name][age].cancelled

	func do_choices() -> Array:
		return _npc.choices.map(func(each: Variant) -> Dictionary: return {"id": each.id, "text": each.text})

	func do_all_choices() -> Array:
		return _npc.all_choices.map(
			func(each: Variant) -> Array: return [each.text] if each.available else [each.text, each.reason]
		)

	func do_spans() -> Array:
		return _npc.choices.map(func(each: Variant) -> Array: return each.spans)

	func do_line() -> Variant:
		var line := _npc.current_line
		return line.text as Variant if line else null

	func do_get(name: String) -> Variant:
		return _npc.vars.get(name)

	func do_set(name: String, value: Variant) -> void:
		_npc.vars.set(name, value)

	func do_time_left() -> Variant:
		return _npc.time_left

	func do_variant() -> Variant:
		return _npc.variant as Variant if _npc.variant else null

	func do_setting(name: String) -> Variant:
		return _npc.settings.get(name)

	func do_tune(name: String, value: Variant = null) -> void:
		_npc.settings.set(name, value)

	func do_output(name: String) -> Variant:
		return _npc.outputs.get(name)

	func do_language(name: String) -> void:
		_npc.language = name

	func do_listen() -> void:
		_listeners.append(_npc.listen(_hear))

	func do_unlisten() -> void:
		_listeners.pop_back().call()

	func do_game(name: String, value: Variant = null) -> Variant:
		if value == null:
			return host.get(Character._member_name(name))
		host.set(Character._member_name(name), value)
		return null

	func do_answer(name: String, value: Variant, args: Variant = null) -> void:
		answers[name if args == null else name + ExactJSON.stringify(_as_floats(args))] = value

	func do_at(call_number: int, step: Array) -> void:
		_scheduled.append({"call": call_number, "step": step, "cues_only": false})

	func do_at_cue(call_number: int, step: Array) -> void:
		_scheduled.append({"call": call_number, "step": step, "cues_only": true})

	func do_audience(names: Variant = null) -> void:
		_hearers = names

	func do_add(name: String) -> void:
		_world.add(_npc, name)

	func do_remove(name: String) -> void:
		_world.remove(name)

	func do_use(name: String) -> void:
		var found := _world.get_character(name)
		_npc = found if found else _npc

	func do_cast() -> Array:
		return _world.names.map(func(name: String) -> Array: return [name] + _world.get_character(name).states)

	func do_world_send(event: Variant, fields: Dictionary) -> void:
		_world.send(event, fields)

	func do_world_tick(count: Variant) -> void:
		_world.tick(count)

	func do_world_advance(seconds: Variant) -> void:
		_world.advance_time(seconds)

	func do_world_save(name: String) -> void:
		saves[name] = ExactJSON.parse_string(ExactJSON.stringify(_world.snapshot()))

	func do_world_restore(save: String, numbers: Dictionary) -> void:
		var make := func(name: String, _chart: String, data: Variant) -> Variant:
			return charts[numbers[name]].restore(data, host) if name in numbers else null
		var restored := World.restore(saves[save], make, _audience)
		if restored:
			_world = restored
			_characters.append_array(_world.names.map(_world.get_character))
			_npc = null

	func do_element() -> String:
		return _latest_error.element

	func do_echo(value: Variant) -> Variant:
		return value

	func do_throw() -> void:
		Character._refuse("host", "the host failed")

	func _perform(step: Array) -> Variant:
		const METHODS := {"force": "force_rolls", "next": "next_line", "in": "is_in", "advance": "advance_time"}
		if step[0] == "on":
			_reactions[step[1]] = step.slice(2)
			return null
		if has_method("do_" + step[0]):
			return callv("do_" + step[0], step.slice(1))
		return _npc.callv(METHODS.get(step[0], step[0]), step.slice(1))

	# Where the host may have to abort a character that is starting, it needs the character first.
	func _unstarted(chart: int) -> Character:
		_starting = charts[chart].new(Character._plain_facade)
		return _starting

	func _audience(_sender: String, _event: String, _fields: Dictionary) -> Variant:
		return _hearers

	func _keep_task(name: String, given: Variant) -> void:
		_tasks.get_or_add(name, []).push_front(given)
		given.on_cancel(_hear.bind({"kind": "cancel", "name": name}))

	func _adopt() -> void:
		_characters.append(_starting)
		if _error == null:
			_npc = _starting
		_starting = null

	# False if a nested step failed. The host then aborts, where another language's would throw.
	func _react(name: String, cue: Variant) -> bool:
		var caller: Character = _starting if _starting else _caller()
		_calls += 1
		if cue != null:
			_log.append(cue)
		var due := []
		for each: Dictionary in _scheduled:
			if each["call"] == _calls and (cue != null or not each.cues_only):
				due.append(each.step)
		for step: Array in due + _reactions.get(name, []):
			var result: Variant = _perform(step)
			if _error != null:
				caller.abort(_error)
				_error = null
				return false
			if result != null and step[0] not in ["send", "choose", "done", "fail"]:
				_log.append({"result": result})
		return true

	# In a world, it may be any character that is calling the host.
	func _caller() -> Character:
		for each in _characters:
			if each != _npc and (each._busy or each._outbox != null):
				return each
		return _npc

	func _hear(change: Dictionary) -> void:
		_log.append({"change": change.kind, "name": change.name})

	func _cue_data(cue: Variant) -> Dictionary:
		if cue.kind == "line":
			return {"line": cue.id, "speaker": cue.speaker if cue.speaker else null, "text": cue.text}
		if cue.kind == "broadcast":
			return {"event": cue.event, "fields": cue.fields}
		return {"command": cue.name, "args": cue.args}

	func _as_floats(args: Array) -> Array:
		return args.map(func(each: Variant) -> Variant: return float(each) if each is int else each)
