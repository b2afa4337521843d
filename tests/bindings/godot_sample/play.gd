extends RefCounted
## What the check of each game needs: keys, waiting, assertions and pictures.

const MENU: String = "res://menu/menu.tscn"

var tree: SceneTree
var folder: String
var summary: String

var _has_failed: bool = false
var _has_finished: bool = false


func _init(scene_tree: SceneTree, picture_folder: String) -> void:
	tree = scene_tree
	folder = picture_folder


func has_passed() -> bool:
	return _has_finished and not _has_failed


func expect(holds: bool, what: String) -> void:
	if not holds:
		_has_failed = true
		push_error("Expected that " + what)


func wait(frames: int) -> void:
	for _frame: int in frames:
		await tree.process_frame


func expect_within(frames: int, holds: Callable, what: String) -> void:
	for _frame: int in frames:
		if holds.call():
			return
		await tree.process_frame
	expect(false, what)


func set_key(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)


func hold(key: Key, frames: int = 2) -> void:
	set_key(key, true)
	await wait(frames)
	set_key(key, false)
	await wait(2)


func hold_until(key: Key, frames: int, holds: Callable, what: String) -> void:
	set_key(key, true)
	await expect_within(frames, holds, what)
	set_key(key, false)


func start_game(place_in_menu: int) -> Node:
	await wait(2)
	for _place: int in place_in_menu:
		await hold(KEY_DOWN)
	await hold(KEY_ENTER)
	return tree.current_scene


func leave_game() -> void:
	await hold(KEY_ESCAPE)
	expect(tree.current_scene.scene_file_path == MENU, "Esc leads to the menu")
	expect(not tree.paused, "the menu is not paused")
	_has_finished = true


func take_picture() -> Image:
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return tree.root.get_texture().get_image()


func save_picture(file_name: String) -> void:
	var picture: Image = await take_picture()
	expect(picture.save_png(folder.path_join(file_name)) == OK, file_name + " can be written")


## Expects a kind's colours where scree says that its sprites are, and not once the node is hidden.
## Some are covered by others, so most are enough.
func expect_drawn(kind: ScreeSwarm2D) -> void:
	var shown: float = await _get_share_drawn(kind)
	kind.hide()
	var hidden: float = await _get_share_drawn(kind)
	kind.show()
	expect(shown > 0.7, "%s are drawn in their places: %.2f are" % [kind.name, shown])
	expect(hidden < 0.1, "the colours of %s are their own: %.2f stay" % [kind.name, hidden])


func _get_share_drawn(kind: ScreeSwarm2D) -> float:
	var picture: Image = await take_picture()
	var colours: Dictionary[int, bool] = _get_colours(kind.texture)
	var to_picture: Transform2D = tree.root.get_final_transform() * tree.root.canvas_transform
	var clear_of_hud: Rect2 = Rect2(Vector2.ZERO, picture.get_size()).grow(-48.0)
	var ids: PackedInt64Array = kind.get_ids()
	var positions: PackedVector2Array = kind.get_positions(ids)
	var velocities: PackedVector2Array = kind.get_velocities(ids)
	# With interpolation, the picture is up to one step behind.
	var lag: float = (
		(1.0 - Engine.get_physics_interpolation_fraction()) / Engine.physics_ticks_per_second
	)

	var in_view: int = 0
	var drawn: int = 0
	for i: int in ids.size():
		var pixel: Vector2 = to_picture * (positions[i] - velocities[i] * lag)
		if clear_of_hud.has_point(pixel):
			in_view += 1
			drawn += int(picture.get_pixelv(Vector2i(pixel)).to_rgba32() in colours)
	expect(in_view > 0, "some %s are in view" % kind.name)
	return float(drawn) / maxi(in_view, 1)


func _get_colours(texture: Texture2D) -> Dictionary[int, bool]:
	var image: Image = texture.get_image()
	var colours: Dictionary[int, bool] = {}
	for y: int in image.get_height():
		for x: int in image.get_width():
			colours[image.get_pixel(x, y).to_rgba32()] = true
	return colours
