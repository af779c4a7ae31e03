extends Node
## Prints the microseconds that an event takes on the small nested guard: ours, by hand and, if it is in the
## project, in Godot State Charts. They take turns, and each has its best time.

const PEER := "res://addons/godot_state_charts/"

var _plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
var _peer_state := ""


func _ready() -> void:
	var events: Array[StringName] = []
	events.assign(_plan.round)
	var ours: Variant = load("res://npc.gd").new()
	var hand := ByHand.new()
	hand.counting = _plan.counting
	var peer: Variant = _new_peer() if ResourceLoader.exists(PEER + "state_chart.gd") else null
	await get_tree().process_frame
	await get_tree().process_frame
	var agree := true
	for index in events.size():
		ours.send(events[index])
		hand.send(events[index])
		if peer:
			peer.send_event(events[index])
		for state: String in [ours.states[0], hand.state, _peer_state if peer else hand.state]:
			agree = agree and state == _plan.states[index]
	if peer:
		for state: Node in peer.find_children("*"):
			if state.has_signal("state_entered") and state.state_entered.is_connected(_note_state):
				state.state_entered.disconnect(_note_state)
	var best := {"ours": INF, "hand": INF, "peer": INF if peer else 0.0}
	for _turn in 150:
		best.ours = minf(best.ours, _time(ours, _plan.round))
		best.hand = minf(best.hand, _time(hand, _plan.round))
		if peer:
			var start := Time.get_ticks_usec()
			for _count in 10:
				for event in events:
					peer.send_event(event)
			best.peer = minf(best.peer, (Time.get_ticks_usec() - start) / 10.0 / events.size())
	print("RESULT ", JSON.stringify(best if agree else null))
	get_tree().quit()


func _time(guard: Variant, events: Array) -> float:
	var start := Time.get_ticks_usec()
	for _count in 100:
		for event: String in events:
			guard.send(event)
	return (Time.get_ticks_usec() - start) / 100.0 / events.size()


func _new_peer() -> Node:
	var chart := _add_node(null, "state_chart", "Chart")
	chart.warn_on_sending_unknown_events = false
	var top := _add_node(chart, "compound_state", "Top")
	top.initial_state = ^"Calm"
	var states := {}
	for group: Array in [["Calm", "Patrol", "Sleep"], ["Combat", "Chase", "Attack"]]:
		states[group[0]] = _add_node(top, "compound_state", group[0])
		states[group[0]].initial_state = NodePath(group[1])
		for leaf: String in group.slice(1):
			states[leaf] = _add_node(states[group[0]], "atomic_state", leaf)
			states[leaf].state_entered.connect(_note_state.bind(leaf))
	for arrow: Array in _plan.arrows:
		var transition := _add_node(states[arrow[0]], "transition", arrow[2])
		transition.event = arrow[2]
		transition.to = transition.get_path_to(states[arrow[1]])
		if _plan.counting and arrow[2] == "hit":
			chart.initial_expression_properties = {"hits": 0}
			transition.guard = load(PEER + "expression_guard.gd").new()
			transition.guard.expression = "hits >= 0"
			transition.taken.connect(_count_hit.bind(chart))
	add_child(chart)
	return chart


func _add_node(parent: Node, kind: String, title: String) -> Node:
	var node: Node = load(PEER + kind + ".gd").new()
	node.name = title
	if parent:
		parent.add_child(node)
	return node


func _note_state(state: String) -> void:
	_peer_state = state


func _count_hit(chart: Node) -> void:
	chart.set_expression_property("hits", chart.get_expression_property("hits") + 1)


class ByHand:
	var state := "Patrol"
	var hits := 0
	var counting := false

	func send(event: String) -> bool:
		if state == "Patrol" or state == "Sleep":
			if event == "see":
				state = "Chase"
			elif event == "rest" and state == "Patrol":
				state = "Sleep"
			elif event == "wake" and state == "Sleep":
				state = "Patrol"
			else:
				return false
		elif event == "lose":
			state = "Patrol"
		elif state == "Chase" and event == "reach":
			state = "Attack"
		elif state == "Attack" and event == "miss":
			state = "Chase"
		elif state == "Attack" and event == "hit":
			if counting and hits >= 0:
				hits += 1
		else:
			return false
		return true
