extends WorldCase
## When the world steps.


class Watcher:
	extends Node2D
	var events: Array[String] = []

	func _physics_process(_delta: float) -> void:
		events.append("script")


func test_it_steps_once_a_tick_after_the_scripts_unless_auto_step_is_off() -> void:
	var watcher: Watcher = add(Watcher.new(), Vector2.ZERO, {}, self)
	world.stepped.connect(func() -> void: watcher.events.append("step"))
	await frames(1)
	world.auto_step = true
	await frames(2)
	equal(watcher.events, ["script", "script", "step", "script", "step"])


func test_nothing_moves_while_paused() -> void:
	world.auto_step = true
	var shots: ScreeItems2D = add_shots()
	var id: int = shots.spawn(Vector2.ZERO, Vector2(60, 0))
	await frames(5)
	get_tree().paused = true
	await frames(5)
	at(shots.get_position_of(id), Vector2(5, 0))
	get_tree().paused = false
	await frames(5)
	at(shots.get_position_of(id), Vector2(10, 0))
	world.process_mode = PROCESS_MODE_DISABLED
	await frames(5)
	at(shots.get_position_of(id), Vector2(10, 0))
	world.process_mode = PROCESS_MODE_ALWAYS
	get_tree().paused = true
	await frames(5)
	at(shots.get_position_of(id), Vector2(15, 0))


func test_time_scale_slows_it() -> void:
	world.auto_step = true
	var shots: ScreeItems2D = add_shots()
	var id: int = shots.spawn(Vector2.ZERO, Vector2(60, 0))
	Engine.time_scale = 0.5
	await frames(10)
	Engine.time_scale = 1
	at(shots.get_position_of(id), Vector2(5, 0))


func test_debug_draw_does_not_change_the_result() -> void:
	paint_room(new_tile([RAMP]))
	add_actor(Vector2(50, 50))
	add_magnet(Vector2(50, 50), {pull_range = INF})
	add_items().spawn(Vector2(100, 50))
	add_agents().spawn(Vector2(150, 50))
	var before: int = world.get_state_hash()
	world.debug_draw = true
	await frames(2)
	equal(world.get_state_hash(), before)


func test_threads_do_not_change_the_result() -> void:
	var hashes: Array[int] = []
	for threads: int in [1, 2]:
		new_world()
		world.threads = threads
		paint_room()
		add_items({bounce = 0.9}).burst(Vector2(100, 100), 40000, 300)
		steps(5)
		hashes.append(world.get_state_hash())
	equal(hashes[0], hashes[1])


func test_a_script_may_override_the_callbacks_without_super() -> void:
	world.free()
	var game: ScreeWorld2D = add(_scripted("ScreeWorld2D"), Vector2.ZERO, {}, self)
	var actor: ScreeActor2D = add(_scripted("ScreeActor2D"), Vector2(500, 0), {}, game)
	var area: ScreeArea2D = add(_scripted("ScreeArea2D"), Vector2(500, 0), {}, game)
	var lift: ScreePlatform2D = add(_scripted("ScreePlatform2D"), Vector2(-500, 0), {}, game)
	add(_scripted("ScreeMagnet2D"), Vector2.ZERO, {}, game)
	var items: ScreeItems2D = add(_scripted("ScreeItems2D"), Vector2.ZERO, {}, game)
	var agents: ScreeAgents2D = add(_scripted("ScreeAgents2D"), Vector2.ZERO, {goal = actor}, game)
	agents.texture = new_texture(Vector2i(8, 8))
	items.spawn(Vector2(40, 0))
	var id: int = agents.spawn(Vector2(100, 0))
	lift.position.y = 50
	await frames(20)
	equal([items.get_count(), area.get_overlapping_bodies()], [0, [actor]])
	at(game.get_body_position(lift.get_id()), Vector2(-500, 50))
	check(agents.get_position_of(id).x > 110)
	equal(agents.get_multimesh().visible_instance_count, 1)


func _scripted(base: String) -> Node2D:
	var script: GDScript = GDScript.new()
	script.source_code = "extends %s\n" % base
	for callback: String in [
		"_init()",
		"_enter_tree()",
		"_ready()",
		"_exit_tree()",
		"_draw()",
		"_notification(_w: int)",
		"_process(_delta: float)",
		"_physics_process(_delta: float)",
	]:
		script.source_code += "func %s -> void: pass\n" % callback
	script.reload()
	return script.new()
