class_name ScreeSprites
extends RefCounted
## Internal. Draws one kind through a [MultiMesh], whose buffer the native world fills.

# Godot would otherwise measure every instance in every frame.
const _EVERYWHERE: AABB = AABB(Vector3.ONE * -1e7, Vector3.ONE * 2e7)
# The share of the view that is added on each side, for what moves during a frame.
const _VIEW_MARGIN: float = 0.125

var multimesh: MultiMesh = MultiMesh.new()

var _swarm: ScreeSwarm2D
var _buffer: PackedFloat32Array = []
var _quad: Rect2
var _uv: Rect2
var _to_node: Transform2D
# Where the node was in the last two physics frames.
var _placements: Array[Transform2D] = []
var _placed_frame: int = -1


static func fill_all(simulation: ScreeSimulation) -> void:
	var native: ScreeNative = simulation.native
	if native == null or not simulation.world.is_inside_tree():
		return
	simulation.use()
	var alpha: float = _find_alpha(simulation)
	for role: ScreeLink.Role in [ScreeLink.Role.ITEMS, ScreeLink.Role.AGENTS]:
		var batches: Array = []
		var reach: float = 0.0
		for link: ScreeSwarmLink in simulation.filed[role].values():
			var sprites: ScreeSprites = link.sprites
			if link.node.is_visible_in_tree():
				sprites._place(simulation.to_scree)
				batches.append([link.id, sprites._swarm.facing, sprites.multimesh, sprites._buffer])
				reach = maxf(
					reach, sprites._quad.get_center().length() + sprites._quad.size.length()
				)
		if batches.is_empty():
			continue
		var area: Rect2 = find_view(simulation).grow(reach)
		if role == ScreeLink.Role.ITEMS:
			native.fill_item_sprites(area, alpha, batches)
		else:
			native.fill_agent_sprites(area, alpha, batches)


## Returns the part of the native world that may be seen.
static func find_view(simulation: ScreeSimulation) -> Rect2:
	var world: ScreeWorld2D = simulation.world
	if not world.cull_to_camera:
		return simulation.extent
	var to_scree: Transform2D = simulation.to_scree * world.get_canvas_transform().affine_inverse()
	var view: Rect2 = to_scree * world.get_viewport_rect()
	return view.grow(maxf(view.size.x, view.size.y) * _VIEW_MARGIN)


# Sprites follow the project's interpolation, or loot would trail the lift that it lies on.
# A world that is paused, or is no longer stepped, is drawn as it is.
static func _find_alpha(simulation: ScreeSimulation) -> float:
	var is_running: bool = simulation.stepped_frame == Engine.get_physics_frames()
	if is_running and simulation.world.is_physics_interpolated_and_enabled():
		return clampf(Engine.get_physics_interpolation_fraction(), 0.0, 1.0)
	return 1.0


func _init(swarm: ScreeSwarm2D) -> void:
	_swarm = swarm
	multimesh.custom_aabb = _EVERYWHERE


func draw() -> void:
	var texture: Texture2D = _swarm.texture
	var size: Vector2 = texture.get_size() if texture else _swarm.get(&"size")
	var quad: Rect2 = Rect2(-size / 2.0, size)
	var region: Rect2 = Rect2(Vector2.ZERO, size)
	# Godot would stretch the whole atlas over a mesh.
	while texture is AtlasTexture and (texture as AtlasTexture).atlas:
		var part: AtlasTexture = texture
		var shown: Rect2 = region.intersection(
			Rect2(part.margin.position, part.get_size() - part.margin.size)
		)
		quad = Rect2(quad.position + shown.position - region.position, shown.size)
		region = Rect2(part.region.position + shown.position - part.margin.position, shown.size)
		texture = part.atlas
	var whole: Vector2 = texture.get_size() if texture else size
	_shape_mesh(
		Rect2(
			quad.position * _swarm.sprite_scale + _swarm.sprite_offset,
			quad.size * _swarm.sprite_scale
		),
		Rect2(region.position / whole, region.size / whole)
	)
	_swarm.draw_set_transform_matrix(_to_node)
	_swarm.draw_multimesh(multimesh, texture)
	_swarm.draw_set_transform_matrix(Transform2D.IDENTITY)


func reset_interpolation() -> void:
	_placements = []
	_placed_frame = -1


func _shape_mesh(quad: Rect2, uv: Rect2) -> void:
	if multimesh.mesh and quad == _quad and uv == _uv:
		return
	_quad = quad
	_uv = uv
	var corners: PackedVector2Array = [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = Transform2D(0.0, quad.size, 0.0, quad.position) * corners
	arrays[Mesh.ARRAY_TEX_UV] = Transform2D(0.0, uv.size, 0.0, uv.position) * corners
	arrays[Mesh.ARRAY_INDEX] = PackedInt32Array([0, 1, 2, 0, 2, 3])
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	multimesh.mesh = mesh


# Undoes the node's transform as it is drawn, so that it can be the child of something that moves.
func _place(to_scree: Transform2D) -> void:
	var placement: Transform2D = to_scree * _swarm.global_transform
	if _swarm.is_physics_interpolated_and_enabled():
		placement = _interpolate(placement)
	var to_node: Transform2D = placement.affine_inverse()
	if to_node != _to_node:
		_to_node = to_node
		_swarm.queue_redraw()


# As Godot's renderer does, which gives scripts no result. It does not blend a flip.
func _interpolate(placement: Transform2D) -> Transform2D:
	if Engine.get_physics_frames() != _placed_frame:
		_placed_frame = Engine.get_physics_frames()
		_placements = [_placements[1] if _placements else placement, placement]
	var before: Transform2D = _placements[0]
	if before == placement or before.determinant() * placement.determinant() < 0.0:
		return placement
	return before.interpolate_with(placement, Engine.get_physics_interpolation_fraction())
