extends GameCase
## Nodes that leave the tree and return, scene changes, and several worlds or none.


func test_a_body_that_is_taken_out_is_gone_until_it_returns() -> void:
	for body: Node2D in [hero, lift]:
		var spot: Rect2 = Rect2(body.position, Vector2.ONE)
		check(not world.is_free(spot))
		world.remove_child(body)
		check(world.is_free(spot))
		world.add_child(body)
		check(not world.is_free(spot))


func test_the_game_works_after_each_node_has_left_and_returned() -> void:
	hero.position = Vector2(100, 155)
	populate()
	play(1)
	for node: Node in world.get_children():
		world.remove_child(node)
		steps(1)
		world.add_child(node)
	for group: Variant in [coins, shots, rats]:
		equal(group.get_count(), group.get_ids().size())
		group.clear()
	hero.position = Vector2(290, 155)
	var records: Array = SIGNALS.map(func(path: String) -> Array: return record(signal_at(path)))
	populate()
	play(ROUND)
	for i: int in SIGNALS.size():
		check(not records[i].is_empty(), "no %s" % SIGNALS[i])


func test_a_world_that_is_taken_out_keeps_its_game() -> void:
	populate()
	play(2)
	var before: Array = summary()
	world.auto_step = true
	remove_child(world)
	await frames(3)
	add_child(world)
	equal(summary(), before)
	var ticks: Array[Array] = record(world.stepped)
	await frames(3)
	equal(ticks.size(), 3)


func test_changing_scene_from_a_signal() -> void:
	world.auto_step = true
	var scene: PackedScene = pack_game()
	get_tree().change_scene_to_packed(scene)
	for i: int in 3:
		await get_tree().scene_changed
		use_game(get_tree().current_scene)
		equal([coins.get_count(), rats.get_count()], [0, 0])
		populate()
		shots.hit.connect(func(_hits: ScreeHits) -> void: get_tree().change_scene_to_packed(scene))
	await get_tree().scene_changed
	check(not is_instance_valid(world))
	get_tree().unload_current_scene()


func test_a_script_may_spawn_and_move_before_the_world_is_ready() -> void:
	var game: ScreeWorld2D = pack_game().instantiate()
	use_game(game)
	map.ready.connect(populate)
	map.ready.connect(hero.move.bind(Vector2(100, 0)))
	add_child(game)
	at(hero.position, Vector2(315, 155))
	equal([coins.get_count(), rats.get_count()], [3, 3])


func test_a_duplicate_is_a_game_of_its_own() -> void:
	populate()
	play(1)
	var original: ScreeWorld2D = world
	var before: int = world.get_state_hash()
	use_game(add(world.duplicate(), Vector2.ZERO, {}, self))
	equal([world.get_child_count(), world.tile_map], [original.get_child_count(), map])
	populate()
	play(ROUND)
	equal([coins.get_count(), original.get_state_hash()], [2, before])


func test_nested_and_neighbouring_worlds_do_not_meet() -> void:
	var first: ScreeWorld2D = world
	populate()
	var before: int = first.get_state_hash()
	for parent: Node in [self, first, hero]:
		new_world(parent)
		world.global_position = Vector2.ZERO
		var actor: ScreeActor2D = add_actor(Vector2(290, 100))
		var items: ScreeItems2D = add_shots()
		items.spawn(Vector2(20, 20))
		actor.move(Vector2(0, 100))
		steps(2)
		at(actor.position, Vector2(290, 200))
		equal([items.get_count(), first.get_state_hash()], [1, before])


func test_an_actor_moves_to_another_world() -> void:
	var first: ScreeWorld2D = world
	hero.move(Vector2(0, 100))
	new_world()
	hero.reparent(world)
	hero.move(Vector2(0, 100))
	at(hero.position, Vector2(290, 255))
	check(first.is_free(Rect2(288, 150, 4, 4)))
	equal(world.get_body_node(hero.get_id()), hero)


func test_a_node_with_no_world_says_so_when_it_is_used() -> void:
	for node: Node in [hero, lift, trap, pocket, coins, rats]:
		node.reparent(self)
	await frames(2)
	equal([hero.get_scree_world(), coins.get_count(), trap.get_overlapping_bodies()], [null, 0, []])
	for use: Callable in [
		hero.move_and_slide,
		hero.move.bind(Vector2.ONE),
		coins.spawn.bind(Vector2.ZERO),
		coins.burst.bind(Vector2.ZERO, 3, 10),
		rats.spawn.bind(Vector2.ZERO),
		rats.spawn_many.bind([Vector2.ZERO]),
	]:
		expect_error("ScreeWorld2D", func() -> void: check(not use.call()))
	at(hero.position, Vector2(290, 155))
