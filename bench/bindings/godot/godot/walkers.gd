extends GodotScene

var _walkers: Array[CharacterBody2D] = []

@onready var _speed := plan.number("speed")
@onready var _max_fall_speed := plan.number("max_fall_speed")
@onready var _gravity: float = ProjectSettings.get_setting("physics/2d/default_gravity")


func _ready() -> void:
	var shape := box(plan.point("size"))
	var velocities := plan.points("velocities")
	for at in plan.points("positions"):
		var walker := CharacterBody2D.new()
		walker.velocity = velocities[_walkers.size()]
		walker.platform_floor_layers = 0  # No floor moves.
		add_body(walker, at, shape, ENEMY_LAYER, WALL_LAYER)
		_walkers.append(walker)


func _physics_process(delta: float) -> void:
	for walker in _walkers:
		var velocity := walker.velocity
		if walker.is_on_wall():
			velocity.x = signf(walker.get_wall_normal().x) * _speed
		if not walker.is_on_floor():
			velocity.y = minf(velocity.y + _gravity * delta, _max_fall_speed)
		walker.velocity = velocity
		walker.move_and_slide()


func check() -> String:
	var standing := _walkers.filter(func(one: CharacterBody2D) -> bool: return one.is_on_floor())
	return check_walkers(positions_of(_walkers), standing.size())
