class_name Cycle
extends RefCounted
## Points that are read round and round.

var _points: PackedVector2Array
var _taken := 0


func _init(points: PackedVector2Array) -> void:
	_points = points


func take(count: int) -> PackedVector2Array:
	var some := _points.slice(_taken, _taken + count)
	_taken = (_taken + count) % _points.size()
	if some.size() < count:
		some.append_array(_points.slice(0, _taken))
	return some
