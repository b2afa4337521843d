@abstract class_name ScreeSwarm2D
extends ScreeMember2D
## Any number of items or agents of one kind, which the node draws through a [MultiMesh].
##
## Each has an id. A call that takes ids skips those that are gone or belong to another node, so one
## list of hits can go to every kind. In a bulk call, one velocity can serve for all.
## [br][br]
## They are drawn between two steps if the project has physics interpolation, as your nodes are.
## They do not move with the node. Its modulation, material and Z index work as usual. Changing a
## field of its physics applies to the living too, at the cost of a pass over them. A world has room
## for 65,535 different settings, so do not animate those fields. If the node leaves its world, what
## it spawned is removed.

## How a sprite follows its velocity.
enum Facing {
	FIXED,  ## It does not.
	FLIP,  ## It is mirrored while it moves left.
	ROTATE,  ## Its right side points where it is going.
}

## The picture of each. Without one, each is a white box.
@export var texture: Texture2D:
	set(value):
		texture = value
		queue_redraw()
## Scales the picture.
@export_custom(PROPERTY_HINT_LINK, "") var sprite_scale: Vector2 = Vector2.ONE:
	set(value):
		sprite_scale = value
		queue_redraw()
## Shifts the picture from the center of the box.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var sprite_offset: Vector2 = Vector2.ZERO:
	set(value):
		sprite_offset = value
		queue_redraw()
## How the picture follows the velocity.
@export var facing: Facing = Facing.FIXED:
	set(value):
		if value in Facing.values():
			facing = value
		else:
			push_error("scree: facing is %d, which is no value of Facing" % value)
## The layers that they are on, by which the masks of others select them.
@export_flags_2d_physics var layers: int = 1:
	set(value):
		layers = value
		_scree_link.mark_changed()

@export_group("Start", "start_")
## How many it spawns by itself when it enters a world, and after [method ScreeWorld2D.reset].
@export_range(0, 10000, 1, "or_greater") var start_count: int = 0
## Those are spread evenly over an area of this size, whose center is the node.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var start_area: Vector2 = Vector2(64, 64)

var _scree_swarm: ScreeSwarmLink = _scree_link


## Adds one at each position, or none after an error, and returns their ids. Agents that start on
## one spot spread out by themselves. Without [param user_data], items have 0 and agents have their
## [member ScreeAgents2D.health].
func spawn_many(
	positions: PackedVector2Array,
	velocities: PackedVector2Array = [],
	user_data: PackedInt64Array = [],
) -> PackedInt64Array:
	if _scree_swarm.use_kind() == null:
		return []
	return _scree_swarm.spawn(_scree_link.simulation.to_scree * positions, velocities, user_data)


## Returns how many there are.
func get_count() -> int:
	return _scree_swarm.get_count()


## Returns the ids of all of them, in rising order. It costs a pass over the world and a sort.
func get_ids() -> PackedInt64Array:
	var native: ScreeNative = _scree_swarm.use_kind()
	return native.ids_of(_scree_swarm.get_kind()) if native else PackedInt64Array()


## Returns whether that is one of its own, and still there.
func has(id: int) -> bool:
	var native: ScreeNative = _scree_swarm.use_kind()
	return native != null and native.has(_scree_swarm.get_kind(), id)


## Removes one, with no signal. Returns whether it was there.
func remove(id: int) -> bool:
	return not remove_many([id]).is_empty()


## Removes them, with no signal. Returns the positions of those that were there.
func remove_many(ids: PackedInt64Array) -> PackedVector2Array:
	var native: ScreeNative = _scree_swarm.use_kind()
	if native == null:
		return []
	return _scree_swarm.note_removed(native.remove_many(_scree_swarm.get_kind(), ids))


## Removes all of them, with no signal.
func clear() -> void:
	if get_count() > 0:
		remove_many(get_ids())


## Returns the center of one, or [constant Vector2.INF] if it is not there.
func get_position_of(id: int) -> Vector2:
	return get_positions([id])[0] if has(id) else Vector2.INF


## Returns the center of each. That of one that is not there is not finite.
func get_positions(ids: PackedInt64Array) -> PackedVector2Array:
	var native: ScreeNative = _scree_swarm.use_kind()
	if native == null:
		return []
	return _scree_link.simulation.to_global * native.centers_of(_scree_swarm.get_kind(), ids)


## Returns the velocity of one, or zero if it is not there.
func get_velocity_of(id: int) -> Vector2:
	return get_velocities([id])[0] if has(id) else Vector2.ZERO


## Returns the velocity of each, or zero for one that is not there.
func get_velocities(ids: PackedInt64Array) -> PackedVector2Array:
	var native: ScreeNative = _scree_swarm.use_kind()
	return native.velocities_of(_scree_swarm.get_kind(), ids) if native else PackedVector2Array()


## Returns the integer that one carries for your game, or 0 if it is not there.
func get_user_data(id: int) -> int:
	if not has(id):
		return 0
	return _scree_link.simulation.native.user_data_of(_scree_swarm.get_kind(), id)


## Sets the integer that one carries for your game.
func set_user_data(id: int, value: int) -> void:
	if has(id):
		_scree_link.simulation.native.set_user_data(_scree_swarm.get_kind(), id, value)


## Teleports one, and gives it that velocity.
func place(id: int, at: Vector2, velocity: Vector2 = Vector2.ZERO) -> void:
	if has(id):
		var simulation: ScreeSimulation = _scree_link.simulation
		simulation.native.place(_scree_swarm.get_kind(), id, simulation.to_scree * at, velocity)


## Returns the [MultiMesh] that it draws, to read. Its positions are measured from the origin of the
## world's tile map.
func get_multimesh() -> MultiMesh:
	return _scree_swarm.sprites.multimesh
