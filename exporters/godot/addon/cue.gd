class_name CuechartCue
extends RefCounted
## A command, a task, a broadcast or a stage direction on its way to the game.

const _TaskScript = preload("task.gd")

## "command", "task", "broadcast" or "direction".
var kind: String
## The command's or task's; "broadcast"; or "background", "show", "hide", "music" or "sound".
var name: String
var args: Array
## Of a task: what to answer.
var task: _TaskScript

## Of a broadcast.
var event: String
## Of a broadcast.
var fields: Dictionary

## Of a direction.
var id: String
## Of a direction: the picture or sound. Empty for [code]music stop[/code].
var subject: String
## Of a direction, such as "smile".
var attributes: Array[String] = []
## Of a direction, such as "left", or empty.
var place: String


func _to_string() -> String:
	return "%s%s" % [name, args]
