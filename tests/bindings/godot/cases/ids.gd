extends WorldCase
## The calls that ScreeItems2D and ScreeAgents2D share. Each test runs on both.

const PLACES: PackedVector2Array = [Vector2(10, 20), Vector2(50, 20), Vector2(90, 20)]


func test_spawning_and_removing_keep_the_count() -> void:
	for group: Variant in [add_shots(), add_agents()]:
		equal([group.get_count(), group.spawn_many([]).size()], [0, 0])
		var ids: PackedInt64Array = group.spawn_many(PLACES)
		var last: int = group.spawn(Vector2(130, 20))
		equal(group.get_count(), 4)
		equal([group.remove(last), group.remove(last), group.has(last)], [true, false, false])
		equal(
			group.remove_many([ids[2], last, 0, ids[2], ids[0]]),
			PackedVector2Array([PLACES[2], PLACES[0]])
		)
		equal([group.get_count(), group.get_ids()], [1, ids.slice(1, 2)])
		group.clear()
		equal([group.get_count(), group.has(ids[1])], [0, false])


func test_positions_velocities_and_user_data() -> void:
	for group: Variant in [add_shots(), add_agents()]:
		var velocities: PackedVector2Array = [Vector2(1, 2), Vector2(3, 4), Vector2(5, 6)]
		var ids: PackedInt64Array = group.spawn_many(PLACES, velocities, [4, 5, 6])
		equal(Array(ids).map(group.get_user_data), [4, 5, 6])
		equal([group.get_positions(ids), group.get_velocities(ids)], [PLACES, velocities])
		for value: int in [-1, 9223372036854775807, 42]:
			group.set_user_data(ids[1], value)
			equal(group.get_user_data(ids[1]), value)
		group.place(ids[1], Vector2(-70, 80), Vector2(7, 8))
		at(group.get_position_of(ids[1]), Vector2(-70, 80))
		at(group.get_velocity_of(ids[1]), Vector2(7, 8))
		equal(group.get_user_data(ids[1]), 42)


func test_start_count_fills_the_start_area_once_for_each_reset() -> void:
	var area: Rect2 = Rect2(400, 280, 200, 40)
	var fields: Dictionary = {start_count = 100, start_area = area.size}
	for group: ScreeSwarm2D in [ScreeItems2D.new(), ScreeAgents2D.new()]:
		add(group, area.get_center(), fields)
		var places: Array = group.get_positions(group.get_ids())
		equal([group.get_count(), places.filter(area.has_point).size()], [100, 100])
		near(places.filter(Rect2(area.position, area.size / 2).has_point).size(), 25, 5)
		group.remove(group.get_ids()[0])
		group.layers = 2
		world.restore(world.save())
		world.rewind(world.take_snapshot())
		equal([group.get_count(), group.get_ids().size()], [99, 99])
		world.reset()
		equal([group.get_count(), group.get_ids().size()], [100, 100])


func test_stale_foreign_and_made_up_ids_are_skipped() -> void:
	var groups: Array = [add_shots(), add_shots(), add_agents(), add_agents()]
	var own: Array = groups.map(func(group: Variant) -> int: return group.spawn(Vector2.ZERO))
	var actor: ScreeActor2D = add_actor(Vector2(100, 0))
	for group: Variant in groups:
		context = group.name
		var stale: int = group.spawn(Vector2.ZERO)
		group.remove(stale)
		var ids: PackedInt64Array = own + [actor.get_id(), stale, 0, -1, 1 << 62]
		ids.remove_at(groups.find(group))
		var before: int = world.get_state_hash()
		for id: int in ids:
			check(not group.has(id) and not group.remove(id), "it took the id %x" % id)
		equal(group.remove_many(ids).size(), 0)
		if group is ScreeAgents2D:
			group.push(ids, [Vector2.ONE])
			group.steer(ids, [Vector2.ONE])
			equal(group.damage(ids).size(), 0)
		else:
			var velocities: PackedVector2Array = []
			velocities.resize(ids.size())
			velocities.fill(Vector2.ONE)
			group.set_velocities(ids, velocities)
		equal([group.get_count(), world.get_state_hash()], [1, before])
