class_name ScreeSavePaths
extends RefCounted
## Internal. Finds the nodes that a save has paths for.
##
## Godot's own names, such as @Node2D@16, differ from run to run, and which instance of a scene has
## the plain name is chance. So a save also lists each [i]series[/i]: the siblings that are
## instances of one scene, or that are of one sort and have no name. Those can go by their order.

var _simulation: ScreeSimulation
# The world's nodes and their ancestors. No other node is in a series.
var _relevant: Dictionary[Node, bool] = {}


static func _is_automatic(title: String) -> bool:
	return title.begins_with("@")


static func _includes(all: Array, some: Array) -> bool:
	var known: Dictionary[String, bool] = {}
	for title: String in all:
		known[title] = true
	return some.all(func(title: String) -> bool: return known.has(title))


static func _go_by_order(saved: Array, present: Array) -> bool:
	var has_automatic: bool = saved.any(_is_automatic) or present.any(_is_automatic)
	return has_automatic and not _includes(saved, present) and not _includes(present, saved)


func _init(simulation: ScreeSimulation) -> void:
	_simulation = simulation
	for link: ScreeLink in simulation.links:
		var node: Node = link.node
		while node and node != simulation.world and not _relevant.has(node):
			_relevant[node] = true
			node = node.get_parent()


## Returns, by the path of their parent, the names in each series.
func list_series() -> Dictionary:
	var by_parent: Dictionary = {}
	for parent: Node in [_simulation.world] + _relevant.keys():
		var children: Array[Node] = _list_children(parent, false) + _list_children(parent, true)
		var series: Dictionary[String, Array] = _group(children)
		if series:
			by_parent[_simulation.world.get_path_to(parent)] = series
	return by_parent


## Returns the links by the paths that they had when [method list_series] gave [param saved].
func find_links(saved: Dictionary) -> Dictionary[NodePath, ScreeLink]:
	var links: Dictionary[NodePath, ScreeLink] = {}
	_find_under(_simulation.world, ".", saved, links)
	return links


func _find_under(
	parent: Node, path: String, saved: Dictionary, links: Dictionary[NodePath, ScreeLink]
) -> void:
	var children: Array[Node] = _list_children(parent, false)
	var present: Dictionary[String, Array] = _group(children)
	var old: Dictionary = saved.get(NodePath(path), {})
	var old_titles: Dictionary[String, String] = {}
	for series: String in present:
		var titles: Array = old.get(series, [])
		if _go_by_order(titles, present[series]):
			for index: int in present[series].size():
				old_titles[present[series][index]] = titles[index] if index < titles.size() else ""
	for node: Node in children:
		var title: String = old_titles.get(String(node.name), String(node.name))
		if title.is_empty():
			continue
		var old_path: String = title if path == "." else path + "/" + title
		var member: ScreeMember2D = node as ScreeMember2D
		if member and member._scree_link.simulation == _simulation:
			links[NodePath(old_path)] = member._scree_link
		_find_under(node, old_path, saved, links)


func _list_children(parent: Node, are_queued: bool) -> Array[Node]:
	var children: Array[Node] = []
	for node: Node in parent.get_children(true):
		if _relevant.has(node) and node.is_queued_for_deletion() == are_queued:
			children.append(node)
	return children


func _group(siblings: Array[Node]) -> Dictionary[String, Array]:
	var titles: Dictionary[String, Array] = {}
	for node: Node in siblings:
		var series: String = node.scene_file_path
		if series.is_empty() and _is_automatic(node.name):
			var member: ScreeMember2D = node as ScreeMember2D
			series = str(member._scree_link.role) if member else node.get_class()
		if series:
			titles.get_or_add(series, [])
			titles[series].append(String(node.name))
	return titles
