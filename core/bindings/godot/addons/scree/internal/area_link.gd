class_name ScreeAreaLink
extends ScreeBodyLink
## Internal. The link of a [ScreeArea2D].

# The ids of the actors inside at the last step. That of one that is gone stays until its exit.
var _actors: Dictionary = {}
# Those that the game has heard enter and not yet exit. It lags while signals are queued.
var _announced: Dictionary = {}


func _init(area: ScreeArea2D) -> void:
	super(area)
	role = Role.AREA


func forget() -> void:
	super()
	_actors = {}
	_announced = {}


func get_state() -> Dictionary:
	return super().merged({&"actors": _actors.duplicate()})


func set_state(state: Dictionary) -> void:
	super(state)
	var actors: Dictionary = state[&"actors"]
	_actors = actors.duplicate()
	_announced = actors.duplicate()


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
				_mark(_actors, body, is_entry)
				simulation.signals.add(_announce_actor.bind(body, is_entry))
			else:
				agents.append(body)
	if entered:
		simulation.signals.add(announce.bind(&"agents_entered", entered))
	if exited:
		simulation.signals.add(announce.bind(&"agents_exited", exited))


## Returns whether that actor, which is about to leave the world, was inside.
func take_out(actor_id: int) -> bool:
	return _announced.erase(actor_id)


## Queues the exit of an actor that was inside, and is no longer enabled or sensed.
func see_off(actor: ScreeLink) -> void:
	if take_out(actor.id):
		simulation.signals.add(_announce_exit.bind(actor))


func _withdraw() -> void:
	for actor_id: int in _announced.keys():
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
	if actor and is_entry != _announced.has(actor_id):
		_mark(_announced, actor_id, is_entry)
		announce(&"body_entered" if is_entry else &"body_exited", actor.node)


static func _mark(ids: Dictionary, actor_id: int, is_inside: bool) -> void:
	if is_inside:
		ids[actor_id] = true
	else:
		ids.erase(actor_id)


func _list_fields() -> Array:
	return [&"collides_with", &"swept"]


func _make_def(fields: Dictionary) -> Dictionary:
	return {
		&"type": BodyType.SENSOR,
		&"layers": fields[&"layers"],
		&"collides_with": fields[&"collides_with"],
		&"swept": fields[&"swept"],
	}
