@icon("../icons/actor.svg")
class_name ScreeActor2D
extends ScreeBody2D
## A box that your script moves, in place of a [CharacterBody2D].
##
## Set [member velocity] and call [method move_and_slide]. It never snags on a seam between tiles,
## and never passes through a wall. Setting its position teleports it.
## See [ScreeBody2D] for its size and layers.

@warning_ignore_start("unused_signal")
## Emitted in each step in which a platform traps it.
signal crushed

## The layers of the actors and platforms that stop it. Tiles always do, and agents never.
@export_flags_2d_physics var collides_with: int = ALL_LAYERS:
	set(value):
		collides_with = value
		_scree_link.mark_changed()
## Which way it stands. Choose [constant ScreeNode2D.NONE] for a game seen from above.
@export var footing: Footing = Footing.DOWN:
	set(value):
		footing = value
		_scree_link.mark_changed()
## The layers of the actors that give way to it, such as crates.
@export_flags_2d_physics var pushes: int = 0

@export_group("Assists")
## If it stood on a floor and is not moving up, it follows a step or a slope down this far.
@export_range(0, 32, 0.1, "or_greater", "suffix:px") var floor_snap: float = 8.0
## From a floor, it climbs a ledge this high.
@export_range(0, 32, 0.1, "or_greater", "suffix:px") var step_up: float = 0.0
## It shifts this far round a corner that it barely hits, or into a gap in a wall.
@export_range(0, 32, 0.1, "or_greater", "suffix:px") var corner_nudge: float = 0.0
## The steepest floor that it walks on, as rise over run: 1 is 45°. It slides down a steeper one.
@export_range(0, 10, 0.01, "or_greater") var max_slope: float = INF

## Units a second. [method move_and_slide] removes the parts that point into what it hits.
var velocity: Vector2 = Vector2.ZERO
## While this is on, moves ignore the one-way surfaces that its feet start on. One move is enough.
var drop_through: bool = false
## While this is on, moves ignore every one-way surface, as on a ladder.
var ignore_one_way: bool = false

var _scree_actor: ScreeActorLink = _scree_link


## Moves by [member velocity] for one frame, and slides along what it hits. A belt carries it too.
## Returns whether it hit something.
func move_and_slide() -> bool:
	if Engine.is_in_physics_frame():
		return _scree_actor.slide(get_physics_process_delta_time())
	return _scree_actor.slide(get_process_delta_time())


## Moves by a distance, slides along what it hits, and leaves [member velocity] alone. Returns
## whether it hit something.
func move(motion: Vector2) -> bool:
	return _scree_actor.move(motion) and _scree_actor.count_contacts() > 0


## Returns whether its last move ended on a floor.
func is_on_floor() -> bool:
	return _scree_actor.is_against(ScreeActorLink.FLOOR)


## Returns whether its last move ended against a wall.
func is_on_wall() -> bool:
	return _scree_actor.is_against(ScreeActorLink.LEFT_WALL | ScreeActorLink.RIGHT_WALL)


## Returns whether its last move ended against a ceiling.
func is_on_ceiling() -> bool:
	return _scree_actor.is_against(ScreeActorLink.CEILING)


## Returns the normal of the floor under most of its width, or zero in the air.
func get_floor_normal() -> Vector2:
	return _scree_actor.get_contact(0).normal if is_on_floor() else Vector2.ZERO


## Returns the tag of the tile under most of its width, or 0 if it stands on none.
func get_floor_tag() -> int:
	return _scree_actor.get_contact(0).tag if is_on_floor() else 0


## Returns the level direction away from the wall that it touches, or zero.
func get_wall_normal() -> Vector2:
	if _scree_actor.is_against(ScreeActorLink.LEFT_WALL):
		return Vector2.RIGHT
	return Vector2.LEFT if is_on_wall() else Vector2.ZERO


## Returns how many surfaces stopped some of its last move, up to 8.
func get_slide_collision_count() -> int:
	return _scree_actor.count_contacts()


## Returns one of those surfaces. They are in the order in which it met them.
func get_slide_collision(index: int) -> ScreeCollision:
	if index < 0 or index >= get_slide_collision_count():
		push_error("scree: the last move has no collision with the index %d" % index)
		return null
	return _scree_actor.get_contact(1 + index)


## Returns the world's gravity. An actor falls only if your script adds that to its velocity.
func get_gravity() -> Vector2:
	return _scree_link.simulation.world.gravity if _scree_link.use() else Vector2.ZERO


## Returns whether it overlaps a cell with that tag, or lies against a filled one: water, a ladder,
## spikes.
func touches(tag: int) -> bool:
	var native: ScreeNative = _scree_link.use()
	if native == null or _scree_link.id == 0:
		return false
	return native.touches(_scree_actor.box_at(_scree_actor.locate()), tag)


func _scree_create_link() -> ScreeLink:
	return ScreeActorLink.new(self)
