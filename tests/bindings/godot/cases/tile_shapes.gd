extends WorldCase
## Which tile a cell's physics polygons become.

const FLIP_H: int = TileSetAtlasSource.TRANSFORM_FLIP_H
const FLIP_V: int = TileSetAtlasSource.TRANSFORM_FLIP_V
const TRANSPOSE: int = TileSetAtlasSource.TRANSFORM_TRANSPOSE
const GENTLE: Array[Vector2] = [Vector2(0, 1), Vector2(1, 0.5), Vector2(1, 1)]
# An outline is a tile's top at 1/4 and 3/4 of its width, and then its bottom at the same two.
const WHOLE: Vector4 = Vector4(0, 0, 1, 1)
const RISING: Vector4 = Vector4(0.75, 0.25, 1, 1)
const LOWER_HALF: Vector4 = Vector4(0.5, 0.5, 1, 1)
const NOTHING: Vector4 = Vector4(-1, -1, -1, -1)

var _next: Vector2i = Vector2i.ZERO


func test_floors_and_ceilings_in_either_winding_from_any_corner() -> void:
	var shapes: Dictionary[Vector4, Array] = {
		WHOLE: SQUARE,
		RISING: RAMP,
		LOWER_HALF: rectangle(0, 0.5, 1, 1),
		Vector4(0, 0, 0.25, 0.25): rectangle(0, 0, 1, 0.25),
		Vector4(0.875, 0.625, 1, 1): GENTLE,
		Vector4(0.125, 0.375, 1, 1): [Vector2(0, 0), Vector2(1, 0.5), Vector2(1, 1), Vector2(0, 1)],
		Vector4(0, 0, 0.75, 0.25): [Vector2(0, 0), Vector2(1, 0), Vector2(0, 1)],
	}
	for outline: Vector4 in shapes:
		var polygon: Array = shapes[outline].duplicate()
		for turn: int in 4:
			polygon.push_back(polygon.pop_front())
			if turn == 2:
				polygon.reverse()
			_check_tile(new_tile([polygon]), outline)


func test_points_slightly_off_the_grid_snap_to_the_cell() -> void:
	var square: Array = [
		Vector2(0.02, -0.01), Vector2(0.99, 0.02), Vector2(1.02, 1), Vector2(0, 0.98)
	]
	_check_tile(new_tile([square]), WHOLE)
	_check_tile(
		new_tile([[Vector2(-0.02, 0.99), Vector2(0.98, 0.02), Vector2(1.01, 1.02)]]), RISING
	)


func test_points_nearly_a_pixel_off_snap_too() -> void:
	var slip: float = 0.9 / 16
	_check_tile(new_tile([rectangle(slip, slip, 1 - slip, 1 - slip)]), WHOLE)
	_check_tile(new_tile([rectangle(-slip, -slip, 1 + slip, 1 + slip)]), WHOLE)
	_check_tile(new_tile([[Vector2(slip, 1), Vector2(1, slip), Vector2(1, 1)]]), RISING)


func test_spare_points_on_an_edge_change_nothing() -> void:
	var ramp: Array = [
		Vector2(0, 1), Vector2(0.5, 0.5), Vector2(1, 0), Vector2(1, 0.5), Vector2(1, 1)
	]
	_check_tile(new_tile([ramp]), RISING)


func test_several_polygons_make_one_tile() -> void:
	_check_tile(new_tile([rectangle(0, 0, 0.5, 1), rectangle(0.5, 0, 1, 1)]), WHOLE)
	_check_tile(new_tile([rectangle(0, 0, 1, 0.5), rectangle(0, 0.5, 1, 1)]), WHOLE)
	_check_tile(new_tile([RAMP, [Vector2(0, 0), Vector2(1, 0), Vector2(0, 1)]]), WHOLE)
	_check_tile(new_tile([RAMP, RAMP]), RISING)
	var wedge: Array = [Vector2(0, 0.5), Vector2(1, 0), Vector2(1, 0.5)]
	_check_tile(new_tile([rectangle(0, 0.5, 1, 1), wedge]), Vector4(0.375, 0.125, 1, 1))


func test_a_tile_with_no_points_is_empty() -> void:
	_check_tile(new_tile([]), NOTHING)
	var begun: Vector2i = new_tile([])
	tile_data(begun).add_collision_polygon(0)
	_check_tile(begun, NOTHING)


func test_flipped_cells() -> void:
	var tile: Vector2i = new_tile([GENTLE])
	_check_tile(tile, Vector4(0.625, 0.875, 1, 1), FLIP_H)
	_check_tile(tile, Vector4(0, 0, 0.125, 0.375), FLIP_V)
	_check_tile(tile, Vector4(0, 0, 0.375, 0.125), FLIP_H | FLIP_V)


func test_rotated_cells() -> void:
	var ramp: Vector2i = new_tile([RAMP])
	_check_tile(ramp, Vector4(0.25, 0.75, 1, 1), TRANSPOSE | FLIP_H)
	_check_tile(ramp, Vector4(0, 0, 0.25, 0.75), TRANSPOSE | FLIP_V)
	_check_tile(new_tile([rectangle(0.5, 0, 1, 1)]), LOWER_HALF, TRANSPOSE | FLIP_H)


func test_an_alternative_tile_has_its_own_polygon_and_tag() -> void:
	var atlas: TileSetAtlasSource = map.tile_set.get_source(0)
	var other: int = atlas.create_alternative_tile(FULL)
	add_polygon(tile_data(FULL, other), RAMP)
	tile_data(FULL, other).set_custom_data("tag", 9)
	tile_data(FULL, other).flip_h = true  # In Godot this flips only the picture.
	_check_tile(FULL, WHOLE)
	_check_tile(FULL, RISING, other)
	equal(world.get_cell_tag(_next), 9)
	_check_tile(FULL, Vector4(0.25, 0.75, 1, 1), other | FLIP_H)


func test_tile_layers_picks_among_the_physics_layers() -> void:
	var outlines: Array[Vector4] = [LOWER_HALF, Vector4(0, 0, 0.5, 0.5), WHOLE]
	for mask: int in [1, 2, 3]:
		new_world()
		map.tile_set.add_physics_layer()
		map.tile_set.set_physics_layer_collision_layer(1, 2)
		var tile: Vector2i = new_tile([rectangle(0, 0.5, 1, 1)])
		add_polygon(tile_data(tile), rectangle(0, 0, 1, 0.5), 1)
		world.tile_layers = mask
		_check_tile(tile, outlines[mask - 1])


func test_other_tile_sizes() -> void:
	for size: Vector2i in [Vector2i(8, 8), Vector2i(18, 18), Vector2i(64, 32), Vector2i(15, 25)]:
		new_world(self, size)
		_check_tile(FULL, WHOLE)
		_check_tile(new_tile([RAMP]), RISING)


func test_a_one_way_tile_stops_only_a_fall_however_thick_it_is_drawn() -> void:
	var actor: ScreeActor2D = add_actor(Vector2(8, -50))
	for thickness: float in [1.0, 0.5, 0.125]:
		world.set_cell(Vector2i.ZERO, 0, new_tile([rectangle(0, 0, 1, thickness)], 0, true))
		actor.teleport(Vector2(-20, 3))
		actor.move(Vector2(28, 0))
		actor.move(Vector2(0, 40))
		at(actor.position, Vector2(8, 43))
		actor.move(Vector2(0, -80))
		at(actor.position, Vector2(8, -37))
		actor.move(Vector2(0, 80))
		at(actor.position, Vector2(8, -5))


func test_a_polygon_that_no_tile_can_be_gives_a_warning_and_still_blocks() -> void:
	var shapes: Dictionary[String, Array] = {
		"post": [rectangle(0.25, 0, 0.75, 1)],
		"beam": [rectangle(0, 0.25, 1, 0.75)],
		"spike": [[Vector2(0, 1), Vector2(0.5, 0), Vector2(1, 1)]],
		"stairs": [rectangle(0, 0.5, 1, 1), rectangle(0.5, 0, 1, 0.5)],
		"slot": [rectangle(0, 0, 1, 0.25), rectangle(0, 0.75, 1, 1)],
	}
	for shape: String in shapes:
		context = shape
		new_world()
		paint(Rect2i(0, 0, 3, 1), new_tile(shapes[shape]))
		expect_warning("\\(1, 0\\)", steps.bind(1))
		check(world.is_cell_filled(Vector2i.ZERO))


func test_a_layer_that_cannot_be_read_as_drawn_gives_a_warning() -> void:
	var mistakes: Dictionary[String, Callable] = {
		"rotated": func() -> void: map.rotation = 1,
		"mirrored": func() -> void: map.scale.x = -1,
		"square": func() -> void: map.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC,
		"physics layer": func() -> void: map.tile_set.remove_physics_layer(0),
		"custom data": func() -> void: map.tile_set.set_custom_data_layer_type(0, TYPE_STRING),
	}
	for word: String in mistakes:
		new_world()
		paint_room()
		mistakes[word].call()
		expect_warning(word, steps.bind(1))


func _check_tile(tile: Vector2i, outline: Vector4, alternative: int = 0) -> void:
	_next.x -= 2
	world.set_cell(_next, 0, tile, alternative)
	var size: Vector2 = map.tile_set.tile_size
	var found: Vector4 = NOTHING
	for i: int in 4:
		var x: float = _next.x + (0.25 if i % 2 == 0 else 0.75)
		var from: Vector2 = Vector2(x, -1 if i < 2 else 2) * size
		var hit: ScreeCollision = world.cast_ray(from, Vector2(from.x, size.y - from.y))
		if hit != null:
			found[i] = hit.position.y / size.y
	check(found.distance_to(outline) < 0.001, "got %s, not %s" % [found, outline])
	equal(world.is_cell_filled(_next), outline != NOTHING)
