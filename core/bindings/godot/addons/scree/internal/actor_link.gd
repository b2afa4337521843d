class_name ScreeActorLink
extends ScreeBodyLink
## Internal. The link of a [ScreeActor2D].

# The places in the result of a move. The floor is the first contact, and then come those it hit.
enum { CENTER, VELOCITY, FLAGS, BELT_SPEED, CONTACTS }
enum { POINT, NORMAL, BODY, CELL, FRACTION, CONTACT_SIZE }

const FLOOR: int = 1
const CEILING: int = 2
const LEFT_WALL: int = 4
const RIGHT_WALL: int = 8

const _NO_MOVE: Array = [Vector2.ZERO, Vector2.ZERO, 0, 0.0]

var _actor: ScreeActor2D
var _last_move: Array = _NO_MOVE


func _init(actor: ScreeActor2D) -> void:
	super(actor)
	role = Role.ACTOR
	_actor = actor


func forget() -> void:
	super()
	_last_move = _NO_MOVE


func get_state() -> Dictionary:
	return super().merged({&"velocity": _actor.velocity, &"last_move": _last_move})


func set_state(state: Dictionary) -> void:
	super(state)
	_actor.velocity = state[&"velocity"]
	_last_move = state[&"last_move"]


## Teleports the body if the game has moved the node. Returns whether the two agree.
func follow() -> bool:
	var now: Vector2 = simulation.to_scree * node.global_position
	if now == center:
		return true
	node.propagate_notification(_NOTIFICATION_TELEPORTED)
	return _jump(now)


func show_at(native_center: Vector2) -> void:
	if native_center != center:
		node.global_position = simulation.to_global * native_center
		center = simulation.to_scree * node.global_position


func slide(delta: float) -> bool:
	var belt_speed: float = _last_move[BELT_SPEED]
	if not move((_actor.velocity + Vector2(belt_speed, 0.0)) * delta):
		return false
	_actor.velocity = _last_move[VELOCITY]
	return _last_move.size() > CONTACTS + CONTACT_SIZE


## Returns whether the move was made.
func move(motion: Vector2) -> bool:
	var native: ScreeNative = use()
	if native and id == 0:
		push_error("scree: %s cannot move, as it is disabled or a field is wrong" % node.name)
	if id == 0 or not follow():
		return false
	var options: Dictionary = {
		&"floor_snap": _actor.floor_snap,
		&"step_up": _actor.step_up,
		&"corner_nudge": _actor.corner_nudge,
		&"drop_through": _actor.drop_through,
		&"ignore_one_way": _actor.ignore_one_way,
		&"pushes": _actor.pushes,
		&"max_slope": _actor.max_slope,
	}
	var result: Array = native.move_body(id, motion, _actor.velocity, options)
	if result.is_empty():
		return false
	_last_move = result
	var native_center: Vector2 = result[CENTER]
	show_at(native_center)
	return true


func is_against(sides: int) -> bool:
	var flags: int = _last_move[FLAGS]
	return flags & sides != 0


func count_contacts() -> int:
	@warning_ignore("integer_division")
	return maxi((_last_move.size() - CONTACTS) / CONTACT_SIZE - 1, 0)


func get_contact(index: int) -> ScreeCollision:
	var first: int = CONTACTS + index * CONTACT_SIZE
	var found: Dictionary = {
		&"point": _last_move[first + POINT],
		&"normal": _last_move[first + NORMAL],
		&"body": _last_move[first + BODY],
		&"cell": _last_move[first + CELL],
		&"fraction": _last_move[first + FRACTION],
	}
	return ScreeQueries.describe(simulation, found)


func _list_fields() -> Array:
	return [&"collides_with", &"footing"]


func _make_def(fields: Dictionary) -> Dictionary:
	return {
		&"layers": fields[&"layers"],
		&"collides_with": fields[&"collides_with"],
		&"footing": fields[&"footing"],
	}
