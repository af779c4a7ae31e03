class_name CuechartDialogueBox
extends CanvasLayer
## Shows a character's lines and choices. A click, or [member advance_action], goes on.
##
## Restyle it with a [member theme], or give it a layout of your own.

signal opened
signal closed

const _Panel = preload("dialogue_panel.gd")
const _PAUSE := 0.5

## Whose dialogue it shows. It may be changed at any time.
@export var character_node: CuechartNode:
	set = _follow
## 0 shows each line at once.
@export_range(0, 200) var characters_per_second := 45.0
@export var advance_action := &"ui_accept"
## By a speaker's name and expression, such as "Mira smile", or by the name alone.
@export var portraits: Dictionary[String, Texture2D] = {}
## Its type variations are CuechartPanel, CuechartSpeaker, CuechartText and CuechartChoice.
@export var theme: Theme:
	set(given):
		theme = given
		if panel != null:
			panel.theme = given

@export_group("Your own layout")
## Is shown while there is dialogue. It needs [member text_label] and [member choice_list]; the rest may be empty.
@export var panel: Control
@export var text_label: RichTextLabel
## Gets a [Button] for each choice.
@export var choice_list: Container
@export var speaker_label: Label
@export var portrait: TextureRect
## Runs down during a timed menu.
@export var time_bar: Range

var is_open := false

# The first is on show. A character may say several at once, outside a scene.
var _lines: Array[CuechartLine] = []
var _shown: CuechartLine
# The one of them that a scene is waiting on.
var _awaited: CuechartLine
var _menu: Array[CuechartChoice] = []
# For each character of the line on show, the seconds until it appears.
var _reveal_times := PackedFloat32Array()
var _elapsed := 0.0
var _time_allowed := 0.0


func _ready() -> void:
	if panel == null:
		_add_default_layout()
	panel.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	panel.gui_input.connect(_on_panel_input)
	panel.hide()
	if theme != null:
		panel.theme = theme
	text_label.bbcode_enabled = true
	text_label.visible_characters_behavior = TextServer.VC_CHARS_AFTER_SHAPING
	_update.call_deferred()


func _process(delta: float) -> void:
	if is_open and not _has_character():
		_update()
	elif _is_typing():
		_reveal(_elapsed + delta)
	if is_open and time_bar != null:
		var left: Variant = character_node.character.time_left if _menu else null
		time_bar.visible = left != null
		time_bar.step = 0.0
		_time_allowed = 0.0 if left == null else maxf(_time_allowed, left)
		time_bar.ratio = left / _time_allowed if _time_allowed > 0.0 else 0.0


func _unhandled_input(event: InputEvent) -> void:
	if is_open and visible and event.is_action_pressed(advance_action):
		get_viewport().set_input_as_handled()
		advance()


## Shows the rest of the line, or else goes on to the next.
func advance() -> void:
	if _is_typing():
		_reveal(INF)
	elif _lines.size() > 1:
		_lines.pop_front()
		_update()
	elif is_open:
		var last := _shown
		if character_node.next_line() or _menu.is_empty():
			_lines.erase(last)
		_update()


func _add_default_layout() -> void:
	var layout := _Panel.new()
	add_child(layout, false, Node.INTERNAL_MODE_BACK)
	panel = layout
	text_label = layout.text_label
	choice_list = layout.choice_list
	speaker_label = layout.speaker_label
	portrait = layout.portrait
	time_bar = layout.time_bar


func _follow(node: CuechartNode) -> void:
	var handlers := {&"_replaced": _forget, &"line_said": _on_line_said, &"dialogue_changed": _on_dialogue_changed}
	for signal_name: StringName in handlers:
		if is_instance_valid(character_node):
			character_node.disconnect(signal_name, handlers[signal_name])
		if node != null:
			node.connect(signal_name, handlers[signal_name])
	character_node = node
	_forget()


func _forget() -> void:
	_lines.clear()
	_awaited = null
	_update.call_deferred()


func _on_line_said(line: CuechartLine) -> void:
	_lines.append(line)
	_update.call_deferred()


func _on_dialogue_changed() -> void:
	_match_scene(character_node.character.current_line)
	_update.call_deferred()


func _on_panel_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		advance()


func _on_choice_pressed(choice: CuechartChoice) -> void:
	_lines.clear()
	_awaited = null
	_show_menu([])
	character_node.choose(choice)
	_update()


func _has_character() -> bool:
	return is_instance_valid(character_node) and character_node._character != null


func _is_typing() -> bool:
	return _shown != null and text_label.visible_characters >= 0


func _update() -> void:
	if not is_node_ready():
		return
	if _has_character():
		_match_scene(character_node.character.current_line)
	else:
		_lines.clear()
	var line: CuechartLine = _lines.front() if _lines else null
	if line != _shown or line == null:
		_show_line(line)
	var choices: Array[CuechartChoice] = []
	if _has_character() and _lines.size() <= 1 and not _is_typing():
		choices = character_node.character.all_choices
	var was_open := is_open
	is_open = line != null or not choices.is_empty()
	panel.visible = is_open
	_show_menu(choices)
	if is_open != was_open:
		(opened if is_open else closed).emit()


# A line that the scene has left is dropped. One that it waits on is added, if it was said before we listened.
func _match_scene(current: CuechartLine) -> void:
	var said := -1
	for index in _lines.size():
		if current != null and _lines[index].id == current.id:
			said = index
	if said >= 0 and _lines[said].spans != current.spans:
		_lines[said] = current
	elif said >= 0:
		current = _lines[said]
	elif current != null and (_awaited == null or _awaited.id != current.id or _lines.is_empty()):
		_lines.append(current)
	if _awaited != current:
		_lines.erase(_awaited)
	_awaited = current


func _show_line(line: CuechartLine) -> void:
	_shown = line
	var speaker := line.speaker if line else ""
	text_label.text = line.to_bbcode(text_label.get_theme_font_size(&"normal_font_size")) if line else ""
	text_label.visible = line != null
	if speaker_label != null:
		speaker_label.text = speaker
		speaker_label.visible = not speaker.is_empty()
	if portrait != null:
		portrait.texture = portraits.get("%s %s" % [speaker, line.expression], portraits.get(speaker)) if line else null
		portrait.visible = portrait.texture != null
	_reveal_times = _times_of(line) if line and characters_per_second > 0.0 else PackedFloat32Array()
	_elapsed = 0.0
	text_label.visible_characters = 0 if _reveal_times else -1


func _times_of(line: CuechartLine) -> PackedFloat32Array:
	var times := PackedFloat32Array()
	var moment := 0.0
	for span in line.spans:
		var speed := characters_per_second
		var pause := _PAUSE if "pause" in span[1] else 0.0
		for style: String in span[1]:
			if style.begins_with("speed="):
				speed *= style.get_slice("=", 1).to_float()
			elif style.begins_with("seconds="):
				pause = style.get_slice("=", 1).to_float()
		moment += pause
		for _index: int in span[0].length():
			moment += 1.0 / speed
			times.append(moment)
	return times


func _reveal(seconds: float) -> void:
	_elapsed = seconds
	var count := _reveal_times.bsearch(seconds, false)
	text_label.visible_characters = count if count < _reveal_times.size() else -1
	if not _is_typing():
		_update()


func _show_menu(choices: Array[CuechartChoice]) -> void:
	if choices.map(_identity) == _menu.map(_identity):
		return
	_menu = choices
	_time_allowed = _time_allowed if choices else 0.0
	var focused := 0
	for button: Control in choice_list.get_children():
		focused = button.get_index() if button.has_focus() else focused
	for button in choice_list.get_children():
		choice_list.remove_child(button)
		button.queue_free()
	var first: Button = null
	for choice in choices:
		var button := _new_button(choice)
		choice_list.add_child(button)
		if choice.available and (first == null or button.get_index() == focused):
			first = button
	if first != null and first.is_inside_tree():
		first.grab_focus()


func _new_button(choice: CuechartChoice) -> Button:
	var button := Button.new()
	button.theme_type_variation = &"CuechartChoice"
	button.text = "%s (%s)" % [choice.text, choice.reason] if choice.reason else choice.text
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	button.disabled = not choice.available
	button.focus_mode = Control.FOCUS_ALL if choice.available else Control.FOCUS_NONE
	button.pressed.connect(_on_choice_pressed.bind(choice))
	return button


static func _identity(choice: CuechartChoice) -> Array:
	return [choice.id, choice.text, choice.available, choice.reason]
