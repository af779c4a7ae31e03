class_name CuechartJSON
extends RefCounted
## JSON for snapshots and recordings, which keeps every number exactly as it was.
##
## [JSON] rounds fractions, and may read them back a little changed.

const _Decimals = preload("decimals.gd")

static var _token := RegEx.create_from_string("\"(?:[^\"\\\\]++|\\\\.)*+\"|-?[0-9][0-9.eE+-]*")


static func stringify(data: Variant) -> String:
	if data is Dictionary:
		var pairs := PackedStringArray()
		for key: Variant in data:
			pairs.append(stringify(str(key)) + ":" + stringify(data[key]))
		return "{" + ",".join(pairs) + "}"
	if data is Array:
		var items := PackedStringArray()
		for item: Variant in data:
			items.append(stringify(item))
		return "[" + ",".join(items) + "]"
	if data is String or data is StringName:
		return _quoted(data)
	if data is float and not is_finite(data):
		return "null"
	return JSON.stringify(data, "", false, true)


## Null if the text is not JSON. A number with no point or exponent is an int.
static func parse_string(text: String) -> Variant:
	# Godot's parser gets each number's place in a list instead of the number.
	var numbers := []
	var pieces := PackedStringArray()
	var start := 0
	for found in _token.search_all(text):
		var token := found.get_string()
		if not token.begins_with("\""):
			var is_whole := token.length() <= 18 and token.is_valid_int()
			var number: Variant = token.to_int() if is_whole else _Decimals.parse(token)
			if number == null:
				return null
			pieces.append(text.substr(start, found.get_start() - start) + str(numbers.size()))
			numbers.append(number)
			start = found.get_end()
	pieces.append(text.substr(start))
	var parser := JSON.new()
	return _with_numbers(parser.data, numbers) if parser.parse("".join(pieces)) == OK else null


static func _quoted(text: String) -> String:
	var escaped := text.replace("\\", "\\\\").replace("\"", "\\\"")
	if escaped.strip_escapes() != escaped:
		for code in range(1, 32):
			escaped = escaped.replace(String.chr(code), "\\u%04x" % code)
	return "\"" + escaped + "\""


# Godot parses deeper nesting than a script can recurse into.
static func _with_numbers(data: Variant, numbers: Array) -> Variant:
	var outermost := [data]
	var waiting := [outermost]
	while waiting:
		var holder: Variant = waiting.pop_back()
		for key: Variant in holder.keys() if holder is Dictionary else range(holder.size()):
			if holder[key] is float:
				holder[key] = numbers[int(holder[key])]
			elif holder[key] is Dictionary or holder[key] is Array:
				waiting.append(holder[key])
	return outermost[0]
