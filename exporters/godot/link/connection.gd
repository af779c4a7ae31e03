extends RefCounted
## The socket to the editor, which never blocks, with a line of JSON to a message.

const _Json = preload("../json.gd")

const _CLOSED := "the connection is closed"
const _NEWLINE := 10
const _CHUNK := 65536
const _OTHERS_PERMISSIONS := 0b000_111_111

var _peer := StreamPeerTCP.new()
var _crypto := Crypto.new()
# Godot's own writer is ten times as fast, but fails with control characters, numbers that are not finite, and objects.
var _doubtful := RegEx.create_from_string(r"[\x01-\x1f]|\\v|null|1e99999|#-?\d+>")
var _secret := PackedByteArray()
var _has_connected := false
var _incoming := PackedByteArray()
var _outgoing: Array[PackedByteArray] = []
var _unsent := 0
var _trouble := ""


func dial() -> int:
	var address := _read_address()
	var port: Variant = address.get("port")
	var secret: Variant = address.get("secret")
	if port is not int or port < 1 or port > 65535 or secret is not String or secret.length() != 64:
		return 0
	_secret = secret.to_utf8_buffer()
	return port if _peer.connect_to_host("127.0.0.1", port) == OK else 0


func hang_up() -> void:
	_peer.disconnect_from_host()
	_has_connected = false
	_incoming.clear()
	_outgoing.clear()
	_unsent = 0
	_trouble = ""


func trouble() -> String:
	return _trouble


func unsent() -> int:
	_flush()
	return _unsent


func send(message: Dictionary) -> void:
	var text := JSON.stringify(message, "", false, true)
	if _doubtful.search(text) != null:
		text = _Json.stringify(_scrubbed(message))
	var data := (text + "\n").to_utf8_buffer()
	for start in range(0, data.size(), _CHUNK):
		_outgoing.append(data.slice(start, start + _CHUNK))
	_unsent += data.size()
	_flush()


func receive(limit: int) -> Variant:
	var end := _incoming.find(_NEWLINE)
	if end < 0 and _is_open() and _peer.get_available_bytes() > 0:
		_incoming.append_array(_peer.get_partial_data(mini(_peer.get_available_bytes(), mini(limit + 1, _CHUNK)))[1])
		end = _incoming.find(_NEWLINE)
	if (_incoming.size() if end < 0 else end) > limit:
		_trouble = "a message is longer than %d bytes" % limit
		return null
	if end < 0:
		return null
	var message: Variant = _Json.parse_string(_incoming.slice(0, end).get_string_from_utf8())
	if message is not Dictionary:
		_trouble = "a message is not a JSON object"
		return null
	_incoming = _incoming.slice(end + 1)
	return message


func sign_text(text: String) -> String:
	return _crypto.hmac_digest(HashingContext.HASH_SHA256, _secret, text.to_utf8_buffer()).hex_encode()


func nonce() -> String:
	return _crypto.generate_random_bytes(16).hex_encode()


func _is_open() -> bool:
	_peer.poll()
	var status := _peer.get_status()
	if status == StreamPeerTCP.STATUS_CONNECTED and not _has_connected:
		_has_connected = true
		_peer.set_no_delay(true)
	elif _trouble.is_empty() and (status == StreamPeerTCP.STATUS_NONE or status == StreamPeerTCP.STATUS_ERROR):
		_trouble = _CLOSED
	return status == StreamPeerTCP.STATUS_CONNECTED


func _flush() -> void:
	while _outgoing and _is_open():
		var sent: int = _peer.put_partial_data(_outgoing[0])[1]
		_unsent -= sent
		if sent < _outgoing[0].size():
			_outgoing[0] = _outgoing[0].slice(sent)
			return
		_outgoing.pop_front()


# A file that another user could read or write is not trusted.
static func _read_address() -> Dictionary:
	var is_windows := OS.has_feature("windows")
	var path := OS.get_environment("CUECHART_LINK_FILE")
	if path.is_empty():
		path = OS.get_environment("USERPROFILE" if is_windows else "HOME").path_join(".cuechart/link.json")
	if not FileAccess.file_exists(path):
		return {}
	if not is_windows and FileAccess.get_unix_permissions(path) & _OTHERS_PERMISSIONS:
		return {}
	var file := FileAccess.open(path, FileAccess.READ)
	var address: Variant = _Json.parse_string(file.get_buffer(1024).get_string_from_utf8()) if file else null
	return address if address is Dictionary else {}


# The host may have answered with anything at all.
static func _scrubbed(value: Variant) -> Variant:
	if value is Dictionary:
		var map := {}
		for key: Variant in value:
			map[key] = _scrubbed(value[key])
		return map
	if value is Array:
		return value.map(_scrubbed)
	var is_plain := typeof(value) in [TYPE_BOOL, TYPE_INT, TYPE_STRING, TYPE_STRING_NAME, TYPE_NIL]
	return value if is_plain or value is float and is_finite(value) else {"wrong": true}
