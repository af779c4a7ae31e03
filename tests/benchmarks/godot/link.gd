extends "guard.gd"
## Two crowds of the stealth guard take turns, frame by frame. Only the second is linked. Prints the seconds of each.

const Protocol = preload("addons/cuechart/.link/protocol.gd")


func _ready() -> void:
	var chart: GDScript = load("res://npc.gd")
	var games: Array[Game] = [Game.new(), Game.new()]
	var crowds := []
	for game in games:
		crowds.append(range(_plan.crowd).map(func(_number: int) -> Variant: return chart.new(game)))
		CuechartLink.start()
	var link := Protocol._OPEN_LINKS[0]
	while link.watch == null:
		await get_tree().process_frame
	var seconds := [0.0, 0.0]
	for stretch: Array in _plan.minute + _plan.minute:
		for frame in int(stretch[0]):
			var is_last: bool = frame + 1 == stretch[0]
			_plan.minute = [[1, stretch[1], stretch[2], is_last and stretch[3], is_last and stretch[4]]]
			for entrant: int in [frame % 2, 1 - frame % 2]:
				var begun := _cpu_time()
				_play(crowds[entrant], games[entrant])
				seconds[entrant] += _cpu_time() - begun
			# The game's time passes far faster than the editor's.
			link.heard_at = link.now
			var start := _cpu_time()
			Protocol._update_link(link, link.now + 1.0 / 60.0)
			var stop := _cpu_time()
			# Less the cost of reading the clock once more than for the other crowd.
			seconds[1] += stop - start - (_cpu_time() - stop)
	print("RESULT ", JSON.stringify(seconds if link.watch != null and games[0].asked == games[1].asked else null))
	get_tree().quit()


# Godot has only a wall clock. Linux tells how long the thread has waited for a core.
func _cpu_time() -> float:
	var file := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	var waited := file.get_line().get_slice(" ", 1).to_float() / 1e9 if file else 0.0
	return Time.get_ticks_usec() / 1e6 - waited
