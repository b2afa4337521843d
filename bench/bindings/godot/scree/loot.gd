extends ScreeScene

var _ids: PackedInt64Array

@onready var _items := add_items()


func _ready() -> void:
	_items.size = plan.point("size")
	_items.bounce = 0.5
	_items.friction = 0.9
	_ids = _items.spawn_many(plan.points("positions"), plan.points("velocities"))


func check() -> String:
	expect_drawn(_items.get_multimesh(), plan.count)
	var awake := plan.count - _items.get_velocities(_ids).count(Vector2.ZERO)
	return check_loot(_items.get_positions(_ids), awake, 0)
