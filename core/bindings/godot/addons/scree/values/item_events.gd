class_name ScreeItemEvents
extends RefCounted
## Items of one kind that have ended or arrived in a step. Each array has one element for each.

## What happened to an item.
enum Reason {
	COLLECTED,  ## A magnet picked it up.
	ARRIVED,  ## It reached a magnet that does not collect, and is still there.
	EXPIRED,  ## Its lifetime passed.
	BURIED,  ## It is inside the terrain, with no free place within 8 tiles.
	LEFT_MAP,  ## It has left the map and its margin for good.
	HIT,  ## It is a shot, and met what ends it.
	DESTROYED,  ## It met a [ScreeMaterial] that destroys.
}

## The node that spawned them.
var source: ScreeItems2D
## Their ids.
var ids: PackedInt64Array
## Their user data.
var user_data: PackedInt64Array
## Their last centers.
var positions: PackedVector2Array
## A [enum Reason] for each.
var reasons: PackedInt32Array


func _init(items: ScreeItems2D, batches: Array, to_global: Transform2D) -> void:
	source = items
	for batch: Dictionary in batches:
		var more_ids: PackedInt64Array = batch[&"ids"]
		var more_user_data: PackedInt64Array = batch[&"user_data"]
		var centers: PackedVector2Array = batch[&"centers"]
		var more_reasons: PackedInt32Array = batch[&"types"]
		ids.append_array(more_ids)
		user_data.append_array(more_user_data)
		positions.append_array(to_global * centers)
		reasons.append_array(more_reasons)


## Returns how many items there are.
func size() -> int:
	return ids.size()
