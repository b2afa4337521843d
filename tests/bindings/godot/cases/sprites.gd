extends WorldCase
## What the MultiMesh of a kind holds. The view is 640 by 360.


func test_each_kind_has_its_own_rows_at_the_end_of_a_frame() -> void:
	var groups: Array = [add_shots(), add_shots(), add_agents(), add_agents()]
	add_actor(Vector2(300, 300))
	for i: int in groups.size():
		groups[i].spawn_many([Vector2(50, 20 * i), Vector2(100, 20 * i)])
	await frames(1)
	for i: int in groups.size():
		equal(_rows(groups[i]), [_upright(50, 20 * i), _upright(100, 20 * i)])
	groups[0].clear()
	groups[2].remove(groups[2].get_ids()[0])
	await frames(1)
	equal([_rows(groups[0]), _rows(groups[2])], [[], [_upright(100, 40)]])


func test_the_buffer_grows_and_shrinks_with_the_count() -> void:
	var shots: ScreeItems2D = add_shots()
	for count: int in [1, 5000, 70, 0, 300]:
		shots.clear()
		for i: int in count:
			shots.spawn(Vector2(i / 16.0, 50))
		world.update_sprites()
		equal(
			_rows(shots),
			range(count).map(func(i: int) -> Transform2D: return _upright(i / 16.0, 50))
		)
		check(shots.get_multimesh().instance_count < 2 * count + 300)


func test_only_what_the_camera_sees_is_drawn() -> void:
	var camera: Camera2D = add(Camera2D.new(), Vector2.ZERO)
	for group: Variant in [add_shots(), add_agents()]:
		group.spawn_many([Vector2(-322, 0), Vector2(1000, 0), Vector2(0, 5000)])
		world.cull_to_camera = true
		with(camera, {position = Vector2.ZERO, zoom = Vector2.ONE})
		await frames(1)
		equal(_rows(group), [_upright(-322, 0)])
		camera.position.x = 1000
		await frames(1)
		equal(_rows(group), [_upright(1000, 0)])
		camera.zoom = Vector2(0.2, 0.2)
		await frames(1)
		equal(_rows(group).size(), 2)
		world.cull_to_camera = false
		await frames(1)
		equal(_rows(group).size(), 3)


func test_a_large_sprite_is_drawn_while_its_center_is_out_of_view() -> void:
	var shots: ScreeItems2D = add_shots({sprite_scale = Vector2(100, 100)})
	shots.spawn(Vector2(-390, 100))
	await frames(2)
	equal(_rows(shots).size(), 1)


func test_culling_follows_a_moved_and_scaled_world() -> void:
	with(world, {position = Vector2(-3000, 0), scale = Vector2(2, 2)})
	map.position = Vector2(500, 0)
	var shots: ScreeItems2D = add_shots()
	shots.spawn_many([Vector2(100, 100), Vector2(-1900, 100)])
	world.update_sprites()
	equal(_rows(shots), [_upright(1050, 50)])


func test_sprites_move_evenly_between_slow_ticks() -> void:
	Engine.physics_ticks_per_second = 15
	get_tree().physics_interpolation = true
	world.auto_step = true
	var shots: ScreeItems2D = add_shots()
	var agents: ScreeAgents2D = add_agents({heading = Vector2.RIGHT})
	shots.spawn(Vector2(0, 50), Vector2(60, 0))
	agents.spawn(Vector2(0, 100), Vector2(60, 0))
	await frames(20)
	for i: int in 12:
		var before: Array[Transform2D] = [_rows(shots)[0], _rows(agents)[0]]
		await frames(1)
		at(_rows(shots)[0].origin - before[0].origin, Vector2(1, 0))
		at(_rows(agents)[0].origin - before[1].origin, Vector2(1, 0))
	for is_paused: bool in [true, false]:  # Neither a pause nor a game without it is blended.
		get_tree().paused = is_paused
		get_tree().physics_interpolation = is_paused
		await frames(4)
		for i: int in 4:
			await frames(1)
			world.update_sprites()
			at(_rows(shots)[0].origin, shots.get_position_of(shots.get_ids()[0]))
	Engine.physics_ticks_per_second = 60
	await frames(4)


func test_facing() -> void:
	for group: Variant in [add_shots(), add_agents()]:
		group.spawn_many(
			[Vector2(10, 0), Vector2(50, 0), Vector2(90, 0)],
			[Vector2(-30, 40), Vector2(30, 0), Vector2.ZERO]
		)
		var firsts: Dictionary[ScreeSwarm2D.Facing, Transform2D] = {
			ScreeSwarm2D.Facing.FIXED: _upright(10, 0),
			ScreeSwarm2D.Facing.FLIP: Transform2D(Vector2.LEFT, Vector2.DOWN, Vector2(10, 0)),
			ScreeSwarm2D.Facing.ROTATE: Transform2D(Vector2(-30, 40).angle(), Vector2(10, 0)),
		}
		for facing: ScreeSwarm2D.Facing in firsts:
			group.facing = facing
			world.update_sprites()
			check(_rows(group)[0].is_equal_approx(firsts[facing]), str(_rows(group)[0]))
			equal(_rows(group).slice(1), [_upright(50, 0), _upright(90, 0)])


func test_the_quad_is_the_texture_scaled_and_shifted() -> void:
	var shots: ScreeItems2D = add_shots(
		{sprite_scale = Vector2(2, 3), sprite_offset = Vector2(1, -5)}
	)
	await frames(1)
	equal(_mesh_bounds(shots, Mesh.ARRAY_VERTEX), Rect2(-7, -14, 16, 18))
	equal(_mesh_bounds(shots, Mesh.ARRAY_TEX_UV), Rect2(0, 0, 1, 1))
	shots.texture = with(
		AtlasTexture.new(), {atlas = new_texture(Vector2i(32, 16)), region = Rect2(8, 8, 4, 2)}
	)
	await frames(1)
	equal(_mesh_bounds(shots, Mesh.ARRAY_VERTEX), Rect2(-3, -8, 8, 6))
	equal(_mesh_bounds(shots, Mesh.ARRAY_TEX_UV), Rect2(0.25, 0.5, 0.125, 0.125))
	shots.texture = null
	await frames(1)
	equal(_mesh_bounds(shots, Mesh.ARRAY_VERTEX), Rect2(-3, -11, 8, 12))


func test_shots_stay_behind_when_their_nodes_parent_moves() -> void:
	var gun: Node2D = add(Node2D.new(), Vector2(100, 100))
	var shots: ScreeItems2D = add(ScreeItems2D.new(), Vector2(5, 0), {gravity_scale = 0}, gun)
	var id: int = shots.spawn(Vector2(30, 40))
	with(gun, {position = Vector2(5000, 0), rotation = 1, scale = Vector2(-2, 2)})
	steps(1)
	await frames(1)
	at(shots.get_position_of(id), Vector2(30, 40))
	equal(_rows(shots), [_upright(30, 40)])
	gun.scale = Vector2.ZERO
	await frames(2)
	equal(_rows(shots).size(), 1)


func _upright(x: float, y: float) -> Transform2D:
	return Transform2D(0, Vector2(x, y))


# The visible instances, from left to right. A headless Godot keeps only the raw buffer.
func _rows(group: ScreeSwarm2D) -> Array[Transform2D]:
	var buffer: PackedFloat32Array = group.get_multimesh().buffer
	var rows: Array[Transform2D] = []
	for i: int in group.get_multimesh().visible_instance_count:
		var row: PackedFloat32Array = buffer.slice(8 * i, 8 * i + 8)
		rows.append(
			Transform2D(Vector2(row[0], row[4]), Vector2(row[1], row[5]), Vector2(row[3], row[7]))
		)
	rows.sort_custom(func(a: Transform2D, b: Transform2D) -> bool: return a.origin < b.origin)
	return rows


func _mesh_bounds(group: ScreeSwarm2D, array: Mesh.ArrayType) -> Rect2:
	var points: Array = Array(group.get_multimesh().mesh.surface_get_arrays(0)[array])
	return Rect2(points.min(), points.max() - points.min())
