extends ScreeScene

var _ids: PackedInt64Array

@onready var _enemies := add_agents(plan.point("enemy_size"))


func _ready() -> void:
	_enemies.speed = plan.number("speed")
	_enemies.path_range = 0  # Straight for the player, as Godot's go.
	_enemies.goal = add_player()
	_ids = _enemies.spawn_many(plan.points("enemies"))


func check() -> String:
	expect_drawn(_enemies.get_multimesh(), plan.count)
	return check_horde(_enemies.get_positions(_ids))
