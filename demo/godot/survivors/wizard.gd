class_name Wizard
extends ScreeActor2D
## The player, whose spells cast themselves and grow with each level.

signal died

## The "enemies" physics layer of the project's settings.
const ENEMY_LAYER: int = 1 << 1
const MAX_HEALTH: float = 100.0
## The health lost in a second to each enemy that bites.
const BITE: float = 12.0

@export var world: ScreeWorld2D
@export var bolts: ScreeItems2D
@export var petals: ScreeItems2D
@export var speed: float = 95.0
@export var aim_range: float = 220.0

var health: float = MAX_HEALTH
var level: int = 1

var _petal_aim: Vector2 = Vector2.UP

@onready var _sprite: AnimatedSprite2D = $Sprite
@onready var _hurtbox: ScreeArea2D = $Hurtbox


func _physics_process(delta: float) -> void:
	velocity = Input.get_vector(&"left", &"right", &"up", &"down") * speed
	if velocity.x != 0.0:
		_sprite.flip_h = velocity.x < 0.0
	_sprite.play(&"idle" if velocity == Vector2.ZERO else &"walk")
	move_and_slide()

	var bites: int = _hurtbox.get_overlapping_agents().size()
	_sprite.modulate = Color.RED if bites > 0 else Color.WHITE
	health -= bites * BITE * delta
	if health <= 0.0:
		died.emit()


func _on_bolt_timer_timeout() -> void:
	var nearest: PackedInt64Array = world.find_bodies(
		global_position, aim_range, ENEMY_LAYER, 1, true
	)
	if not nearest.is_empty():
		var aim: Vector2 = global_position.direction_to(world.get_body_position(nearest[0]))
		bolts.burst(global_position, level, 360.0, aim, minf(0.06 * level, 1.0))


# The Petals node's `turn_rate` and `acceleration` bend their paths.
func _on_petal_timer_timeout() -> void:
	_petal_aim = _petal_aim.rotated(-0.17)
	petals.burst(global_position, 2 + level, 70.0, _petal_aim)
