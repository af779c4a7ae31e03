extends Node
## Two sentries with no nodes, one of them in a world, and a talker with a box. It reports whenever it is paused.

const Npc = preload("npc.gd")
const Veteran = preload("veteran.gd")
const Spare = preload("spare.gd")

var wind := 0.0

var _dice := RandomNumberGenerator.new()
var _world := CuechartWorld.new()
var _alone: Npc
var _member: Npc
var _passer_by: Npc
var _entered := []


func _ready() -> void:
	CuechartLink.on_pause(_report)
	CuechartCharacter.error_handler = func(_error: CuechartError) -> void: pass
	_dice.seed = 1
	_alone = Veteran.new(self)
	CuechartLink.name(_alone, "alone")
	_member = _world.add(Npc.new(self), "member")
	_passer_by = Npc.new(self)
	CuechartLink.name(_passer_by, "passer-by")
	$Talker.state_entered.connect(_entered.append)
	for _frame in 600:
		_process(1.0 / 60.0 if _dice.randf() < 0.8 else _dice.randf() / 20.0)


func _exit_tree() -> void:
	CuechartCharacter.error_handler = Callable()


func _process(delta: float) -> void:
	wind = _dice.randf()
	_alone.advance_time(delta)
	_world.advance_time(delta)
	if _dice.randf() < 0.02:
		_alone.send("hush")
		_world.send("hush")


func noise(ear: int) -> Variant:
	if ear == 0:
		return self
	return _dice.randf() * ear / 2.0


func near() -> Array:
	return [0] if _dice.randf() < 0.1 else []


func password() -> String:
	return "\"é\u000b😀" if _dice.randf() < 0.5 else ""


func dismiss() -> void:
	_passer_by = null


func leave() -> void:
	get_tree().quit()


func _report(is_paused: bool) -> void:
	get_tree().paused = is_paused
	if is_paused:
		await get_tree().process_frame
		print("SEEN ", CuechartJSON.stringify({
			"alone": _alone.snapshot(),
			"member": _member.snapshot(),
			"outputs": [_alone, _member, Veteran.new(self)].map(func(each: Npc) -> int: return each.outputs.edition),
			"spare": Spare.new().states if _entered.has("Done") else [],
			"box": $Box.text_label.text,
			"entered": _entered,
		}))
