class_name CuechartLine
extends "words.gd"
## A line of dialogue or narration.

var kind := "line"
## Empty for narration.
var speaker: String
## Such as "smile", or empty.
var expression: String
