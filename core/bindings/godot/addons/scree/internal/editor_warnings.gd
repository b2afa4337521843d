@tool
class_name ScreeEditorWarnings
## Internal. The nodes' configuration warnings. It can read their fields, but call no method.

const _MOST_PROBLEMS: int = 8


static func of(node: ScreeNode2D) -> PackedStringArray:
	if node is ScreeWorld2D:
		return _of_world(node as ScreeWorld2D)
	var warnings: PackedStringArray = []
	if _lacks_world(node):
		warnings.append("It works only as a descendant of a ScreeWorld2D.")
	if node is ScreeBody2D or node is ScreeSwarm2D:
		var size: Vector2 = node.get(&"size")
		if not (size.x > 0.0 and size.y > 0.0):
			warnings.append("Both sides of its size must be over 0.")
	if node is ScreeBody2D and not _is_upright(node):
		warnings.append("Scale and rotation do not change its box. Set its size instead.")
	if node is ScreeSwarm2D and (node as ScreeSwarm2D).texture == null:
		warnings.append("It has no texture, so each is drawn as a white box.")
	if node is ScreeItems2D:
		warnings.append_array(_of_items(node as ScreeItems2D))
	if node is ScreeAgents2D:
		warnings.append_array(_of_agents(node as ScreeAgents2D))
	return warnings


static func _of_world(world: ScreeWorld2D) -> PackedStringArray:
	if not is_instance_valid(world.tile_map):
		return ["It has no tile_map. Choose the TileMapLayer that holds the level."]
	if world.tile_map.tile_set == null:
		return ["Its tile_map has no TileSet."]
	if not world.tile_map.enabled:
		return ["Its tile_map is not enabled, so no tile is solid."]
	var tile_set: ScreeTileSet = ScreeTileSet.new(world)
	for look: int in ScreeNative.new().distinct_looks(world.tile_map.tile_map_data):
		tile_set.get_tile(look)
	var warnings: PackedStringArray = tile_set.problems.slice(0, _MOST_PROBLEMS)
	if tile_set.problems.size() > _MOST_PROBLEMS:
		warnings.append("There are %d more." % (tile_set.problems.size() - _MOST_PROBLEMS))
	for tag: int in world.materials:
		if tag < 0 or tag > 255:
			warnings.append("A material has the tag %d, which is not from 0 to 255." % tag)
	for node: Node in world.get_children():
		var layer: TileMapLayer = node as TileMapLayer
		if (
			layer
			and layer != world.tile_map
			and _collides(layer, tile_set, world.tile_map.tile_set)
		):
			var message: String = "Only tile_map stops scree's nodes, not %s. Move its solid tiles "
			warnings.append((message + "there, or turn off its collision.") % layer.name)
	return warnings


static func _collides(layer: TileMapLayer, tiles: ScreeTileSet, their_set: TileSet) -> bool:
	if not layer.enabled or not layer.collision_enabled or layer.tile_set == null:
		return false
	if layer.tile_set != their_set:
		return layer.tile_set.get_physics_layers_count() > 0
	for look: int in ScreeNative.new().distinct_looks(layer.tile_map_data):
		if tiles.get_tile(look).has(&"shape"):
			return true
	return false


static func _of_items(items: ScreeItems2D) -> PackedStringArray:
	if items.homing_range > 0.0 and (items.hits == 0 or items.turn_rate == 0.0):
		return ["To home, it also needs hits and a turn_rate."]
	return []


static func _of_agents(agents: ScreeAgents2D) -> PackedStringArray:
	var warnings: PackedStringArray = []
	if not is_instance_valid(agents.goal) and agents.heading == Vector2.ZERO:
		warnings.append("It has no goal and no heading, so they stand still until a script acts.")
	if agents.layers == 0:
		warnings.append("They must be on at least one layer.")
	return warnings


# A scene whose root is one of scree's nodes, such as a player, is made to be put in a world.
static func _lacks_world(node: Node) -> bool:
	var root: Node = node.get_tree().edited_scene_root if node.is_inside_tree() else null
	while node and node is not ScreeWorld2D:
		node = node.get_parent()
	return node == null and root is not ScreeMember2D


static func _is_upright(node: Node2D) -> bool:
	return (
		node.transform.x.abs().is_equal_approx(Vector2.RIGHT)
		and is_equal_approx(absf(node.transform.y.y), 1.0)
	)
