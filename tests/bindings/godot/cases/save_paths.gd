extends WorldCase
## How a restore finds the nodes that a script made and did not name.

const SLIME: PackedScene = preload("res://support/slime.tscn")


func test_they_go_by_their_order_as_children() -> void:
	for make: Callable in [ScreeActor2D.new, SLIME.instantiate, _make_nested]:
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


func test_an_instance_that_was_given_a_name_goes_by_that() -> void:
	add(SLIME.instantiate(), Vector2(10, 0), {name = "King"})
	_add_all(SLIME.instantiate, [50])
	var bytes: PackedByteArray = world.save()
	new_world()
	var fresh: Array[Node2D] = _add_all(SLIME.instantiate, [0])
	fresh.append(add(SLIME.instantiate(), Vector2.ZERO, {name = "King"}))
	check(world.restore(bytes))
	equal(_places_of(fresh), [50, 10])


func test_an_instance_can_stand_in_for_one_that_was_placed_in_the_editor() -> void:
	var old: Node2D = _add_all(SLIME.instantiate, [10])[0]
	old.owner = world
	var bytes: PackedByteArray = world.save()
	old.free()
	var fresh: Array[Node2D] = _add_all(SLIME.instantiate, [0])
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
	_add_all(SLIME.instantiate, [10, 50, 90])
	var bytes: PackedByteArray = world.save()
	new_world()
	var fresh: Array[Node2D] = _add_all(SLIME.instantiate, [0, 0])
	expect_warning("nodes: @Slime@2", func() -> void: check(world.restore(bytes)))
	equal(_places_of(fresh), [10, 50])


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
