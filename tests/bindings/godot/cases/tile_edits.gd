extends WorldCase
## Edits of the cells while the game runs.


func test_set_cell_and_erase_cell_edit_the_layer_and_the_world() -> void:
	paint_room()
	var tile: Vector2i = new_tile([SQUARE], 7)
	var cell: Vector2i = Vector2i(3, 4)
	check(not world.is_cell_filled(cell))
	world.set_cell(cell, 0, tile)
	equal(map.get_cell_atlas_coords(cell), tile)
	equal(world.get_cell_tag(cell), 7)
	check(not world.is_free(Rect2(50, 66, 4, 4)))
	world.erase_cell(cell)
	equal(map.get_cell_source_id(cell), -1)
	equal(world.get_cell_tag(cell), 0)
	check(world.is_free(Rect2(50, 66, 4, 4)))


func test_digging_drops_what_slept_there() -> void:
	paint_room()
	paint(Rect2i(2, 5, 1, 1))
	var items: ScreeItems2D = add_items()
	var id: int = items.spawn(Vector2(40, 70))
	steps(60)
	at(items.get_position_of(id), Vector2(40, 78))
	world.erase_cell(Vector2i(2, 5))
	steps(60)
	at(items.get_position_of(id), Vector2(40, 158))


func test_reload_cells_reads_direct_edits_in_its_area() -> void:
	paint_room()
	steps(1)
	paint(Rect2i(2, 2, 4, 1))
	map.erase_cell(Vector2i(2, 10))
	world.reload_cells(Rect2i(2, 2, 3, 9))
	check(world.is_cell_filled(Vector2i(2, 2)) and world.is_cell_filled(Vector2i(4, 2)))
	check(not world.is_cell_filled(Vector2i(2, 10)))
	check(not world.is_cell_filled(Vector2i(5, 2)))


func test_direct_edits_count_from_the_end_of_the_frame() -> void:
	paint_room()
	steps(1)
	paint(Rect2i(2, 2, 1, 1))
	map.erase_cell(Vector2i(2, 10))
	await frames(1)
	check(world.is_cell_filled(Vector2i(2, 2)) and not world.is_cell_filled(Vector2i(2, 10)))
	map.clear()
	await frames(1)
	check(not world.is_cell_filled(Vector2i(3, 10)))


func test_a_layer_keeps_its_own_script_and_then_needs_reload_cells() -> void:
	var script: GDScript = GDScript.new()
	script.source_code = "extends TileMapLayer"
	script.reload()
	map.set_script(script)
	steps(1)
	paint(Rect2i(2, 2, 1, 1))
	await frames(1)
	world.reload_cells(Rect2i(0, 0, 5, 5))
	equal([map.get_script(), world.is_cell_filled(Vector2i(2, 2))], [script, true])


func test_a_hidden_layer_still_blocks() -> void:
	paint_room()
	steps(1)
	map.hide()
	await frames(2)
	check(world.is_cell_filled(Vector2i(2, 10)))
	map.erase_cell(Vector2i(2, 10))
	await frames(2)
	check(not world.is_cell_filled(Vector2i(2, 10)))


func test_reset_starts_again_from_the_layer_as_it_is() -> void:
	paint_room()
	var items: ScreeItems2D = add_items()
	items.spawn(Vector2(50, 50))
	var actor: ScreeActor2D = add_actor(Vector2(8, 50))
	map.clear()
	paint(Rect2i(0, 500, 1, 1))
	world.reset()
	await frames(1)
	actor.move(Vector2(0, 9000))
	near(actor.position.y, 7995)
	equal([items.get_count(), items.get_ids().size()], [0, 0])


func test_another_layer_is_another_level() -> void:
	paint_room()
	var snapshot: ScreeSnapshot = world.take_snapshot()
	var first: TileMapLayer = map
	map = add(TileMapLayer.new(), Vector2.ZERO, {tile_set = first.tile_set})
	paint(Rect2i(2, 2, 1, 1))
	world.tile_map = map
	steps(1)
	first.set_cell(Vector2i(3, 3), 0, FULL)
	await frames(1)
	var cells: Array[Vector2i] = [Vector2i(2, 2), Vector2i(3, 3), Vector2i(2, 10)]
	equal(cells.map(world.is_cell_filled), [true, false, false])
	expect_error("reset", world.rewind.bind(snapshot))


func test_the_margin_is_the_room_to_build_in() -> void:
	world.margin = 4
	paint(Rect2i(0, 0, 2, 2))
	steps(1)
	for cell: Vector2i in [Vector2i(-4, -4), Vector2i(5, 5)]:
		world.set_cell(cell, 0, FULL)
		check(world.is_cell_filled(cell))
	for cell: Vector2i in [Vector2i(-5, 0), Vector2i(0, 6)]:
		expect_error("margin", world.set_cell.bind(cell, 0, FULL))
		equal(map.get_cell_source_id(cell), -1)
		check(not world.is_cell_filled(cell))


func test_erasing_and_reloading_may_reach_beyond_the_margin() -> void:
	world.margin = 4
	paint(Rect2i(0, 0, 2, 2))
	steps(1)
	world.erase_cell(Vector2i(100, 100))
	paint(Rect2i(3, 3, 1, 1))
	world.reload_cells(Rect2i(-50, -50, 100, 100))
	check(world.is_cell_filled(Vector2i(3, 3)))
	paint(Rect2i(9, 9, 1, 1))
	expect_error("margin", world.reload_cells.bind(Rect2i(-50, -50, 100, 100)))
	map.erase_cell(Vector2i(9, 9))
