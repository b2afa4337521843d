extends WorldCase
## How a restore finds the nodes that a script made and did not name.

const SLIME: PackedScene = preload("res://support/slime.tscn")


func test_they_go_by_their_order_as_children() -> void:
	for make: Callable in [_make_actor, SLIME.instantiate, _make_nested]:
		new_world()
		var old: Array[Node2D] = _add_all(make, [10, 50, 90])
		world.remove_child(old[0])
		world.add_child(old[0])
		world.move_child(old[0], 2)
		var bytes: PackedByteArray = world.save()
		new_world()
		world.add_child(Node2D.new())
		world.add_child(ScreeArea2D.new())
		var fresh: Array[Node2D] = _add_all(make, [0, 0, 0])
		check(world.restore(bytes))
		equal(_places_of(fresh), [50, 10, 90])


func test_the_instance_with_the_scene_s_own_name_may_have_gone() -> void:
	_add_all(SLIME.instantiate, [10, 50, 90])[0].free()
	var bytes: PackedByteArray = world.save()
	new_world()
	var fresh: Array[Node2D] = _add_all(SLIME.instantiate, [0, 0])
	check(world.restore(bytes))
	equal(_places_of(fresh), [50, 90])


func test_instances_that_were_given_names_go_by_those() -> void:
	add(SLIME.instantiate(), Vector2(10, 0), {name = "King"})
	add(SLIME.instantiate(), Vector2(50, 0), {name = "Queen"})
	var bytes: PackedByteArray = world.save()
	new_world()
	var fresh: Array[Node2D] = []
	for title: String in ["Queen", "Knave", "King"]:
		fresh.append(add(SLIME.instantiate(), Vector2.ZERO, {name = title}))
	check(world.restore(bytes))
	equal(_places_of(fresh), [50, 0, 10])


func test_the_very_same_nodes_keep_their_states_in_any_order() -> void:
	var nodes: Array[Node2D] = _add_all(SLIME.instantiate, [10, 50, 90])
	var bytes: PackedByteArray = world.save()
	nodes[0].move_to_front()
	check(world.restore(bytes))
	equal(_places_of(nodes), [10, 50, 90])


func test_one_that_was_about_to_be_freed_shifts_no_other() -> void:
	var old: Array[Node2D] = _add_all(SLIME.instantiate, [10, 50, 90])
	old.pop_front().queue_free()
	var bytes: PackedByteArray = world.save()
	await frames(2)
	expect_warning("nodes: Slime$", func() -> void: check(world.restore(bytes)))
	equal(_places_of(old), [50, 90])
	new_world()
	var fresh: Array[Node2D] = _add_all(SLIME.instantiate, [0, 0])
	expect_warning("nodes: Slime$", func() -> void: check(world.restore(bytes)))
	equal(_places_of(fresh), [50, 90])


func test_a_respawn_stands_in_though_godot_has_renamed_it() -> void:
	var old: Node2D = add(SLIME.instantiate(), Vector2(10, 0), {name = "Player"})
	var bytes: PackedByteArray = world.save()
	old.queue_free()
	var fresh: Array[Node2D] = [with(SLIME.instantiate(), {name = "Player"})]
	world.add_child(fresh[0])
	check(world.restore(bytes))
	equal(_places_of(fresh), [10])


func test_those_that_are_about_to_be_freed_do_not_count() -> void:
	var old: Array[Node2D] = _add_all(SLIME.instantiate, [10, 50])
	var bytes: PackedByteArray = world.save()
	for node: Node in old:
		node.queue_free()
	var fresh: Array[Node2D] = _add_all(SLIME.instantiate, [0, 0])
	check(world.restore(bytes))
	await frames(2)
	equal(_places_of(fresh), [10, 50])
	equal(world.get_bodies_in(Rect2(-50, -50, 200, 100)).size(), 2)


func test_with_too_few_the_last_is_missed() -> void:
	var last: String = _add_all(SLIME.instantiate, [10, 50, 90])[2].name
	var bytes: PackedByteArray = world.save()
	new_world()
	var fresh: Array[Node2D] = _add_all(SLIME.instantiate, [0, 0])
	expect_warning("nodes: %s$" % last, func() -> void: check(world.restore(bytes)))
	equal(_places_of(fresh), [10, 50])


func _make_actor() -> Node2D:
	return ScreeActor2D.new()


func _make_nested() -> Node2D:
	var holder: Node2D = Node2D.new()
	holder.add_child(ScreeActor2D.new())
	return holder


func _add_all(make: Callable, places: Array[float]) -> Array[Node2D]:
	var nodes: Array[Node2D] = []
	for x: float in places:
		nodes.append(make.call())
		_actor_of(nodes[-1]).position.x = x
		world.add_child(nodes[-1])
	return nodes


func _actor_of(node: Node2D) -> Node2D:
	return node if node is ScreeActor2D else node.get_child(0)


func _places_of(nodes: Array[Node2D]) -> Array:
	return nodes.map(func(node: Node2D) -> int: return roundi(_actor_of(node).position.x))
