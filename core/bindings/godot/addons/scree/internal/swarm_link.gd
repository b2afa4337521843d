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
	var is_new: bool = id == 0
	_apply_kind()
	var swarm: ScreeSwarm2D = node
	if is_new and id != 0 and swarm.start_count > 0:
		var area: Rect2 = Rect2(locate() - swarm.start_area / 2.0, swarm.start_area)
		spawn(simulation.native.scatter(area, swarm.start_count), [], [])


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
