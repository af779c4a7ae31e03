# The few things that the engine cannot say portably.

const _Decimals = preload("decimals.gd")
const _Error = preload("error.gd")

## Takes each [CuechartError] in place of [method @GlobalScope.push_error].
static var error_handler: Callable
## Takes the text of each warning in place of [method @GlobalScope.push_warning].
static var warning_handler: Callable
## The latest fault of any character, or the latest call that one refused.
static var last_error: _Error
static var _held_operand: Variant


static func _report(failure: _Failure) -> void:
	if failure.error is _Error:
		last_error = failure.error
	else:
		last_error = _Error.new()
		last_error.kind = failure.kind
		last_error.reason = failure.reason if failure.error == null else str(failure.error)
		last_error.chart = failure.chart
		if failure.site != null:
			last_error.element = failure.site.element
			last_error.state = failure.site.state
			last_error.expression = failure.site.expression
	if error_handler.is_valid():
		error_handler.call(last_error)
	else:
		push_error(last_error.message)


static func _with(record: Object, fields: Dictionary) -> Variant:
	for field: String in fields:
		record[field] = fields[field]
	return record


static func _hold(operand: Variant) -> Variant:
	_held_operand = operand
	return operand


static func _last_held() -> Variant:
	return _held_operand


# GDScript's own == is an error between most types.
static func _same(first: Variant, second: Variant) -> bool:
	if _number_in(first) != null and _number_in(second) != null:
		return _number_in(first) == _number_in(second)
	if _is_text(first) and _is_text(second):
		return first == second
	return typeof(first) == typeof(second) and first == second


static func _divide_wholes(dividend: int, by: int) -> int:
	@warning_ignore("integer_division")
	return (dividend - posmod(dividend, by)) / by


# It goes by the exact remainder, as floorf(dividend / by) does not.
static func _divide_down(dividend: float, by: float) -> float:
	var rest := fmod(dividend, by)
	var rough := (dividend - rest) / by
	if rest != 0.0 and (rest < 0.0) != (by < 0.0):
		rough -= 1.0
	var result := floorf(rough)
	return result + 1.0 if rough - result > 0.5 else result


static func _reversed(list: Array) -> Array:
	var result := list.duplicate()
	result.reverse()
	return result


static func _repeated(one: Array, count: int) -> Array:
	var item: Variant = one[0]
	one.resize(maxi(count, 0))
	one.fill(item)
	return one


static func _sorted_texts(map: Dictionary) -> Array[String]:
	var keys: Array[String] = []
	keys.assign(map.keys())
	keys.sort()
	return keys


static func _sorted_numbers(map: Dictionary) -> Array[int]:
	var keys: Array[int] = []
	keys.assign(map.keys())
	keys.sort()
	return keys


static func _is_text(given: Variant) -> bool:
	return given is String or given is StringName


static func _is_bool(given: Variant) -> bool:
	return given is bool


static func _is_true(given: Variant) -> bool:
	return true if given else false


static func _text_in(given: Variant) -> Variant:
	if given is String or given is StringName:
		return String(given)
	return null


static func _number_in(given: Variant) -> Variant:
	if given is float or given is int:
		return given
	if given is bool:
		return int(given)
	return null


static func _plain_number(given: Variant, kind: String) -> Variant:
	var is_plain := given is float and kind == "float" or given is int and kind == "int"
	return given if is_plain and given > -1000000000 and given < 1000000000 else null


# Lua cannot tell an empty list from an empty map, so neither do we.
static func _list_in(given: Variant) -> Variant:
	if typeof(given) >= TYPE_ARRAY:
		return [] + Array(given)
	if given is Dictionary and given.is_empty():
		return []
	return null


static func _map_in(given: Variant) -> Variant:
	if not (given is Dictionary or given is Array and given.is_empty()):
		return null
	var map := {}
	for key: Variant in given:
		map[str(key)] = given[key]
	return map


static func _whole(value: Variant) -> int:
	return int(value)


static func _describe(given: Variant) -> String:
	if _is_text(given):
		return "'%s'" % String(given).left(58)
	if given is float:
		return _show_number(given)
	return "null" if given == null else str(given).left(60)


static func _show_number(number: float) -> String:
	return _Decimals.format(number)


static func _parse_number(text: String) -> Variant:
	return _Decimals.parse(text)


static func _raise_to(base: float, exponent: float) -> float:
	return pow(base, exponent)


static func _square_root(number: float) -> float:
	return sqrt(number)


static func _is_longer(text: String, limit: int) -> bool:
	return text.length() * 4 > limit and text.to_utf8_buffer().size() > limit


static func _split(text: String, separator: String) -> Array[String]:
	var parts: Array[String] = []
	parts.assign(text.split(separator))
	return parts


# What a host calls a query, a command or a game variable. No script can have a `match` or a `free`.
static func _member_name(name: String) -> String:
	return name + "_" if name in _NO_MEMBER_NAMES or ClassDB.class_exists(name) else name


static func _has_method(host: Variant, name: String) -> bool:
	return host.has_method(_member_name(name))


static func _has_value(host: Variant, name: String) -> bool:
	return _member_name(name) in host


static func _call_method(host: Variant, name: String, arguments: Array) -> Variant:
	return host.callv(_member_name(name), arguments)


static func _get_value(host: Variant, name: String) -> Variant:
	return host.get(_member_name(name))


static func _set_value(host: Variant, name: String, value: Variant) -> void:
	host.set(_member_name(name), value)
