class_name ScreeSaveFile
## Internal. The bytes of [method ScreeWorld2D.save], whose layout is in the manual.

const _MAGIC: String = "SCREEGDT"
const _VERSION: int = 1
const _VERSION_AT: int = 8
const _CHECKSUM_AT: int = 12
const _BODY_AT: int = 28


static func write(simulation: ScreeSimulation) -> PackedByteArray:
	simulation.drop_strays()
	var native: ScreeNative = simulation.use()
	simulation.tiles.catch_up()
	var nodes: Dictionary = {}
	for link: ScreeLink in simulation.links:
		nodes[simulation.world.get_path_to(link.node)] = link.get_state()
	var contents: Dictionary = {
		&"world": native.save(),
		&"cells": simulation.tiles.get_data(),
		&"materials": simulation.materials.defs,
		&"nodes": nodes,
	}
	var series: Dictionary = ScreeSavePaths.new(simulation).list_series()
	if series:
		contents[&"series"] = series
	var body: PackedByteArray = var_to_bytes(contents)
	var header: PackedByteArray = _MAGIC.to_ascii_buffer()
	header.resize(_CHECKSUM_AT)
	header.encode_u32(_VERSION_AT, _VERSION)
	return header + _checksum_of(body) + body


static func read(simulation: ScreeSimulation, bytes: PackedByteArray) -> bool:
	var fault: String = _find_fault(bytes)
	if fault:
		push_error("scree: " + fault)
		return false
	var contents: Dictionary = bytes_to_var(bytes.slice(_BODY_AT))
	var saved_world: PackedByteArray = contents[&"world"]
	var cells: PackedByteArray = contents[&"cells"]
	var materials: Dictionary[int, Dictionary] = contents[&"materials"]
	var nodes: Dictionary = contents[&"nodes"]
	simulation.drop_strays()
	if not simulation.replace_native(saved_world, cells):
		return false
	var series: Dictionary = contents.get(&"series", {})
	var links: Dictionary[NodePath, ScreeLink] = ScreeSavePaths.new(simulation).find_links(series)
	simulation.adopt(_assign_states(links, nodes), materials)
	return true


static func _find_fault(bytes: PackedByteArray) -> String:
	if bytes.size() <= _BODY_AT or bytes.slice(0, _VERSION_AT) != _MAGIC.to_ascii_buffer():
		return "these bytes are not a save of a ScreeWorld2D"
	var version: int = bytes.decode_u32(_VERSION_AT)
	if version != _VERSION:
		return "the save is of version %d, and this scree reads version %d" % [version, _VERSION]
	if bytes.slice(_CHECKSUM_AT, _BODY_AT) != _checksum_of(bytes.slice(_BODY_AT)):
		return "the save is damaged or cut short: its checksum is wrong"
	return ""


static func _checksum_of(body: PackedByteArray) -> PackedByteArray:
	var context: HashingContext = HashingContext.new()
	context.start(HashingContext.HASH_MD5)
	context.update(body)
	return context.finish()


# A saved node that is missing gets a link with no node, so that its things are removed.
static func _assign_states(
	links: Dictionary[NodePath, ScreeLink], nodes: Dictionary
) -> Dictionary[ScreeLink, Dictionary]:
	var states: Dictionary[ScreeLink, Dictionary] = {}
	var missing: PackedStringArray = []
	for path: NodePath in nodes:
		var state: Dictionary = nodes[path]
		var link: ScreeLink = links.get(path)
		if link == null or link.role != state[&"role"]:
			link = ScreeLink.new(null)
			missing.append(String(path))
		states[link] = state
	if missing:
		push_warning("scree: the world lacks these saved nodes: " + ", ".join(missing))
	return states
