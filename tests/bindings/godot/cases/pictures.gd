extends WorldCase
## What reaches the screen. A headless run leaves these out.


func test_a_sprite_is_drawn_at_its_item_wherever_its_node_is() -> void:
	with(world, {position = Vector2(40, 20), scale = Vector2(2, 2)})
	map.position = Vector2(7, 9)
	var gun: Node2D = add(Node2D.new(), Vector2(100, 100))
	var shots: ScreeItems2D = add(ScreeItems2D.new(), Vector2(5, 0), {texture = _flag()}, gun)
	shots.spawn(Vector2(300, 200))
	for i: int in 3:
		with(gun, {position = Vector2(900 * i, 0), rotation = i, scale = Vector2(1 - 2 * i, 1)})
		var picture: Image = await _picture()
		equal(_colors(picture, Vector2i(300, 200), 6), [Color.RED, Color.GREEN, Color.BLUE])
		equal(picture.get_pixel(310, 194), picture.get_pixel(0, 0))


func test_an_atlas_region_is_flipped_and_modulated() -> void:
	var texture: AtlasTexture = with(
		AtlasTexture.new(), {atlas = _flag(), region = Rect2(0, 0, 8, 4)}
	)
	var agents: ScreeAgents2D = add_agents(
		{texture = texture, facing = ScreeSwarm2D.Facing.FLIP, modulate = Color.RED}
	)
	agents.spawn(Vector2(300, 200), Vector2.LEFT)
	equal(_colors(await _picture(), Vector2i(300, 200), 1), [Color.BLACK, Color.RED, Color.BLACK])


func test_debug_draw_outlines_a_body_while_it_is_on() -> void:
	add_actor(Vector2(300.5, 200.5))
	steps(1)
	for is_on: bool in [false, true, false]:
		world.debug_draw = is_on
		var picture: Image = await _picture()
		equal(picture.get_pixel(295, 200) != picture.get_pixel(300, 200), is_on)


# Its upper quarters are red and green, and its lower half is blue.
func _flag() -> Texture2D:
	var image: Image = Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	image.fill(Color.BLUE)
	image.fill_rect(Rect2i(0, 0, 4, 4), Color.RED)
	image.fill_rect(Rect2i(4, 0, 4, 4), Color.GREEN)
	return ImageTexture.create_from_image(image)


func _picture() -> Image:
	await RenderingServer.frame_post_draw
	var picture: Image = get_viewport().get_texture().get_image()
	await frames(1)
	return picture


# Those at the upper left, the upper right and the lower left of a point.
func _colors(picture: Image, center: Vector2i, reach: int) -> Array:
	var corners: Array[Vector2i] = [
		Vector2i(-3, -reach), Vector2i(2, -reach), Vector2i(-3, reach - 1)
	]
	return corners.map(func(corner: Vector2i) -> Color: return picture.get_pixelv(center + corner))
