extends WorldCase
## Items that report what they hit.


func test_a_hit_on_an_agent_tells_all_about_it() -> void:
	var agents: ScreeAgents2D = add_agents({layers = 2, health = 3})
	var target: int = agents.spawn(Vector2(100, 0))
	add_actor(Vector2(50, 0), {layers = 1})
	var shots: ScreeItems2D = add_shots({hits = 2})
	var calls: Array[Array] = record(shots.hit)
	var ends: Array[Array] = record(shots.ended)
	var id: int = shots.spawn(Vector2.ZERO, Vector2(60000, 0), 77)
	steps(2)
	var hits: ScreeHits = calls[0][0]
	equal([calls.size(), hits.size(), shots.get_count()], [1, 1, 0])
	equal([hits.ids[0], hits.user_data[0]], [id, 77])
	equal([hits.bodies[0], hits.body_user_data[0]], [target, 3])
	at(hits.positions[0], Vector2(92, 0))
	at(hits.velocities[0], Vector2(60000, 0))
	at(hits.normals[0], Vector2.LEFT)
	equal(ends[0][0].reasons[0], ScreeItemEvents.Reason.HIT)


func test_on_terrain() -> void:
	paint_room()
	# For each: the hits, the count and the speed along x after the shot has met the left wall.
	var outcomes: Dictionary[ScreeItems2D.Impact, Array] = {
		ScreeItems2D.Impact.IGNORE: [0, 1, 120],
		ScreeItems2D.Impact.REPORT: [1, 1, 120],
		ScreeItems2D.Impact.END: [1, 0, 0],
		ScreeItems2D.Impact.STICK: [1, 1, 0],
	}
	for impact: ScreeItems2D.Impact in outcomes:
		var shots: ScreeItems2D = add_shots({on_terrain = impact, bounce = 1})
		var calls: Array[Array] = record(shots.hit)
		var id: int = shots.spawn(Vector2(20, 40), Vector2(-120, 0))
		steps(20)
		var speed: int = roundi(shots.get_velocity_of(id).x) if shots.has(id) else 0
		equal([calls.size(), shots.get_count(), speed], outcomes[impact])
		for sent: Array in calls:
			equal([sent[0].bodies[0], sent[0].get_cell(0)], [0, Vector2i(-1, 2)])


func test_pierce_and_one_list_of_hits_for_two_kinds() -> void:
	var rats: ScreeAgents2D = add_agents({layers = 2})
	var ogres: ScreeAgents2D = add_agents({layers = 2, health = 5})
	rats.spawn_many([Vector2(30, 0), Vector2(90, 0), Vector2(120, 0)])
	var ogre: int = ogres.spawn(Vector2(60, 0))
	var shots: ScreeItems2D = add_shots({hits = 2, pierce = 2})
	shots.hit.connect(
		func(hits: ScreeHits) -> void:
			rats.damage(hits.bodies)
			ogres.damage(hits.bodies, 2)
	)
	shots.spawn(Vector2.ZERO, Vector2(60000, 0))
	steps(1)
	equal(rats.get_positions(rats.get_ids()), PackedVector2Array([Vector2(120, 0)]))
	equal(ogres.get_user_data(ogre), 3)


func test_rehit_after() -> void:
	add_actor(Vector2.ZERO, {size = Vector2(200, 200)})
	var shots: ScreeItems2D = add_shots({hits = 1, pierce = 100, rehit_after = 0.25})
	var calls: Array[Array] = record(shots.hit)
	shots.spawn(Vector2.ZERO, Vector2(30, 0))
	steps(55)
	equal(calls.size(), 4)


func test_bounces_off_bodies() -> void:
	add_actor(Vector2(30, 0))
	var shots: ScreeItems2D = add_shots({hits = 1, bounce = 0.5, bounces_off_bodies = true})
	var id: int = shots.spawn(Vector2.ZERO, Vector2(120, 0))
	steps(20)
	at(shots.get_velocity_of(id), Vector2(-60, 0))


func test_a_missile_homes_on_what_is_in_range() -> void:
	var area: ScreeArea2D = add_area(Vector2(0, 100), {layers = 2})
	for reach: float in [50.0, 200.0]:
		var shots: ScreeItems2D = add_shots({hits = 2, turn_rate = 6, homing_range = reach})
		var calls: Array[Array] = record(shots.hit)
		shots.spawn(Vector2.ZERO, Vector2(120, 0))
		steps(90)
		var struck: Array = calls.map(
			func(sent: Array) -> Node: return world.get_body_node(sent[0].bodies[0])
		)
		equal(struck, [area] if reach == 200 else [])
