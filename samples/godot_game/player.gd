extends Node2D

const SPEED := 170.0

## How many guards are striking. They share it, so that no more than two do.
var attackers := 0

@onready var _start := position


func _process(delta: float) -> void:
	position += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED * delta
	position = position.clamp(Vector2.ZERO, get_viewport_rect().size)


func _draw() -> void:
	draw_circle(Vector2.ZERO, 10.0, Color.WHITE)


func throw_out() -> void:
	position = _start
