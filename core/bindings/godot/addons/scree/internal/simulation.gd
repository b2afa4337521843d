class_name ScreeSimulation
extends RefCounted
## Internal. The native world of a [ScreeWorld2D], and the links of its nodes.
##
## The native world's coordinates are the node's own, measured from the origin of its tile map. This
## is an object apart so that it outlives a node that a signal's handler frees.

var world: ScreeWorld2D
## It is null until the first use, like [member tiles].
var native: ScreeNative
var tiles: ScreeTiles
var materials: ScreeMaterials = ScreeMaterials.new()
var signals: ScreeSignals = ScreeSignals.new()
var visits: ScreeVisits = ScreeVisits.new()
## [method use] keeps this and the next up to date.
var to_global: Transform2D
var to_scree: Transform2D
var links: Dictionary[ScreeLink, bool] = {}
## For each [enum ScreeLink.Role], the links that have something in the native world, by its id.
var filed: Array[Dictionary] = [{}, {}, {}, {}, {}, {}]
## The world node is being freed.
var is_closing: bool = false
var stepped_frame: int = -1
## All that the native world reaches.
var extent: Rect2

var _changed: Array[ScreeLink] = []
var _placement: Transform2D
var _overlay: Node2D
var _exits_under_way: int = 0


func _init(node: ScreeWorld2D) -> void:
	world = node


func notify(what: int) -> void:
	match what:
		Node.NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_step_by_itself.call_deferred(world.get_physics_process_delta_time())
		Node.NOTIFICATION_ENTER_TREE:
			world.set_physics_process_internal(true)
			if _overlay == null:
				_overlay = preload("overlay.gd").new(self)
				world.add_child(_overlay, false, Node.INTERNAL_MODE_BACK)
			drop_strays()
		Node.NOTIFICATION_ENABLED:
			# Godot tells no node of a mode that was set while all were disabled.
			for link: ScreeLink in links:
				link.follow_process_mode()
		NOTIFICATION_PREDELETE:
			# The node is yet to exit the tree, and a script may then save it. So it stays whole, and
			# its descendants leave as they are freed.
			is_closing = true
			signals.clear()
			visits.clear()
			drop_strays()


## Returns the native world, with every change to the nodes' fields made in it.
func use() -> ScreeNative:
	if native == null:
		_start()
	elif world.global_transform != _placement:
		_place()
	if _changed:
		_apply_changes()
	return native


func add(link: ScreeLink) -> void:
	links[link] = true
	link.is_starting = true
	note_change(link)


func note_change(link: ScreeLink) -> void:
	link.is_changed = true
	_changed.append(link)


## For nodes that are out of the world, but have had no notice of it, or none yet.
func drop_strays() -> void:
	for link: ScreeLink in links.keys():
		link.leave_if_apart()


## Emits the exits of a body whose node has just left. That may be the first half of a `reparent`.
func end_visits_now(body: ScreeBodyLink) -> void:
	_exits_under_way += 1
	visits.end_all(body)
	_exits_under_way -= 1


func step(delta: float) -> void:
	use()
	var old_offset: Vector2 = tiles.offset
	tiles.follow(world)
	_place()
	if tiles.offset != old_offset:
		for role: ScreeLink.Role in [ScreeLink.Role.PLATFORM, ScreeLink.Role.AREA]:
			for link: ScreeBodyLink in filed[role].values():
				link.jump_next()
	materials.apply(world.materials)
	ScreeBodyLink.follow_all(self)
	for link: ScreeMagnetLink in filed[ScreeLink.Role.MAGNET].values():
		link.follow()
	for link: ScreeAgentsLink in filed[ScreeLink.Role.AGENTS].values():
		link.follow_goal()
	if native.step(delta):
		stepped_frame = Engine.get_physics_frames()
		signals.collect(self)
		signals.add(_announce_step)
		signals.emit_all()


func reset() -> void:
	native = null
	tiles = null
	materials.attach(null, {})
	_unfile_all(true)
	for area: ScreeLink in visits.list_areas():
		signals.add(visits.end_all.bind(area))


## Makes a saved world the native one. [method adopt] must follow.
func replace_native(saved_world: PackedByteArray, cells: PackedByteArray) -> bool:
	var restored: ScreeNative = ScreeNative.new()
	var def: Dictionary = {&"threads": world.threads}
	restored.create(Rect2i(0, 0, 1, 1), Vector2.ONE, def, PackedByteArray(), [])
	var restored_tiles: ScreeTiles = ScreeTiles.new(world, restored)
	if not restored.restore(saved_world) or not restored_tiles.restore(cells):
		return false
	native = restored
	tiles = restored_tiles
	_place()
	return true


## Sets the nodes to the states that they had when the native world was as it now is.
func adopt(states: Dictionary[ScreeLink, Dictionary], defs: Dictionary[int, Dictionary]) -> void:
	_unfile_all(false)
	visits.clear()
	materials.attach(native, defs)
	materials.copy_into(world)
	if world.gravity != native.gravity():
		world.gravity = native.gravity()
	var orphans: Array[Dictionary] = []
	for link: ScreeLink in states:
		if link.simulation == self:
			link.set_state(states[link])
		else:
			orphans.append(states[link])
	for state: Dictionary in orphans:
		discard(state)
	for area: ScreeAreaLink in filed[ScreeLink.Role.AREA].values():
		area.resume_visits()


## Removes what a link in that state has in the native world. The link must not be filed.
func discard(state: Dictionary) -> void:
	var id: int = state[&"id"]
	if id == 0:
		return
	match state[&"role"]:
		ScreeLink.Role.MAGNET:
			native.remove_magnet(id)
		ScreeLink.Role.ITEMS:
			_remove_all(id, state)
		ScreeLink.Role.AGENTS:
			var goal: int = state[&"goal"]
			_remove_all(-id, state)
			ScreeAgentsLink.release_goal(self, goal)
		_:
			native.remove_body(id)


func _remove_all(kind: int, state: Dictionary) -> void:
	if state[&"count"] > 0:
		native.remove_many(kind, native.ids_of(kind))


func _start() -> void:
	native = ScreeNative.new()
	tiles = ScreeTiles.new(world, native)
	tiles.create_world({&"threads": world.threads})
	native.set_gravity(world.gravity)
	materials.attach(native, {})
	materials.apply(world.materials)
	_place()


func _place() -> void:
	_placement = world.global_transform
	to_global = _placement.translated_local(tiles.offset)
	to_scree = to_global.affine_inverse()
	extent = native.extent()


func _apply_changes() -> void:
	var changed: Array[ScreeLink] = _changed
	_changed = []
	for link: ScreeLink in changed:
		if _exits_under_way > 0 and link.is_apart():
			_changed.append(link)
			continue
		link.leave_if_apart()
		if link.simulation == self and link.is_changed:
			link.is_changed = false
			native.set_error_prefix("%s: " % link.node.name)
			link.apply()
	native.set_error_prefix("")


func _unfile_all(starts_anew: bool) -> void:
	signals.clear()
	_changed.clear()
	for by_id: Dictionary in filed:
		by_id.clear()
	for link: ScreeLink in links:
		link.forget()
		link.is_starting = starts_anew
		note_change(link)


func _step_by_itself(delta: float) -> void:
	if not is_closing and world.auto_step and world.is_inside_tree():
		step(delta)


func _announce_step() -> void:
	world.stepped.emit()
