@icon("../icons/agents.svg")
class_name ScreeAgents2D
extends ScreeSwarm2D
## One kind of enemy: boxes that steer, find their way round walls and keep their room in a crowd.
##
## An agent's id is a body's, so hits, areas and queries name it. Only your script removes one.
## See [ScreeSwarm2D] for its drawing, and the other calls.

@warning_ignore_start("unused_signal")
## Emitted once a step, with the agents that a platform traps.
signal crushed(ids: PackedInt64Array)

## What they head for. Changing it sends the living there too, and they stop if it is freed.
@export var goal: Node2D:
	set(value):
		goal = value
		_scree_link.mark_changed()
## The size of each box, up to 8 tiles a side.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var size: Vector2 = Vector2(12, 12):
	set(value):
		size = value
		_scree_link.mark_changed()
## With none they are seen from above, or fly. Otherwise they fall, and walk along x.
@export var footing: Footing = Footing.NONE:
	set(value):
		footing = value
		_scree_link.mark_changed()
## The user data that each starts with, from which [method damage] takes.
@export_range(1, 100, 1, "or_greater") var health: int = 1

@export_group("Motion")
## How fast each wants to go.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var speed: float = 60.0:
	set(value):
		speed = value
		_scree_link.mark_changed()
## How fast its velocity nears the wanted one, so also how soon knock-back fades.
@export_range(0, 4000, 1, "or_greater", "suffix:px/s²") var acceleration: float = 600.0:
	set(value):
		acceleration = value
		_scree_link.mark_changed()
## It stops with its center this near to the goal.
@export_range(0, 500, 1, "or_greater", "suffix:px") var stop_range: float = 0.0:
	set(value):
		stop_range = value
		_scree_link.mark_changed()
## This near to the goal, one with no footing finds a way round walls. Further off it goes straight.
@export_range(0, 8192, 1, "or_greater", "suffix:px") var path_range: float = 2048.0:
	set(value):
		path_range = value
		_scree_link.mark_changed()
## Where they go if there is no [member goal]. A walker turns round at a wall.
@export var heading: Vector2 = Vector2.ZERO:
	set(value):
		heading = value
		_scree_link.mark_changed()

@export_group("Collision")
## The layers of the platforms and actors that stop them.
@export_flags_2d_physics var collides_with: int = ALL_LAYERS:
	set(value):
		collides_with = value
		_scree_link.mark_changed()
## Two agents are kept apart if each has a layer of the other here.
@export_flags_2d_physics var crowds_with: int = ALL_LAYERS:
	set(value):
		crowds_with = value
		_scree_link.mark_changed()
## In a crowd the lighter gives way more. At 0 it is the area of the box.
@export_range(0, 4000, 1, "or_greater") var mass: float = 0.0:
	set(value):
		mass = value
		_scree_link.mark_changed()
## They pass through tiles.
@export var ghost: bool = false:
	set(value):
		ghost = value
		_scree_link.mark_changed()

@export_group("Walking")
## Times the world's gravity.
@export_range(-4, 4, 0.01, "or_greater", "or_less") var gravity_scale: float = 1.0:
	set(value):
		gravity_scale = value
		_scree_link.mark_changed()
## Caps the speed of a fall.
@export_range(0, 4000, 1, "or_greater", "suffix:px/s") var max_fall_speed: float = 600.0:
	set(value):
		max_fall_speed = value
		_scree_link.mark_changed()
## It floats in a [ScreeMaterial] of greater density.
@export_range(0, 10, 0.01, "or_greater") var density: float = 2.0:
	set(value):
		density = value
		_scree_link.mark_changed()
## From a floor, it climbs a ledge this high.
@export_range(0, 32, 0.1, "or_greater", "suffix:px") var step_up: float = 0.0:
	set(value):
		step_up = value
		_scree_link.mark_changed()
## It jumps when a wall stops it.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var jump_speed: float = 0.0:
	set(value):
		jump_speed = value
		_scree_link.mark_changed()
## It turns round at a drop or, with a goal, waits there.
@export var turns_at_ledges: bool = false:
	set(value):
		turns_at_ledges = value
		_scree_link.mark_changed()


## Adds one, and returns its id. Inside a wall it comes out only if a free place is near.
func spawn(at: Vector2, velocity: Vector2 = Vector2.ZERO) -> int:
	var ids: PackedInt64Array = spawn_many([at], [velocity])
	return 0 if ids.is_empty() else ids[0]


## Takes [param amount] from the user data of each, once for each time that it is listed. It removes
## those that have none left, and returns their positions.
func damage(ids: PackedInt64Array, amount: int = 1) -> PackedVector2Array:
	var native: ScreeNative = _scree_swarm.use_kind()
	if native == null:
		return []
	return _scree_swarm.note_removed(native.damage(_scree_link.id, ids, amount))


## Adds to their velocities: knock-back, or a jump.
func push(ids: PackedInt64Array, velocities: PackedVector2Array) -> void:
	var native: ScreeNative = _scree_swarm.use_kind()
	if native:
		native.push(_scree_link.id, ids, velocities)


## Takes them off the goal, for an AI of your own. Each then wants its heading, cut to a length of
## 1, times [member speed].
func steer(ids: PackedInt64Array, headings: PackedVector2Array) -> void:
	var native: ScreeNative = _scree_swarm.use_kind()
	if native:
		native.steer(_scree_link.id, ids, headings)


## Undoes [method steer]: they go for the [member goal] again, or take the [member heading].
func send_to_goal(ids: PackedInt64Array) -> void:
	if _scree_swarm.use_kind():
		(_scree_link as ScreeAgentsLink).send_to_goal(ids)


## Returns whether that one's last move ended on a floor.
func is_on_floor(id: int) -> bool:
	return has(id) and _scree_link.simulation.native.is_agent_on_floor(id)


func _scree_create_link() -> ScreeLink:
	return ScreeAgentsLink.new(self)
