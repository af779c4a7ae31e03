extends SceneTree
## Uses the add-on as a game does. Prints what each method that begins with `case_` gives, for test_addon.py.

var _stage: Node
var _heard := []


class Walker:
	extends Node
	var notes := []

	func walk(far: int) -> int:
		for _frame in 6:
			await get_tree().process_frame
		return far * 2

	func climb(task: CuechartTask) -> void:
		notes.append("climb")
		task.on_cancel(notes.append.bind("cancelled"))

	func wave(times: int) -> void:
		notes.append(times)


func _initialize() -> void:
	await process_frame
	for method in get_method_list():
		if method.name.begins_with("case_"):
			_stage = Node.new()
			_heard = []
			root.add_child(_stage)
			var result: Variant = await call(method.name)
			print("RESULT %s %s" % [method.name.trim_prefix("case_"), CuechartJSON.stringify(result)])
			_stage.free()
	quit()


func case_signals() -> Array:
	var node := _node("talker")
	for name: String in ["line_said", "command_given", "state_entered", "state_exited", "choices_changed"]:
		node.connect(name, func(what: Variant) -> void: _heard.append("%s %s" % [name, what]))
	node.finished.connect(_heard.append.bind("finished"))
	await _frames(1)
	node.send("talk")
	node.next_line()
	node.choose(0)
	node.next_line()
	return _heard


func case_pause() -> Array:
	var node := _node("timer")
	for is_still: bool in [false, true, false]:
		paused = is_still
		await _frames(40)
		_heard.append(node.character.states[0])
	return _heard


func case_clocks() -> Array:
	var nodes := [_node("timer"), _node("timer")]
	nodes[0].process_callback = CuechartNode.ProcessCallback.PHYSICS
	nodes[1].process_callback = CuechartNode.ProcessCallback.MANUAL
	await _frames(70)
	return nodes.map(func(each: CuechartNode) -> String: return each.character.states[0])


func case_tasks() -> Array:
	var node := _walker()
	await _frames(12)
	var steps: int = node.character.vars.steps
	var saved := CuechartJSON.stringify(node.snapshot())
	node.restore(CuechartJSON.parse_string(saved))
	await _frames(2)
	node.send("stop")
	return [steps, node.host.notes.duplicate(), node.character.states]


func case_freed_in_a_task() -> bool:
	var node := _walker()
	await _frames(2)
	var character: WeakRef = weakref(node.character)
	node.host.queue_free()
	await _frames(10)
	return character.get_ref() == null


func case_task_with_no_host() -> int:
	var node := _node("walker")
	node.command_given.connect(func(cue: CuechartCue) -> void: _heard.append(cue))
	await _frames(1)
	_heard[0].task.done(7)
	return node.character.vars.steps


func case_tuning() -> Array:
	var node := _node("tuned")
	node.variant = "veteran"
	var inherited: Variant = node.get("settings/sight")
	node.set("settings/sight", 42)
	node.set("settings/mood", "cross")
	node.set("settings/moods", 3)
	var hints := {}
	for property in node.get_property_list():
		if property.name.begins_with("settings/") or property.name == "variant":
			hints[property.name] = property.hint_string
	var scene := PackedScene.new()
	scene.pack(node)
	ResourceSaver.save(scene, "res://tuned.tscn")
	var text := FileAccess.get_file_as_string("res://tuned.tscn").replace("tuned.gd", "renamed.gd")
	FileAccess.open("res://renamed.tscn", FileAccess.WRITE).store_string(RegEx.create_from_string(' uid="[^"]*"').sub(text, "", true))
	var later: CuechartNode = load("res://renamed.tscn").instantiate()
	_stage.add_child(later)
	var values := ["view", "pace", "mood", "moods"].map(func(name: String) -> Variant: return later.character.settings[name])
	return [inherited, hints, later.character.variant, values]


func case_locale() -> Array:
	var node := _node("greeter")
	var box := _box(node)
	for locale: String in ["en", "fr_CA", "pt_BR", "pt_PT", "ja"]:
		TranslationServer.set_locale(locale)
		await _frames(2)
		_heard.append(box.text_label.get_parsed_text())
	return _heard


func case_world() -> Array:
	var world := CuechartWorldNode.new()
	_stage.add_child(world)
	var cast := [_node("crier", world), _node("crier", world), _node("crier", world)]
	world.audience = func(_sender: CuechartNode, _event: String, _fields: Dictionary) -> Array: return [cast[1]]
	cast[0].broadcast_sent.connect(func(event: String, _fields: Dictionary) -> void: _heard.append(event))
	var states := func() -> Array: return cast.map(func(each: CuechartNode) -> String: return each.character.states[0])
	var saved := world.snapshot()
	cast[0].send("shout")
	_heard.append(states.call())
	CuechartCharacter.error_handler = func(error: CuechartError) -> void: _heard.append(error.kind)
	var damaged := saved.duplicate(true)
	damaged.cast[2].snapshot.chart = "another"
	_heard.append([world.restore(damaged), states.call()])
	CuechartCharacter.error_handler = Callable()
	_heard.append([world.restore(saved), states.call()])
	cast[0].send("shout")
	await _frames(70)
	_heard.append(states.call())
	cast.pop_back().free()
	return _heard + [world.world.names.size()]


func case_first_broadcast() -> Array:
	var world := CuechartWorldNode.new()
	_stage.add_child(world)
	var herald := _node("herald", world)
	herald.host = _stage
	herald.started.connect(func() -> void: _heard.append(herald.character.states[0]))
	var hearer := _node("crier", world)
	await _frames(2)
	return _heard + hearer.character.states


func case_own_layout() -> Array:
	var box := CuechartDialogueBox.new()
	box.characters_per_second = 0.0
	box.character_node = _node("hurried")
	var parts := {"panel": Panel, "text_label": RichTextLabel, "choice_list": HBoxContainer, "time_bar": HSlider}
	parts.portrait = TextureRect
	for part: String in parts:
		box[part] = parts[part].new()
		box.add_child(box[part])
	box.portraits = {"Ann": PlaceholderTexture2D.new(), "Ann cross": PlaceholderTexture2D.new()}
	_stage.add_child(box)
	for _turn in 2:
		await _frames(36)
		var left: Variant = snappedf(box.time_bar.ratio, 0.1) as Variant if box.time_bar.visible else null
		_heard.append([box.text_label.text, box.portraits.find_key(box.portrait.texture), box.choice_list.get_child_count(), left])
	return _heard


func case_box() -> Array:
	var node := _node("talker")
	var box := _box(node)
	box.characters_per_second = 10.0
	box.closed.connect(_heard.append.bind("closed"))
	node.send("talk")
	await _frames(15)
	_heard.append([box.speaker_label.text, box.text_label.text, box.text_label.visible_characters])
	for _press in 4:
		await _press_enter()
		var buttons := box.choice_list.get_children().map(func(each: Button) -> Array: return [each.text, each.disabled])
		_heard.append([box.text_label.get_parsed_text(), buttons])
	await _press_enter()
	await _press_enter()
	return _heard


func case_box_interrupted() -> Array:
	var node := _node("talker")
	var box := _box(node)
	node.send("talk")
	var saved := node.snapshot()
	for step: Callable in [node.send.bind("hit"), box.advance, box.advance, node.restore.bind(saved), node.queue_free]:
		step.call()
		await _frames(3)
		_heard.append(box.text_label.get_parsed_text() if box.is_open else "closed")
	return _heard


func case_awkward() -> Array:
	var given: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://awkward.json"))
	for index: int in given.texts.size():
		var node := _node("text%d" % index)
		var box := _box(node)
		node.command_given.connect(func(cue: CuechartCue) -> void: _heard[-1].append(cue.args[0]))
		await _frames(2)
		var shown := [box.text_label.get_parsed_text(), box.speaker_label.text, box.choice_list.get_child(0).text]
		_heard.append(shown + [node.character.states[0], node.character.vars.word])
		node.send(given.texts[index])
	for word: String in given.words:
		var chart: GDScript = load("res://npcs/%s.gd" % given.words[word])
		var first: CuechartCharacter = chart.new()
		first.tick(3)
		var npc: CuechartCharacter = chart.restore(first.snapshot())
		_heard.append([npc.send(word, {word: 4}), npc.states[0], npc.vars.get(word)])
	return _heard


func _node(key: String, parent := _stage) -> CuechartNode:
	var node := CuechartNode.new()
	node.chart = load("res://npcs/%s.gd" % key)
	parent.add_child(node, true)
	return node


func _walker() -> CuechartNode:
	var body := Walker.new()
	_stage.add_child(body)
	var node := _node("walker", body)
	node.host = body
	return node


func _box(node: CuechartNode) -> CuechartDialogueBox:
	var box := CuechartDialogueBox.new()
	box.characters_per_second = 0.0
	box.character_node = node
	_stage.add_child(box)
	return box


func _press_enter() -> void:
	for is_down: bool in [true, false]:
		var key := InputEventKey.new()
		key.keycode = KEY_ENTER
		key.pressed = is_down
		root.push_input(key)
	await _frames(2)


func _frames(count: int) -> void:
	for _frame in count:
		await process_frame
