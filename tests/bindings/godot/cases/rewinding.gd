extends GameCase
## take_snapshot and rewind.


func test_a_replay_from_any_snapshot_gives_the_same_game() -> void:
	populate()
	var snapshots: Array[ScreeSnapshot] = []
	var history: Array[Array] = []
	for frame: int in 20:
		snapshots.append(world.take_snapshot())
		history.append(summary())
		_advance(frame)
	var end: Array = summary()
	for start: int in [10, 0, 19, 3, 3]:
		context = "from frame %d" % start
		check(world.rewind(snapshots[start]))
		equal(summary(), history[start])
		for frame: int in range(start, 20):
			_advance(frame)
		equal(summary(), end)


func test_cells_follow_a_jump_from_one_future_to_another() -> void:
	var start: ScreeSnapshot = world.take_snapshot()
	world.erase_cell(Vector2i(2, 10))
	var dug: ScreeSnapshot = world.take_snapshot()
	world.rewind(start)
	equal(map.get_cell_atlas_coords(Vector2i(2, 10)), FULL)
	check(world.is_cell_filled(Vector2i(2, 10)))
	paint(Rect2i(4, 4, 1, 1))
	world.reload_cells(Rect2i(4, 4, 1, 1))
	var built: ScreeSnapshot = world.take_snapshot()
	for snapshot: ScreeSnapshot in [dug, built, start, built, dug]:
		world.rewind(snapshot)
		equal(map.get_cell_source_id(Vector2i(2, 10)), -1 if snapshot == dug else 0)
		equal(map.get_cell_source_id(Vector2i(4, 4)), 0 if snapshot == built else -1)


func test_direct_edits_of_the_layer_in_the_same_frame_keep_their_order() -> void:
	steps(1)
	await frames(1)
	map.erase_cell(Vector2i(2, 10))
	var snapshot: ScreeSnapshot = world.take_snapshot()
	await frames(1)
	map.erase_cell(Vector2i(3, 10))
	world.rewind(snapshot)
	await frames(1)
	equal(
		[map.get_cell_source_id(Vector2i(2, 10)), map.get_cell_source_id(Vector2i(3, 10))], [-1, 0]
	)
	equal(
		[world.is_cell_filled(Vector2i(2, 10)), world.is_cell_filled(Vector2i(3, 10))],
		[false, true]
	)


func test_a_restore_voids_the_snapshots() -> void:
	populate()
	var bytes: PackedByteArray = world.save()
	var saved: Array = summary()
	_advance(0)
	var snapshot: ScreeSnapshot = world.take_snapshot()
	world.restore(bytes)
	expect_error("restore", func() -> void: check(not world.rewind(snapshot)))
	equal(summary(), saved)


func test_platforms_move_in_the_same_order_after_a_rewind() -> void:
	var first: ScreePlatform2D = add_platform(Vector2(75, 80))
	var second: ScreePlatform2D = add_platform(Vector2(100, 50), {size = Vector2(10, 40)})
	hero.position = Vector2(100, 80)
	for is_on: bool in [true, false, true]:  # Now the older node has the newer body.
		first.enabled = is_on
		steps(1)
	var snapshot: ScreeSnapshot = world.take_snapshot()
	var ends: Array[Vector2] = []
	for i: int in 2:
		first.position.x += 20
		second.position.y += 20
		steps(1)
		ends.append(hero.position)
		world.rewind(snapshot)
	equal(ends[0], ends[1])


func test_the_signals_come_again() -> void:
	populate()
	var snapshot: ScreeSnapshot = world.take_snapshot()
	var records: Array = SIGNALS.map(func(path: String) -> Array: return record(signal_at(path)))
	var count: Callable = func(calls: Array) -> int: return calls.size()
	play(ROUND)
	var first: Array = records.map(count)
	for calls: Array in records:
		calls.clear()
	world.rewind(snapshot)
	play(ROUND)
	equal(records.map(count), first)


func test_nodes_that_came_or_went_since_the_snapshot() -> void:
	populate()
	var snapshot: ScreeSnapshot = world.take_snapshot()
	hero.free()
	rats.free()
	var crate: ScreeActor2D = add_actor(Vector2(100, 50))
	var gems: ScreeItems2D = add_shots()
	gems.spawn(Vector2(100, 120))
	steps(1)
	check(world.rewind(snapshot))
	equal([gems.get_count(), coins.get_count()], [0, 3])
	var gem: int = gems.spawn(Vector2(100, 120))
	crate.move(Vector2(0, 500))
	steps(1)
	at(gems.get_position_of(gem), Vector2(100, 120))
	at(crate.position, Vector2(100, 155))
	var found: Array = Array(world.get_bodies_in(Rect2(0, 0, 320, 160))).map(world.get_body_node)
	equal(found, [lift, crate])


func test_the_properties_agree_with_the_physics_after_a_rewind() -> void:
	var id: int = coins.spawn(Vector2(100, 90))
	var snapshot: ScreeSnapshot = world.take_snapshot()
	world.gravity = Vector2(0, 100)
	coins.gravity_scale = 0.5
	hero.size = Vector2(4, 4)
	steps(1)
	world.rewind(snapshot)
	steps(6)
	at(coins.get_velocity_of(id), world.gravity * coins.gravity_scale * 0.1)
	hero.move(Vector2(0, 50))
	near(hero.position.y, 160 - hero.size.y / 2)


func test_null_and_another_worlds_snapshot_are_refused() -> void:
	var foreign: ScreeSnapshot = world.take_snapshot()
	new_game()
	world.take_snapshot()
	populate()
	var before: Array = summary()
	for snapshot: ScreeSnapshot in [foreign, null, ScreeSnapshot.new()]:
		expect_error("snapshot", func() -> void: check(not world.rewind(snapshot)))
	equal(summary(), before)


func _advance(frame: int) -> void:
	world.erase_cell(Vector2i(frame, 10))
	world.set_cell(Vector2i(frame % 3, 8), 0, Vector2i(frame % 2, 0))
	coins.burst(Vector2(100, 100), 3, 100 + frame)
	rats.damage(world.find_bodies(Vector2(60, 100), 5, 2))
	hero.velocity.y += 0.25
	hero.move(hero.velocity)
	play(1)


func test_a_node_with_another_parent_comes_back_to_its_place() -> void:
	var snapshot: ScreeSnapshot = world.take_snapshot()
	hero.reparent(lift)
	pocket.reparent(hero)
	lift.position.x -= 50
	steps(1)
	check(world.rewind(snapshot))
	steps(1)
	at(hero.global_position, Vector2(290, 155))
	at(world.get_body_position(hero.get_id()), Vector2(290, 155))
	at(pocket.global_position, Vector2(20, 20))
