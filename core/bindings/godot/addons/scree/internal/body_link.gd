@abstract class_name ScreeBodyLink
extends ScreeLink
## Internal. The link of an actor, a platform or an area.

enum BodyType { ACTOR, SOLID, ONE_WAY, SENSOR }

const _NOTIFICATION_TELEPORTED: int = 0x5C7EE

## Where the node was when it last agreed with the native body.
var center: Vector2

# A node is often placed just after it is added, so its way there is no path.
var _will_jump: bool = true


## Brings the bodies to their nodes, and the nodes of carried actors to their bodies.
static func follow_all(of: ScreeSimulation) -> void:
	var actors: Array = of.filed[Role.ACTOR].values()
	for actor: ScreeActorLink in actors:
		actor.follow()
	_move_all(of, Role.PLATFORM)
	for actor: ScreeActorLink in actors:
		actor.show_at(of.native.body_center(actor.id))
	_move_all(of, Role.AREA)


# They go by id, an order that a save keeps.
static func _move_all(of: ScreeSimulation, moved_role: Role) -> void:
	var motions: Dictionary[int, Vector2] = {}
	for link: ScreeBodyLink in of.filed[moved_role].values():
		var now: Vector2 = of.to_scree * link.node.global_position
		if now != link.center:
			if link._will_jump or not of.extent.encloses(link.box_at(now)):
				link._jump(now)
			else:
				motions[link.id] = now - link.center
				link.center = now
		link._will_jump = false
	if motions:
		motions.sort()
		var ids: PackedInt64Array = motions.keys()
		of.native.move_bodies(ids, PackedVector2Array(motions.values()), {})


func notify(what: int) -> void:
	if what == _NOTIFICATION_TELEPORTED:
		_will_jump = true
	elif what == Node.NOTIFICATION_DISABLED and simulation and _is_disabled():
		_will_jump = true
	super(what)


func apply() -> void:
	var fields: Dictionary = _read_fields([&"size", &"layers", &"enabled"] + _list_fields())
	if not fields[&"enabled"] or _is_disabled():
		_fields = fields
		_withdraw()
		return
	var size: Vector2 = fields[&"size"]
	var at: Vector2 = simulation.native.body_center(id) if id != 0 else locate()
	var def: Dictionary = _make_def(fields)
	def[&"box"] = Rect2(at - size / 2.0 if size.is_finite() else at, size)
	if id == 0:
		center = at
		_will_jump = true
		_file(simulation.native.add_body(def))
	elif fields == _fields or not simulation.native.set_body(id, def):
		return
	_fields = fields


func get_state() -> Dictionary:
	return super().merged({&"center": center, &"will_jump": _will_jump})


func set_state(state: Dictionary) -> void:
	super(state)
	center = state[&"center"]
	_will_jump = state[&"will_jump"]


## Its next move has no path, as when it is switched off and on within a frame.
func jump_next() -> void:
	_will_jump = true


func teleport(to: Vector2) -> void:
	var is_in_world: bool = simulation and simulation.native and use() and id != 0
	if is_in_world and not _jump(simulation.to_scree * to):
		return
	node.global_position = to
	node.reset_physics_interpolation()
	node.propagate_notification(_NOTIFICATION_TELEPORTED)
	if is_in_world:
		center = locate()
		_will_jump = false


func box_at(at: Vector2) -> Rect2:
	var size: Vector2 = _fields[&"size"]
	return Rect2(at - size / 2.0, size)


func _withdraw() -> void:
	if id != 0:
		simulation.signals.add(simulation.visits.end_all.bind(self))
	super()


# It is the last moment at which a handler can be given the node. Any sooner, its parent would be
# busy, so that a handler could add no node, and would crash if it freed the world.
func _leave() -> void:
	var left: ScreeSimulation = simulation
	super()
	if left:
		left.end_visits_now(self)


func _jump(to: Vector2) -> bool:
	if not simulation.native.place_body(id, to):
		return false
	center = to
	return true


## The names of the fields that its type of body adds.
@abstract func _list_fields() -> Array

@abstract func _make_def(fields: Dictionary) -> Dictionary
