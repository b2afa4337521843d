class_name ScreeHits
extends RefCounted
## What one kind of shot has hit in a step. Each array has one element for each hit.

## The shots. One that has ended is gone.
var ids: PackedInt64Array
## The user data of the shots.
var user_data: PackedInt64Array
## Where the center of each shot was.
var positions: PackedVector2Array
## The velocity of each shot just before.
var velocities: PackedVector2Array
## They point out of what was hit. One is zero if the shot started inside that.
var normals: PackedVector2Array
## The ids of the bodies that were hit, with 0 for a tile.
var bodies: PackedInt64Array
## The user data of the agents that were hit.
var body_user_data: PackedInt64Array

var _cells: PackedInt32Array


func _init(batch: Dictionary, to_global: Transform2D) -> void:
	var centers: PackedVector2Array = batch[&"centers"]
	ids = batch[&"ids"]
	user_data = batch[&"user_data"]
	positions = to_global * centers
	velocities = batch[&"velocities"]
	normals = batch[&"normals"]
	bodies = batch[&"bodies"]
	body_user_data = batch[&"body_user_data"]
	_cells = batch[&"cells"]


## Returns how many hits there are.
func size() -> int:
	return ids.size()


## Returns the cell of a hit on a tile.
func get_cell(index: int) -> Vector2i:
	if index < 0 or 2 * index >= _cells.size():
		push_error("scree: there is no hit with the index %d" % index)
		return Vector2i.ZERO
	return Vector2i(_cells[2 * index], _cells[2 * index + 1])
