extends "guard.gd"
## Two crowds of the stealth guard take turns, frame by frame. Only the second is linked. Prints the seconds of a frame of each.

const Body = preload("guard_body.gd")
const Player = preload("player.gd")
const Protocol = preload("addons/cuechart/.link/protocol.gd")

var _chart: GDScript = load("res://npc.gd")


func _ready() -> void:
	var make := _yard_crowd if _plan.is_yard else _bare_crowd
	var crowds: Array[Callable] = [make.call()]
	CuechartLink.start()
	crowds.append(make.call())
	var link := Protocol._OPEN_LINKS[0]
	while link.watch == null:
		await get_tree().process_frame
	var seconds := [0.0, 0.0]
	var frames := 0
	# A little over a minute, so that each tape finishes a reel.
	for stretch: Array in _plan.minute + _plan.minute.slice(0, 10):
		for frame in int(stretch[0]):
			frames += 1
			var is_last: bool = frame + 1 == stretch[0]
			_plan.minute = [[1, stretch[1], stretch[2], is_last and stretch[3], is_last and stretch[4]]]
			for entrant: int in [frame % 2, 1 - frame % 2]:
				var begun := _cpu_time()
				crowds[entrant].call()
				seconds[entrant] += _cpu_time() - begun
			# The game's time passes far faster than the editor's.
			link.heard_at = link.now
			var start := _cpu_time()
			Protocol._update_link(link, link.now + 1.0 / 60.0)
			var stop := _cpu_time()
			# Less the cost of reading the clock once more than for the other crowd.
			seconds[1] += stop - start - (_cpu_time() - stop)
	print("RESULT ", JSON.stringify([seconds[0] / frames, seconds[1] / frames] if link.watch != null and link.size == _plan.crowd else null))
	get_tree().quit()


# Each of these gives what plays a frame. This host's queries cost next to nothing, which is the worst case.
func _bare_crowd() -> Callable:
	var game := Game.new()
	return _play.bind(range(_plan.crowd).map(func(_number: int) -> Variant: return _chart.new(game)), game)


# The sample game's guards walk their rounds, out of the player's sight. They are in no tree, so nothing is drawn.
func _yard_crowd() -> Callable:
	var player := Player.new()
	player.position = Vector2(-500, -500)
	var bodies: Array[Body] = []
	for _number in int(_plan.crowd):
		var body := Body.new()
		body.player = player
		body.mind = CuechartNode.new()
		body.mind.chart = _chart
		body.mind.host = body
		body.mind.refresh()
		body._home = Vector2.ZERO
		bodies.append(body)
	return func() -> void:
		for body in bodies:
			body.mind._pass_frame(1.0 / 60.0)
			body._process(1.0 / 60.0)


# Godot has only a wall clock. Linux tells how long the thread has waited for a core.
func _cpu_time() -> float:
	var file := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	var waited := file.get_line().get_slice(" ", 1).to_float() / 1e9 if file else 0.0
	return Time.get_ticks_usec() / 1e6 - waited
