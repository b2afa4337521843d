class_name ScreeMoment
extends RefCounted
## Internal. What a [ScreeSnapshot] holds.

var _native: ScreeNative
var _number: int
var _states: Dictionary[ScreeLink, Dictionary] = {}
var _materials: Dictionary[int, Dictionary]
# What the cells that have changed since then showed.
var _looks: Dictionary[Vector2i, int] = {}


func _init(simulation: ScreeSimulation) -> void:
	_native = simulation.use()
	simulation.tiles.catch_up()
	_number = _native.take_snapshot()
	_materials = simulation.materials.defs
	for link: ScreeLink in simulation.links:
		_states[link] = link.get_state()
	simulation.tiles.look_replaced.connect(_on_look_replaced)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _number != 0:
		_native.release_snapshot(_number)


func bring_back(simulation: ScreeSimulation) -> bool:
	if simulation.native != _native:
		push_error("scree: the snapshot is of another world, or from before a restore or a reset")
		return false
	simulation.tiles.catch_up()
	if not _native.rewind(_number):
		return false
	for cell: Vector2i in _looks:
		simulation.tiles.show_look(cell, _looks[cell])
	_looks.clear()
	simulation.adopt(_states, _materials)
	return true


func _on_look_replaced(cell: Vector2i, look: int) -> void:
	_looks.get_or_add(cell, look)
