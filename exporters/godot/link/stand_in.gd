extends RefCounted
## Looks like a character's host, and tapes its answers at the cost of one call, since every character has one.
##
## GDScript has no hook for a missing method, so each chart gets a subclass with its queries.

const _Character = preload("../character.gd")

# On a chart's tables.
const _SUBCLASS := &"_cuechart_stand_in"
const _QUICK_QUERY := """
var _answers_{number}: Array
func {name}({parameters}) -> Variant:
	var _answer: Variant = _host.{name}({arguments})
	_answers_{number}.append({kept})
	return _answer
"""
const _SLOW_QUERY := """
func {name}({parameters}) -> Variant:
	return instance_from_id(_character_id).call(&"_ask", "{name}", [{arguments}])
"""
# A bool may be given as an array that the game goes on to change, so only its truth is kept.
const _KEPT := {"bool": "true if _answer else false", "int": "_answer", "float": "_answer"}

var _host: Variant
# The character holds this, so this holds only the character's id.
var _character_id: int
# By the name of a game variable that is a number, its answers.
var _numbers := {}


# The underscore keeps it apart from any query.
static func _of(character: _Character, answers: Dictionary) -> Object:
	var tables := character._tables
	if not tables.has_meta(_SUBCLASS):
		var subclass := GDScript.new()
		subclass.source_code = _subclass_source(character)
		subclass.reload()
		tables.set_meta(_SUBCLASS, subclass)
	var queries := tables.queries.values()
	var stand_in: Variant = tables.get_meta(_SUBCLASS).new()
	stand_in._host = character._host
	stand_in._character_id = character.get_instance_id()
	for number in queries.size():
		stand_in.set("_answers_%d" % number, answers[queries[number].id])
	for variable in tables.states[0].variables:
		if variable.game and variable.type in ["int", "float"]:
			stand_in._numbers[variable.name] = answers[variable.id]
	return stand_in


static func _subclass_source(character: _Character) -> String:
	var source := "extends \"%s\"\n" % new().get_script().resource_path.c_escape()
	var plain := character._new_stand_in()
	var queries := character._tables.queries.values()
	for number in queries.size():
		var query: _Character._QueryRow = queries[number]
		# The chart asks the engine itself for a query whose name cannot be a method's.
		if plain.has_method(query.name) and query.name[0] != "_" and _Character._member_name(query.name) == query.name:
			var arguments := range(plain.get_method_argument_count(query.name)).map(func(at: int) -> String: return "_%d" % at)
			source += (_QUICK_QUERY if query.type in _KEPT else _SLOW_QUERY).format({
				"number": number,
				"name": query.name,
				"arguments": ", ".join(arguments),
				"parameters": ", ".join(arguments.map(func(each: String) -> String: return each + ": Variant")),
				"kept": _KEPT.get(query.type, ""),
			})
	return source


func _get(property: StringName) -> Variant:
	if property in _numbers:
		var answer: Variant = _host.get(property)
		_numbers[property].append(answer)
		return answer
	return null if property == &"script" else instance_from_id(_character_id).call(&"_read", property)
