extends GameCase
## Goes through the exported fields by reflection, so that a new one cannot be left unconnected.

## The state hash does not hold these. Other tests show what each does.
const NOT_IN_THE_STATE: Array[String] = [
	"texture",
	"sprite_scale",
	"sprite_offset",
	"facing",
	"health",
	"pushes",
	"floor_snap",
	"corner_nudge",
	"max_slope",
	"goal",
	"start_count",
	"start_area",
]


func test_each_field_of_a_node_reaches_scree_at_run_time() -> void:
	for part: String in ["Hero", "Lift", "Trap", "Pocket", "Coins", "Rats"]:
		for field: String in _exported(world.get_node(part)):
			if not _is_in_the_state(world.get_node(part), field):
				continue
			world.free()
			new_game()
			rats.goal = null if field == "heading" else rats.goal
			with(coins, {hits = 8, pierce = 3, turn_rate = 1})  # Some fields need these.
			populate()
			_check_change(world.get_node(part), field)


func test_each_field_of_a_material_reaches_scree_at_run_time() -> void:
	var ground: ScreeMaterial = set_tag_material(1, {})
	for field: String in _exported(ground):
		_check_change(ground, field)


func test_each_field_comes_back_with_a_save_or_a_snapshot() -> void:
	set_tag_material(1, {overrides_friction = true, overrides_bounce = true})
	populate()
	var start: Array = [world.get_state_hash(), _values()]
	for go_back: Callable in [
		world.rewind.bind(world.take_snapshot()), world.restore.bind(world.save())
	]:
		world.gravity = Vector2(1, 2)
		for object: Object in _holders():
			for field: String in _exported(object):
				if _is_in_the_state(object, field):
					object.set(field, _another(object.get(field)))
		rats.goal = hero
		steps(1)
		check(go_back.call())
		equal([world.get_state_hash(), _values()], start)


func _is_in_the_state(object: Object, field: String) -> bool:
	return field not in NOT_IN_THE_STATE and not (field == "step_up" and object is ScreeActor2D)


func _check_change(object: Object, field: String) -> void:
	context = "%s of %s" % [field, object]
	var before: int = world.get_state_hash()
	object.set(field, _another(object.get(field)))
	check(world.get_state_hash() != before, "the state is as it was")


func _holders() -> Array:
	return [hero, lift, trap, pocket, coins, rats, world.materials[1]]


func _values() -> Array:
	var values: Array = [world.gravity]
	for object: Object in _holders():
		values.append(_exported(object).map(object.get))
	return values


func _exported(object: Object) -> Array[String]:
	var fields: Array[String] = []
	for property: Dictionary in object.get_property_list():
		if (
			property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
			and property.usage & PROPERTY_USAGE_EDITOR
		):
			fields.append(property.name)
	return fields


func _another(value: Variant) -> Variant:
	match typeof(value):
		TYPE_BOOL:
			return not value
		TYPE_INT:
			return 2 if value == 1 else 1
		TYPE_FLOAT:
			return 0.25
	return value + Vector2(1, 0)
