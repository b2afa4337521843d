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
