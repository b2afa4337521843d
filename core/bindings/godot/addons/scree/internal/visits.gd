class_name ScreeVisits
extends RefCounted
## Internal. The areas that the game has heard each actor enter, and not yet exit.

var _areas_by_actor: Dictionary[int, Array] = {}


func begin(actor: int, area: ScreeAreaLink) -> void:
	_areas_by_actor.get_or_add(actor, [])
	_areas_by_actor[actor].append(area)


## Returns whether there was such a visit.
func end(actor: int, area: ScreeAreaLink) -> bool:
	var areas: Array = _areas_by_actor.get(actor, [])
	var was_inside: bool = areas.has(area)
	areas.erase(area)
	if areas.is_empty():
		_areas_by_actor.erase(actor)
	return was_inside


## Returns the areas.
func end_all(actor: int) -> Array:
	var areas: Array = _areas_by_actor.get(actor, [])
	_areas_by_actor.erase(actor)
	return areas
