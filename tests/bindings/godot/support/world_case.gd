class_name WorldCase
extends TestCase
## A test with an empty world, on tiles of 16, that steps only when the test says.

const DT: float = 1.0 / 60.0
## The first tile of each test's TileSet fills its cell.
const FULL: Vector2i = Vector2i.ZERO
# Polygons are in shares of a cell, from its top-left corner.
const SQUARE: Array[Vector2] = [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]
const RAMP: Array[Vector2] = [Vector2(0, 1), Vector2(1, 0), Vector2(1, 1)]

var world: ScreeWorld2D
var map: TileMapLayer


func _ready() -> void:
	new_world()


## Makes another world, which the other helpers then use.
func new_world(parent: Node = self, tile_size: Vector2i = Vector2i(16, 16)) -> void:
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = new_texture(Vector2i(64, 1))
	atlas.texture_region_size = Vector2i.ONE
	atlas.use_texture_padding = false
	map = TileMapLayer.new()
	map.collision_enabled = false
	map.tile_set = TileSet.new()
	map.tile_set.tile_size = tile_size
	map.tile_set.add_physics_layer()
	map.tile_set.add_custom_data_layer()
	map.tile_set.set_custom_data_layer_name(0, "tag")
	map.tile_set.set_custom_data_layer_type(0, TYPE_INT)
	map.tile_set.add_source(atlas, 0)
	new_tile([SQUARE])
	world = ScreeWorld2D.new()
	world.auto_step = false
	world.tile_map = map
	world.add_child(map, true)
	parent.add_child(world, true)


func new_texture(size: Vector2i) -> Texture2D:
	return ImageTexture.create_from_image(
		Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	)


## Adds a tile to the TileSet, and gives its atlas coordinates.
func new_tile(polygons: Array, tag: int = 0, one_way: bool = false) -> Vector2i:
	var atlas: TileSetAtlasSource = map.tile_set.get_source(0)
	var tile: Vector2i = Vector2i(atlas.get_tiles_count(), 0)
	atlas.create_tile(tile)
	tile_data(tile).set_custom_data("tag", tag)
	for polygon: Array in polygons:
		add_polygon(tile_data(tile), polygon, 0, one_way)
	return tile


func tile_data(tile: Vector2i, alternative: int = 0) -> TileData:
	return (map.tile_set.get_source(0) as TileSetAtlasSource).get_tile_data(tile, alternative)


func add_polygon(data: TileData, polygon: Array, layer: int = 0, one_way: bool = false) -> void:
	var points: PackedVector2Array = []
	for point: Vector2 in polygon:
		points.append((point - Vector2(0.5, 0.5)) * Vector2(map.tile_set.tile_size))
	var index: int = data.get_collision_polygons_count(layer)
	data.add_collision_polygon(layer)
	data.set_collision_polygon_points(layer, index, points)
	data.set_collision_polygon_one_way(layer, index, one_way)


func rectangle(left: float, top: float, right: float, bottom: float) -> Array[Vector2]:
	return [Vector2(left, top), Vector2(right, top), Vector2(right, bottom), Vector2(left, bottom)]


## Paints the layer directly, as the editor does. The world sees that until its first use.
func paint(cells: Rect2i, tile: Vector2i = FULL) -> void:
	for y: int in range(cells.position.y, cells.end.y):
		for x: int in range(cells.position.x, cells.end.x):
			map.set_cell(Vector2i(x, y), 0, tile)


## Walls in the space from (0, 0) to (320, 160).
func paint_room(floor_tile: Vector2i = FULL) -> void:
	paint(Rect2i(-1, -1, 22, 1))
	paint(Rect2i(-1, 0, 1, 10))
	paint(Rect2i(20, 0, 1, 10))
	paint(Rect2i(-1, 10, 22, 1), floor_tile)


func set_tag_material(tag: int, fields: Dictionary) -> ScreeMaterial:
	var materials: Dictionary[int, ScreeMaterial] = world.materials.duplicate()
	materials[tag] = with(ScreeMaterial.new(), fields)
	world.materials = materials
	return materials[tag]


## Sets properties by name, and fails on a name that [param object] lacks.
func with(object: Object, fields: Dictionary) -> Object:
	for field: String in fields:
		if not field in object:
			check(false, "there is no property %s" % field)
		object.set(field, fields[field])
	return object


func add(node: Node2D, place: Vector2, fields: Dictionary = {}, parent: Node = null) -> Node2D:
	node.position = place
	with(node, fields)
	(world if parent == null else parent).add_child(node, true)
	return node


## An actor of 10 by 10, with no assists. In the room it stands at y = 155.
func add_actor(place: Vector2, fields: Dictionary = {}) -> ScreeActor2D:
	var plain: Dictionary = {size = Vector2(10, 10), floor_snap = 0, step_up = 0, corner_nudge = 0}
	return add(ScreeActor2D.new(), place, plain.merged(fields, true))


func add_platform(place: Vector2, fields: Dictionary = {}) -> ScreePlatform2D:
	return add(ScreePlatform2D.new(), place, fields.merged({size = Vector2(40, 10)}))


func add_area(place: Vector2, fields: Dictionary = {}) -> ScreeArea2D:
	return add(ScreeArea2D.new(), place, fields.merged({size = Vector2(20, 20)}))


func add_magnet(place: Vector2, fields: Dictionary = {}) -> ScreeMagnet2D:
	return add(ScreeMagnet2D.new(), place, fields)


## Items of 4 by 4. In the room they lie at y = 158.
func add_items(fields: Dictionary = {}) -> ScreeItems2D:
	var plain: Dictionary = {size = Vector2(4, 4), texture = new_texture(Vector2i(8, 6))}
	return add(ScreeItems2D.new(), Vector2.ZERO, plain.merged(fields, true))


## Items that do not fall.
func add_shots(fields: Dictionary = {}) -> ScreeItems2D:
	return add_items(fields.merged({gravity_scale = 0}))


## Agents of 12 by 12, that are at once at their speed of 60.
func add_agents(fields: Dictionary = {}) -> ScreeAgents2D:
	var plain: Dictionary = {
		size = Vector2(12, 12),
		speed = 60,
		acceleration = 1e6,
		texture = new_texture(Vector2i(8, 6))
	}
	return add(ScreeAgents2D.new(), Vector2.ZERO, plain.merged(fields, true))


func steps(count: int) -> void:
	for i: int in count:
		world.step(DT)
