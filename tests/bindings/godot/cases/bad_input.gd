extends GameCase
## Bad input gives an error that names the cause, and leaves the game as it was.

const HERE: Vector2 = Vector2(100, 50)
const BOX: Rect2 = Rect2(100, 50, 10, 10)
const NOT_FINITE: String = "finite|nan|inf"


func _ready() -> void:
	super()
	populate()
	play(1)


func test_vectors_that_are_not_finite() -> void:
	var coin: int = coins.get_ids()[0]
	var rat: int = rats.get_ids()[0]
	for bad: Vector2 in [Vector2(NAN, 0), Vector2(0, INF)]:
		_refused(
			NOT_FINITE,
			coins.spawn.bind(bad),
			coins.spawn.bind(HERE, bad),
			coins.spawn_many.bind([HERE, bad]),
			coins.burst.bind(bad, 3, 10),
			coins.burst.bind(HERE, 3, bad.length()),
			coins.place.bind(coin, bad),
			coins.place.bind(coin, HERE, bad),
			coins.set_velocities.bind(coins.get_ids(), [HERE, HERE, bad]),
			rats.spawn.bind(bad),
			rats.spawn.bind(HERE, bad),
			rats.spawn_many.bind([HERE, bad]),
			rats.place.bind(rat, bad),
			rats.push.bind(rats.get_ids(), [HERE, HERE, bad]),
			rats.steer.bind([rat], [bad]),
			hero.move.bind(bad),
			hero.teleport.bind(bad),
			lift.teleport.bind(bad),
			world.set.bind("gravity", bad),
			world.get_cell_at.bind(bad),
			world.cast_ray.bind(bad, HERE),
			world.cast_ray.bind(HERE, bad),
			world.cast_box.bind(BOX, bad),
			world.is_free.bind(Rect2(bad, HERE)),
			world.touches.bind(Rect2(bad, HERE), 1),
			world.get_bodies_in.bind(Rect2(bad, HERE)),
			world.find_bodies.bind(bad, 10),
			world.blast_items.bind(bad, 10, 10)
		)
	equal(world.gravity, Vector2(0, 980))


func test_a_burst_in_no_direction() -> void:
	_refused(
		"direction|" + NOT_FINITE,
		coins.burst.bind(HERE, 3, 10, Vector2.UP, NAN),
		coins.burst.bind(HERE, 3, 10, Vector2(NAN, 0))
	)


func test_a_velocity_that_is_not_finite() -> void:
	hero.velocity = Vector2(NAN, 0)
	var before: int = world.get_state_hash()
	expect_error(NOT_FINITE, hero.move_and_slide)
	equal([world.get_state_hash(), hero.position], [before, Vector2(290, 155)])


func test_places_beyond_the_world() -> void:
	var far: Vector2 = Vector2(1e9, 0)
	_refused("16000 tiles", coins.spawn.bind(far), rats.spawn.bind(far), hero.teleport.bind(far))


func test_numbers_out_of_range() -> void:
	_refused("dt|delta", world.step.bind(-1), world.step.bind(NAN), world.step.bind(INF))
	_refused(
		"range|radius",
		world.find_bodies.bind(HERE, -1),
		world.find_bodies.bind(HERE, NAN),
		world.blast_items.bind(HERE, -1, 10)
	)
	_refused("speed", world.blast_items.bind(HERE, 500, NAN))
	_refused("seconds", coins.release.bind(coins.get_ids()[0], NAN))
	_refused("count", coins.burst.bind(HERE, -1, 10), coins.burst.bind(HERE, 1 << 40, 10))
	_refused("index", hero.get_slide_collision.bind(-1), hero.get_slide_collision.bind(0))
	_refused("256|-1", hero.touches.bind(256), world.touches.bind(BOX, -1))
	_refused("range", world.find_bodies.bind(HERE, 10, 1 << 40))


func test_rectangles_of_negative_size() -> void:
	var bad: Rect2 = Rect2(100, 50, -10, 10)
	_refused(
		"size",
		world.is_free.bind(bad),
		world.cast_box.bind(bad, HERE),
		world.touches.bind(bad, 1),
		world.get_bodies_in.bind(bad),
		world.reload_cells.bind(Rect2i(bad))
	)


func test_arrays_of_different_lengths() -> void:
	var two: PackedVector2Array = [HERE, HERE]
	var three: PackedVector2Array = [HERE, HERE, HERE]
	_refused(
		"velocities",
		coins.spawn_many.bind(three, two),
		rats.spawn_many.bind(two, three),
		coins.set_velocities.bind(coins.get_ids(), two),
		rats.push.bind(rats.get_ids(), two)
	)
	_refused("user.data", coins.spawn_many.bind(three, [], [1, 2]))
	_refused("headings", rats.steer.bind(rats.get_ids(), two))


func test_bad_fields_are_named_and_the_last_good_ones_hold() -> void:
	var ground: ScreeMaterial = set_tag_material(1, {overrides_friction = true})
	for row: Array in [
		[hero, "size", Vector2(-1, 5)],
		[hero, "size", Vector2(NAN, 5)],
		[hero, "footing", 3],
		[lift, "size", Vector2(5, -5)],
		[trap, "size", Vector2.INF],
		[trap, "layers", 1 << 40],
		[pocket, "pull_range", -1],
		[pocket, "speed", NAN],
		[coins, "size", Vector2(0, 4)],
		[coins, "size", Vector2(129, 4)],
		[coins, "bounce", 2],
		[coins, "lifetime", -1],
		[coins, "gravity_scale", INF],
		[shots, "on_terrain", 4],
		[shots, "on_terrain", -1],
		[shots, "pierce", 256],
		[rats, "size", Vector2(-3, 3)],
		[rats, "speed", NAN],
		[rats, "footing", 7],
		[rats, "mass", -1],
		[rats, "layers", 0],
		[rats, "path_range", -1],
		[ground, "friction", 2],
		[ground, "drag", -1],
		[ground, "flow", Vector2.INF],
	]:
		var object: Object = row[0]
		var field: String = row[1]
		var good: Variant = object.get(field)
		_refused(field.trim_suffix("s"), _set_and_draw.bind(object, field, row[2]))
		object.set(field, good)
		steps(1)


func test_a_bad_heading_or_facing() -> void:
	rats.goal = null
	_refused("heading", _set_and_draw.bind(rats, "heading", Vector2(NAN, 0)))
	_refused("facing", _set_and_draw.bind(coins, "facing", 3))


func test_a_bad_start() -> void:
	for fields: Dictionary in [
		{start_count = 1 << 40}, {start_count = 3, start_area = Vector2.INF}
	]:
		var items: ScreeItems2D = add_items(fields)
		expect_error("range|count|" + NOT_FINITE, steps.bind(1))
		equal(items.get_count(), 0)


func test_bad_assists() -> void:
	for field: String in ["floor_snap", "step_up", "corner_nudge", "max_slope"]:
		for value: float in [-1.0, NAN]:
			hero.set(field, value)
			_refused(field, hero.move.bind(Vector2(1, -1)))
		hero.set(field, 1)


func test_a_node_that_starts_with_a_bad_field_works_once_that_is_mended() -> void:
	var actor: ScreeActor2D = add_actor(HERE, {size = Vector2(-1, 1)})
	var items: ScreeItems2D = add_items({size = Vector2(-1, 1)})
	expect_error("size", steps.bind(2))
	_refused("field", actor.move.bind(HERE), items.spawn.bind(HERE))
	actor.size = Vector2(10, 10)
	items.size = Vector2(4, 4)
	actor.move(Vector2(0, 500))
	near(actor.position.y, 155)
	check(items.has(items.spawn(HERE)))


func test_the_game_goes_on_while_a_nodes_position_is_not_finite() -> void:
	var id: int = shots.spawn(Vector2(100, 70), Vector2(60, 0))
	for node: Node2D in [hero, lift, trap, pocket, rats.goal]:
		var good: Vector2 = node.position
		node.position = Vector2(NAN, 0)
		expect_error(NOT_FINITE, steps.bind(1))
		node.position = good
		steps(1)
	at(shots.get_position_of(id), Vector2(110, 70))
	at(world.get_body_position(lift.get_id()), lift.position)


func test_tags_out_of_range() -> void:
	for tag: int in [-1, 256]:
		_refused(
			"tag %d" % tag, world.set.bind("materials", _one_material(tag, ScreeMaterial.new()))
		)
		world.materials = {}
		expect_warning(
			"tag %d" % tag, world.set_cell.bind(Vector2i(5, 5), 0, new_tile([SQUARE], tag))
		)
		equal([world.get_cell_tag(Vector2i(5, 5)), world.is_cell_filled(Vector2i(5, 5))], [0, true])


func test_a_null_material_is_plain() -> void:
	var before: int = world.get_state_hash()
	world.materials = _one_material(1, null)
	equal(world.get_state_hash(), before)


func test_a_world_with_no_tile_map_has_no_cells_to_set() -> void:
	world.tile_map = null
	_refused("tile_map", world.set_cell.bind(Vector2i.ZERO, 0, FULL))
	hero.move(Vector2(0, 100))
	near(hero.position.y, 255)


func test_a_bad_gravity_or_thread_count_before_the_first_use() -> void:
	var fields: Dictionary = {gravity = Vector2(NAN, 0), threads = -1}
	for field: String in fields:
		new_world()
		paint_room()
		var actor: ScreeActor2D = add_actor(HERE)
		expect_error(field, _set_and_draw.bind(world, field, fields[field]))
		actor.move(Vector2(0, 500))
		near(actor.position.y, 155)


func _one_material(tag: int, value: ScreeMaterial) -> Dictionary[int, ScreeMaterial]:
	return {tag: value}


# A field is checked at the world's next use.
func _set_and_draw(object: Object, field: String, value: Variant) -> void:
	object.set(field, value)
	world.get_state_hash()
	world.update_sprites()


func _refused(pattern: String, ...calls: Array) -> void:
	for action: Callable in calls:
		context = "%s%s" % [action.get_method(), action.get_bound_arguments()]
		var before: Array = summary()
		expect_error(pattern, action)
		check(summary() == before, "the game has changed")
