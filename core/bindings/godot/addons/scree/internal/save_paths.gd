class_name ScreeSavePaths
extends RefCounted
## Internal. The paths from the world by which a save knows its nodes.
##
## Godot's own names, such as @Node2D@16, differ from run to run. Which instance of a scene has the
## scene's plain name is chance too. So such nodes are numbered, as in @Slime@0, in child order.

var links: Dictionary[NodePath, ScreeLink] = {}

var _simulation: ScreeSimulation
var _counts_queued: bool
# The world's nodes and their ancestors. No other node can shift a number.
var _relevant: Dictionary[Node, bool] = {}
var _scene_names: Dictionary[String, String] = {}


## [param counts_queued] includes the nodes that are queued for deletion.
func _init(simulation: ScreeSimulation, counts_queued: bool) -> void:
	_simulation = simulation
	_counts_queued = counts_queued
	for link: ScreeLink in simulation.links:
		var node: Node = link.node
		while node and node != simulation.world and not _relevant.has(node):
			_relevant[node] = true
			node = node.get_parent()
	_add_children(simulation.world, "")


func _add_children(parent: Node, prefix: String) -> void:
	var counts: Dictionary[String, int] = {}
	for node: Node in parent.get_children(true):
		if not _relevant.has(node) or (node.is_queued_for_deletion() and not _counts_queued):
			continue
		var title: String = node.name
		var series: String = _find_series(node)
		if series:
			title = "@%s@%d" % [series, counts.get_or_add(series, 0)]
			counts[series] += 1
		var member: ScreeMember2D = node as ScreeMember2D
		if member and member._scree_link.simulation == _simulation:
			links[NodePath(prefix + title)] = member._scree_link
		_add_children(node, prefix + title + "/")


# Returns what it is numbered among, or nothing if someone chose its name.
func _find_series(node: Node) -> String:
	var title: String = node.name
	var is_automatic: bool = title.begins_with("@")
	if node.scene_file_path:
		var scene_name: String = _find_scene_name(node.scene_file_path)
		return scene_name if is_automatic or title == scene_name else ""
	if not is_automatic:
		return ""
	var member: ScreeMember2D = node as ScreeMember2D
	return ScreeLink.Role.find_key(member._scree_link.role) if member else node.get_class()


func _find_scene_name(file: String) -> String:
	if not _scene_names.has(file):
		var scene: PackedScene = load(file) if ResourceLoader.exists(file) else null
		_scene_names[file] = (
			String(scene.get_state().get_node_name(0)) if scene else file.md5_text()
		)
	return _scene_names[file]
