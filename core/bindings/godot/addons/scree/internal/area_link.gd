class_name ScreeAreaLink
extends ScreeBodyLink
## Internal. The link of a [ScreeArea2D].

# The ids of the actors inside at the last step. That of one that is gone stays until its exit.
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
	for actor_id: int in _actors:
		simulation.visits.begin(actor_id, self)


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
				_note_actor(body, is_entry)
			else:
				agents.append(body)
	if entered:
		simulation.signals.add(announce.bind(&"agents_entered", entered))
	if exited:
		simulation.signals.add(announce.bind(&"agents_exited", exited))


## For an actor that was inside, if it is not the step that ends its visit.
func announce_exit(actor: ScreeLink) -> void:
	if is_instance_valid(actor.node):
		announce(&"body_exited", actor.node)


func _withdraw() -> void:
	for actor_id: int in _actors:
		var actor: ScreeLink = simulation.filed[Role.ACTOR].get(actor_id)
		if simulation.visits.end(actor_id, self) and actor:
			simulation.signals.add(announce_exit.bind(actor))
	super()


func _note_actor(actor_id: int, is_entry: bool) -> void:
	if is_entry:
		_actors[actor_id] = true
	else:
		_actors.erase(actor_id)
	simulation.signals.add(_announce_actor.bind(simulation, actor_id, is_entry))


func _announce_actor(of: ScreeSimulation, actor_id: int, is_entry: bool) -> void:
	var actor: ScreeLink = of.filed[Role.ACTOR].get(actor_id)
	if not is_entry:
		if of.visits.end(actor_id, self) and actor:
			announce_exit(actor)
	elif actor and simulation == of and id != 0:
		of.visits.begin(actor_id, self)
		announce(&"body_entered", actor.node)


func _list_fields() -> Array:
	return [&"collides_with", &"swept"]


func _make_def(fields: Dictionary) -> Dictionary:
	return {
		&"type": BodyType.SENSOR,
		&"layers": fields[&"layers"],
		&"collides_with": fields[&"collides_with"],
		&"swept": fields[&"swept"],
	}
