class_name ScreeMagnetLink
extends ScreeLink
## Internal. The link of a [ScreeMagnet2D].

const _FIELDS: Array = [
	&"pull_range", &"pickup_range", &"speed", &"release_range", &"attracts", &"collects", &"enabled"
]


func _init(magnet: ScreeMagnet2D) -> void:
	super(magnet)
	role = Role.MAGNET


func apply() -> void:
	var fields: Dictionary = _read_fields(_FIELDS)
	var def: Dictionary = fields.merged({&"center": locate()})
	def.erase(&"enabled")
	if not fields[&"enabled"] or _is_disabled():
		_withdraw()
	elif id == 0:
		_file(simulation.native.add_magnet(def))
	elif not simulation.native.set_magnet(id, def):
		return
	_fields = fields


func follow() -> void:
	simulation.native.set_magnet_center(id, locate())


func announce_items(source: ScreeLink, items: ScreeItemEvents) -> void:
	if source.simulation:
		var has_arrived: bool = items.reasons[0] == ScreeItemEvents.Reason.ARRIVED
		announce(&"arrived" if has_arrived else &"collected", items)
