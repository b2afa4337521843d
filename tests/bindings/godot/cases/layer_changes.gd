extends WorldCase
## Changes to the TileMapLayer itself, once the world has read it.

const CELL: Vector2i = Vector2i(2, 10)


func _ready() -> void:
	super()
	paint_room()
	steps(1)


func test_a_layer_that_is_switched_off_stops_nothing() -> void:
	for is_on: bool in [false, true]:
		map.enabled = is_on
		steps(1)
		equal(world.is_cell_filled(CELL), is_on)


func test_an_edited_or_another_tile_set_counts() -> void:
	tile_data(FULL).set_custom_data("tag", 7)
	tile_data(FULL).remove_collision_polygon(0, 0)
	await frames(1)
	steps(1)
	equal([world.is_cell_filled(CELL), world.get_cell_tag(CELL)], [false, 7])
	map.tile_set = TileSet.new()
	expect_warning("no physics layer", steps.bind(1))
	equal(world.get_cell_tag(CELL), 0)


func test_the_tiles_follow_a_layer_that_moves() -> void:
	map.position.y = 30
	steps(1)
	at(world.cast_ray(Vector2(40, 100), Vector2(40, 300)).position, Vector2(40, 190))


func test_a_layer_that_moves_leaves_a_platform_and_its_rider_alone() -> void:
	add_platform(Vector2(100, 100))
	var rider: ScreeActor2D = add_actor(Vector2(100, 90))
	for i: int in 5:
		steps(1)
		map.position.x += 2
	at(rider.position, Vector2(100, 90))


func test_going_back_leaves_the_tiles_as_the_layer_now_has_them() -> void:
	var changes: Array[Callable] = [map.set_enabled, _give_polygon]
	for is_save: bool in [false, true]:
		for change: Callable in changes:
			for is_on: bool in [false, true]:
				var go_back: Callable = _keep_moment(is_save)
				change.call(is_on)
				await frames(1)
				steps(1)
				check(go_back.call())
				steps(1)
				equal(world.is_cell_filled(CELL), is_on)


func test_going_back_with_the_layer_as_it_was_gives_the_same_game() -> void:
	add_items().spawn(Vector2(40, 150))
	steps(30)
	for is_save: bool in [false, true]:
		var go_back: Callable = _keep_moment(is_save)
		steps(5)
		var wanted: int = world.get_state_hash()
		map.enabled = false
		steps(5)
		check(go_back.call())
		map.enabled = true
		steps(5)
		equal(world.get_state_hash(), wanted)


func test_a_restore_repaints_a_few_cells_or_all() -> void:
	var random: RandomNumberGenerator = with(RandomNumberGenerator.new(), {seed = 3})
	var ramp: Vector2i = new_tile([RAMP])
	var saved: Dictionary = _list_cells()
	var bytes: PackedByteArray = world.save()
	for edits: int in [1, 10, 500]:
		for i: int in edits:
			var cell: Vector2i = Vector2i(random.randi_range(-20, 20), random.randi_range(-1, 10))
			world.set_cell(cell, random.randi_range(-1, 0), ramp)
		check(world.restore(bytes))
		equal(_list_cells(), saved)


func test_a_large_edit_of_the_layer_counts_and_is_rewound() -> void:
	await frames(1)
	var before: Array = [_list_cells(), world.get_state_hash()]
	var snapshot: ScreeSnapshot = world.take_snapshot()
	paint(Rect2i(-60, -80, 120, 70))
	map.erase_cell(CELL)
	await frames(1)
	var cells: Array[Vector2i] = [Vector2i(-60, -80), Vector2i(59, -11), Vector2i(60, -11), CELL]
	equal(cells.map(world.is_cell_filled), [true, true, false, false])
	check(world.rewind(snapshot))
	equal([_list_cells(), world.get_state_hash()], before)


func test_another_size_of_tile_is_refused_once() -> void:
	map.scale = Vector2(2, 2)
	expect_error("size of the tiles", steps.bind(1))
	steps(1)
	at(world.cast_ray(Vector2(40, 100), Vector2(40, 300)).position, Vector2(40, 160))


func test_reload_cells_repairs_what_a_save_had_missed() -> void:
	var script: GDScript = GDScript.new()
	script.source_code = "extends TileMapLayer"
	script.reload()
	map.set_script(script)
	map.erase_cell(CELL)
	check(world.restore(world.save()))
	check(world.is_cell_filled(CELL))
	world.reload_cells(Rect2i(CELL, Vector2i.ONE))
	check(not world.is_cell_filled(CELL))


func test_many_snapshots_each_keep_their_cells_in_any_order() -> void:
	var random: RandomNumberGenerator = with(RandomNumberGenerator.new(), {seed = 5})
	var kept: Array[Array] = []
	for i: int in 600:
		var choice: int = random.randi_range(0, 5)
		if choice < 3:
			var cell: Vector2i = Vector2i(random.randi_range(0, 7), 10)
			world.set_cell(cell, random.randi_range(-1, 0), FULL)
		elif choice == 3 or kept.is_empty():
			kept.append([world.take_snapshot(), _floor()])
		elif choice == 4:
			kept.remove_at(random.randi() % kept.size())
		else:
			var moment: Array = kept[random.randi() % kept.size()]
			check(world.rewind(moment[0]))
			equal(_floor(), moment[1])


func _floor() -> Array:
	var cells: Array = []
	for x: int in 8:
		cells.append(
			[map.get_cell_source_id(Vector2i(x, 10)), world.is_cell_filled(Vector2i(x, 10))]
		)
	return cells


func _give_polygon(has_one: bool) -> void:
	if has_one:
		add_polygon(tile_data(FULL), SQUARE)
	else:
		tile_data(FULL).remove_collision_polygon(0, 0)


func _keep_moment(is_save: bool) -> Callable:
	return world.restore.bind(world.save()) if is_save else world.rewind.bind(world.take_snapshot())


func _list_cells() -> Dictionary:
	var cells: Dictionary = {}
	for cell: Vector2i in map.get_used_cells():
		cells[cell] = map.get_cell_atlas_coords(cell)
	return cells
