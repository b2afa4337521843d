extends WorldCase
## ScreeAgents2D: steering, goals, crowds, walkers and health.

const WALKER: Dictionary = {footing = ScreeNode2D.Footing.DOWN}
const RIGHTWARD: Dictionary = {footing = ScreeNode2D.Footing.DOWN, heading = Vector2.RIGHT}


func test_heading_speed_and_acceleration() -> void:
	at(_walk({heading = Vector2(0, -5), speed = 40}, Vector2.ZERO, 60), Vector2(0, -40), 1)
	at(_walk({heading = Vector2.RIGHT, acceleration = 30}, Vector2.ZERO, 60), Vector2(15, 0), 1)


func test_they_follow_a_goal_as_it_moves_and_changes() -> void:
	var goal: Node2D = add(Node2D.new(), Vector2(100, 0))
	var agents: ScreeAgents2D = add_agents({goal = goal, stop_range = 20})
	var id: int = agents.spawn(Vector2.ZERO)
	steps(120)
	at(agents.get_position_of(id), Vector2(80, 0), 1.1)
	goal.position = Vector2(80, 70)
	steps(120)
	at(agents.get_position_of(id), Vector2(80, 50), 2)
	agents.goal = add(Node2D.new(), Vector2(0, 50))
	steps(120)
	at(agents.get_position_of(id), Vector2(20, 50), 2)
	with(agents, {goal = null, heading = Vector2.UP})
	steps(30)
	at(agents.get_position_of(id), Vector2(20, 20), 3)


func test_kinds_that_share_a_goal_keep_it_when_one_goes() -> void:
	var goal: Node2D = add(Node2D.new(), Vector2(100, 0))
	var kinds: Array[ScreeAgents2D] = []
	for i: int in 3:
		kinds.append(add_agents({goal = goal}))
	var id: int = kinds[2].spawn(Vector2.ZERO)
	kinds[0].free()
	kinds[1].goal = null
	goal.position = Vector2(0, 100)
	steps(30)
	at(kinds[2].get_position_of(id), Vector2(0, 30), 1)


func test_old_goals_do_not_pile_up() -> void:
	var agents: ScreeAgents2D = add_agents()
	var sizes: Array[int] = []
	for i: int in 6:
		agents.goal = [world, map][i % 2]
		sizes.append(world.save().size())
	equal(sizes[5], sizes[3])


func test_they_go_round_a_wall_within_path_range_and_ghosts_through_it() -> void:
	paint_room()
	paint(Rect2i(5, 0, 1, 7))
	var goal: Node2D = add(Node2D.new(), Vector2(136, 40))
	at(_walk({goal = goal}, Vector2(40, 40), 300), goal.position, 2)
	at(_walk({goal = goal, path_range = 0}, Vector2(40, 40), 300), Vector2(74, 40), 1)
	at(_walk({goal = goal, ghost = true}, Vector2(40, 40), 60), Vector2(100, 40), 1)


func test_size_and_collides_with() -> void:
	add_actor(Vector2(40, 0), {layers = 2})
	at(_walk({heading = Vector2.RIGHT, size = Vector2(20, 8)}, Vector2.ZERO, 60), Vector2(25, 0))
	at(_walk({heading = Vector2.RIGHT, collides_with = 1}, Vector2.ZERO, 60), Vector2(60, 0), 1)


func test_a_crowd_parts_by_mass_and_crowds_with() -> void:
	var heavy: ScreeAgents2D = add_agents({mass = 1e6})
	var light: ScreeAgents2D = add_agents()
	var aloof: ScreeAgents2D = add_agents({crowds_with = 0})
	var ids: Array[int] = [
		heavy.spawn(Vector2.ZERO), light.spawn(Vector2(4, 0)), aloof.spawn(Vector2(-4, 0))
	]
	steps(60)
	at(heavy.get_position_of(ids[0]), Vector2.ZERO, 0.1)
	check(light.get_position_of(ids[1]).x > 11)
	at(aloof.get_position_of(ids[2]), Vector2(-4, 0))


func test_walkers_fall() -> void:
	at(_walk(WALKER.merged({gravity_scale = 0.1}), Vector2.ZERO, 60), Vector2(0, 49), 1)
	at(_walk(WALKER.merged({max_fall_speed = 20}), Vector2.ZERO, 60), Vector2(0, 20), 1)
	at(_walk({footing = ScreeNode2D.Footing.UP}, Vector2.ZERO, 30), Vector2(0, -122.5), 5)


func test_walkers_land_or_float() -> void:
	paint_room()
	paint(Rect2i(0, 5, 20, 5), new_tile([], 2))
	set_tag_material(2, {density = 1, drag = 3})
	near(_walk(WALKER.merged({density = 0.5}), Vector2(50, 120), 300).y, 80, 7)
	var agents: ScreeAgents2D = add_agents(WALKER)
	var id: int = agents.spawn(Vector2(50, 120))
	check(not agents.is_on_floor(id))
	steps(120)
	check(agents.is_on_floor(id))
	at(agents.get_position_of(id), Vector2(50, 154))


func test_walkers_step_jump_or_turn_at_a_wall() -> void:
	paint_room()
	paint(Rect2i(5, 9, 15, 1))
	at(_walk(RIGHTWARD, Vector2(44, 154), 60), Vector2(44, 154), 3)
	at(_walk(RIGHTWARD.merged({step_up = 16}), Vector2(44, 154), 60), Vector2(104, 138), 2)
	near(_walk(RIGHTWARD.merged({jump_speed = 250}), Vector2(44, 154), 90).y, 138)


func test_turns_at_ledges() -> void:
	paint(Rect2i(0, 0, 4, 1))
	near(_walk(RIGHTWARD.merged({turns_at_ledges = true}), Vector2(32, -6), 120).y, -6)
	check(_walk(RIGHTWARD, Vector2(32, -6), 120).y > 100)


func test_send_to_goal_undoes_steer() -> void:
	var agents: ScreeAgents2D = add_agents({goal = add(Node2D.new(), Vector2(500, 0))})
	var ids: PackedInt64Array = agents.spawn_many([Vector2.ZERO, Vector2(100, 0)])
	agents.steer(ids, [Vector2.ZERO])
	agents.send_to_goal([ids[1], 12345])
	steps(60)
	at(agents.get_position_of(ids[0]), Vector2.ZERO)
	at(agents.get_position_of(ids[1]), Vector2(160, 0), 1)


func test_another_path_range_does_not_undo_steer() -> void:
	var agents: ScreeAgents2D = add_agents({goal = add(Node2D.new(), Vector2(500, 0))})
	var ids: PackedInt64Array = agents.spawn_many([Vector2.ZERO, Vector2(100, 0)])
	agents.steer([ids[0]], [Vector2.LEFT])
	agents.path_range = 999
	steps(60)
	at(agents.get_position_of(ids[0]), Vector2(-60, 0), 1)
	at(agents.get_position_of(ids[1]), Vector2(160, 0), 1)


func test_push_and_steer_take_one_value_or_one_each() -> void:
	var agents: ScreeAgents2D = add_agents()
	var ids: PackedInt64Array = agents.spawn_many([Vector2.ZERO, Vector2(100, 0)])
	agents.push(ids, [Vector2(5, 0)])
	agents.push(ids, [Vector2(0, 1), Vector2(0, 2)])
	equal(agents.get_velocities(ids), PackedVector2Array([Vector2(5, 1), Vector2(5, 2)]))
	agents.steer(ids, [Vector2.UP, Vector2.DOWN])
	steps(30)
	agents.steer(ids, [Vector2.LEFT])
	steps(30)
	at(agents.get_position_of(ids[0]), Vector2(-30, -30), 1)
	at(agents.get_position_of(ids[1]), Vector2(70, 30), 1)


func test_damage_removes_those_with_no_health_left() -> void:
	var agents: ScreeAgents2D = add_agents({health = 3})
	var ids: PackedInt64Array = agents.spawn_many([Vector2(10, 0), Vector2(50, 0)])
	equal(agents.damage(ids), PackedVector2Array())
	equal(agents.damage([ids[1], ids[1], ids[1]]), PackedVector2Array([Vector2(50, 0)]))
	equal([agents.get_count(), agents.get_user_data(ids[0])], [1, 2])
	equal(agents.damage(ids, 100), PackedVector2Array([Vector2(10, 0)]))
	equal(agents.get_count(), 0)


func test_a_changed_field_applies_to_the_live_agents_and_keeps_their_health() -> void:
	var agents: ScreeAgents2D = add_agents({heading = Vector2.RIGHT, health = 5})
	var id: int = agents.spawn(Vector2.ZERO)
	agents.damage([id])
	steps(30)
	with(agents, {speed = 120, layers = 4})
	steps(30)
	at(agents.get_position_of(id), Vector2(90, 0), 1)
	equal(world.find_bodies(Vector2.ZERO, 200, 4), PackedInt64Array([id]))
	equal([agents.get_count(), agents.get_user_data(id)], [1, 4])


# Where a lone agent is after some steps.
func _walk(fields: Dictionary, start: Vector2, count: int) -> Vector2:
	var agents: ScreeAgents2D = add_agents(fields)
	var id: int = agents.spawn(start)
	steps(count)
	return agents.remove_many([id])[0]
