extends Node
## Prints the microseconds that a frame of the stealth guard takes: ours, and by hand. See guard.py.

var _plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))


func _ready() -> void:
	var chart: GDScript = load("res://npc.gd")
	var best := {"ours": INF, "hand": INF}
	var seen := {"ours": [], "hand": []}
	for turn in 60:
		for entrant: String in best:
			var world := Surroundings.new()
			var guard: Variant = chart.new(world) if entrant == "ours" else ByHand.new(world, _plan.search_frames)
			best[entrant] = minf(best[entrant], _play(guard, world, seen[entrant] if turn == 0 else null))
	print("RESULT ", JSON.stringify(best if seen.ours == seen.hand else null))
	get_tree().quit()


func _play(guard: Variant, world: Surroundings, seen: Variant) -> float:
	var frames := 0
	var start := Time.get_ticks_usec()
	for run: Array in _plan.runs:
		frames += int(run[0])
		world.visible = run[1]
		world.far = run[2]
		for _frame in int(run[0]):
			guard.tick()
		for event: String in run[3]:
			guard.send(event)
		if seen != null:
			seen.append(guard.states[0])
	return float(Time.get_ticks_usec() - start) / frames


class Surroundings:
	var attackers := 0
	var visible := false
	var far := 400.0
	var x := 3.0
	var y := 4.0

	func sees_player() -> bool:
		return visible

	func distance() -> float:
		return far

	func player_x() -> float:
		return x

	func player_y() -> float:
		return y

	func waypoint_count() -> int:
		return 4

	func waypoint_x(number: int) -> float:
		return 10.0 * number

	func waypoint_y(number: int) -> float:
		return 10.0 * number

	func move_to(_x: float, _y: float) -> void:
		pass

	func cancel_move() -> void:
		pass

	func cancel_anim() -> void:
		pass

	func play_anim(_name: String) -> void:
		pass

	func chase_player() -> void:
		pass

	func broadcast(_event: String, _fields: Dictionary) -> void:
		pass


class ByHand:
	enum State { NONE, WALK, PAUSE, INVESTIGATE, SEARCH, CHASE, ATTACK }

	var states: Array:
		get:
			return [State.keys()[_state].capitalize()]

	var _world: Surroundings
	var _search_frames: int
	var _state := State.NONE
	var _waypoint := 0
	var _timer := 0
	var _suspicion := 0.0
	var _last_x := 0.0
	var _last_y := 0.0
	var _gain := 2.0
	var _sight := 150.0
	var _drain := 0.2

	func _init(world: Surroundings, search_frames: int) -> void:
		_world = world
		_search_frames = search_frames
		_go(State.WALK)

	func send(event: String) -> void:
		if event == "arrived" and _state == State.WALK:
			_go(State.PAUSE)
		elif event == "arrived" and _state == State.INVESTIGATE:
			_go(State.CHASE if _suspicion >= 1.0 else State.SEARCH)
		elif event == "anim_done" and _state == State.ATTACK:
			_go(State.CHASE)
			if _world.distance() < 30.0 and _world.attackers < 2:
				_go(State.ATTACK)

	func tick() -> void:
		match _state:
			State.WALK:
				if _suspicion >= 0.4:
					_go(State.INVESTIGATE)
			State.PAUSE:
				_timer -= 1
				if _suspicion >= 0.4:
					_go(State.INVESTIGATE)
				elif _timer == 0:
					_waypoint = (_waypoint + 1) % _world.waypoint_count()
					_go(State.WALK)
			State.INVESTIGATE:
				if _suspicion >= 1.0:
					_go(State.CHASE)
			State.SEARCH:
				_timer -= 1
				if _suspicion >= 1.0:
					_go(State.CHASE)
				elif _timer == 0:
					_go(State.WALK)
			State.CHASE:
				if _world.distance() < 30.0 and _world.attackers < 2:
					_go(State.ATTACK)
				elif _suspicion < 0.6:
					_go(State.INVESTIGATE)
		if _world.sees_player():
			_suspicion = clampf(_suspicion + _gain * (1.0 - _world.distance() / _sight) / 60.0, 0.0, 1.0)
			_last_x = _world.player_x()
			_last_y = _world.player_y()
		else:
			_suspicion = maxf(_suspicion - _drain / 60.0, 0.0)

	func _go(state: State) -> void:
		if _state in [State.WALK, State.INVESTIGATE, State.CHASE]:
			_world.cancel_move()
		elif _state == State.ATTACK:
			_world.attackers -= 1
			_world.cancel_anim()
		_state = state
		match state:
			State.WALK:
				_world.move_to(_world.waypoint_x(_waypoint), _world.waypoint_y(_waypoint))
			State.PAUSE:
				_timer = 60
			State.INVESTIGATE:
				_world.move_to(_last_x, _last_y)
			State.SEARCH:
				_timer = _search_frames
			State.CHASE:
				_world.chase_player()
				_world.broadcast("alert", {"x": _last_x, "y": _last_y})
			State.ATTACK:
				_world.attackers += 1
				_world.play_anim("swing")
