extends SceneTree
## Uses the add-on in a project that has nothing else.


func _initialize() -> void:
	await process_frame
	var world := ScreeWorld2D.new()
	var coins := ScreeItems2D.new()
	world.add_child(coins)
	root.add_child(world)
	var coin := coins.spawn(Vector2.ZERO)
	for frame in 10:
		await physics_frame
	if coins.get_position_of(coin).y > 0.0:
		print("The coin fell")
	quit()
