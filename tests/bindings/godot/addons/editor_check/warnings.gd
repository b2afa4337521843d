@tool
extends RefCounted
## Edits a scene as the inspector does, and reads the warnings that the Scene dock then shows.

const SCENE: String = "res://addons/editor_check/empty.tscn"
const MEMBERS: Array[String] = [
	"ScreeActor2D",
	"ScreePlatform2D",
	"ScreeArea2D",
	"ScreeMagnet2D",
	"ScreeItems2D",
	"ScreeAgents2D"
]

var _check: Callable
var _root: Node
var _has_user_script: bool


func run(check: Callable) -> void:
	_check = check
	Engine.time_scale = 20  # Hurries the dock's timer.
	EditorInterface.open_scene_from_path(SCENE)
	await _settle()
	_root = EditorInterface.get_edited_scene_root()
	for has_user_script: bool in [false, true]:
		_has_user_script = has_user_script
		var world: Node = _add("ScreeWorld2D", _root)
		await _check_world(world)
		await _check_members(world)
	EditorInterface.close_scene()


func _check_world(world: Node) -> void:
	var layer: TileMapLayer = TileMapLayer.new()
	world.add_child(layer)
	await _mend(world, "tile_map", world, "tile_map", layer, "TileSet")

	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = _new_texture()
	atlas.create_tile(Vector2i.ZERO)
	var tile_set: TileSet = TileSet.new()
	tile_set.add_source(atlas, 0)
	layer.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	await _mend(world, "TileSet", layer, "tile_set", tile_set, "physics layer")

	tile_set.add_physics_layer()
	var tile: TileData = atlas.get_tile_data(Vector2i.ZERO, 0)
	var points: String = "physics_layer_0/polygon_0/points"
	await _edit(tile, points, PackedVector2Array([Vector2(-8, 8), Vector2(0, -8), Vector2(8, 8)]))
	var ramp: PackedVector2Array = [Vector2(-8, 8), Vector2(8, -8), Vector2(8, 8)]
	await _mend(world, "polygon", tile, points, ramp)
	await _break_and_mend(world, "rotated", layer, "rotation", 1.0)
	await _break_and_mend(world, "not enabled", layer, "enabled", false)

	var second: TileMapLayer = layer.duplicate()
	second.collision_enabled = false
	world.add_child(second)
	await _break_and_mend(world, "Only tile_map", second, "collision_enabled", true)


func _check_members(world: Node) -> void:
	for type: String in MEMBERS:
		var node: Node = _add(type, _root)
		await _settle()
		_expect(node, "ScreeWorld2D")
		node.reparent(world)
		await _settle()
		if type == "ScreeAgents2D":
			await _mend(node, "goal", node, "goal", world, "texture")
		if type in ["ScreeItems2D", "ScreeAgents2D"]:
			await _mend(node, "texture", node, "texture", _new_texture())
		_expect(node, "")
		if type == "ScreeItems2D":
			await _break_and_mend(node, "turn_rate", node, "homing_range", 100.0)
		if type != "ScreeMagnet2D":
			await _break_and_mend(node, "size", node, "size", Vector2(0, 4))


# As in the editor's own dialog, the script is attached and so does not run.
func _add(type: String, parent: Node) -> Node:
	var script: GDScript = GDScript.new()
	script.source_code = "extends %s\nfunc _ready() -> void: push_error('It ran.')\n" % type
	script.reload()
	var node: Node = ClassDB.instantiate(script.get_instance_base_type())
	node.set_script(script if _has_user_script else script.get_base_script())
	node.name = type + ("WithScript" if _has_user_script else "")
	parent.add_child(node)
	node.owner = _root
	return node


func _new_texture() -> Texture2D:
	return ImageTexture.create_from_image(Image.create_empty(16, 16, false, Image.FORMAT_RGBA8))


func _break_and_mend(node: Node, word: String, object: Object, field: String, bad: Variant) -> void:
	var good: Variant = object.get(field)
	await _edit(object, field, bad)
	await _mend(node, word, object, field, good)


# The warning that has `word` must go with the edit, and leave one that has `next`, or none.
func _mend(
	node: Node, word: String, object: Object, field: String, value: Variant, next: String = ""
) -> void:
	await _settle()
	_expect(node, word)
	var before: String = _shown(node)
	await _edit(object, field, value)
	_check.call(_shown(node) != before, "%s still warns of %s" % [node.name, word])
	_expect(node, next)


func _edit(object: Object, field: String, value: Variant) -> void:
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.create_action(field, UndoRedo.MERGE_DISABLE, _root)
	history.add_do_property(object, field, value)
	history.commit_action()
	await _settle()


func _expect(node: Node, word: String) -> void:
	var shown: String = _shown(node)
	var is_right: bool = shown.is_empty() if word.is_empty() else word in shown
	_check.call(is_right, '%s should warn of "%s", but shows "%s"' % [node.name, word, shown])


# Godot gives scripts no call for a node's warnings, so this reads the tooltip of the dock's icon.
func _shown(node: Node) -> String:
	var dock: Node = (
		EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)[0]
	)
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		var row: TreeItem = tree.get_root() if tree.is_visible_in_tree() else null
		while row and row.get_text(0) != node.name:
			row = row.get_next_in_tree()
		if row:
			for i: int in row.get_button_count(0):
				if row.get_button(0, i) in _warning_icons():
					return row.get_button_tooltip_text(0, i).replace("\n", " ")
			return ""
	return "(it is not in the dock)"


func _warning_icons() -> Array[Texture2D]:
	var icons: Array[Texture2D] = []
	for icon: String in ["NodeWarning", "NodeWarnings2", "NodeWarnings3", "NodeWarnings4Plus"]:
		icons.append(EditorInterface.get_editor_theme().get_icon(icon, "EditorIcons"))
	return icons


# The dock gathers changes of warnings for half a second.
func _settle() -> void:
	var tree: SceneTree = Engine.get_main_loop()
	await tree.process_frame
	await tree.create_timer(0.6).timeout
	await tree.process_frame
