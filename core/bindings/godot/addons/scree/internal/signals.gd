class_name ScreeSignals
extends RefCounted
## Internal. Turns a step's events into signals.
##
## All are queued before any is emitted, so a handler can free, spawn, step or rewind.

enum BodyEvent { CRUSHED, ENTERED, EXITED }

var _queue: Array[Callable] = []
var _next: int = 0


func add(emission: Callable) -> void:
	_queue.append(emission)


func clear() -> void:
	_queue.clear()
	_next = 0


func emit_all() -> void:
	while _next < _queue.size():
		var emission: Callable = _queue[_next]
		_next += 1
		if emission.is_valid():
			emission.call()
	clear()


func collect(simulation: ScreeSimulation) -> void:
	for batch: Dictionary in simulation.native.item_hits():
		var link: ScreeLink = simulation.filed[ScreeLink.Role.ITEMS].get(batch[&"kind"])
		if link:
			add(link.announce.bind(&"hit", ScreeHits.new(batch, simulation.to_global)))
	_collect_item_events(simulation)
	_collect_body_events(simulation)


func _collect_item_events(simulation: ScreeSimulation) -> void:
	var by_kind: Dictionary[ScreeItemsLink, Array] = {}
	for batch: Dictionary in simulation.native.item_events():
		var link: ScreeItemsLink = simulation.filed[ScreeLink.Role.ITEMS].get(batch[&"kind"])
		var magnet: ScreeMagnetLink = simulation.filed[ScreeLink.Role.MAGNET].get(batch[&"magnet"])
		if link == null:
			continue
		if magnet:
			add(magnet.announce_items.bind(link, link.describe([batch])))
		if batch[&"type"] != ScreeItemEvents.Reason.ARRIVED:
			by_kind.get_or_add(link, [])
			by_kind[link].append(batch)
	for link: ScreeItemsLink in by_kind:
		link.note_ended(by_kind[link])


func _collect_body_events(simulation: ScreeSimulation) -> void:
	var by_area: Dictionary[ScreeAreaLink, Array] = {}
	for batch: Dictionary in simulation.native.body_events():
		var area: ScreeAreaLink = simulation.filed[ScreeLink.Role.AREA].get(batch[&"sensor"])
		var agents: ScreeLink = simulation.filed[ScreeLink.Role.AGENTS].get(batch[&"kind"])
		if area:
			by_area.get_or_add(area, [])
			by_area[area].append(batch)
		elif batch[&"type"] == BodyEvent.CRUSHED and agents:
			add(agents.announce.bind(&"crushed", batch[&"ids"]))
		elif batch[&"type"] == BodyEvent.CRUSHED:
			for id: int in batch[&"ids"]:
				var actor: ScreeLink = simulation.filed[ScreeLink.Role.ACTOR].get(id)
				if actor:
					add(actor.announce.bind(&"crushed"))
	for area: ScreeAreaLink in by_area:
		area.note_crossings(by_area[area])
