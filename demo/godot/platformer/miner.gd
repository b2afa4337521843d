class_name Miner
extends ScreeActor2D
## The player. It is written just as a CharacterBody2D would be.

## The pick has struck this area, in global coordinates.
signal swung(area: Rect2)

## A jump still works this many seconds after leaving a floor.
const COYOTE_TIME: float = 0.1
const REACH: float = 10.0
const WATER_DRAG: float = 12.0

@export var run_speed: float = 130.0
@export var acceleration: float = 1400.0
@export var jump_speed: float = 340.0

var _coyote_time: float = 0.0

@onready var _sprite: AnimatedSprite2D = $Sprite
@onready var _hand: Node2D = $Hand
@onready var _swing: AnimationPlayer = $Swing


func _physics_process(delta: float) -> void:
	var run: float = Input.get_axis(&"left", &"right")
	var digs: bool = Input.is_action_pressed(&"dig")
	velocity.x = move_toward(velocity.x, run * run_speed, acceleration * delta)
	velocity += get_gravity() * delta

	# A material acts on items and agents. How an actor swims is up to its script.
	var swims: bool = touches(Tags.WATER)
	if swims and velocity.y > 0.0:
		velocity *= exp(-WATER_DRAG * delta)

	_coyote_time = COYOTE_TIME if is_on_floor() or swims else _coyote_time - delta
	if Input.is_action_just_pressed(&"jump") and _coyote_time > 0.0:
		jump()
	elif Input.is_action_just_released(&"jump") and velocity.y < 0.0:
		velocity.y /= 2.0

	drop_through = Input.is_action_pressed(&"down") and not digs
	move_and_slide()

	_animate(run)
	if digs and not _swing.is_playing():
		_swing_pick()


func jump() -> void:
	velocity.y = -jump_speed
	_coyote_time = 0.0


func _swing_pick() -> void:
	var aim: Vector2 = Input.get_vector(&"left", &"right", &"up", &"down").sign()
	if aim == Vector2.ZERO:
		aim = Vector2.LEFT if _sprite.flip_h else Vector2.RIGHT
	_hand.rotation = aim.angle()
	_hand.scale.y = -1.0 if _sprite.flip_h else 1.0
	_swing.play(&"swing")
	# Shrunk, so that a sideways swing spares the floor.
	swung.emit(Rect2(global_position + aim * REACH - size / 2.0, size).grow(-0.01))


func _animate(run: float) -> void:
	if run != 0.0:
		_sprite.flip_h = run < 0.0
	if not is_on_floor():
		_sprite.play(&"jump")
	else:
		_sprite.play(&"idle" if run == 0.0 else &"run")
