@icon("../icons/items.svg")
class_name ScreeItems2D
extends ScreeSwarm2D
## One kind of loot or shot: small boxes that fly, bounce, sleep and chase magnets by themselves.
##
## Tiles and platforms stop them. They pass through each other, and through actors and agents. A
## kind with [member hits] or [member on_terrain] is a shot, and reports what it meets. Changing a
## field restarts the age of the living, and lets them hit the same bodies again.
## See [ScreeSwarm2D] for its drawing, and the other calls.

@warning_ignore_start("unused_signal")
## Emitted once a step, with what its shots have hit.
signal hit(hits: ScreeHits)
## Emitted once a step, with the items that magnets have picked up.
signal collected(items: ScreeItemEvents)
## Emitted once a step, with the items that have ended for any reason.
signal ended(items: ScreeItemEvents)

## What an item does at a tile or a platform.
enum Impact {
	IGNORE,  ## It bounces, slides or stops, and gives no hit.
	REPORT,  ## The same, with a hit for each impact.
	END,  ## It gives a hit, and ends.
	STICK,  ## It gives a hit, and stays until what holds it goes.
}

## The size of each box, up to 8 tiles a side.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var size: Vector2 = Vector2(4, 4):
	set(value):
		size = value
		_scree_link.mark_changed()
## How long each lasts.
@export_range(0, 60, 0.01, "or_greater", "suffix:s") var lifetime: float = INF:
	set(value):
		lifetime = value
		_scree_link.mark_changed()
## Magnets ignore each for this long.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var pickup_delay: float = 0.0:
	set(value):
		pickup_delay = value
		_scree_link.mark_changed()

@export_group("Motion")
## Times the world's gravity.
@export_range(-4, 4, 0.01, "or_greater", "or_less") var gravity_scale: float = 1.0:
	set(value):
		gravity_scale = value
		_scree_link.mark_changed()
## Caps the speed along gravity.
@export_range(0, 4000, 1, "or_greater", "suffix:px/s") var max_fall_speed: float = 1200.0:
	set(value):
		max_fall_speed = value
		_scree_link.mark_changed()
## The share of the speed into a surface that comes back.
@export_range(0, 1, 0.01) var bounce: float = 0.0:
	set(value):
		bounce = value
		_scree_link.mark_changed()
## The share of its speed that it loses in a second of sliding. At 1 it never slides.
@export_range(0, 1, 0.01) var friction: float = 1.0:
	set(value):
		friction = value
		_scree_link.mark_changed()
## How fast it slows in the air. After a second, exp(-drag) of its speed is left.
@export_range(0, 20, 0.01, "or_greater") var drag: float = 0.0:
	set(value):
		drag = value
		_scree_link.mark_changed()
## It floats in a [ScreeMaterial] of greater density.
@export_range(0, 10, 0.01, "or_greater") var density: float = 2.0:
	set(value):
		density = value
		_scree_link.mark_changed()
## The layers of the platforms that stop it.
@export_flags_2d_physics var collides_with: int = ALL_LAYERS:
	set(value):
		collides_with = value
		_scree_link.mark_changed()
## It passes through tiles.
@export var ghost: bool = false:
	set(value):
		ghost = value
		_scree_link.mark_changed()

@export_group("Shot")
## The layers of the actors, agents and areas that it hits. Leave out the shooter's.
@export_flags_2d_physics var hits: int = 0:
	set(value):
		hits = value
		_scree_link.mark_changed()
## What it does at a tile or a platform.
@export var on_terrain: Impact = Impact.IGNORE:
	set(value):
		on_terrain = value
		_scree_link.mark_changed()
## How many hits on bodies it survives.
@export_range(0, 255, 1) var pierce: int = 0:
	set(value):
		pierce = value
		_scree_link.mark_changed()
## The time until one that pierces can hit the same body again.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var rehit_after: float = INF:
	set(value):
		rehit_after = value
		_scree_link.mark_changed()
## It bounces off the bodies in [member hits], and never ends at one.
@export var bounces_off_bodies: bool = false:
	set(value):
		bounces_off_bodies = value
		_scree_link.mark_changed()

@export_group("Steering")
## Along its velocity. A negative one slows it to a stop.
@export_range(-999, 999, 1, "or_greater", "or_less", "suffix:px/s²") var acceleration: float = 0.0:
	set(value):
		acceleration = value
		_scree_link.mark_changed()
## Caps its speed in any direction.
@export_range(0, 4000, 1, "or_greater", "suffix:px/s") var max_speed: float = INF:
	set(value):
		max_speed = value
		_scree_link.mark_changed()
## How fast it turns clockwise. For one that homes, the fastest that it turns.
@export_range(-20, 20, 0.01, "or_greater", "or_less", "suffix:rad/s") var turn_rate: float = 0.0:
	set(value):
		turn_rate = value
		_scree_link.mark_changed()
## It turns towards the nearest body this near that it may hit. It needs [member turn_rate].
@export_range(0, 1000, 1, "or_greater", "suffix:px") var homing_range: float = 0.0:
	set(value):
		homing_range = value
		_scree_link.mark_changed()


## Adds one, and returns its id. [param user_data] is for your game, and comes back in signals.
func spawn(at: Vector2, velocity: Vector2 = Vector2.ZERO, user_data: int = 0) -> int:
	var native: ScreeNative = _scree_swarm.use_kind()
	if native == null:
		return 0
	var center: Vector2 = _scree_link.simulation.to_scree * at
	var id: int = native.spawn_item(_scree_link.id, center, velocity, user_data)
	_scree_swarm.count += int(id != 0)
	return id


## Adds [param count] at one position, in an even fan of [param spread] radians about
## [param direction], and returns their ids. Each is slower than [param speed] by up to the share
## [param speed_spread], in a fixed pattern.
func burst(
	at: Vector2,
	count: int,
	speed: float,
	direction: Vector2 = Vector2.UP,
	spread: float = TAU,
	speed_spread: float = 0.0,
) -> PackedInt64Array:
	if count < 0 or count > ScreeItemsLink.MOST:
		push_error("scree: a burst's count must be from 0 to 2^28, but is %d" % count)
		return []
	var positions: PackedVector2Array = []
	positions.resize(count)
	positions.fill(at)
	var velocities: PackedVector2Array = positions.duplicate()
	var middle: Vector2 = direction.normalized() * speed
	for index: int in count:
		var share: float = 1.0 - speed_spread * fmod(index * 0.618034, 1.0)  # The golden ratio.
		velocities[index] = middle.rotated(spread * ((index + 0.5) / count - 0.5)) * share
	return spawn_many(positions, velocities)


## Gives them new velocities, wakes them and ends their chases.
func set_velocities(ids: PackedInt64Array, velocities: PackedVector2Array) -> void:
	var native: ScreeNative = _scree_swarm.use_kind()
	if native:
		native.set_velocities(_scree_link.id, ids, velocities)


## Makes one that chases a magnet drop, and ignore that magnet for [param seconds].
func release(id: int, seconds: float) -> void:
	if has(id):
		_scree_link.simulation.native.release_item(id, seconds)


func _scree_create_link() -> ScreeLink:
	return ScreeItemsLink.new(self)
