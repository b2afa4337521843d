extends WorldCase
## ScreeMagnet2D pulls items in and picks them up.


func test_it_pulls_within_its_range_at_its_speed_and_collects() -> void:
	var magnet: ScreeMagnet2D = add_magnet(
		Vector2.ZERO, {pull_range = 100, pickup_range = 31, speed = 120}
	)
	var items: ScreeItems2D = add_shots()
	var taken: Array[Array] = record(magnet.collected)
	var given: Array[Array] = record(items.collected)
	var ends: Array[Array] = record(items.ended)
	var ids: PackedInt64Array = items.spawn_many([Vector2(90, 0), Vector2(110, 0)], [], [7, 8])
	steps(28)
	at(items.get_position_of(ids[0]), Vector2(34, 0))
	steps(3)
	equal([taken.size(), given.size(), ends.size(), items.get_count()], [1, 1, 1, 1])
	for events: ScreeItemEvents in [taken[0][0], given[0][0], ends[0][0]]:
		equal([events.size(), events.source], [1, items])
		equal([events.ids[0], events.user_data[0]], [ids[0], 7])
		equal(events.reasons[0], ScreeItemEvents.Reason.COLLECTED)
	at(items.get_position_of(ids[1]), Vector2(110, 0))


func test_each_magnet_is_told_of_its_own_items_by_kind() -> void:
	var left: Array[Array] = record(add_magnet(Vector2.ZERO).collected)
	var right: Array[Array] = record(add_magnet(Vector2(1000, 0)).collected)
	var coins: ScreeItems2D = add_shots()
	var gems: ScreeItems2D = add_shots()
	coins.spawn_many([Vector2.ZERO, Vector2(1000, 0), Vector2.ZERO])
	gems.spawn(Vector2.ZERO)
	steps(1)
	var summary: Callable = func(sent: Array) -> Array: return [sent[0].source, sent[0].size()]
	equal(left.map(summary), [[coins, 2], [gems, 1]])
	equal(right.map(summary), [[coins, 1]])


func test_no_signal_names_a_source_that_an_earlier_handler_has_freed() -> void:
	var coins: ScreeItems2D = add_shots()
	coins.spawn_many([Vector2.ZERO, Vector2(1000, 0)])
	add_magnet(Vector2.ZERO).collected.connect(
		func(items: ScreeItemEvents) -> void: items.source.free()
	)
	var later: Array[Array] = record(add_magnet(Vector2(1000, 0)).collected)
	steps(1)
	equal([is_instance_valid(coins), later], [false, []])


func test_attracts_and_enabled() -> void:
	var magnet: ScreeMagnet2D = add_magnet(Vector2.ZERO, {attracts = 2, enabled = false})
	var coins: ScreeItems2D = add_shots({layers = 2})
	var junk: ScreeItems2D = add_shots({layers = 4})
	coins.spawn(Vector2.ZERO)
	junk.spawn(Vector2.ZERO)
	steps(2)
	equal([coins.get_count(), junk.get_count()], [1, 1])
	magnet.enabled = true
	steps(2)
	equal([coins.get_count(), junk.get_count()], [0, 1])


func test_by_default_it_leaves_bullets_alone() -> void:
	add_magnet(Vector2.ZERO)
	var shots: ScreeItems2D = add_shots({hits = 2})
	var id: int = shots.spawn(Vector2.ZERO)
	steps(2)
	check(shots.has(id))


func test_it_follows_its_parent_and_drops_what_falls_behind() -> void:
	var hero: ScreeActor2D = add_actor(Vector2.ZERO)
	add(ScreeMagnet2D.new(), Vector2.ZERO, {speed = 60, release_range = 150}, hero)
	var items: ScreeItems2D = add_shots()
	var id: int = items.spawn(Vector2(100, 0))
	steps(10)
	hero.move(Vector2(-100, 0))
	steps(10)
	at(items.get_position_of(id), Vector2(90, 0), 1.1)


func test_one_that_does_not_collect_offers_an_item_again_after_release() -> void:
	var arrived: Array[Array] = record(add_magnet(Vector2.ZERO, {collects = false}).arrived)
	var items: ScreeItems2D = add_shots()
	var ends: Array[Array] = record(items.ended)
	var id: int = items.spawn(Vector2(30, 0))
	steps(20)
	equal([arrived.size(), ends.size(), items.get_count()], [1, 0, 1])
	items.release(id, 0.5)
	steps(28)
	equal(arrived.size(), 1)
	steps(5)
	equal(arrived.size(), 2)
