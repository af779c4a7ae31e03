class_name CuechartTask
extends RefCounted
## A command that takes time, which a scene is awaiting.
##
## Answer it once, at any time. An answer after that, or after it was cancelled, only gives false.

## Whether the character has left the scene, or is gone.
var cancelled: bool:
	get:
		return _was_cancelled or _character.get_ref() == null

# Both are weak, so that a host or a callback that holds the task makes no cycle.
var _character: WeakRef
var _running: WeakRef
var _ticket: int
var _was_cancelled := false


func _init(character: RefCounted, running: Variant) -> void:
	_character = weakref(character)
	_running = weakref(running)
	_ticket = running.ticket
	_was_cancelled = running.cancelled
	running.callbacks.append(func() -> void: _was_cancelled = true)


## Lets the scene go on, with the result if the task has one.
func done(value: Variant = null) -> bool:
	return not cancelled and _character.get_ref()._finish_task(_ticket, value)


## Takes the arrow labelled [code]failed[/code].
func fail() -> bool:
	return not cancelled and _character.get_ref()._fail_task(_ticket)


## If that has happened already, the callback is called at once.
func on_cancel(callback: Callable) -> void:
	if cancelled:
		callback.call()
	elif _running.get_ref() != null:
		_running.get_ref().callbacks.append(_call_if_valid.bind(callback))


# A method that does not take the task is done when it returns, which for a coroutine is later.
func _run(receiver: Object, method: String, arguments: Array) -> void:
	if receiver.get_method_argument_count(method) > arguments.size():
		receiver.callv(method, [self] + arguments)
		return
	# With `await`, the two suspended calls would hold each other for ever if the host were freed.
	var result: Variant = receiver.callv(method, arguments)
	if result is Object and result.is_class("GDScriptFunctionState"):
		result.completed.connect(func(value: Variant = null) -> void: done(value))
	else:
		done(result)


static func _call_if_valid(callback: Callable) -> void:
	if callback.is_valid():
		callback.call()
