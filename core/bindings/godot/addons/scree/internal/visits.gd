class_name ScreeVisits
extends RefCounted
## Internal. What the game has heard enter each area, and not yet exit. It emits the exits.

# Each area's actors, and each actor's areas.
var _partners: Dictionary[ScreeLink, Dictionary] = {}
var _agents: Dictionary[ScreeLink, PackedInt64Array] = {}


func clear() -> void:
	_partners.clear()
	_agents.clear()


func list_areas() -> Array:
	var areas: Array = _partners.keys() + _agents.keys()
	return areas.filter(func(link: ScreeLink) -> bool: return link.role == ScreeLink.Role.AREA)


func set_agents(area: ScreeLink, ids: PackedInt64Array) -> void:
	if ids:
		_agents[area] = ids
	else:
		_agents.erase(area)


func begin(area: ScreeLink, actor: ScreeLink) -> void:
	_partners.get_or_add(area, {})[actor] = true
	_partners.get_or_add(actor, {})[area] = true


func end(area: ScreeLink, actor: ScreeLink) -> void:
	if not _partners.has(area) or not _partners[area].has(actor):
		return
	_part(area, actor)
	_part(actor, area)
	if is_instance_valid(area.node) and is_instance_valid(actor.node):
		(area.node as ScreeArea2D).body_exited.emit(actor.node)


## For an area or an actor that is no longer in the native world.
func end_all(body: ScreeLink) -> void:
	var partners: Dictionary = _partners.get(body, {})
	for other: ScreeLink in partners.keys():
		if body.role == ScreeLink.Role.AREA:
			end(body, other)
		else:
			end(other, body)
	var ids: PackedInt64Array = _agents.get(body, PackedInt64Array())
	if _agents.erase(body) and is_instance_valid(body.node):
		(body.node as ScreeArea2D).agents_exited.emit(ids.duplicate())


func _part(link: ScreeLink, other: ScreeLink) -> void:
	_partners[link].erase(other)
	if _partners[link].is_empty():
		_partners.erase(link)
