extends WorldCase
## ScreePlatform2D follows its position, and carries, pushes and crushes.


func test_an_animated_lift_carries_an_actor_an_item_and_an_agent() -> void:
	world.auto_step = true
	for mode: AnimationMixer.AnimationCallbackModeProcess in [
		AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS,
		AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE,
	]:
		var start: Vector2 = Vector2(300 * mode, 100)
		var lift: ScreePlatform2D = add_platform(start, {size = Vector2(80, 10)})
		var rider: ScreeActor2D = add_actor(start + Vector2(0, -10))
		var items: ScreeItems2D = add_items()
		var item: int = items.spawn(start + Vector2(20, -7))
		var agents: ScreeAgents2D = add_agents({footing = ScreeNode2D.Footing.DOWN})
		var agent: int = agents.spawn(start + Vector2(-20, -11))
		await frames(2)
		_animate(lift, start + Vector2(60, -30), mode)
		await frames(35)
		at(lift.position, start + Vector2(60, -30))
		at(rider.position, start + Vector2(60, -40))
		at(items.get_position_of(item), start + Vector2(80, -37))
		at(agents.get_position_of(agent), start + Vector2(40, -41))


func test_a_platform_follows_its_parent() -> void:
	var arm: Node2D = add(Node2D.new(), Vector2(100, 100))
	add(ScreePlatform2D.new(), Vector2.ZERO, {size = Vector2(40, 10)}, arm)
	var rider: ScreeActor2D = add_actor(Vector2(100, 90))
	steps(1)
	arm.position += Vector2(7, 3)
	steps(1)
	at(rider.position, Vector2(107, 93))


func test_what_a_rider_holds_keeps_up_with_it() -> void:
	var lift: ScreePlatform2D = add_platform(Vector2(100, 100))
	var rider: ScreeActor2D = add_actor(Vector2(100, 90))
	var shield: ScreeArea2D = add(ScreeArea2D.new(), Vector2(0, -20), {}, rider)
	add(ScreeMagnet2D.new(), Vector2.ZERO, {pull_range = 0, pickup_range = 5}, rider)
	var items: ScreeItems2D = add_shots()
	items.spawn(Vector2(130, 90))
	steps(1)
	lift.position.x = 130
	steps(1)
	at(world.get_body_position(shield.get_id()), Vector2(130, 70))
	equal(items.get_count(), 0)


func test_a_teleport_leaves_the_rider_behind() -> void:
	var lift: ScreePlatform2D = add_platform(Vector2(100, 100))
	var rider: ScreeActor2D = add_actor(Vector2(100, 90))
	steps(1)
	lift.teleport(Vector2(200, 100))
	steps(1)
	at(rider.position, Vector2(100, 90))
	at(world.get_body_position(lift.get_id()), Vector2(200, 100))


func test_one_that_is_placed_after_it_is_added_or_enabled_pushes_nothing_on_the_way() -> void:
	var actor: ScreeActor2D = add_actor(Vector2(100, 0))
	var lift: ScreePlatform2D = add_platform(Vector2.ZERO)
	for x: float in [200.0, 0.0]:
		lift.enabled = true
		check(lift.get_id() != 0)
		lift.position.x = x
		steps(1)
		lift.enabled = false
		steps(1)
		at(actor.position, Vector2(100, 0))


func test_one_way_is_passed_from_below() -> void:
	var lift: ScreePlatform2D = add_platform(Vector2(100, 100))
	var actor: ScreeActor2D = add_actor(Vector2(100, 150))
	actor.move(Vector2(0, -100))
	near(actor.position.y, 110)
	lift.one_way = true
	actor.move(Vector2(0, -100))
	near(actor.position.y, 10)
	actor.move(Vector2(0, 200))
	near(actor.position.y, 90)


func test_a_solid_pushes_and_then_crushes() -> void:
	paint_room()
	var press: ScreePlatform2D = add_platform(Vector2(250, 100), {size = Vector2(40, 100)})
	var actor: ScreeActor2D = add_actor(Vector2(290, 80))
	var agents: ScreeAgents2D = add_agents()
	var id: int = agents.spawn(Vector2(290, 120))
	var actor_crushes: Array[Array] = record(actor.crushed)
	var agent_crushes: Array[Array] = record(agents.crushed)
	steps(1)
	press.position.x = 280
	steps(1)
	near(actor.position.x, 305)
	equal(actor_crushes.size() + agent_crushes.size(), 0)
	press.position.x = 296
	steps(1)
	equal(actor_crushes.size(), 1)
	equal(agent_crushes, [[PackedInt64Array([id])]])


func _animate(node: Node2D, to: Vector2, mode: AnimationMixer.AnimationCallbackModeProcess) -> void:
	var animation: Animation = Animation.new()
	animation.length = 0.5
	animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(0, ".:position")
	animation.track_insert_key(0, 0, node.position)
	animation.track_insert_key(0, 0.5, to)
	var library: AnimationLibrary = AnimationLibrary.new()
	library.add_animation("go", animation)
	var player: AnimationPlayer = AnimationPlayer.new()
	player.callback_mode_process = mode
	player.add_animation_library("", library)
	node.add_child(player)
	player.play("go")
