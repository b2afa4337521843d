class_name ScreeAreaLink
extends ScreeBodyLink
## Internal. The link of a [ScreeArea2D].

# The actors that have entered, by id. It is false for one that has left the world: its exit was
# announced then, and the native event is yet to come.
var _actors: Dictionary = {}


func _init(area: ScreeArea2D) -> void:
	super(area)
	role = Role.AREA


func forget() -> void:
	super()
	_actors = {}


func get_state() -> Dictionary:
	return super().merged({&"actors": _actors.duplicate()})


func set_state(state: Dictionary) -> void:
	super(state)
	var actors: Dictionary = state[&"actors"]
	_actors = actors.duplicate()


func list_actors() -> Array[ScreeActor2D]:
	var actors: Array[ScreeActor2D] = []
	for actor_id: int in _actors:
		var actor: ScreeLink = simulation.filed[Role.ACTOR].get(actor_id)
		if actor:
			actors.append(actor.node)
	return actors


func list_agents() -> PackedInt64Array:
	if use() == null or id == 0:
		return []
	var filter: Dictionary = {&"layers": _fields[&"collides_with"]}
	return simulation.native.agents_in(box_at(locate()), filter)


## Queues the signals for its batches of one step's events.
func note_crossings(batches: Array) -> void:
	var entered: PackedInt64Array = []
	var exited: PackedInt64Array = []
	for batch: Dictionary in batches:
		var is_entry: bool = batch[&"type"] == ScreeSignals.BodyEvent.ENTERED
		var agents: PackedInt64Array = entered if is_entry else exited
		var ids: PackedInt64Array = batch[&"ids"]
		if batch[&"kind"] != 0:
			agents.append_array(ids)
			continue
		for body: int in ids:
			if _actors.has(body) or simulation.filed[Role.ACTOR].has(body):
				simulation.signals.add(_announce_actor.bind(body, is_entry))
			else:
				agents.append(body)
	if entered:
		simulation.signals.add(announce.bind(&"agents_entered", entered))
	if exited:
		simulation.signals.add(announce.bind(&"agents_exited", exited))


## Returns whether that actor, which is about to leave the world, was inside.
func take_out(actor_id: int) -> bool:
	if not _actors.get(actor_id, false):
		return false
	_actors[actor_id] = false
	return true


## Queues the exit of an actor that was inside, and is no longer enabled or sensed.
func see_off(actor: ScreeLink) -> void:
	if take_out(actor.id):
		simulation.signals.add(_announce_exit.bind(actor))


func _withdraw() -> void:
	var inside: Array = _actors.keys()
	for actor_id: int in inside:
		var actor: ScreeLink = simulation.filed[Role.ACTOR].get(actor_id)
		if actor:
			see_off(actor)
	super()


func _announce_exit(actor: ScreeLink) -> void:
	if actor.simulation:
		announce(&"body_exited", actor.node)


func _announce_actor(actor_id: int, is_entry: bool) -> void:
	if id == 0:
		return
	var actor: ScreeLink = simulation.filed[Role.ACTOR].get(actor_id)
	var was_inside: bool = _actors.get(actor_id, false)
	if is_entry:
		_actors[actor_id] = actor != null
	else:
		_actors.erase(actor_id)
	if actor and is_entry != was_inside:
		announce(&"body_entered" if is_entry else &"body_exited", actor.node)


func _list_fields() -> Array:
	return [&"collides_with", &"swept"]


func _make_def(fields: Dictionary) -> Dictionary:
	return {
		&"type": BodyType.SENSOR,
		&"layers": fields[&"layers"],
		&"collides_with": fields[&"collides_with"],
		&"swept": fields[&"swept"],
	}
