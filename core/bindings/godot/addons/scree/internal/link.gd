class_name ScreeLink
extends RefCounted
## Internal. Keeps a node and its part of the native world in step.

## Saves hold these numbers.
enum Role { ACTOR, PLATFORM, AREA, MAGNET, ITEMS, AGENTS }

var node: ScreeMember2D
var role: Role
## It is null while the node is in no world.
var simulation: ScreeSimulation
## Of its body, magnet or kind, or 0.
var id: int = 0
var is_changed: bool = false
## It has entered the world, or that was reset, and it has not yet spawned what it starts with.
var is_starting: bool = false

# The node's fields as they were last applied. States share it, so it is replaced, never edited.
var _fields: Dictionary = {}
var _is_being_freed: bool = false


func _init(linked_node: ScreeMember2D) -> void:
	node = linked_node


func notify(what: int) -> void:
	match what:
		Node.NOTIFICATION_ENTER_TREE:
			_join()
		Node.NOTIFICATION_DISABLED, Node.NOTIFICATION_ENABLED:
			follow_process_mode()
		NOTIFICATION_PREDELETE:
			# One in the tree is yet to exit it, and its script may then use the world.
			_is_being_freed = true
			if not node.is_inside_tree():
				_leave()


## The change is made at the world's next use, so that several fields can change together.
func mark_changed() -> void:
	if simulation and not is_changed:
		simulation.note_change(self)


func follow_process_mode() -> void:
	if simulation and _is_disabled() == (id != 0):
		mark_changed()


## Returns the native world, or gives an error and returns null.
func use() -> ScreeNative:
	var native: ScreeNative = simulation.use() if simulation else null
	if simulation:  # That use may have found it to be gone.
		return native
	push_error("scree: %s is not in the tree under a ScreeWorld2D" % node)
	return null


## A world that leaves the tree as a whole keeps its nodes.
func is_apart() -> bool:
	return simulation and not simulation.world.is_ancestor_of(node)


func leave_if_apart() -> void:
	if is_apart():
		_leave()


## Makes the native world match the node's fields.
func apply() -> void:
	pass


## Called when the native world no longer holds its things.
func forget() -> void:
	id = 0


## Returns plain values, for a save or a snapshot.
func get_state() -> Dictionary:
	return {&"role": role, &"id": id, &"fields": _fields, &"position": node.position}


func set_state(state: Dictionary) -> void:
	_fields = state[&"fields"]
	for field: StringName in _fields:
		if node.get(field) != _fields[field]:
			node.set(field, _fields[field])
	if node.position != state[&"position"]:
		node.position = state[&"position"]
		node.reset_physics_interpolation()
	var saved_id: int = state[&"id"]
	_file(saved_id)
	is_changed = id == 0 or _is_disabled()


func announce(signal_name: StringName, ...arguments: Array) -> void:
	if simulation:
		Signal(node, signal_name).emit.callv(arguments)


func get_parent_id() -> int:
	return node.get_parent().get_instance_id() if node.get_parent() else 0


## Returns where the node is in the native world.
func locate() -> Vector2:
	return simulation.to_scree * node.global_position


# By its process mode, which is how Godot's games pool nodes. A disabled world is only paused.
func _is_disabled() -> bool:
	var ancestor: Node = node
	while ancestor and ancestor != simulation.world:
		if ancestor.process_mode != Node.PROCESS_MODE_INHERIT:
			return ancestor.process_mode == Node.PROCESS_MODE_DISABLED
		ancestor = ancestor.get_parent()
	return false


func _on_tree_exited() -> void:
	leave_if_apart()


func _read_fields(names: Array) -> Dictionary:
	var fields: Dictionary = {}
	for field: StringName in names:
		fields[field] = node.get(field)
	return fields


func _file(new_id: int) -> void:
	simulation.filed[role].erase(id)
	id = new_id
	if id != 0:
		simulation.filed[role][id] = self


func _withdraw() -> void:
	var state: Dictionary = get_state()
	_file(0)
	simulation.discard(state)
	forget()


func _join() -> void:
	var ancestor: Node = node.get_parent()
	while ancestor and ancestor is not ScreeWorld2D:
		ancestor = ancestor.get_parent()
	var found: ScreeSimulation = (ancestor as ScreeWorld2D)._scree_simulation if ancestor else null
	if found == simulation:
		return
	_leave()
	simulation = found
	if simulation:
		simulation.add(self)
		node.tree_exited.connect(_on_tree_exited)


func _leave() -> void:
	if simulation:
		node.tree_exited.disconnect(_on_tree_exited)
		if simulation.is_closing:
			_file(0)
			forget()
		else:
			_withdraw()
		simulation.links.erase(self)
		simulation = null
