extends WorldCase
## The world's casts and searches.


func test_cast_ray_names_the_tile_or_the_body() -> void:
	paint_room(new_tile([SQUARE], 4))
	var hero: ScreeActor2D = add_actor(Vector2(40, 40))
	var lift: ScreePlatform2D = add_platform(Vector2(40, 100), {layers = 2})
	var hit: ScreeCollision = world.cast_ray(Vector2(40, 40), Vector2(40, 300), 3, hero)
	equal([hit.collider, hit.body], [lift, lift.get_id()])
	at(hit.position, Vector2(40, 95))
	hit = world.cast_ray(Vector2(40, 40), Vector2(40, 300), 0)
	equal([hit.collider, hit.body, hit.cell, hit.tag], [null, 0, Vector2i(2, 10), 4])
	at(hit.position, Vector2(40, 160))
	at(hit.normal, Vector2.UP)
	check(world.cast_ray(Vector2(100, 40), Vector2(100, 150)) == null)


func test_cast_box_meets_what_a_ray_misses() -> void:
	paint(Rect2i(5, 0, 1, 1))
	var hit: ScreeCollision = world.cast_box(Rect2(0, 12, 10, 20), Vector2(200, 0))
	at(hit.position, Vector2(80, 14))
	at(hit.normal, Vector2.LEFT)
	check(world.cast_box(Rect2(0, 17, 10, 20), Vector2(200, 0)) == null)


func test_sees_adds_one_way_surfaces_and_areas_or_leaves_out_tiles() -> void:
	paint_room()
	add_area(Vector2(40, 50))
	add_platform(Vector2(40, 100), {one_way = true})
	var depths: Dictionary[int, float] = {
		ScreeWorld2D.Sees.TILES: 160, ScreeWorld2D.Sees.ONE_WAY: 95, ScreeWorld2D.Sees.AREAS: 40
	}
	for sees: int in depths:
		var hit: ScreeCollision = world.cast_ray(Vector2(40, 10), Vector2(40, 210), 1, null, sees)
		near(hit.position.y, depths[sees])
		near(hit.fraction, (depths[sees] - 10) / 200)
	check(world.cast_ray(Vector2(40, 10), Vector2(40, 210), 1, null, 0) == null)


func test_is_free_and_touches() -> void:
	paint(Rect2i(5, 0, 1, 1), new_tile([], 3))
	var hero: ScreeActor2D = add_actor(Vector2.ZERO, {layers = 2})
	var spot: Rect2 = Rect2(4, 4, 10, 10)
	equal([world.is_free(spot), world.is_free(spot, 1)], [false, true])
	check(world.is_free(spot, 2, hero))
	var pond: Rect2 = Rect2(75, 4, 10, 10)
	equal(
		[world.touches(pond, 3), world.touches(pond, 4), world.touches(spot, 3)],
		[true, false, false]
	)


func test_find_bodies_gives_the_nearest_first() -> void:
	paint(Rect2i(-2, -1, 1, 2))
	var agents: ScreeAgents2D = add_agents({layers = 2})
	var far: int = agents.spawn(Vector2(100, 0))
	var hidden_one: int = agents.spawn(Vector2(-60, 0))
	var close: int = add_actor(Vector2(0, 30)).get_id()
	agents.spawn(Vector2(0, -107))
	equal(world.find_bodies(Vector2.ZERO, 100), PackedInt64Array([close, hidden_one, far]))
	equal(world.find_bodies(Vector2.ZERO, 100, 2, 1), PackedInt64Array([hidden_one]))
	equal(world.find_bodies(Vector2.ZERO, 100, 2, 9, true), PackedInt64Array([far]))
	equal(world.find_bodies(Vector2.ZERO, 100, 2, 0), PackedInt64Array())
	equal(world.get_bodies_in(Rect2(-10, -10, 200, 50)), PackedInt64Array([far, close]))
	equal(world.get_bodies_in(Rect2(-10, -10, 200, 50), 1), PackedInt64Array([close]))


func test_a_search_has_no_limit_of_its_own() -> void:
	var places: PackedVector2Array = []
	places.resize(1000)
	add_agents().spawn_many(places)
	equal(world.find_bodies(Vector2.ZERO, INF).size(), 1000)
	equal(world.find_bodies(Vector2.ZERO, INF, ScreeWorld2D.ALL_LAYERS, 64).size(), 64)


func test_an_id_leads_to_its_node_and_place() -> void:
	var place: Vector2 = Vector2(30, 40)
	for body: Variant in [add_actor(place), add_platform(place), add_area(place)]:
		var id: int = body.get_id()
		equal(world.get_body_node(id), body)
		at(world.get_body_position(id), place)
		body.free()
		check(world.get_body_node(id) == null)
	var agents: ScreeAgents2D = add_agents()
	equal(world.get_body_node(agents.spawn(place)), agents)
	check(world.get_body_node(0) == null)
