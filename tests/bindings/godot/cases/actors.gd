extends WorldCase
## ScreeActor2D, as a stand-in for CharacterBody2D.

const StockPlayer: GDScript = preload("res://support/stock_player.gd")


func test_the_stock_script_falls_runs_and_jumps() -> void:
	paint_room()
	world.auto_step = true
	var player: ScreeActor2D = add(StockPlayer.new(), Vector2(50, 100), {size = Vector2(10, 10)})
	await frames(30)
	check(player.is_on_floor() and not player.is_on_wall() and not player.is_on_ceiling())
	at(player.position, Vector2(50, 155))
	at(player.velocity, Vector2.ZERO)

	Input.action_press("ui_right")
	await frames(10)
	at(player.position, Vector2(100, 155))
	await frames(50)
	Input.action_release("ui_right")
	at(player.position, Vector2(315, 155))
	check(player.is_on_wall())
	at(player.get_wall_normal(), Vector2.LEFT)

	Input.action_press("ui_accept")
	await frames(25)
	Input.action_release("ui_accept")
	near(player.position.y, 155 - 400.0 * 400.0 / (2 * 980), 4)
	check(not player.is_on_floor())


func test_a_move_reports_what_it_met() -> void:
	paint_room(new_tile([SQUARE], 5))
	var actor: ScreeActor2D = add_actor(Vector2(291, 150))
	check(not actor.move(Vector2(1, 1)))
	equal(actor.get_slide_collision_count(), 0)
	check(actor.move(Vector2(40, 40)))
	equal(actor.get_slide_collision_count(), 2)
	var first: ScreeCollision = actor.get_slide_collision(0)
	at(first.normal, Vector2.UP)
	at(first.position, Vector2(296, 160))
	equal(first.tag, 5)
	equal(first.body, 0)
	equal(actor.get_slide_collision(1).cell, Vector2i(20, 9))
	equal(actor.get_floor_tag(), 5)
	check(actor.touches(5) and not actor.touches(6))


func test_a_wall_on_the_left() -> void:
	paint_room()
	var actor: ScreeActor2D = add_actor(Vector2(50, 50))
	actor.move(Vector2(-100, 0))
	equal([actor.is_on_wall(), actor.is_on_floor()], [true, false])
	equal([actor.get_wall_normal(), actor.get_floor_normal()], [Vector2.RIGHT, Vector2.ZERO])


func test_a_ceiling_takes_only_the_upward_velocity() -> void:
	paint_room()
	world.auto_step = true
	var actor: ScreeActor2D = add_actor(Vector2(50, 8), {velocity = Vector2(60, -600)})
	await get_tree().physics_frame
	check(actor.move_and_slide())
	check(actor.is_on_ceiling())
	at(actor.position, Vector2(51, 5))
	at(actor.velocity, Vector2(60, 0))


func test_a_slope_keeps_the_speed_unless_it_is_over_max_slope() -> void:
	paint_room()
	paint(Rect2i(5, 9, 1, 1), new_tile([RAMP]))
	var actor: ScreeActor2D = add_actor(Vector2(70, 155), {max_slope = 0.9})
	actor.move(Vector2(13, 1))
	at(actor.position, Vector2(75, 155))
	check(actor.is_on_wall())
	actor.max_slope = 1.1
	actor.move(Vector2(8, 1))
	at(actor.position, Vector2(83, 147))
	at(actor.get_floor_normal(), Vector2(-1, -1).normalized())


func test_step_up_and_floor_snap_take_a_ledge_of_their_height() -> void:
	paint_room()
	paint(Rect2i(5, 9, 1, 1), new_tile([rectangle(0, 0.75, 1, 1)]))
	var actor: ScreeActor2D = add_actor(Vector2(70, 155), {step_up = 3})
	actor.move(Vector2(18, 0))
	at(actor.position, Vector2(75, 155))
	actor.step_up = 4
	actor.move(Vector2(13, 0))
	at(actor.position, Vector2(88, 151))
	for snap: float in [3.0, 4.0]:
		actor.teleport(Vector2(88, 151))
		actor.floor_snap = snap
		actor.move(Vector2(15, 0))
		at(actor.position, Vector2(103, 155 if snap == 4 else 151))


func test_corner_nudge_slips_past_a_ceiling() -> void:
	paint(Rect2i(0, 0, 1, 1))
	var actor: ScreeActor2D = add_actor(Vector2(18, 30), {corner_nudge = 2})
	actor.move(Vector2(0, -20))
	at(actor.position, Vector2(18, 21))
	actor.corner_nudge = 3
	actor.move(Vector2(0, -11))
	at(actor.position, Vector2(21, 10))


func test_drop_through_passes_one_ledge_and_ignore_one_way_all() -> void:
	paint_room()
	var ledge: Vector2i = new_tile([SQUARE], 0, true)
	for row: int in [2, 4, 6]:
		paint(Rect2i(0, row, 5, 1), ledge)
	var actor: ScreeActor2D = add_actor(Vector2(40, 10))
	actor.move(Vector2(0, 200))
	near(actor.position.y, 27)
	actor.drop_through = true
	actor.move(Vector2(0, 200))
	near(actor.position.y, 59)
	with(actor, {drop_through = false, ignore_one_way = true})
	actor.move(Vector2(0, 200))
	near(actor.position.y, 155)


func test_footing_up_stands_on_the_ceiling() -> void:
	paint_room()
	var actor: ScreeActor2D = add_actor(Vector2(50, 50), {footing = ScreeNode2D.Footing.UP})
	actor.move(Vector2(0, -100))
	check(actor.is_on_floor() and not actor.is_on_ceiling())
	at(actor.get_floor_normal(), Vector2.DOWN)


func test_with_no_footing_a_slope_is_a_diagonal_wall() -> void:
	paint(Rect2i(0, 0, 1, 1), new_tile([RAMP]))
	var actor: ScreeActor2D = add_actor(Vector2(-1, 7), {footing = ScreeNode2D.Footing.NONE})
	actor.move(Vector2(4, 0))
	at(actor.position, Vector2(1, 5))


func test_a_crate_stops_an_actor_or_is_pushed_or_passed() -> void:
	paint_room()
	var actor: ScreeActor2D = add_actor(Vector2(50, 155))
	var crate: ScreeActor2D = add_actor(Vector2(70, 155), {layers = 2})
	actor.move(Vector2(30, 0))
	near(actor.position.x, 60)
	equal(actor.get_slide_collision(0).collider, crate)
	actor.pushes = 2
	actor.move(Vector2(30, 0))
	steps(1)
	near(actor.position.x, 90)
	near(crate.position.x, 100)
	with(actor, {pushes = 0, collides_with = 1})
	actor.move(Vector2(30, 0))
	near(actor.position.x, 120)


func test_a_pushed_crate_moves_on_from_its_new_place() -> void:
	paint_room()
	var actor: ScreeActor2D = add_actor(Vector2(50, 155), {pushes = 2})
	var crate: ScreeActor2D = add_actor(Vector2(60, 155), {layers = 2})
	for i: int in 10:
		actor.move(Vector2(2, 4))
		crate.move(Vector2(0, 4))
		steps(1)
	at(crate.position, Vector2(80, 155))


func test_a_belt_carries_an_actor() -> void:
	paint_room(new_tile([SQUARE], 1))
	set_tag_material(1, {surface_speed = 60})
	world.auto_step = true
	var player: ScreeActor2D = add(StockPlayer.new(), Vector2(50, 155), {size = Vector2(10, 10)})
	await frames(5)
	var start: float = player.position.x
	await frames(30)
	near(player.position.x - start, 30, 0.1)
	at(player.velocity, Vector2.ZERO)


func test_setting_the_position_teleports() -> void:
	paint_room()
	var actor: ScreeActor2D = add_actor(Vector2(50, 50))
	actor.move(Vector2(1, 0))
	actor.position = Vector2(400, 50)
	actor.move(Vector2(1, 0))
	at(actor.position, Vector2(401, 50))
	actor.position = Vector2(100, 100)
	steps(1)
	at(world.get_body_position(actor.get_id()), Vector2(100, 100))


func test_size_layers_and_enabled_change_at_run_time() -> void:
	var wall: ScreeActor2D = add_actor(Vector2(100, 0))
	near(world.cast_ray(Vector2.ZERO, Vector2(200, 0), 1).position.x, 95)
	with(wall, {size = Vector2(40, 10), layers = 1 << 31})
	check(world.cast_ray(Vector2.ZERO, Vector2(200, 0), 1) == null)
	near(world.cast_ray(Vector2.ZERO, Vector2(200, 0), 1 << 31).position.x, 80)
	wall.enabled = false
	check(world.cast_ray(Vector2.ZERO, Vector2(200, 0)) == null)
	wall.enabled = true
	equal(world.cast_ray(Vector2.ZERO, Vector2(200, 0)).collider, wall)


func test_get_gravity_is_the_worlds() -> void:
	world.gravity = Vector2(3, 4)
	at(add_actor(Vector2.ZERO).get_gravity(), Vector2(3, 4))
