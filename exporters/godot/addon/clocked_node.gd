@tool
class_name CuechartClockedNode
extends Node
## The base of [CuechartNode] and [CuechartWorldNode]: takes time from the frame loop. Time stands still while it is paused.

enum ProcessCallback { IDLE, PHYSICS, MANUAL }

## Which frames give it their time. With Manual, call [code]advance_time()[/code] yourself.
@export var process_callback := ProcessCallback.IDLE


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
