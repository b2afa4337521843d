extends WorldCase
## A ScreeMaterial acts on the tiles whose custom data holds its tag.


func test_the_tag_comes_from_the_named_layer() -> void:
	map.tile_set.add_custom_data_layer()
	map.tile_set.set_custom_data_layer_name(1, "ground")
	map.tile_set.set_custom_data_layer_type(1, TYPE_INT)
	var tile: Vector2i = new_tile([], 3)
	tile_data(tile).set_custom_data("ground", 255)
	paint(Rect2i(0, 0, 1, 1), tile)
	world.tag_layer = "ground"
	equal(world.get_cell_tag(Vector2i.ZERO), 255)
	check(not world.is_cell_filled(Vector2i.ZERO))


func test_a_belt_carries_the_layers_that_it_affects() -> void:
	paint_room(new_tile([SQUARE], 1))
	set_tag_material(1, {surface_speed = 60, affects = 2})
	near(_slide({layers = 2}, 0), 60, 1.1)
	near(_slide({layers = 1}, 0), 0)


func test_friction_counts_only_if_it_overrides() -> void:
	paint_room(new_tile([SQUARE], 1))
	var ice: ScreeMaterial = set_tag_material(1, {friction = 0, overrides_friction = false})
	near(_slide({}, 100), 0, 2)
	ice.overrides_friction = true
	near(_slide({}, 100), 100, 0.1)


func test_bounce_counts_only_if_it_overrides() -> void:
	paint_room(new_tile([SQUARE], 1))
	var rubber: ScreeMaterial = set_tag_material(1, {bounce = 0.5, overrides_bounce = false})
	var shots: ScreeItems2D = add_shots()
	for overrides: bool in [false, true]:
		rubber.overrides_bounce = overrides
		var id: int = shots.spawn(Vector2(100, 150), Vector2(0, 200))
		steps(10)
		at(shots.get_velocity_of(id), Vector2(0, -100 if overrides else 0))


func test_light_items_float_and_heavy_ones_sink() -> void:
	paint_room()
	paint(Rect2i(0, 5, 20, 5), new_tile([], 2))
	set_tag_material(2, {density = 1, drag = 3})
	var corks: ScreeItems2D = add_items({density = 0.3})
	var coins: ScreeItems2D = add_items({density = 8})
	var cork: int = corks.spawn(Vector2(100, 120))
	var coin: int = coins.spawn(Vector2(100, 120))
	steps(400)
	near(corks.get_position_of(cork).y, 80, 1)
	near(coins.get_position_of(coin).y, 158)


func test_the_material_of_tag_0_is_the_air() -> void:
	set_tag_material(0, {drag = 2, flow = Vector2(50, -20)})
	var shots: ScreeItems2D = add_shots()
	var id: int = shots.spawn(Vector2.ZERO)
	steps(60)
	at(shots.get_velocity_of(id), Vector2(50, -20) * (1 - exp(-2)), 0.1)


func test_lava_destroys() -> void:
	paint_room(new_tile([SQUARE], 1))
	set_tag_material(1, {destroys = true})
	var items: ScreeItems2D = add_items()
	var ends: Array[Array] = record(items.ended)
	items.spawn(Vector2(100, 150))
	steps(30)
	equal(ends[0][0].reasons[0], ScreeItemEvents.Reason.DESTROYED)


func test_a_grate_blocks_only_its_layers_until_its_material_is_taken_away() -> void:
	paint_room(new_tile([SQUARE], 1))
	set_tag_material(1, {blocks = 2})
	var held: ScreeActor2D = add_actor(Vector2(50, 100), {layers = 2})
	var other: ScreeActor2D = add_actor(Vector2(100, 100), {layers = 4})
	held.move(Vector2(0, 100))
	other.move(Vector2(0, 100))
	near(held.position.y, 155)
	near(other.position.y, 200)
	world.materials = {}
	other.move(Vector2(0, -100))
	near(other.position.y, 181)


# How far an item on the floor goes in a second.
func _slide(fields: Dictionary, speed: float) -> float:
	var items: ScreeItems2D = add_items(fields)
	var id: int = items.spawn(Vector2(100, 158), Vector2(speed, 0))
	steps(60)
	return items.get_position_of(id).x - 100
