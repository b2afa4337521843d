@tool
class_name ScreeEditorOutlines
## Internal. Draws the nodes in the editor, and keeps their warnings up to date.

const _ACTOR_COLOR: Color = Color(0.0, 0.6, 0.7)
const _PLATFORM_COLOR: Color = Color(0.9, 0.6, 0.2)
const _AREA_COLOR: Color = Color(0.4, 0.8, 0.4)
const _MAGNET_COLOR: Color = Color(0.7, 0.5, 1.0)


## A node's setters do not run in the editor, so it is looked at again after every edit.
static func watch(node: ScreeNode2D) -> void:
	# An exported game has no such class, so it is not named.
	var history: Object = Engine.get_singleton(&"EditorInterface").call(&"get_editor_undo_redo")
	if history.is_connected(&"history_changed", node.queue_redraw):
		return
	node.draw.connect(_draw.bind(node))
	for signal_name: StringName in [&"history_changed", &"version_changed"]:
		history.connect(signal_name, node.queue_redraw)
		history.connect(signal_name, node.update_configuration_warnings)


static func draw_ranges(on: CanvasItem, magnet: ScreeMagnet2D, at: Vector2, color: Color) -> void:
	for radius: float in [magnet.pull_range, magnet.pickup_range]:
		if is_finite(radius):
			on.draw_circle(at, radius, color, false)


static func _draw(node: ScreeNode2D) -> void:
	if node is ScreeMagnet2D:
		draw_ranges(node, node as ScreeMagnet2D, Vector2.ZERO, _MAGNET_COLOR)
	elif node is ScreeSwarm2D:
		_draw_start(node as ScreeSwarm2D)
	elif node is ScreeBody2D:
		var size: Vector2 = (node as ScreeBody2D).size.abs()
		var color: Color = _ACTOR_COLOR if node is ScreeActor2D else _PLATFORM_COLOR
		color = _AREA_COLOR if node is ScreeArea2D else color
		node.draw_rect(Rect2(-size / 2.0, size), Color(color, 0.35))
		node.draw_rect(Rect2(-size / 2.0, size), color, false)


static func _draw_start(swarm: ScreeSwarm2D) -> void:
	if swarm.start_count > 0:
		swarm.draw_rect(Rect2(-swarm.start_area / 2.0, swarm.start_area), Color.WHITE, false)
		if swarm.texture:
			var size: Vector2 = swarm.texture.get_size() * swarm.sprite_scale
			swarm.draw_texture_rect(
				swarm.texture, Rect2(swarm.sprite_offset - size / 2.0, size), false
			)
