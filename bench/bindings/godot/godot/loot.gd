extends GodotScene

var _items: Array[RigidBody2D] = []


func _ready() -> void:
	var shape := box(plan.point("size"))
	var surface := PhysicsMaterial.new()
	surface.bounce = 0.5
	surface.friction = 0.1
	var velocities := plan.points("velocities")
	for at in plan.points("positions"):
		var item := RigidBody2D.new()
		item.physics_material_override = surface
		item.lock_rotation = true
		item.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
		item.linear_velocity = velocities[_items.size()]
		add_body(item, at, shape, 0, WALL_LAYER)
		_items.append(item)


func check() -> String:
	var awake := _items.filter(func(item: RigidBody2D) -> bool: return not item.sleeping)
	# Without continuous collision, which would be slower, the fastest pass through floors.
	return check_loot(positions_of(_items), awake.size(), 0.1)
