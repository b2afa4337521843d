extends ScreeScene

var _on_walls := 0
var _on_enemies := 0

@onready var _enemies := add_agents(plan.point("enemy_size"))
@onready var _shots := add_shots()
@onready var _next_positions := Cycle.new(plan.points("positions"))
@onready var _next_velocities := Cycle.new(plan.points("velocities"))


func _ready() -> void:
	_enemies.crowds_with = 0
	_enemies.spawn_many(plan.points("enemies"))
	_shots.size = plan.point("size")
	_shots.hit.connect(_on_hit)
	_fire(plan.count)


func check() -> String:
	expect_drawn(_enemies.get_multimesh(), plan.points("enemies").size())
	expect_drawn(_shots.get_multimesh(), plan.count)
	return check_shots(_shots.get_positions(_shots.get_ids()), _on_walls, _on_enemies)


func _fire(count: int) -> void:
	_shots.spawn_many(_next_positions.take(count), _next_velocities.take(count))


func _on_hit(hits: ScreeHits) -> void:
	var on_walls := hits.bodies.count(0)
	_on_walls += on_walls
	_on_enemies += hits.size() - on_walls
	_fire(hits.size())
