extends ScreeArea2D
## Opens at a touch, and pours out its coins.

const COINS_PER_STEP: int = 16

@export var coins: ScreeItems2D
@export var coins_left: int = 5000

@onready var _sprite: Sprite2D = $Sprite


func _ready() -> void:
	set_physics_process(false)


func _physics_process(_delta: float) -> void:
	var count: int = mini(coins_left, COINS_PER_STEP)
	var direction: Vector2 = Vector2.UP.rotated(randf_range(-0.15, 0.15))
	coins.burst(global_position, count, randf_range(470.0, 520.0), direction, 1.0, 0.4)
	coins_left -= count
	set_physics_process(coins_left > 0)


func _on_body_entered(_body: ScreeActor2D) -> void:
	_sprite.frame = 1
	set_physics_process(coins_left > 0)
