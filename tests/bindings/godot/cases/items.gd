extends WorldCase
## ScreeItems2D as loot: its calls, and the fields that need no target.


func test_an_item_flies_the_arc_of_the_worlds_gravity() -> void:
	world.gravity = Vector2(0, 200)
	at(_after_a_second({}, Vector2(30, -50)), Vector2(30, 50))
	world.gravity = Vector2(-100, 0)
	at(_after_a_second({}, Vector2.ZERO), Vector2(-50, 0))


func test_the_fields_of_flight() -> void:
	at(_after_a_second({gravity_scale = 0.5}, Vector2.ZERO), Vector2(0, 245))
	at(_after_a_second({max_fall_speed = 50}, Vector2(0, 50)), Vector2(0, 50), 1)
	world.gravity = Vector2.ZERO
	at(_after_a_second({drag = 2}, Vector2(100, 0)), Vector2(50 * (1 - exp(-2)), 0), 1)
	at(_after_a_second({acceleration = 80}, Vector2(10, 0)), Vector2(50, 0), 1)
	at(_after_a_second({max_speed = 30}, Vector2(100, 0)), Vector2(30, 0), 1.5)
	at(_after_a_second({turn_rate = PI}, Vector2(100, 0)), Vector2(0, 200 / PI), 2)


func test_the_fields_of_contact() -> void:
	paint(Rect2i(-10, 2, 20, 1))
	at(_after_a_second({size = Vector2(4, 20)}, Vector2.ZERO), Vector2(0, 22))
	at(_after_a_second({ghost = true}, Vector2.ZERO), Vector2(0, 490))
	at(_after_a_second({size = Vector2(4, 64), friction = 0}, Vector2(40, 0)), Vector2(40, 0))
	at(_after_a_second({gravity_scale = 0, bounce = 0.5}, Vector2(0, 60)), Vector2(0, 15), 1)
	add_platform(Vector2(0, 20), {layers = 2})
	at(_after_a_second({collides_with = 2}, Vector2.ZERO), Vector2(0, 13))
	at(_after_a_second({collides_with = 1}, Vector2.ZERO), Vector2(0, 30))


func test_lifetime_ends_all_in_one_signal() -> void:
	var items: ScreeItems2D = add_shots({lifetime = 0.5})
	var ends: Array[Array] = record(items.ended)
	var ids: PackedInt64Array = items.spawn_many([Vector2(1, 2), Vector2(3, 4)], [], [5, 6])
	steps(29)
	equal(items.get_count(), 2)
	steps(2)
	equal([items.get_count(), ends.size()], [0, 1])
	var events: ScreeItemEvents = ends[0][0]
	equal([events.ids, events.user_data], [ids, PackedInt64Array([5, 6])])
	at(events.positions[1], Vector2(3, 4))
	equal(events.reasons[1], ScreeItemEvents.Reason.EXPIRED)


func test_an_item_ends_when_it_is_buried_or_has_left_the_map() -> void:
	world.margin = 2
	paint(Rect2i(0, 0, 21, 21))
	var items: ScreeItems2D = add_items()
	var ends: Array[Array] = record(items.ended)
	items.spawn_many([Vector2(168, 168), Vector2(168, 350)])
	steps(60)
	equal(ends[0][0].reasons[0], ScreeItemEvents.Reason.BURIED)
	equal(ends[1][0].reasons[0], ScreeItemEvents.Reason.LEFT_MAP)
	equal(items.get_count(), 0)


func test_pickup_delay() -> void:
	add_magnet(Vector2.ZERO)
	var items: ScreeItems2D = add_shots({pickup_delay = 0.5})
	items.spawn(Vector2.ZERO)
	steps(28)
	equal(items.get_count(), 1)
	steps(4)
	equal(items.get_count(), 0)


func test_burst_is_an_even_fan() -> void:
	var items: ScreeItems2D = add_shots()
	var ring: PackedVector2Array = items.get_velocities(items.burst(Vector2(5, 5), 4, 100))
	equal(ring.size(), 4)
	for i: int in 4:
		near(ring[i].length(), 100)
		near(absf(ring[i].angle_to(ring[i - 1])), PI / 2)
	var ids: PackedInt64Array = items.burst(Vector2(5, 5), 3, 100, Vector2(7, 0), 1)
	var fan: PackedVector2Array = items.get_velocities(ids)
	at(fan[1], Vector2(100, 0))
	near(fan[0].angle(), -fan[2].angle())
	check(absf(fan[0].angle()) > 0.3 and absf(fan[0].angle()) < 0.501)
	at(items.get_position_of(ids[2]), Vector2(5, 5))
	at(items.get_velocity_of(items.burst(Vector2.ZERO, 1, 100)[0]), Vector2(0, -100))


func test_a_burst_can_spread_its_speeds_evenly() -> void:
	var items: ScreeItems2D = add_shots()
	var ids: PackedInt64Array = items.burst(Vector2.ZERO, 100, 100, Vector2.RIGHT, 0, 0.5)
	var speeds: PackedVector2Array = items.get_velocities(ids)
	speeds.sort()
	for i: int in 100:
		at(speeds[i], Vector2(50 + i / 2.0, 0), 1.5)


func test_set_velocities() -> void:
	var items: ScreeItems2D = add_shots()
	var ids: PackedInt64Array = items.spawn_many([Vector2.ZERO, Vector2.ZERO])
	items.set_velocities(ids, [Vector2(10, 0), Vector2(0, 20)])
	steps(60)
	at(items.get_position_of(ids[0]), Vector2(10, 0))
	at(items.get_position_of(ids[1]), Vector2(0, 20))


func test_a_changed_field_applies_to_the_live_items_even_asleep() -> void:
	paint_room()
	var items: ScreeItems2D = add_items()
	var id: int = items.spawn(Vector2(50, 150), Vector2.ZERO, 9)
	steps(60)
	with(items, {gravity_scale = -1, size = Vector2(8, 8)})
	steps(60)
	at(items.get_position_of(id), Vector2(50, 4))
	equal([items.get_count(), items.get_user_data(id)], [1, 9])


func test_blast_items_throws_those_in_range_on_its_layers_and_in_sight() -> void:
	paint(Rect2i(0, 1, 1, 1))
	var items: ScreeItems2D = add_shots({layers = 2})
	var others: ScreeItems2D = add_shots({layers = 4})
	var ids: PackedInt64Array = items.spawn_many([Vector2(38, 0), Vector2(88, 0), Vector2(8, 40)])
	var other: int = others.spawn(Vector2(38, 0))
	world.blast_items(Vector2(8, 0), 50, 200, 2, true)
	equal(items.get_velocities(ids), PackedVector2Array([Vector2(200, 0), Vector2(), Vector2()]))
	at(others.get_velocity_of(other), Vector2.ZERO)
	world.blast_items(Vector2(8, 0), 50, 200, 2, false)
	at(items.get_velocity_of(ids[2]), Vector2(0, 200))


func _after_a_second(fields: Dictionary, velocity: Vector2) -> Vector2:
	var items: ScreeItems2D = add_items(fields)
	var id: int = items.spawn(Vector2.ZERO, velocity)
	steps(60)
	return items.get_position_of(id)
