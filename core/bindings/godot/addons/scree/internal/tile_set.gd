@tool
class_name ScreeTileSet
extends RefCounted
## Internal. Reads the [TileSet] of a world's layer.
##
## A [i]look[/i] is what a cell shows, as [member TileMapLayer.tile_map_data] has it: 16 bits each
## of source, atlas x, atlas y and alternative, from the lowest. An empty cell's is -1.

const _TRANSFORMS: int = (
	TileSetAtlasSource.TRANSFORM_FLIP_H
	| TileSetAtlasSource.TRANSFORM_FLIP_V
	| TileSetAtlasSource.TRANSFORM_TRANSPOSE
)

## What is wrong with the layer, and with the tiles that were asked for so far.
var problems: PackedStringArray = []

var _tile_set: TileSet
var _physics_layers: PackedInt32Array = []
var _tag_layer: int = -1
var _tiles: Dictionary[int, Dictionary] = {}
# An object apart, because a TileSet also emits `changed` while this one is destroyed with it.
var _edited: Flag = Flag.new()


static func look_at(layer: TileMapLayer, cell: Vector2i) -> int:
	var atlas: Vector2i = layer.get_cell_atlas_coords(cell)
	var low: int = (atlas.x & 0xFFFF) << 16 | (layer.get_cell_source_id(cell) & 0xFFFF)
	var high: int = layer.get_cell_alternative_tile(cell) * 0x10000 + (atlas.y & 0xFFFF)
	return high * 0x1_0000_0000 + low


static func paint(layer: TileMapLayer, cell: Vector2i, look: int) -> void:
	if look == -1:
		layer.erase_cell(cell)
	else:
		layer.set_cell(
			cell, _part(look, 0), Vector2i(_part(look, 1), _part(look, 2)), _part(look, 3)
		)


## Returns the layer's transform in the world node's coordinates.
static func locate_layer(world: ScreeWorld2D) -> Transform2D:
	if world.tile_map.get_parent() == world:
		return world.tile_map.transform
	return world.global_transform.affine_inverse() * world.tile_map.global_transform


static func _part(look: int, index: int) -> int:
	return PackedInt64Array([look]).to_byte_array().decode_u16(2 * index)


func _init(world: ScreeWorld2D) -> void:
	if not is_instance_valid(world.tile_map) or world.tile_map.tile_set == null:
		return
	if not world.tile_map.enabled:
		return
	_tile_set = world.tile_map.tile_set
	_tile_set.changed.connect(_edited.raise)
	for index: int in _tile_set.get_physics_layers_count():
		if _tile_set.get_physics_layer_collision_layer(index) & world.tile_layers:
			_physics_layers.append(index)
	if _physics_layers.is_empty() and world.tile_map.get_used_rect().has_area():
		problems.append("No tile is solid: the TileSet has no physics layer among tile_layers.")
	if _tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		problems.append("The TileSet's shape must be square. Its cells are read as a square grid.")
	var placement: Transform2D = locate_layer(world)
	if not placement.x.normalized().is_equal_approx(Vector2.RIGHT) or placement.y.y <= 0.0:
		problems.append("The tile map is rotated or mirrored within the world, which ignores that.")
	_find_tag_layer(world)


## Returns the native tile for a look.
func get_tile(look: int) -> Dictionary:
	if not _tiles.has(look):
		_tiles[look] = _read_tile(look)
	return _tiles[look]


## Returns the looks that it was asked for.
func list_looks() -> PackedInt64Array:
	return _tiles.keys()


func is_up_to_date(layer: TileMapLayer) -> bool:
	return not _edited.is_raised and _tile_set == (layer.tile_set if layer.enabled else null)


## Returns whether any tile that the other was asked for would now be another.
func differs_from(other: ScreeTileSet) -> bool:
	var differs: bool = false
	for look: int in other._tiles:
		differs = get_tile(look) != other._tiles[look] or differs
	return differs


func _find_tag_layer(world: ScreeWorld2D) -> void:
	var index: int = _tile_set.get_custom_data_layer_by_name(world.tag_layer)
	if index >= 0 and _tile_set.get_custom_data_layer_type(index) == TYPE_INT:
		_tag_layer = index
	elif index >= 0 or world.materials.size() > int(world.materials.has(0)):
		var message: String = 'No tile has a tag: the TileSet lacks a custom data layer "%s" of int.'
		problems.append(message % world.tag_layer)


func _read_tile(look: int) -> Dictionary:
	var source_id: int = _part(look, 0)
	var atlas: Vector2i = Vector2i(_part(look, 1), _part(look, 2))
	var alternative: int = _part(look, 3)
	var data: TileData = _find_data(source_id, atlas, alternative & ~_TRANSFORMS)
	if data == null:
		return {}
	var title: String = "The tile %s of source %d" % [atlas, source_id]
	var fit: ScreeTileFit = ScreeTileFit.new(_tile_set.tile_size)
	for layer: int in _physics_layers:
		for index: int in data.get_collision_polygons_count(layer):
			var points: PackedVector2Array = data.get_collision_polygon_points(layer, index)
			var is_one_way: bool = data.is_collision_polygon_one_way(layer, index)
			fit.add(_transform_of(alternative) * points, is_one_way)
	var tile: Dictionary = fit.solve()
	if fit.problem:
		var turned: String = ", as it is turned," if alternative & _TRANSFORMS else ""
		problems.append("%s%s has a polygon that no tile can be. %s" % [title, turned, fit.problem])
	var tag: int = data.get_custom_data_by_layer_id(_tag_layer) if _tag_layer >= 0 else 0
	if tag < 0 or tag > 255:
		problems.append("%s has the tag %d, which is not from 0 to 255." % [title, tag])
	else:
		tile[&"tag"] = tag
	return tile


func _find_data(source_id: int, atlas: Vector2i, alternative: int) -> TileData:
	if _tile_set == null or not _tile_set.has_source(source_id):
		return null
	var source: TileSetAtlasSource = _tile_set.get_source(source_id) as TileSetAtlasSource
	if source and source.has_tile(atlas) and source.has_alternative_tile(atlas, alternative):
		return source.get_tile_data(atlas, alternative)
	return null


func _transform_of(alternative: int) -> Transform2D:
	var transform: Transform2D = Transform2D.IDENTITY
	if alternative & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		transform = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if alternative & TileSetAtlasSource.TRANSFORM_FLIP_H:
		transform = Transform2D.FLIP_X * transform
	if alternative & TileSetAtlasSource.TRANSFORM_FLIP_V:
		transform = Transform2D.FLIP_Y * transform
	return transform


class Flag:
	var is_raised: bool = false

	func raise() -> void:
		is_raised = true
