extends GameCase
## save and restore.


func test_restore_brings_back_the_cells_the_nodes_and_the_future() -> void:
	populate()
	world.set_cell(Vector2i(3, 9), 0, Vector2i(1, 0), TileSetAtlasSource.TRANSFORM_FLIP_H)
	hero.velocity = Vector2(3, 4)
	hero.move(Vector2(0, 1))
	play(2)
	var bytes: PackedByteArray = world.save()
	var saved: Array = summary()
	play(30)
	var future: Array = summary()
	_wreck()
	check(world.restore(bytes))
	equal(summary(), saved)
	play(30)
	equal(summary(), future)


func test_restore_into_a_fresh_instance_of_the_scene() -> void:
	var scene: PackedScene = pack_game()
	populate()
	world.erase_cell(Vector2i(5, 10))
	world.set_cell(Vector2i(3, 9), 0, Vector2i(1, 0))
	hero.move(Vector2(1, -3))
	play(2)
	var bytes: PackedByteArray = world.save()
	var saved: Array = summary()
	var rat: int = rats.get_ids()[0]
	play(30)
	var future: Array = summary()
	world.free()

	use_game(add(scene.instantiate(), Vector2.ZERO, {}, self))
	var collected: Array[Array] = record(pocket.collected)
	check(world.restore(bytes))
	equal(summary(), saved)
	equal([world.get_body_node(rat), world.get_body_node(hero.get_id())], [rats, hero])
	play(30)
	equal(summary(), future)
	equal(collected.size(), 1)


func test_saving_changes_nothing() -> void:
	populate()
	play(2)
	var before: Array = summary()
	equal(world.save(), world.save())
	equal(summary(), before)


func test_the_bodies_of_freed_nodes_do_not_come_back() -> void:
	populate()
	var bytes: PackedByteArray = world.save()
	hero.free()
	rats.free()
	var newcomer: ScreeActor2D = add_actor(Vector2(100, 50))
	expect_warning("Hero, Rats", func() -> void: check(world.restore(bytes)))
	steps(1)
	var found: Array = Array(world.get_bodies_in(Rect2(0, 0, 320, 160))).map(world.get_body_node)
	equal(found, [lift, newcomer])
	equal(coins.get_count(), 3)


func test_damaged_or_foreign_bytes_are_refused_and_change_nothing() -> void:
	populate()
	var good: PackedByteArray = world.save()
	_wreck()
	var bad: Array[PackedByteArray] = [
		PackedByteArray(),
		"This is no save.".to_utf8_buffer(),
		var_to_bytes({score = 3}),
		var_to_bytes([1, 2, 3]),
		var_to_bytes_with_objects(Resource.new()),
		good + good,
	]
	for i: int in range(0, good.size(), 97):
		var flipped: PackedByteArray = good.duplicate()
		flipped[i] ^= 1 << (i % 8)
		bad.append_array([flipped, good.slice(0, i)])
	bad.append(good.slice(0, -1))
	var before: Array = summary()
	expect_error(
		"save",
		func() -> void:
			for i: int in bad.size():
				check(not world.restore(bad[i]), "it took number %d" % i)
	)
	equal(summary(), before)


func test_a_save_with_other_tiles_is_refused() -> void:
	var game: ScreeWorld2D = world
	new_world(self, Vector2i(32, 32))
	var bytes: PackedByteArray = world.save()
	use_game(game)
	var before: Array = summary()
	expect_error("size", func() -> void: check(not world.restore(bytes)))
	equal(summary(), before)


func _wreck() -> void:
	world.erase_cell(Vector2i(3, 9))
	world.erase_cell(Vector2i(8, 10))
	world.set_cell(Vector2i(22, 12), 0, FULL)
	hero.teleport(Vector2(100, 30))
	hero.velocity = Vector2(50, 0)
	coins.burst(Vector2(100, 50), 5, 100)
	rats.clear()
	play(2)
