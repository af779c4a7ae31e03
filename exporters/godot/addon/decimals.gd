extends RefCounted
## Exact conversion between floats and decimal text, by long multiplication.
##
## Godot's own is often off in the last digit, which would let a game drift from the simulator.

const _SHOWN_DIGITS := 14
const _LIMB := 1000000000
const _FRACTION_BITS := 52
const _INFINITY_BITS := 0x7ff << _FRACTION_BITS

static var _syntax := RegEx.create_from_string("^([+-]?)(?=\\.?[0-9])([0-9]*)\\.?([0-9]*)(?:[eE]([+-]?[0-9]+))?\\z")


## As C's %.14g, with no -0.
static func format(number: float) -> String:
	if not is_finite(number):
		return str(number)
	if number == floorf(number) and absf(number) < 1e14:
		return str(int(number))
	var exact := _expand(_bits_of(absf(number)), false)
	var digits := exact.digits.rpad(_SHOWN_DIGITS + 1, "0")
	var kept := digits.left(_SHOWN_DIGITS).to_int()
	var rest := digits.substr(_SHOWN_DIGITS).rstrip("0")
	if rest > "5" or rest == "5" and kept % 2 == 1:
		kept += 1
	var point := exact.point + str(kept).length() - _SHOWN_DIGITS
	return ("-" if number < 0.0 else "") + _laid_out(str(kept).rstrip("0"), point)


## The nearest float to a plain decimal, with perhaps a sign and an exponent. Null for any other text.
static func parse(text: String) -> Variant:
	var found := _syntax.search(text)
	if found == null:
		return null
	var digits := (found.get_string(2) + found.get_string(3)).lstrip("0")
	var exponent := int(clampf(found.get_string(4).to_float(), -1e6, 1e6))
	var size := _nearest(_Decimal.new(digits, digits.length() - found.get_string(3).length() + exponent))
	return -size if found.get_string(1) == "-" else size


static func _laid_out(digits: String, point: int) -> String:
	if point < -3 or point > _SHOWN_DIGITS:
		return "%se%s%02d" % [_laid_out(digits, 1), "-" if point < 1 else "+", absi(point - 1)]
	if point <= 0:
		return "0." + "0".repeat(-point) + digits
	return digits.insert(point, ".") if digits.length() > point else digits.rpad(point, "0")


static func _nearest(wanted: _Decimal) -> float:
	if wanted.digits.is_empty() or wanted.point < -330:
		return 0.0
	if wanted.point > 310:
		return INF
	var leading := wanted.digits.left(18)
	var scale := wanted.point - leading.length()
	var rough := float(leading.to_int())
	if leading.length() <= 15 and absi(scale) <= 22:
		return rough * pow(10.0, scale) if scale >= 0 else rough / pow(10.0, -scale)
	# This is a few floats out at most. It moves while the decimal lies past the midpoint to a neighbour.
	var bits := _bits_of(rough * pow(10.0, scale >> 1) * pow(10.0, scale - (scale >> 1)))
	while bits > 0 and not _rounds_up(wanted, bits - 1):
		bits -= 1
	while bits < _INFINITY_BITS and _rounds_up(wanted, bits):
		bits += 1
	return PackedInt64Array([bits]).to_byte_array().decode_double(0)


static func _rounds_up(wanted: _Decimal, bits: int) -> bool:
	var midpoint := _expand(bits, true)
	if wanted.point != midpoint.point:
		return wanted.point > midpoint.point
	return wanted.digits > midpoint.digits or wanted.digits == midpoint.digits and bits % 2 == 1


static func _bits_of(number: float) -> int:
	return PackedFloat64Array([number]).to_byte_array().decode_s64(0)


# Every digit of a positive float, or of the midpoint between it and the next.
static func _expand(bits: int, midpoint: bool) -> _Decimal:
	var biased := bits >> _FRACTION_BITS
	var fraction := bits - (maxi(biased - 1, 0) << _FRACTION_BITS)
	var twos := maxi(biased, 1) - 1076
	var limbs: Array[int] = []
	var remaining := absi(twos)
	_multiply(limbs, 0, 2 * fraction + int(midpoint))
	while remaining > 0:
		var count := mini(remaining, 13)
		_multiply(limbs, (2 if twos > 0 else 5) ** count, 0)
		remaining -= count
	var digits := ""
	for limb in limbs:
		digits = str(limb).lpad(9, "0") + digits
	digits = digits.lstrip("0")
	return _Decimal.new(digits, digits.length() + mini(twos, 0))


# Limbs have nine digits, and the lowest comes first.
static func _multiply(limbs: Array[int], factor: int, carry: int) -> void:
	var index := 0
	while index < limbs.size() or carry > 0:
		if index == limbs.size():
			limbs.append(0)
		carry += limbs[index] * factor
		limbs[index] = carry % _LIMB
		@warning_ignore("integer_division")
		carry = carry / _LIMB
		index += 1


# The number 0.DIGITS times ten to the power of POINT.
class _Decimal:
	var digits: String
	var point: int

	func _init(p_digits: String, p_point: int) -> void:
		digits = p_digits.rstrip("0")
		point = p_point
