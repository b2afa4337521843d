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


func test_a_lift_carries_on_after_its_world_was_disabled() -> void:
	var tray: ScreePlatform2D = add_platform(Vector2(100, 100), {one_way = true})
	var rider: ScreeActor2D = add_actor(Vector2(100, 90))
	steps(1)
	world.process_mode = Node.PROCESS_MODE_DISABLED
	world.process_mode = Node.PROCESS_MODE_INHERIT
	tray.position += Vector2(3, -2)
	steps(1)
	at(rider.position, Vector2(103, 88))


func test_a_mode_that_was_set_in_a_disabled_world_counts_when_that_resumes() -> void:
	steps(1)
	world.process_mode = Node.PROCESS_MODE_DISABLED
	steps(1)
	hero.process_mode = Node.PROCESS_MODE_DISABLED
	world.process_mode = Node.PROCESS_MODE_INHERIT
	equal(hero.get_id(), 0)


func test_a_platform_that_is_switched_off_and_on_has_no_path() -> void:
	steps(1)
	var bystander: ScreeActor2D = add_actor(Vector2(150, 130))
	var off: Dictionary = {enabled = false, process_mode = Node.PROCESS_MODE_DISABLED}
	for field: String in off:
		var on: Variant = lift.get(field)
		lift.set(field, off[field])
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


func test_a_gun_keeps_its_shots_if_its_holder_s_exit_uses_the_world() -> void:
	shots.reparent(hero)
	var id: int = shots.spawn(Vector2(100, 50))
	steps(1)
	var found: Array[bool] = []
	trap.body_exited.connect(func(_body: Node) -> void: found.append(shots.has(id)))
	hero.reparent(lift)
	steps(1)
	equal([found, shots.has(id)], [[true], true])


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
