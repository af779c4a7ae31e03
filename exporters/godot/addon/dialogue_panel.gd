extends PanelContainer
## The layout of a [CuechartDialogueBox] that has been given none.

const _MARGIN := 16
const _FOCUS_RING := 3
const _WIDEST := 900.0
const _MENU_SHARE := 0.45

var speaker_label := Label.new()
var text_label := RichTextLabel.new()
var portrait := TextureRect.new()
var choice_list := VBoxContainer.new()
var time_bar := ProgressBar.new()

var _scroll := ScrollContainer.new()


func _init() -> void:
	theme_type_variation = &"CuechartPanel"
	speaker_label.theme_type_variation = &"CuechartSpeaker"
	text_label.theme_type_variation = &"CuechartText"
	text_label.fit_content = true
	text_label.mouse_filter = MOUSE_FILTER_PASS
	portrait.custom_minimum_size = Vector2(96, 96)
	portrait.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	portrait.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	portrait.size_flags_vertical = SIZE_SHRINK_BEGIN
	time_bar.show_percentage = false
	time_bar.custom_minimum_size.y = 6
	choice_list.minimum_size_changed.connect(_fit)
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroll.follow_focus = true
	_scroll.add_child(_padded(choice_list, _FOCUS_RING))
	var column := VBoxContainer.new()
	column.size_flags_horizontal = SIZE_EXPAND_FILL
	for each: Control in [speaker_label, text_label, _scroll, time_bar]:
		column.add_child(each)
	var row := HBoxContainer.new()
	row.add_theme_constant_override(&"separation", _MARGIN)
	row.add_child(portrait)
	row.add_child(column)
	add_child(_padded(row, _MARGIN))


func _ready() -> void:
	set_anchors_preset(PRESET_CENTER_BOTTOM)
	grow_vertical = GROW_DIRECTION_BEGIN
	get_viewport().size_changed.connect(_fit)
	_fit()


func _fit() -> void:
	if not is_inside_tree():
		return
	var screen := get_viewport_rect().size
	var menu_height := choice_list.get_combined_minimum_size().y + 2 * _FOCUS_RING
	_scroll.custom_minimum_size.y = minf(menu_height, screen.y * _MENU_SHARE)
	offset_right = minf(_WIDEST, screen.x - 2 * _MARGIN) / 2.0
	offset_left = -offset_right
	offset_bottom = -_MARGIN
	offset_top = -_MARGIN


static func _padded(content: Control, margin: int) -> MarginContainer:
	var margins := MarginContainer.new()
	margins.size_flags_horizontal = SIZE_EXPAND_FILL
	for side: String in ["left", "top", "right", "bottom"]:
		margins.add_theme_constant_override("margin_" + side, margin)
	margins.add_child(content)
	return margins
