class_name ScreeMoment
extends RefCounted
## Internal. What a [ScreeSnapshot] holds.

var _native: ScreeNative
var _number: int
var _states: Dictionary[ScreeLink, Dictionary] = {}
var _materials: Dictionary[int, Dictionary]
var _journal: ScreeLookJournal
var _page: int
var _edition: int
# For each link, the instance id of its node's parent, and where the node was.
var _places: Dictionary[ScreeLink, Array] = {}


func _init(simulation: ScreeSimulation) -> void:
	_native = simulation.use()
	simulation.tiles.catch_up()
	_number = _native.take_snapshot()
	_materials = simulation.materials.defs
	for link: ScreeLink in simulation.links:
		_states[link] = link.get_state()
		_places[link] = [link.get_parent_id(), link.locate()]
	_edition = simulation.tiles.edition
	_journal = simulation.tiles.journal
	_page = _journal.hold()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_journal.release(_page)
		if _number != 0:
			_native.release_snapshot(_number)


func bring_back(simulation: ScreeSimulation) -> bool:
	if simulation.native != _native:
		push_error("scree: the snapshot is of another world, or from before a restore or a reset")
		return false
	simulation.tiles.catch_up()
	if not _native.rewind(_number):
		return false
	simulation.tiles.rewind(_journal.find_looks(_page), _edition)
	_journal.release(_page)
	_page = _journal.hold()
	simulation.adopt(_states, _materials)
	_place_reparented(simulation)
	return true


# A state's position is relative to the parent that the node had.
func _place_reparented(simulation: ScreeSimulation) -> void:
	for link: ScreeLink in simulation.links:
		if _places.has(link) and _places[link][0] != link.get_parent_id():
			var place: Vector2 = _places[link][1]
			link.node.global_position = simulation.to_global * place
