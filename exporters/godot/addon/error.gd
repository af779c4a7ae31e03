class_name CuechartError
extends RefCounted
## A fault in a chart, such as a division by zero, or a call that a character refused.
##
## Either way nothing has changed. See [member CuechartEngine.last_error].

## "fault", "missing field" or "unsettled" for a fault; "host" after [method CuechartCharacter.abort];
## and otherwise what was wrong with the call: "type", "value", "name", "choice", "order" or "snapshot".
var kind: String
var reason: String
## The key of the chart that faulted. This and the next three are empty unless one did.
var chart: String
## The id of the state or arrow that holds the expression.
var element: String
var state: String
var expression: String
## All of it as one sentence.
var message: String:
	get = _to_string


func _to_string() -> String:
	if chart.is_empty():
		return reason
	var place := chart if state.is_empty() else "%s, in %s" % [chart, state]
	return "%s: %s: %s" % [place, expression, reason]
