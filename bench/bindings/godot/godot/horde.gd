extends GodotScene

var _enemies: Array[CharacterBody2D] = []

@onready var _player := add_player()
@onready var _speed := plan.number("speed")


func _ready() -> void:
	var shape := CircleShape2D.new()  # Faster in a crowd than a box.
	shape.radius = plan.point("enemy_size").x / 2
	for at in plan.points("enemies"):
		var enemy := CharacterBody2D.new()
		enemy.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		enemy.platform_floor_layers = 0
		enemy.max_slides = 2  # The fewest with which it slides.
		add_body(enemy, at, shape, ENEMY_LAYER, WALL_LAYER | ENEMY_LAYER)
		_enemies.append(enemy)


func _physics_process(_delta: float) -> void:
	var target := _player.global_position
	for enemy in _enemies:
		enemy.velocity = enemy.position.direction_to(target) * _speed
		enemy.move_and_slide()


func check() -> String:
	return check_horde(positions_of(_enemies))
