extends Node
## The guard of guard.py, exported and by hand. Prints the best time of each, in seconds.

var _plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))


func _ready() -> void:
	var chart: GDScript = load("res://npc.gd")
	var best := {"ours": INF, "hand": INF}
	var asked := {}
	for _turn in 9:
		for entrant: String in best:
			var game := Game.new()
			var guards := []
			for _number in int(_plan.crowd):
				guards.append(chart.new(game) if entrant == "ours" else ByHand.new(game, int(_plan.dice)))
			best[entrant] = minf(best[entrant], _play(guards, game))
			asked[entrant] = game.asked
	print("RESULT ", JSON.stringify(best if asked.ours == asked.hand else null))
	get_tree().quit()


func _play(guards: Array, game: Game) -> float:
	var start := Time.get_ticks_usec()
	for stretch: Array in _plan.minute:
		game.visible = stretch[1]
		game.far = stretch[2]
		for _frame in int(stretch[0]):
			for guard: Variant in guards:
				guard.advance_time(1.0 / 60.0)
		if stretch[3]:
			_finish(game.moves)
		if stretch[4]:
			_finish(game.strikes)
	return (Time.get_ticks_usec() - start) / 1e6


func _finish(tasks: Array) -> void:
	var finished := tasks.duplicate()
	tasks.clear()
	for task: Variant in finished:
		task.done()


class Game:
	var attackers := -100
	var visible := false
	var far := 400.5
	var x := 3.5
	var y := 4.5
	var moves := []
	var strikes := []
	var asked := []

	func sees_player(_within: float) -> bool:
		return visible

	func distance() -> float:
		return far

	func player_x() -> float:
		return x

	func player_y() -> float:
		return y

	func walk_to_post(task: RefCounted, number: int) -> void:
		moves.append(task)
		asked.append(number)

	func move_to(task: RefCounted, _x: float, _y: float) -> void:
		moves.append(task)
		asked.append("move")

	func chase_player(task: RefCounted) -> void:
		moves.append(task)
		asked.append("chase")

	func strike(task: RefCounted, move: String) -> void:
		strikes.append(task)
		asked.append(move)

	func broadcast(event: String, _fields: Dictionary) -> void:
		asked.append(event)


class Task:
	var cancelled := false
	var _on_done: Callable

	func _init(on_done: Callable) -> void:
		_on_done = on_done

	func done() -> void:
		if not cancelled:
			_on_done.call()


class ByHand:
	enum State { NONE, PATROL, INVESTIGATE, SEARCH, CHASE, ATTACK }

	var _game: Game
	var _dice: int
	var _task: Task
	var _state := State.NONE
	var _post := 0
	var _timer := 0.0
	var _cooldown := 0.0
	var _suspicion := 0.0
	var _last_x := 0.0
	var _last_y := 0.0
	var _sight := 150.0
	var _gain := 2.0
	var _drain := 0.2
	var _reach := 30.0
	var _rest := 1.5

	func _init(game: Game, dice: int) -> void:
		_game = game
		_dice = dice
		_go(State.PATROL)

	func advance_time(dt: float) -> void:
		if _cooldown > 0.0:
			_cooldown -= dt
		if _timer > 0.0:
			_timer -= dt
			if _timer < 1e-9:
				if _state == State.PATROL:
					_post = (_post + 1) % 4
				_go(State.CHASE if _state == State.CHASE else State.PATROL)
		if _state == State.PATROL:
			if _suspicion >= 0.4:
				_go(State.INVESTIGATE)
		elif _state == State.CHASE:
			if _cooldown < 1e-9 and _game.distance() < _reach and _game.attackers < 2:
				_go(State.ATTACK)
			elif _suspicion < 0.6:
				_go(State.INVESTIGATE)
		elif _state != State.ATTACK and _suspicion >= 1.0:
			_game.broadcast("alert", {"x": _last_x, "y": _last_y})
			_go(State.CHASE)
		if _game.sees_player(_sight):
			_suspicion = clampf(_suspicion + _gain * (1.0 - _game.distance() / _sight) * dt, 0.0, 1.0)
			_last_x = _game.player_x()
			_last_y = _game.player_y()
		else:
			_suspicion = maxf(_suspicion - _drain * dt, 0.0)

	func _task_done() -> void:
		_task = null
		if _state == State.INVESTIGATE:
			_go(State.SEARCH)
		elif _state == State.ATTACK:
			_go(State.CHASE)
		else:
			_timer = 1.0 if _state == State.PATROL else 0.25

	func _go(state: State) -> void:
		if _task != null:
			_task.cancelled = true
		if _state == State.ATTACK:
			_game.attackers -= 1
		_state = state
		_task = null if state == State.SEARCH else Task.new(_task_done)
		_timer = 0.0
		match state:
			State.PATROL:
				_game.walk_to_post(_task, _post)
			State.INVESTIGATE:
				_game.move_to(_task, _last_x, _last_y)
			State.SEARCH:
				_dice = _dice * 48271 % 2147483647
				_timer = 2.5 + 1.5 * _dice / 2147483647
			State.CHASE:
				_game.chase_player(_task)
			State.ATTACK:
				_game.attackers += 1
				_cooldown = _rest
				_game.strike(_task, "swing")
