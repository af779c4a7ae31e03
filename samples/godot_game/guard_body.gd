extends Node2D
## The host of a guard's chart: the chart decides, and this sees and moves.

const Player = preload("player.gd")
const COLOURS := {"calm": Color.SEA_GREEN, "wary": Color.GOLDENROD, "hostile": Color.CRIMSON}

@export var player: Player
## The size of the rectangle that it patrols.
@export var beat := Vector2(100, 100)

var attackers: int:
	get:
		return player.attackers
	set(count):
		player.attackers = count

var _errand: CuechartTask
var _goal: Callable
var _speed := 0.0

@onready var mind: CuechartNode = $Mind
@onready var _home := position


func _process(delta: float) -> void:
	queue_redraw()
	if _errand != null and not _errand.cancelled:
		position = position.move_toward(_goal.call(), _speed * delta)
		if position.distance_to(_goal.call()) < 12.0:
			_errand.done()


func _draw() -> void:
	var guard := mind.character
	var colour: Color = COLOURS[guard.outputs.alertness]
	draw_circle(Vector2.ZERO, guard.settings.sight, Color(colour, 0.12))
	draw_circle(Vector2.ZERO, 11.0, colour)
	draw_arc(Vector2.ZERO, 16.0, 0.0, TAU * guard.vars.suspicion, 24, Color.WHITE, 2.0)
	var caption := "%s: %s" % [guard.variant, guard.states[0]]
	draw_string(ThemeDB.fallback_font, Vector2(-100, -22), caption, HORIZONTAL_ALIGNMENT_CENTER, 200, 14)


func sees_player(within: float) -> bool:
	return distance() < within


func distance() -> float:
	return position.distance_to(player.position)


func player_x() -> float:
	return player.position.x


func player_y() -> float:
	return player.position.y


func walk_to_post(task: CuechartTask, number: int) -> void:
	var corner: Vector2 = [Vector2.RIGHT, Vector2.ONE, Vector2.DOWN, Vector2.ZERO][number]
	_go(task, 60.0, func() -> Vector2: return _home + beat * corner)


func move_to(task: CuechartTask, x: float, y: float) -> void:
	_go(task, 90.0, func() -> Vector2: return Vector2(x, y))


func chase_player(task: CuechartTask) -> void:
	_go(task, 140.0, player.get_position)


func strike(task: CuechartTask, _move: String) -> void:
	await get_tree().create_timer(0.4, false).timeout
	if not task.cancelled and distance() < 40.0:
		player.throw_out()
	task.done()


func _go(task: CuechartTask, speed: float, goal: Callable) -> void:
	_errand = task
	_speed = speed
	_goal = goal
