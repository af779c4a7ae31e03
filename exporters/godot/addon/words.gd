class_name CuechartWords
extends RefCounted
## What a [CuechartLine] and a [CuechartChoice] have in common: words, with their values as they were then.

var id: String
## With no markup.
var text: String
## Pairs of a text and its styles, such as "italic" and "size=1.5". A pause is ["", ["pause"]].
var spans: Array[Array] = []
var tags: Array[String] = []
## [method to_bbcode] at Godot's default font size.
var bbcode: String:
	get:
		return to_bbcode()


## For a [RichTextLabel] whose font has this size. Brackets in the words themselves stay brackets.
func to_bbcode(font_size: int = 16) -> String:
	var result := ""
	for span in spans:
		var marked: String = span[0].replace("[", "[lb]")
		for index in range(span[1].size() - 1, -1, -1):
			marked = _styled(marked, span[1][index], font_size)
		result += marked
	return result


func _to_string() -> String:
	return text


static func _styled(marked: String, style: String, font_size: int) -> String:
	var value := style.get_slice("=", 1)
	match style.get_slice("=", 0):
		"italic":
			return "[i]%s[/i]" % marked
		"bold":
			return "[b]%s[/b]" % marked
		"colour":
			return "[color=%s]%s[/color]" % [value, marked]
		"size":
			return "[font_size=%d]%s[/font_size]" % [maxi(1, roundi(font_size * value.to_float())), marked]
	return marked
