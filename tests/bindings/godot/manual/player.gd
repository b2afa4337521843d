extends ScreeActor2D


func _physics_process(delta: float) -> void:
	velocity += get_gravity() * delta
	velocity.x = Input.get_axis(&"ui_left", &"ui_right") * 120.0
	if is_on_floor() and Input.is_action_just_pressed(&"ui_up"):
		velocity.y = -320.0
	move_and_slide()
