extends GodotScene
## The bullets are pooled: one that hits is moved to its next start.

var _bullets: Array[Area2D] = []
var _velocities: PackedVector2Array = []
var _spent: Dictionary[int, bool] = {}  ## By bullet: whether it hit a wall.
var _on_walls := 0
var _on_enemies := 0

@onready var _next_positions := Cycle.new(plan.points("positions"))
@onready var _next_velocities := Cycle.new(plan.points("velocities"))


func _ready() -> void:
	var enemy_shape := box(plan.point("enemy_size"))
	for at in plan.points("enemies"):
		add_body(StaticBody2D.new(), at, enemy_shape, ENEMY_LAYER, 0)
	var shape := box(plan.point("size"))
	_velocities = _next_velocities.take(plan.count)
	for at in _next_positions.take(plan.count):
		var bullet := Area2D.new()  # It stays monitorable, or it would see no static body.
		bullet.body_entered.connect(_on_body_entered.bind(_bullets.size()))
		add_body(bullet, at, shape, 0, WALL_LAYER | ENEMY_LAYER)
		_bullets.append(bullet)


func _physics_process(delta: float) -> void:
	_replace_spent()
	for index in _bullets.size():
		_bullets[index].position += _velocities[index] * delta


func check() -> String:
	_replace_spent()
	return check_shots(positions_of(_bullets), _on_walls, _on_enemies)


func _replace_spent() -> void:
	var positions := _next_positions.take(_spent.size())
	var velocities := _next_velocities.take(_spent.size())
	var taken := 0
	for index in _spent:
		_on_walls += int(_spent[index])
		_on_enemies += int(not _spent[index])
		_bullets[index].position = positions[taken]
		_bullets[index].reset_physics_interpolation()
		_velocities[index] = velocities[taken]
		taken += 1
	_spent.clear()


func _on_body_entered(body: Node2D, index: int) -> void:
	_spent[index] = body == tiles
