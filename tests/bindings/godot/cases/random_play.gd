extends GameCase
## Makes calls in a random order, also from signals. The nodes must always agree with the world.

const SEEDS: int = 20
const CALLS: int = 150

var _dice: RandomNumberGenerator = RandomNumberGenerator.new()
var _ways_back: Array[Callable] = []
var _calls_left: int = 0


func test_the_nodes_agree_with_the_world() -> void:
	for game: int in SEEDS:
		_dice.seed = game
		_ways_back.clear()
		_calls_left = CALLS
		for path: String in SIGNALS:
			signal_at(path).connect(func(..._arguments: Array) -> void: _act(), CONNECT_ONE_SHOT)
		while _calls_left > 0 and failures.is_empty():
			context = "seed %d, %d calls left" % [game, _calls_left]
			_act()
			if _dice.randi() % 3 == 0:
				steps(2)
				_check_agreement()
			equal(error_log.take(), PackedStringArray())
		world.free()
		new_game()


func _act() -> void:
	if not hero.is_inside_tree():
		return  # The trap is reporting its removal.
	_calls_left -= 1
	var spot: Vector2 = Vector2(_dice.randi_range(200, 310), _dice.randi_range(100, 150))
	var body: Node = _pick([hero, lift, trap, pocket])
	var group: ScreeSwarm2D = _pick([coins, shots, rats])
	match _dice.randi() % 13:
		0:
			populate()
		1:
			group.remove_many(group.get_ids().slice(0, 2))
		2:
			group.layers = _pick([1, 2, 3])
		3:
			body.set("enabled", _pick([true, true, false]))
		4:
			body.set("position", spot)
		5 when hero.enabled:
			hero.move(spot - hero.position)
		6:
			var node: Node = _pick([body, group])
			world.remove_child(node)
			world.add_child(node)
		7:
			world.set_cell(Vector2i(_dice.randi() % 4, 9), _pick([0, -1]), FULL)
		8:
			map.set_cell(Vector2i(_dice.randi() % 4, 9), _pick([0, -1]), FULL)
			map.update_internals()
		9:
			rats.goal = _pick([hero, lift, null])
		10:
			_ways_back.append(world.rewind.bind(world.take_snapshot()))
		11:
			_ways_back.append(world.restore.bind(world.save()))
		12 when not _ways_back.is_empty():
			var way: Callable = _pick(_ways_back)
			check(way.call())
			if way.get_method() == &"restore":
				_ways_back.assign(_ways_back.filter(_is_restore))


func _is_restore(way: Callable) -> bool:
	return way.get_method() == &"restore"


func _pick(choices: Array) -> Variant:
	return choices[_dice.randi() % choices.size()]


func _check_agreement() -> void:
	var unsettled: int = _calls_left
	steps(1)
	if _calls_left != unsettled:
		return  # A signal has acted, and the next step would show that.
	for group: ScreeSwarm2D in [coins, shots, rats]:
		equal(group.get_count(), group.get_ids().size())
	var ids: PackedInt64Array = rats.get_ids()
	for body: ScreeBody2D in [hero, lift, trap]:
		if body.enabled:
			ids.append(body.get_id())
			at(world.get_body_position(body.get_id()), body.position)
	var sees: int = ScreeWorld2D.Sees.AREAS
	var found: PackedInt64Array = world.get_bodies_in(Rect2(-9e4, -9e4, 18e4, 18e4), -1, null, sees)
	ids.sort()
	found.sort()
	equal(found, ids)
	var gap: Vector2 = (hero.position - trap.position).abs() - (hero.size + trap.size) / 2
	var is_inside: bool = hero.enabled and trap.enabled and gap.x < 0 and gap.y < 0
	equal(trap.get_overlapping_bodies(), [hero] if is_inside else [])
	for x: int in 4:
		equal(world.is_cell_filled(Vector2i(x, 9)), map.get_cell_source_id(Vector2i(x, 9)) == 0)
