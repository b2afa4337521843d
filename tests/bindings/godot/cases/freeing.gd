extends GameCase
## Any node may go at any time. Most of what these tests check is that nothing is logged.


func test_free_in_any_order() -> void:
	await _free_in_each_order(false)


func test_queue_free_in_any_order() -> void:
	await _free_in_each_order(true)


func test_any_node_from_inside_any_signal() -> void:
	for path: String in SIGNALS:
		for part: String in PARTS:
			context = "%s in %s" % [part, path]
			for way: String in ["free", "queue_free", "remove"]:
				# Godot itself forbids freeing a node at once while it emits.
				if way != "free" or not (part == "." or path.begins_with(part)):
					_drop_in_signal(path, part, way)
			await frames(1)
			equal(error_log.take(), PackedStringArray())


func test_what_a_freed_node_had_in_the_world_goes_with_it() -> void:
	coins.burst(Vector2(100, 100), 1000, 50)
	rats.spawn(Vector2(290, 130))
	play(1)
	for node: Node in [hero, lift, coins, rats, pocket]:
		node.free()
	var gems: ScreeItems2D = add_items({bounce = 0.5})
	equal([gems.get_count(), gems.get_ids().size()], [0, 0])
	gems.spawn(Vector2(20, 20))
	play(1)
	equal(gems.get_count(), 1)
	equal(world.find_bodies(Vector2.ZERO, INF), PackedInt64Array())
	equal([trap.get_overlapping_bodies(), trap.get_overlapping_agents().size()], [[], 0])


func test_a_world_outlives_its_tile_map() -> void:
	var snapshot: ScreeSnapshot = world.take_snapshot()
	world.erase_cell(Vector2i(2, 10))
	map.free()
	check(world.rewind(snapshot) and world.restore(world.save()))
	hero.move(Vector2(0, 100))
	near(hero.position.y, 155)
	expect_error("tile_map", world.erase_cell.bind(Vector2i(3, 10)))


func test_agents_stop_when_their_goal_is_freed() -> void:
	var id: int = rats.spawn(Vector2(50, 50))
	steps(5)
	check(rats.get_velocity_of(id).length() > 50)
	rats.goal.free()
	steps(5)
	at(rats.get_velocity_of(id), Vector2.ZERO)


func test_a_game_leaves_no_object_behind() -> void:
	var counts: Array[float] = []
	for i: int in 3:
		populate()
		var snapshot: ScreeSnapshot = world.take_snapshot()
		play(ROUND)
		world.rewind(snapshot)
		world.restore(world.save())
		await frames(2)
		world.free()
		snapshot = null
		await frames(2)
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
		new_game()
	equal(counts[2], counts[1])  # The first round may fill caches.


# Every two parts go first and second, and the rest in a shuffled order.
func _free_in_each_order(is_queued: bool) -> void:
	seed(1)
	for first: String in PARTS:
		for second: String in PARTS:
			var order: Array[String] = PARTS.duplicate()
			order.shuffle()
			order.assign([first, second] + order)
			context = " ".join(order)
			world.auto_step = true
			populate()
			play(1)
			for node: Variant in order.map(world.get_node):
				if is_instance_valid(node):
					_free(node, is_queued)
					play(1)
					await frames(1)
			equal(error_log.take(), PackedStringArray())
			new_game()


func _drop_in_signal(path: String, part: String, way: String) -> void:
	var node: Node = world.get_node(part)
	var drops: Array[bool] = []
	var drop: Callable = func(..._arguments: Array) -> void:
		drops.append(true)
		if way == "remove":
			node.get_parent().remove_child(node)
		_free(node, way != "free")
	signal_at(path).connect(drop, CONNECT_ONE_SHOT)
	populate()
	play(ROUND)
	equal(drops, [true])
	world.queue_free()
	new_game()


func _free(node: Node, is_queued: bool) -> void:
	if is_queued:
		node.queue_free()
	else:
		node.free()
