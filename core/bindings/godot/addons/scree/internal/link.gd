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

# The node's fields as they were last applied. States share it, so it is replaced, never edited.
var _fields: Dictionary = {}


func _init(linked_node: ScreeMember2D) -> void:
	node = linked_node


func notify(what: int) -> void:
	match what:
		Node.NOTIFICATION_ENTER_TREE:
			_join()
		NOTIFICATION_PREDELETE:
			_leave()


## The change is made at the world's next use, so that several fields can change together.
func mark_changed() -> void:
	if simulation and not is_changed:
		simulation.note_change(self)


## Returns the native world, or gives an error and returns null.
func use() -> ScreeNative:
	if simulation:
		return simulation.use()
	push_error("scree: %s is not in the tree under a ScreeWorld2D" % node)
	return null


## A world that leaves the tree as a whole keeps its nodes.
func leave_if_apart() -> void:
	if simulation and not simulation.world.is_ancestor_of(node):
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
	is_changed = id == 0


func announce(signal_name: StringName, argument: Variant = null) -> void:
	if simulation and argument == null:
		node.emit_signal(signal_name)
	elif simulation:
		node.emit_signal(signal_name, argument)


## Returns where the node is in the native world.
func locate() -> Vector2:
	return simulation.to_scree * node.global_position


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
		node.tree_exited.connect(leave_if_apart)


func _leave() -> void:
	if simulation:
		node.tree_exited.disconnect(leave_if_apart)
		_withdraw()
		simulation.links.erase(self)
		simulation = null
