class_name CuechartChoice
extends "words.gd"
## A choice in a character's menu.

## False for one that is shown but locked.
var available := true
## Why it is locked.
var reason: String
