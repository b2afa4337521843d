@abstract class_name ScreeSwarmLink
extends ScreeLink
## Internal. The link of a [ScreeItems2D] or a [ScreeAgents2D], whose id is that of its kind.

var count: int = 0
var sprites: ScreeSprites


func _init(swarm: ScreeSwarm2D) -> void:
	super(swarm)
	sprites = ScreeSprites.new(swarm)


func notify(what: int) -> void:
	if what == CanvasItem.NOTIFICATION_DRAW:
		sprites.draw()
	elif what == Node.NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
		sprites.reset_interpolation()
	super(what)


func forget() -> void:
	super()
	count = 0
	sprites.multimesh.visible_instance_count = 0


func get_state() -> Dictionary:
	return super().merged({&"count": count})


func set_state(state: Dictionary) -> void:
	super(state)
	count = state[&"count"]


func apply() -> void:
	_apply_kind()
	var swarm: ScreeSwarm2D = node
	if not is_starting or id == 0:
		return
	is_starting = false
	if swarm.start_count > 0:
		var area: Rect2 = Rect2(locate() - swarm.start_area / 2.0, swarm.start_area)
		spawn(simulation.native.scatter(area, swarm.start_count), [], [])


func get_count() -> int:
	# Only for a reason, since the first use reads the tiles.
	if is_changed and simulation and (id != 0 or (node as ScreeSwarm2D).start_count > 0):
		simulation.use()
	return count


## Like [method ScreeLink.use], but it also needs the kind.
func use_kind() -> ScreeNative:
	var native: ScreeNative = use()
	if native and id == 0:
		push_error("scree: %s cannot be used until its fields are valid" % node.name)
		return null
	return native


## Returns the kind as the calls take it that serve both items and agents.
func get_kind() -> int:
	return id if role == Role.ITEMS else -id


## Returns the global positions.
func note_removed(centers: PackedVector2Array) -> PackedVector2Array:
	count -= centers.size()
	return simulation.to_global * centers


## The centers are in the native world's coordinates.
@abstract func spawn(
	centers: PackedVector2Array, velocities: PackedVector2Array, user_data: PackedInt64Array
) -> PackedInt64Array

@abstract func _apply_kind() -> void


# It leaves at the next use, unless it is back by then, so that `reparent` keeps what it spawned.
func _on_tree_exited() -> void:
	if _is_being_freed:
		_leave()
	else:
		mark_changed()


# No two nodes share a kind, since that is how their things are told apart.
func _list_other_kinds() -> PackedInt32Array:
	var kinds: PackedInt32Array = simulation.filed[role].keys()
	kinds.erase(id)
	return kinds


# A kind cannot be edited, so its things move to another.
func _take_kind(kind: int) -> void:
	if id != 0 and kind != id:
		simulation.native.change_kind(get_kind(), kind)
	_file(kind)
	if (node as ScreeSwarm2D).texture == null:
		node.queue_redraw()
