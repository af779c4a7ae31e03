@tool
class_name CuechartClockedNode
extends Node
## The base of [CuechartNode] and [CuechartWorldNode]: takes time from the frame loop. Time stands still while it is paused.

enum ProcessCallback { IDLE, PHYSICS, MANUAL }

const _Link = preload("link.gd")

## Which frames give it their time. With Manual, call [code]advance_time()[/code] yourself.
@export var process_callback := ProcessCallback.IDLE
## Lets Cuechart watch and tune all the game's characters. One ticked node is enough. It does nothing in an exported game.
@export var live_link := false:
	set(is_on):
		live_link = is_on
		if is_on and not Engine.is_editor_hint():
			_Link.start()


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_READY:
			set_process_internal(true)
			set_physics_process_internal(true)
		NOTIFICATION_INTERNAL_PROCESS:
			if process_callback != ProcessCallback.PHYSICS:
				_pass_frame(get_process_delta_time() if process_callback == ProcessCallback.IDLE else 0.0)
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			if process_callback == ProcessCallback.PHYSICS:
				_pass_frame(get_physics_process_delta_time())


func _pass_frame(_seconds: float) -> void:
	pass
