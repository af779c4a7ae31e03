@tool
extends RefCounted
## A [CuechartNode]'s variant and settings, as properties.
##
## The inspector shows [code]settings/NAME[/code]. A scene stores [code]overrides/ID[/code] and
## [code]variant_id[/code], and an option by its id, so that it outlasts a rename.

const _SHOWN := "settings/"
const _STORED := "overrides/"
const _TYPES := {
	"bool": TYPE_BOOL, "int": TYPE_INT, "float": TYPE_FLOAT, "text": TYPE_STRING, "option": TYPE_STRING, "set": TYPE_INT,
}

var chart: GDScript
## A name or an id.
var variant: String

# By the setting's id.
var _overrides := {}


## The variant's name. Empty if the chart has no such variant.
func variant_name() -> String:
	var variants := _constant("VARIANTS")
	for name: String in variants:
		if variant == name or variant == variants[name].id:
			return name
	return ""


func variant_names() -> Array:
	return _constant("VARIANTS").keys()


## By name, as a character takes them.
func overrides() -> Dictionary:
	var given := {}
	var settings := _constant("SETTINGS")
	for name: String in settings:
		if _is_overridden(settings[name]):
			given[name] = _value(settings[name])
	return given


func properties() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	var settings := _constant("SETTINGS")
	if variant:
		list.append({"name": "variant_id", "type": TYPE_STRING, "usage": PROPERTY_USAGE_STORAGE})
	for name: String in settings:
		var property := {"name": _SHOWN + name, "type": _TYPES[settings[name].type], "usage": PROPERTY_USAGE_EDITOR}
		list.append(property.merged(_hint(settings[name])))
	for id: String in _overrides:
		list.append({"name": _STORED + id, "type": typeof(_overrides[id]), "usage": PROPERTY_USAGE_STORAGE})
	return list


## Null for a property that is not one of ours.
func read(property: String) -> Variant:
	if property == "variant_id":
		return _constant("VARIANTS").get(variant_name(), {"id": variant}).id
	if property.begins_with(_STORED):
		return _overrides.get(property.trim_prefix(_STORED))
	var setting := _setting(property)
	return _shown(setting, _value(setting)) if setting else null


## What a setting shows with no override.
func inherited(property: String) -> Variant:
	var setting := _setting(property)
	return _shown(setting, _inherited_value(setting)) if setting else null


## False for a property that is not one of ours.
func write(property: String, value: Variant) -> bool:
	var setting := _setting(property)
	if property == "variant_id":
		variant = value
	elif property.begins_with(_STORED):
		_overrides[property.trim_prefix(_STORED)] = value
	elif not setting:
		return false
	elif value == null or value == inherited(property):
		_overrides.erase(setting.id)
	else:
		_overrides[setting.id] = _stored(setting, value)
	return true


func _constant(name: String) -> Dictionary:
	return chart.get_script_constant_map().get(name, {}) if chart else {}


func _setting(property: String) -> Dictionary:
	return _constant("SETTINGS").get(property.trim_prefix(_SHOWN), {}) if property.begins_with(_SHOWN) else {}


# An override is ignored if its option has been deleted, or the setting's type has changed.
func _is_overridden(setting: Dictionary) -> bool:
	var stored: Variant = _overrides.get(setting.id)
	match setting.type:
		"option":
			return stored in setting.options.values()
		"set":
			return stored is Array
		"float":
			return stored is float or stored is int
	return typeof(stored) == _TYPES[setting.type]


# A set is one text, such as "rose, tea".
func _value(setting: Dictionary) -> Variant:
	if not _is_overridden(setting):
		return _inherited_value(setting)
	var stored: Variant = _overrides[setting.id]
	if "options" not in setting:
		return stored
	var ids: Array = stored if stored is Array else [stored]
	return ", ".join(setting.options.keys().filter(func(name: String) -> bool: return setting.options[name] in ids))


func _inherited_value(setting: Dictionary) -> Variant:
	return _constant("VARIANTS").get(variant_name(), {"values": {}})["values"].get(setting.id, setting.default)


# The inspector has a set as flags.
static func _shown(setting: Dictionary, value: Variant) -> Variant:
	if setting.type != "set":
		return value
	var flags := 0
	for name: String in value.split(", ", false):
		flags |= 1 << setting.options.keys().find(name)
	return flags


static func _stored(setting: Dictionary, shown: Variant) -> Variant:
	if setting.type != "set":
		return setting.options.get(shown, shown) if setting.type == "option" else shown
	var ids: Array = setting.options.values()
	return ids.filter(func(id: String) -> bool: return shown & (1 << ids.find(id)) != 0)


static func _hint(setting: Dictionary) -> Dictionary:
	if "options" in setting:
		var hint := PROPERTY_HINT_FLAGS if setting.type == "set" else PROPERTY_HINT_ENUM
		return {"hint": hint, "hint_string": ",".join(setting.options.keys())}
	if "minimum" in setting and "maximum" in setting:
		var step := "1" if setting.type == "int" else "0.001"
		return {"hint": PROPERTY_HINT_RANGE, "hint_string": "%s,%s,%s" % [setting.minimum, setting.maximum, step]}
	return {}
