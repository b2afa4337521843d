extends GameCase
## Nodes that are switched off, moved to another parent, or used as they go.


func test_the_world_can_be_saved_and_asked_while_it_is_being_freed() -> void:
	var scene: PackedScene = pack_game()
	populate()
	play(2)
	var saved: Array = summary()
	var seen: Array = []
	hero.tree_exiting.connect(func() -> void: seen.append(world.get_cell_at(Vector2(40, 20))))
	world.tree_exiting.connect(func() -> void: seen.append(world.save()))
	world.queue_free()
	await frames(2)
	equal(seen[0], Vector2i(2, 1))
	use_game(add(scene.instantiate(), Vector2.ZERO, {}, self))
	check(world.restore(seen[1]))
	equal(summary(), saved)


func test_a_node_is_still_in_the_world_as_it_is_being_freed() -> void:
	populate()
	var seen: Array = []
	var id: int = hero.get_id()
	hero.tree_exiting.connect(func() -> void: seen.append(hero.get_id()))
	coins.tree_exiting.connect(func() -> void: seen.append(coins.get_ids().size()))
	hero.free()
	coins.free()
	equal(seen, [id, 3])
	equal(world.get_body_node(id), null)


func test_the_exit_of_a_freed_actor_can_free_the_world() -> void:
	steps(1)
	var id: int = world.get_instance_id()
	trap.body_exited.connect(func(_body: Node) -> void: world.queue_free())
	hero.queue_free()
	await frames(3)
	check(not is_instance_id_valid(id))


func test_an_exit_can_save_while_the_actor_s_siblings_are_leaving_too() -> void:
	var group: Node2D = add(Node2D.new(), Vector2.ZERO)
	lift.reparent(group)
	hero.reparent(group)
	steps(1)
	var saves: Array[PackedByteArray] = []
	trap.body_exited.connect(func(_body: Node) -> void: saves.append(world.save()))
	group.free()
	check(world.restore(saves[0]))
	equal(world.get_bodies_in(Rect2(0, 0, 320, 160)).size(), 0)


func test_a_disabled_process_mode_takes_bodies_and_magnets_out() -> void:
	steps(1)
	var exits: Array[Array] = record(trap.body_exited)
	var coin: int = coins.spawn(pocket.position)
	for node: Node in [hero, pocket]:
		node.process_mode = Node.PROCESS_MODE_DISABLED
	steps(1)
	equal([hero.get_id(), exits, coins.has(coin)], [0, [[hero]], true])
	for node: Node in [hero, pocket]:
		node.process_mode = Node.PROCESS_MODE_INHERIT
	steps(1)
	equal([trap.get_overlapping_bodies().size(), coins.has(coin)], [1, false])


func test_a_disabled_world_keeps_its_bodies() -> void:
	var id: int = hero.get_id()
	world.process_mode = Node.PROCESS_MODE_DISABLED
	steps(1)
	equal(hero.get_id(), id)


func test_a_platform_that_is_switched_off_and_on_has_no_path() -> void:
	steps(1)
	var bystander: ScreeActor2D = add_actor(Vector2(150, 130))
	for field: String in ["enabled", "process_mode"]:
		var on: Variant = lift.get(field)
		lift.set(field, false if field == "enabled" else Node.PROCESS_MODE_DISABLED)
		lift.position.x = 300 - lift.position.x
		lift.set(field, on)
		steps(1)
		at(bystander.position, Vector2(150, 130))
		at(world.get_body_position(lift.get_id()), lift.position)


func test_a_kind_keeps_its_own_under_another_parent() -> void:
	populate()
	var ids: Array = [coins.get_ids(), rats.get_ids()]
	coins.reparent(hero)
	rats.reparent(hero)
	equal([coins.get_ids(), rats.get_ids()], ids)


func test_reset_ends_the_visits_to_areas() -> void:
	steps(1)
	var exits: Array[Array] = record(trap.body_exited)
	world.reset()
	hero.position = Vector2(100, 100)
	steps(1)
	equal(exits, [[hero]])


func test_a_kind_that_a_save_or_a_snapshot_lacks_starts_with_none() -> void:
	var bytes: PackedByteArray = world.save()
	var snapshot: ScreeSnapshot = world.take_snapshot()
	var pile: ScreeItems2D = add_items({start_count = 10})
	equal(pile.get_count(), 10)
	check(world.rewind(snapshot))
	equal(pile.get_count(), 0)
	check(world.restore(bytes))
	equal(pile.get_count(), 0)


func test_nodes_that_godot_named_are_restored_in_their_order() -> void:
	var bytes: PackedByteArray = []
	var actors: Array[ScreeActor2D] = []
	for y: float in [30, 90]:
		new_world()
		actors.clear()
		for x: float in [10, 50, 90]:
			actors.append(with(ScreeActor2D.new(), {position = Vector2(x, y)}))
			world.add_child(actors[-1])
		bytes = bytes if bytes else world.save()
	check(world.restore(bytes))
	for i: int in 3:
		at(actors[i].position, Vector2(10 + 40 * i, 30))
