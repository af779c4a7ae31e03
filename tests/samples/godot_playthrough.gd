extends SceneTree
## Plays samples/godot_game for test_godot_game.py.

var _yard: Variant


func _initialize() -> void:
	_yard = load("res://yard.tscn").instantiate()
	root.add_child(_yard)
	var player: Node2D = _yard.get_node("Player")
	var veteran: Node2D = _yard.get_node("Cast/Veteran")
	var start := player.position
	await _frames(30)
	_print_guards()
	await _press(KEY_S)
	player.position = veteran.position + Vector2(40, 0)
	while player.position != start:
		await process_frame
	print("SEEN thrown out")
	await _press(KEY_L)
	_print_guards()
	var place := veteran.position
	await _frames(10)
	print("SEEN the guards ", "stand" if veteran.position == place else "walk on")
	player.position = _yard.TEA_AT
	await _frames(2)
	player.position = _yard.MIRA_AT
	var box: CuechartDialogueBox = _yard.get_node("Box")
	box.characters_per_second = 0.0
	await _press(KEY_ENTER)
	for words: String in ["Give her something", "The smoked tea"]:
		print("SEEN ", box.text_label.get_parsed_text())
		box.choice_list.get_children().filter(func(each: Button) -> bool: return each.text == words)[0].grab_focus()
		await _press(KEY_ENTER)
	print("SEEN ", box.text_label.get_parsed_text())
	print("SEEN ", "paused" if paused else "running", ", with ", _yard.items)
	quit()


func _print_guards() -> void:
	var parts := PackedStringArray()
	for guard: Variant in get_nodes_in_group("guards"):
		parts.append("%s %s" % [guard.mind.character.variant, guard.mind.character.states[0]])
	print("SEEN ", ", ".join(parts))


func _press(code: Key) -> void:
	for is_down: bool in [true, false]:
		var key := InputEventKey.new()
		key.keycode = code
		key.pressed = is_down
		root.push_input(key)
	await _frames(2)


func _frames(count: int) -> void:
	for _frame in count:
		await process_frame
