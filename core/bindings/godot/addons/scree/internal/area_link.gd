class_name ScreeAreaLink
extends ScreeBodyLink
## Internal. The link of a [ScreeArea2D].

# The ids of the actors inside at the last step. That of one that is gone stays until its exit.
var _actors: Dictionary = {}
# States share it, so it is replaced, never edited.
var _agents: PackedInt64Array = []


func _init(area: ScreeArea2D) -> void:
	super(area)
	role = Role.AREA


func forget() -> void:
	super()
	_actors = {}
	_agents = []


func get_state() -> Dictionary:
	var state: Dictionary = super().merged({&"actors": _actors.duplicate()})
	if _agents:
		state[&"agents"] = _agents
	return state


func set_state(state: Dictionary) -> void:
	super(state)
	var actors: Dictionary = state[&"actors"]
	_actors = actors.duplicate()
	_agents = state.get(&"agents", PackedInt64Array())


## Follows [method set_state], once the actors have theirs.
func resume_visits() -> void:
	simulation.visits.set_agents(self, _agents)
	for actor: ScreeActor2D in list_actors():
		simulation.visits.begin(self, actor._scree_link)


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
		_note_agents(&"agents_entered", entered, _agents + entered)
	if exited:
		_note_agents(&"agents_exited", exited, simulation.native.without(_agents, exited))


func _note_agents(signal_name: StringName, ids: PackedInt64Array, inside: PackedInt64Array) -> void:
	_agents = inside
	simulation.signals.add(_announce_agents.bind(simulation, signal_name, ids, inside))


func _note_actor(actor_id: int, is_entry: bool) -> void:
	if is_entry:
		_actors[actor_id] = true
	else:
		_actors.erase(actor_id)
	simulation.signals.add(_announce_actor.bind(simulation, actor_id, is_entry))


# A handler may have taken the area or the actor out since the step. That ends their visits.
func _announce_actor(of: ScreeSimulation, actor_id: int, is_entry: bool) -> void:
	var actor: ScreeLink = of.filed[Role.ACTOR].get(actor_id)
	if actor == null or simulation != of or id == 0:
		return
	if is_entry:
		of.visits.begin(self, actor)
		announce(&"body_entered", actor.node)
	else:
		of.visits.end(self, actor)


func _announce_agents(
	of: ScreeSimulation, signal_name: StringName, ids: PackedInt64Array, inside: PackedInt64Array
) -> void:
	if simulation == of and id != 0:
		of.visits.set_agents(self, inside)
		announce(signal_name, ids)


func _list_fields() -> Array:
	return [&"collides_with", &"swept"]


func _make_def(fields: Dictionary) -> Dictionary:
	return {
		&"type": BodyType.SENSOR,
		&"layers": fields[&"layers"],
		&"collides_with": fields[&"collides_with"],
		&"swept": fields[&"swept"],
	}
