extends WorldCase
## Calls take global positions, wherever the world, its layer and the nodes' parents are.


func test_negative_cells() -> void:
	paint(Rect2i(-1003, -500, 3, 1))
	var actor: ScreeActor2D = add_actor(Vector2(-16020, -8100))
	actor.move(Vector2(0, 200))
	at(actor.position, Vector2(-16020, -8005))
	equal(world.get_cell_at(Vector2(-0.5, -16.5)), Vector2i(-1, -2))


func test_an_offset_layer() -> void:
	map.position = Vector2(5, -7)
	_check_room(Vector2(5, -7), 1, 1)


func test_a_scaled_layer() -> void:
	with(map, {position = Vector2(5, -7), scale = Vector2(3, 3)})
	_check_room(Vector2(5, -7), 3, 1)


func test_a_layer_outside_the_world() -> void:
	map.reparent(self)
	map.position = Vector2(5, -7)
	world.position = Vector2(100, 30)
	_check_room(Vector2(5, -7), 1, 1)


func test_a_moved_world() -> void:
	world.position = Vector2(1000, -300)
	_check_room(Vector2(1000, -300), 1, 1)


func test_a_scaled_world() -> void:
	with(world, {position = Vector2(1000, -300), scale = Vector2(2, 2)})
	_check_room(Vector2(1000, -300), 2, 2)


func test_speeds_and_sizes_are_in_the_units_of_a_scaled_world() -> void:
	world.scale = Vector2(2, 2)
	var shots: ScreeItems2D = add_shots()
	var id: int = shots.spawn(Vector2(100, 100), Vector2(60, 0))
	steps(30)
	at(shots.get_position_of(id), Vector2(160, 100))
	at(shots.get_velocity_of(id), Vector2(60, 0))


func test_all_goes_along_when_the_world_moves_later() -> void:
	paint_room()
	var actor: ScreeActor2D = add_actor(Vector2(50, 155))
	var items: ScreeItems2D = add_items()
	var id: int = items.spawn(Vector2(80, 158))
	steps(5)
	world.position = Vector2(500, 40)
	steps(5)
	actor.move(Vector2(0, 10))
	at(actor.global_position, Vector2(550, 195))
	at(items.get_position_of(id), Vector2(580, 198))


func test_a_world_that_shakes_plays_the_same_game() -> void:
	paint_room()
	world.scale = Vector2(1.7, 1.7)
	var lift: ScreePlatform2D = add_platform(Vector2(50, 100))
	var rider: ScreeActor2D = add_actor(Vector2(50, 90))
	var runner: ScreeActor2D = add_actor(Vector2(50, 155))
	var entered: Array[Array] = record(add_area(Vector2(100, 155)).body_entered)
	for i: int in 50:
		with(world, {position = Vector2(1000.3, 7.7).rotated(i), rotation = i / 100.0})
		lift.position.x += 1
		runner.move(Vector2(100 if i == 25 else 1, 1))
		check(runner.is_on_floor() and not runner.is_on_wall())
		steps(1)
	at(runner.position, Vector2(199, 155), 0.05)
	at(rider.position, Vector2(99, 90), 1.05)
	equal(entered, [[runner]])


func test_a_body_under_an_offset_parent() -> void:
	paint_room()
	var parent: Node2D = add(Node2D.new(), Vector2(100, 50))
	var actor: ScreeActor2D = add(
		ScreeActor2D.new(), Vector2.ZERO, {size = Vector2(10, 10)}, parent
	)
	actor.move(Vector2(0, 500))
	at(actor.position, Vector2(0, 105))
	at(world.get_body_position(actor.get_id()), Vector2(100, 155))


func _check_room(origin: Vector2, tile_scale: float, body_scale: float) -> void:
	paint_room()
	var start: Vector2 = origin + Vector2(40, 40) * tile_scale
	var ground: Vector2 = origin + Vector2(40, 160) * tile_scale
	equal(world.get_cell_at(origin + Vector2(33, 47) * tile_scale), Vector2i(2, 2))
	var hit: ScreeCollision = world.cast_ray(start, start + Vector2(0, 2000))
	at(hit.position, ground)
	equal(hit.cell, Vector2i(2, 10))
	var box: Rect2 = Rect2(ground - Vector2(0, 30), Vector2(5, 5))
	near(world.cast_box(box, Vector2(0, 100)).fraction, 0.25)
	check(world.is_free(Rect2(ground - Vector2(0, 6), Vector2(5, 5))))
	check(not world.is_free(Rect2(ground - Vector2(0, 4), Vector2(5, 5))))

	var actor: ScreeActor2D = add_actor(world.to_local(start))
	actor.move(Vector2(0, 2000))
	at(actor.global_position, ground - Vector2(0, 5) * body_scale)
	at(world.get_body_position(actor.get_id()), actor.global_position)
	actor.teleport(start)
	at(actor.global_position, start)

	var items: ScreeItems2D = add_items({on_terrain = ScreeItems2D.Impact.END})
	var hits: Array[Array] = record(items.hit)
	var ends: Array[Array] = record(items.ended)
	at(items.get_positions(items.spawn_many([start]))[0], start)
	steps(60)
	at(hits[0][0].positions[0], ground - Vector2(0, 2) * body_scale)
	at(ends[0][0].positions[0], ground - Vector2(0, 2) * body_scale)

	var goal: Node2D = add(Node2D.new(), start + Vector2(60, 0) * body_scale, {}, self)
	var agents: ScreeAgents2D = add_agents({goal = goal, collides_with = 0})
	var id: int = agents.spawn(start)
	steps(30)
	at(agents.damage([id])[0], start + Vector2(30, 0) * body_scale, 1)
