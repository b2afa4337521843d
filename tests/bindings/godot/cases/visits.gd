extends WorldCase
## Each entry to an area has one exit, however the visit ends.

var _area: ScreeArea2D
var _actor: ScreeActor2D
var _agents: ScreeAgents2D
# The instance ids of the actors, and the ids of the agents, that the signals say are inside.
var _actors_inside: Array[int] = []
var _agents_inside: Array[int] = []


func _ready() -> void:
	super()
	_area = add_area(Vector2.ZERO, {size = Vector2(100, 100)})
	_actor = add_actor(Vector2.ZERO)
	_agents = add_agents()
	_agents.spawn_many([Vector2(30, 0), Vector2(-30, 0)])
	_area.body_entered.connect(func(body: Node) -> void: _enter(_actors_inside, _ids_of(body)))
	_area.body_exited.connect(func(body: Node) -> void: _exit(_actors_inside, _ids_of(body)))
	_area.agents_entered.connect(func(ids: PackedInt64Array) -> void: _enter(_agents_inside, ids))
	_area.agents_exited.connect(func(ids: PackedInt64Array) -> void: _exit(_agents_inside, ids))
	steps(1)


func test_an_actor_that_is_switched_off_and_then_freed() -> void:
	_actor.enabled = false
	equal(_actor.get_id(), 0)
	_actor.free()
	equal(_actors_inside, [])


func test_an_actor_that_is_freed_after_a_reset() -> void:
	world.reset()
	_actor.free()
	steps(1)
	equal([_actors_inside, _agents_inside], [[], []])


func test_an_area_that_is_freed() -> void:
	equal([_actors_inside.size(), _agents_inside.size()], [1, 2])
	_area.free()
	equal([_actors_inside, _agents_inside], [[], []])


func test_the_exit_from_a_freed_area_can_add_a_node_and_free_the_world() -> void:
	var parents: Array = []
	_area.body_exited.connect(
		func(_body: Node) -> void:
			parents.append(add_actor(Vector2.ZERO).get_parent() == world)
			world.free()
	)
	_area.queue_free()
	await frames(2)
	equal([parents, is_instance_valid(world)], [[true], false])


func test_a_save_from_a_handler_knows_the_agents_that_are_yet_to_be_announced() -> void:
	var saves: Array[PackedByteArray] = []
	_area.body_entered.connect(func(_body: Node) -> void: saves.append(world.save()))
	add_actor(Vector2(0, 30))
	_agents.spawn(Vector2(0, -30))
	steps(1)
	check(world.restore(saves[0]))
	_area.free()
	equal([_actors_inside, _agents_inside], [[], []])


func test_a_save_and_a_snapshot_know_who_is_inside() -> void:
	var inside: Array = [_actors_inside.duplicate(), _agents_inside.duplicate()]
	for go_back: Callable in [
		world.rewind.bind(world.take_snapshot()), world.restore.bind(world.save())
	]:
		_agents.clear()
		steps(1)
		check(go_back.call())
		_actors_inside.assign(inside[0])
		_agents_inside.assign(inside[1])
		_area.enabled = false
		steps(1)
		equal([_actors_inside, _agents_inside], [[], []])
		check(go_back.call())
		_actors_inside.assign(inside[0])
		_agents_inside.assign(inside[1])


func test_after_any_changes_the_signals_agree_with_the_boxes() -> void:
	var random: RandomNumberGenerator = with(RandomNumberGenerator.new(), {seed = 11})
	for round_number: int in 600:
		context = "round %d" % round_number
		for i: int in random.randi_range(1, 4):
			_change(random)
		steps(1)
		var has_actor: bool = _is_on(_area) and _is_on(_actor) and _actor.position.x == 0
		var agents: Array[int] = []
		for id: int in _agents.get_ids():
			if _is_on(_area) and absf(_agents.get_position_of(id).x) < 56:
				agents.append(id)
		_agents_inside.sort()
		equal([_actors_inside.size(), _agents_inside], [int(has_actor), agents])
	for body: Node in [_area, _actor]:
		body.free()


func _change(random: RandomNumberGenerator) -> void:
	var body: ScreeBody2D = [_area, _actor][random.randi() % 2]
	var is_on: bool = random.randf() < 0.8
	match random.randi() % 8:
		0:
			body.enabled = is_on
		1:
			body.process_mode = PROCESS_MODE_INHERIT if is_on else PROCESS_MODE_DISABLED
		2:
			if body.get_parent():
				world.remove_child(body)
			if is_on:
				world.add_child(body)
		3:
			_actor.position.x = 0 if is_on else 200
		4:
			_agents.remove_many(_agents.get_ids().slice(0, 1))
		5:
			if _agents.get_count() < 3:
				_agents.spawn(Vector2(30 if is_on else 300, random.randf_range(-20, 20)))
		6:
			world.get_state_hash()
		7:
			if not is_on:
				world.reset()


func _is_on(body: ScreeBody2D) -> bool:
	return body.is_inside_tree() and body.enabled and body.can_process()


func _ids_of(body: Node) -> PackedInt64Array:
	return [body.get_instance_id()]


func _enter(inside: Array[int], ids: PackedInt64Array) -> void:
	for id: int in ids:
		check(not inside.has(id), "it has entered twice")
		inside.append(id)


func _exit(inside: Array[int], ids: PackedInt64Array) -> void:
	for id: int in ids:
		check(inside.has(id), "it has not entered")
		inside.erase(id)
