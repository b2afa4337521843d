class_name ScreeMoment
extends RefCounted
## Internal. What a [ScreeSnapshot] holds.

var _native: ScreeNative
var _number: int
var _states: Dictionary[ScreeLink, Dictionary] = {}
var _materials: Dictionary[int, Dictionary]
var _journal: ScreeLookJournal
var _page: int


func _init(simulation: ScreeSimulation) -> void:
	_native = simulation.use()
	simulation.tiles.catch_up()
	_number = _native.take_snapshot()
	_materials = simulation.materials.defs
	for link: ScreeLink in simulation.links:
		_states[link] = link.get_state()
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
	simulation.tiles.show_looks(_journal.find_looks(_page))
	_journal.release(_page)
	_page = _journal.hold()
	simulation.adopt(_states, _materials)
	return true
