extends GameCase
## What a game may do from inside each signal.


func test_spawning_and_adding_nodes() -> void:
	_in_each_signal(
		func() -> void:
			coins.spawn(Vector2(100, 120), Vector2.ZERO, 99)
			rats.spawn(Vector2(100, 50))
			add_area(Vector2(100, 50), {name = "New"})
			add_items().spawn(Vector2(100, 120)),
		func() -> void:
			check(99 in Array(coins.get_ids()).map(coins.get_user_data))
			equal(rats.get_count(), 4)
			equal((world.get_node("New") as ScreeArea2D).get_overlapping_agents().size(), 1)
	)


func test_removing_all() -> void:
	_in_each_signal(
		func() -> void:
			coins.clear()
			shots.remove_many(shots.get_ids())
			rats.damage(rats.get_ids(), 3),
		func() -> void: equal([coins.get_count(), shots.get_count(), rats.get_count()], [0, 0, 0])
	)


func test_digging_moving_and_changing_fields() -> void:
	_in_each_signal(
		func() -> void:
			world.erase_cell(Vector2i(5, 10))
			hero.teleport(Vector2(88, 100))
			hero.move(Vector2(0, 100))
			coins.bounce = 0
			rats.speed = 10
			pocket.speed = 900
			trap.enabled = false,
		func() -> void:
			at(hero.position, Vector2(88, 200))
			_check_counts()
	)


func test_saving() -> void:
	var saves: Array[PackedByteArray] = []
	var states: Array[int] = []
	_in_each_signal(
		func() -> void:
			saves.append(world.save())
			states.append_array([world.get_state_hash(), coins.get_ids().size()]),
		func() -> void:
			check(world.restore(saves.back()))
			equal([world.get_state_hash(), coins.get_count()], states.slice(-2))
			steps(1)
			equal(trap.get_overlapping_bodies(), [hero] if hero.position.x < 300 else [])
	)


func test_resetting() -> void:
	_in_each_signal(
		func() -> void: world.reset(),
		func() -> void: equal([coins.get_count(), shots.get_count(), rats.get_count()], [0, 0, 0])
	)


func test_stepping() -> void:
	_in_each_signal(func() -> void: steps(1), _check_counts)


func test_rewinding_and_restoring_end_the_signals_of_that_step() -> void:
	for path: String in SIGNALS:
		for is_save: bool in [false, true]:
			context = path
			populate()
			var go_back: Callable = (
				world.restore.bind(world.save())
				if is_save
				else world.rewind.bind(world.take_snapshot())
			)
			var start: Array = summary()
			var results: Array[bool] = []
			signal_at(path).connect(
				func(..._arguments: Array) -> void: results.append(go_back.call()), CONNECT_ONE_SHOT
			)
			world.stepped.connect(func() -> void: check(results.is_empty() or path == ".:stepped"))
			for i: int in ROUND:
				play(1 - results.size())
			equal([results, summary()], [[true], start])
			world.free()
			new_game()


func _in_each_signal(action: Callable, verify: Callable) -> void:
	for path: String in SIGNALS:
		context = path
		signal_at(path).connect(func(..._arguments: Array) -> void: action.call(), CONNECT_ONE_SHOT)
		populate()
		play(ROUND + 1)
		verify.call()
		equal(error_log.take(), PackedStringArray())
		world.free()
		new_game()


func _check_counts() -> void:
	equal([coins.get_count(), shots.get_count(), rats.get_count()], [2, 1, 3])
