class_name ScreeAgentsLink
extends ScreeSwarmLink
## Internal. The link of a [ScreeAgents2D].

var _agents: ScreeAgents2D
# The native goal. Kinds with the same node and range share one, and so its flow fields.
var _goal: int = 0
var _goal_instance: int = 0


## Removes a native goal unless some kind still has it.
static func release_goal(of: ScreeSimulation, goal: int) -> void:
	if goal == 0:
		return
	for link: ScreeAgentsLink in of.filed[Role.AGENTS].values():
		if link._goal == goal:
			return
	of.native.remove_goal(goal)


func _init(agents: ScreeAgents2D) -> void:
	super(agents)
	role = Role.AGENTS
	_agents = agents


func forget() -> void:
	super()
	_goal = 0
	_goal_instance = 0


func get_state() -> Dictionary:
	var path: NodePath = node.get_path_to(_agents.goal) if _can_reach_goal() else ^""
	return super().merged({&"goal": _goal, &"goal_path": path})


func set_state(state: Dictionary) -> void:
	var path: NodePath = state[&"goal_path"]
	_goal = state[&"goal"]
	if _goal == 0 or node.get_node_or_null(path) is Node2D:
		_agents.goal = node.get_node_or_null(path)
	# Not 0, so that a goal whose node is gone counts as freed.
	_goal_instance = 0 if _goal == 0 else _find_goal_instance() if _find_goal_instance() else -1
	super(state)


func follow_goal() -> void:
	if _find_goal_instance() != _goal_instance:
		_change_goal()
	if _goal != 0 and _agents.goal.is_inside_tree():
		simulation.native.set_goal_center(_goal, _locate_goal())


func send_to_goal(ids: PackedInt64Array) -> void:
	simulation.native.change_goal(id, ids, _goal, _agents.heading)


func spawn(
	centers: PackedVector2Array, velocities: PackedVector2Array, user_data: PackedInt64Array
) -> PackedInt64Array:
	var def: Dictionary = {&"kind": id, &"goal": _goal, &"heading": _agents.heading}
	var health: PackedInt64Array = user_data if user_data else PackedInt64Array([_agents.health])
	var ids: PackedInt64Array = simulation.native.spawn_agents(def, centers, velocities, health)
	count += ids.size()
	return ids


func _apply_kind() -> void:
	var defaults: Dictionary = simulation.native.agent_kind(0)
	var def: Dictionary = _read_fields(defaults.keys())
	var fields: Dictionary = def.merged(_read_fields([&"path_range", &"heading"]))
	if _agents.layers == 0:
		push_error("scree: %s: agents must be on a layer, or nothing could find them" % node.name)
		return
	if _agents.mass == 0.0:
		def.erase(&"mass")
	var kind: int = simulation.native.claim_agent_kind(def, _list_other_kinds())
	if kind == 0:
		return
	_take_kind(kind)
	var is_new_goal: bool = (
		_find_goal_instance() != _goal_instance or _agents.path_range != _fields.get(&"path_range")
	)
	var is_new_heading: bool = _goal == 0 and _agents.heading != _fields.get(&"heading")
	var old_fields: Dictionary = _fields
	_fields = fields
	if (is_new_goal or is_new_heading) and not _change_goal() and old_fields:
		_fields = old_fields


func _find_goal_instance() -> int:
	return _agents.goal.get_instance_id() if is_instance_valid(_agents.goal) else 0


func _can_reach_goal() -> bool:
	if _find_goal_instance() == 0:
		return false
	var world: ScreeWorld2D = simulation.world
	var are_in_world: bool = world.is_ancestor_of(node) and world.is_ancestor_of(_agents.goal)
	return are_in_world or (node.is_inside_tree() and _agents.goal.is_inside_tree())


func _locate_goal() -> Vector2:
	return simulation.to_scree * _agents.goal.global_position


# After an error they keep the goal that they had, which follows the new node.
func _change_goal() -> bool:
	var old_goal: int = _goal
	var is_same_node: bool = _goal != 0 and _goal_instance == _find_goal_instance()
	_goal_instance = _find_goal_instance()
	var goal: int = _claim_goal() if _goal_instance != 0 else 0
	if goal == 0 and _goal_instance != 0:
		return false
	_goal = goal
	if count > 0 and is_same_node:
		simulation.native.replace_goal(id, old_goal, goal)
	elif count > 0:
		send_to_goal(simulation.native.ids_of(get_kind()))
	release_goal(simulation, old_goal)
	return true


func _claim_goal() -> int:
	for other: ScreeAgentsLink in simulation.filed[Role.AGENTS].values():
		var is_alike: bool = other._fields[&"path_range"] == _fields[&"path_range"]
		if other != self and other._goal_instance == _goal_instance and is_alike:
			return other._goal
	var def: Dictionary = {&"center": _locate_goal(), &"path_range": _fields[&"path_range"]}
	return simulation.native.add_goal(def)
