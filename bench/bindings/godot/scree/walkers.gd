extends ScreeScene

var _ids: PackedInt64Array

@onready var _walkers := add_agents(plan.point("size"))


func _ready() -> void:
	_walkers.footing = ScreeAgents2D.Footing.DOWN
	_walkers.speed = plan.number("speed")
	_walkers.max_fall_speed = plan.number("max_fall_speed")
	_walkers.acceleration = INF
	_walkers.crowds_with = 0
	var velocities := plan.points("velocities")
	_ids = _walkers.spawn_many(plan.points("positions"), velocities)
	_walkers.steer(_ids, velocities)


func check() -> String:
	expect_drawn(_walkers.get_multimesh(), plan.count)
	var standing := 0
	for id in _ids:
		standing += int(_walkers.is_on_floor(id))
	return check_walkers(_walkers.get_positions(_ids), standing)
