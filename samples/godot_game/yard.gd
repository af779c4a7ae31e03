extends Node2D
## The game, and the host of Mira's chart.

const MIRA_AT := Vector2(110, 110)
const TEA_AT := Vector2(860, 500)
const SAVE := "user://yard.json"
const HELP := "Arrows walk. Enter talks to Mira. S saves, and L loads."

## The game variable by which Mira calls you.
var player := "Sam"
var items := ["fern"]
var is_tea_taken := false

@onready var _body: Node2D = $Player
@onready var _mira: CuechartNode = $Mira
@onready var _cast: CuechartWorldNode = $Cast


func _ready() -> void:
	CuechartLink.on_pause(_pause)


func _process(_delta: float) -> void:
	if not is_tea_taken and _body.position.distance_to(TEA_AT) < 24.0:
		is_tea_taken = true
		items.append("tea")
	queue_redraw()


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept") and _body.position.distance_to(MIRA_AT) < 70.0:
		_mira.tick()
		_mira.send("talk")
	elif event.is_pressed() and event.keycode == KEY_S:
		_save()
	elif event.is_pressed() and event.keycode == KEY_L and FileAccess.file_exists(SAVE):
		_load()


func _draw() -> void:
	draw_string(ThemeDB.fallback_font, Vector2(16, 26), "%s You carry: %s" % [HELP, ", ".join(items)])
	_draw_thing(MIRA_AT, Color.CORNFLOWER_BLUE, "Mira")
	if not is_tea_taken:
		_draw_thing(TEA_AT, Color.PERU, "tea")


func has_item(item: String) -> bool:
	return item in items


func take_item(item: String) -> void:
	items.erase(item)


func ask_name() -> void:
	player = "Robin" if player == "Sam" else "Sam"


func _pause(_is_paused: bool) -> void:
	get_tree().paused = $Box.is_open or CuechartLink.is_paused()


func _draw_thing(place: Vector2, colour: Color, caption: String) -> void:
	draw_circle(place, 11.0, colour)
	draw_string(ThemeDB.fallback_font, place + Vector2(-50, -18), caption, HORIZONTAL_ALIGNMENT_CENTER, 100, 14)


func _movers() -> Array:
	return [_body] + get_tree().get_nodes_in_group("guards")


func _save() -> void:
	var data := {
		"mira": _mira.snapshot(),
		"cast": _cast.snapshot(),
		"game": [player, items, is_tea_taken, _body.attackers],
		"places": _movers().map(func(each: Node2D) -> Array: return [each.position.x, each.position.y]),
	}
	FileAccess.open(SAVE, FileAccess.WRITE).store_string(CuechartJSON.stringify(data))


func _load() -> void:
	var data: Dictionary = CuechartJSON.parse_string(FileAccess.get_file_as_string(SAVE))
	player = data.game[0]
	items = data.game[1]
	is_tea_taken = data.game[2]
	_body.attackers = data.game[3]
	for index: int in data.places.size():
		_movers()[index].position = Vector2(data.places[index][0], data.places[index][1])
	_mira.restore(data.mira)
	_cast.restore(data.cast)
