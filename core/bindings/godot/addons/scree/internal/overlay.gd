extends Node2D
## Internal. A hidden child of each world, which fills the sprites and draws the debug outlines.

const _TILE_COLOR: Color = Color(0.3, 0.8, 1.0)
const _BODY_COLOR: Color = Color(1.0, 0.4, 0.4)
const _ITEM_COLOR: Color = Color(1.0, 0.9, 0.3)
const _MAGNET_COLOR: Color = Color(0.7, 0.5, 1.0)

var _simulation: ScreeSimulation
var _shows_outlines: bool = false


func _init(simulation: ScreeSimulation) -> void:
	_simulation = simulation
	process_mode = Node.PROCESS_MODE_ALWAYS  # A camera may move while the game is paused.
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX


func _process(_delta: float) -> void:
	_simulation.world.update_sprites.call_deferred()  # After the cameras have moved.
	var did_show: bool = _shows_outlines
	_shows_outlines = _simulation.world.debug_draw or get_tree().debug_collisions_hint
	if _shows_outlines or did_show:
		queue_redraw()


func _draw() -> void:
	var native: ScreeNative = _simulation.native
	if not _shows_outlines or native == null:
		return
	var view: Rect2 = ScreeSprites.find_view(_simulation)
	draw_set_transform(_simulation.tiles.offset)
	_draw_lines(native.outline_tiles(view), _TILE_COLOR)
	_draw_lines(native.outline_bodies(view), _BODY_COLOR)
	_draw_lines(native.outline_items(view), _ITEM_COLOR)
	for link: ScreeLink in _simulation.filed[ScreeLink.Role.MAGNET].values():
		ScreeEditorOutlines.draw_ranges(
			self, link.node as ScreeMagnet2D, link.locate(), _MAGNET_COLOR
		)


func _draw_lines(points: PackedVector2Array, color: Color) -> void:
	if points:
		draw_multiline(points, color)
