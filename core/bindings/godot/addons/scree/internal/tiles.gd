class_name ScreeTiles
extends RefCounted
## Internal. Keeps the native world's tiles equal to a [TileMapLayer].

const WatchedLayer: GDScript = preload("watched_layer.gd")
const _DEFAULT_TILE_SIZE: Vector2 = Vector2(16, 16)
const _MOST_CELLS: int = 16384
# Godot keeps a cell's coordinates in 16 bits when it hands over a whole layer.
const _STORABLE: Rect2i = Rect2i(-32768, -32768, 65536, 65536)
# A script's work on one cell costs about as much as a native pass over this many.
const _CELLS_PER_CALL: int = 16
const _BYTES_PER_CELL: int = 12

## Of the layer's origin, in the world node's coordinates.
var offset: Vector2 = Vector2.ZERO
var journal: ScreeLookJournal = ScreeLookJournal.new()
## Which state of the TileSet the native tiles were made from, or -1 if a save had another.
var edition: int = 0

var _native: ScreeNative
var _layer: TileMapLayer
var _tile_set: ScreeTileSet
var _tile_size: Vector2 = _DEFAULT_TILE_SIZE
var _margin: int
var _bounds: Rect2i
var _latest_edition: int = 0


func _init(world: ScreeWorld2D, native: ScreeNative) -> void:
	_native = native
	_margin = world.margin
	_tile_set = ScreeTileSet.new(world)
	if not is_instance_valid(world.tile_map):
		return
	_layer = world.tile_map
	offset = ScreeTileSet.locate_layer(world).origin
	_tile_size = _measure_tile(world)


## After an error the native world has no tiles, so that the game can go on.
func create_world(def: Dictionary) -> void:
	var used: Rect2i = _layer.get_used_rect() if _layer else Rect2i()
	@warning_ignore("integer_division")
	var room: Vector2i = ((Vector2i.ONE * _MOST_CELLS - used.size) / 2).clampi(0, maxi(_margin, 0))
	var bounds: Rect2i = Rect2i(used.position - room, (used.size + room * 2).maxi(1))
	if _STORABLE.encloses(used):
		var data: PackedByteArray = get_data()
		var tiles: Array = Array(_native.distinct_looks(data)).map(_tile_set.get_tile)
		if _native.create(bounds.intersection(_STORABLE), _tile_size, def, data, tiles):
			_native.remember_looks(data)
	else:
		push_error("scree: the tile map has cells beyond ±32,767, which Godot cannot save")
	_attach()
	_report_problems()


## Shows a save's cells in the layer. The native world has its tiles already.
func restore(data: PackedByteArray) -> bool:
	if not _native.tile_size().is_equal_approx(_tile_size):
		var sizes: Array = [_native.tile_size(), _tile_size]
		push_error("scree: the save's tiles have the size %s, but the tile map's have %s" % sizes)
		return false
	if not _native.remember_looks(data):
		return false
	var cells: Array = _native.differing_cells(get_data()) if _layer else []
	if cells.size() * _BYTES_PER_CELL * 2 > data.size():
		_layer.tile_map_data = data
	else:
		for cell: Vector2i in cells:
			ScreeTileSet.paint(_layer, cell, _native.get_look(cell))
	var looks: PackedInt64Array = _native.distinct_looks(data)
	if _native.needs_retile(looks, Array(looks).map(_tile_set.get_tile)):
		edition = -1
	_tile_set.problems.clear()
	_attach()
	return true


## Reads the direct edits of the layer that Godot would report only at the end of the frame.
func catch_up() -> void:
	if is_instance_valid(_layer) and _layer is WatchedLayer:
		_layer.update_internals()


func get_data() -> PackedByteArray:
	return _layer.tile_map_data if is_instance_valid(_layer) else PackedByteArray()


func set_cell(cell: Vector2i, source: int, atlas_coords: Vector2i, alternative: int) -> void:
	var erases: bool = source == -1 or atlas_coords == Vector2i(-1, -1) or alternative == -1
	if erases or _check_room(cell):
		_layer.set_cell(cell, source, atlas_coords, alternative)
	if _bounds.has_point(cell):
		_reload_cell(cell, true)
		_report_problems()


func reload(area: Rect2i) -> void:
	if not is_instance_valid(_layer):
		push_error("scree: the world has no tile_map to read cells from")
		return
	if area.size.x < 0 or area.size.y < 0:
		push_error("scree: the area of cells %s has a negative size" % area)
		return
	var inside: Rect2i = area.intersection(_bounds)
	for row: int in range(inside.position.y, inside.end.y):
		for column: int in range(inside.position.x, inside.end.x):
			_reload_cell(Vector2i(column, row), true)
	if inside != area:
		_layer.get_used_cells().filter(area.has_point).all(_check_room)
	_report_problems()


## Follows a native world that was rewound to that [member edition].
func rewind(looks: Dictionary, old_edition: int) -> void:
	edition = old_edition
	for cell: Vector2i in looks:
		var look: int = looks[cell]
		var old_look: int = _native.swap_look(cell, look)
		if look != old_look and is_instance_valid(_layer):
			journal.note(cell, old_look)
			ScreeTileSet.paint(_layer, cell, look)


## Takes up a layer that has moved, was switched on or off, or has another or an edited TileSet.
func follow(world: ScreeWorld2D) -> void:
	if not is_instance_valid(_layer):
		return
	var origin: Vector2 = ScreeTileSet.locate_layer(world).origin
	if not origin.is_equal_approx(offset):
		offset = origin
	var tile_size: Vector2 = _measure_tile(world)
	if not tile_size.is_equal_approx(_tile_size):
		_tile_size = tile_size
		push_error(
			"scree: the size of the tiles has changed, which takes effect only after reset()"
		)
	if not _tile_set.is_up_to_date(_layer):
		var old_tile_set: ScreeTileSet = _tile_set
		_tile_set = ScreeTileSet.new(world)
		if _tile_set.differs_from(old_tile_set):
			_latest_edition += 1
			_report_problems()
		_tile_set.problems.clear()
	if edition != _latest_edition:
		edition = _latest_edition
		var looks: PackedInt64Array = _tile_set.list_looks()
		_native.retile(looks, Array(looks).map(_tile_set.get_tile))


func _measure_tile(world: ScreeWorld2D) -> Vector2:
	if _layer.tile_set == null:
		return _tile_size
	return Vector2(_layer.tile_set.tile_size) * ScreeTileSet.locate_layer(world).get_scale().abs()


func _attach() -> void:
	_bounds = _native.bounds()
	if _layer and _layer.get_script() == null:
		_layer.set_script(WatchedLayer)
	if _layer is WatchedLayer:
		(_layer as WatchedLayer).cells_updated.connect(_reload_list)


# After a whole layer is repainted, as by a restore, few of the listed cells may be news.
func _reload_list(cells: Array[Vector2i]) -> void:
	var is_long: bool = cells.size() * _CELLS_PER_CALL > _bounds.get_area()
	var has_room: bool = true
	for cell: Vector2i in _native.differing_cells(get_data()) if is_long else cells:
		if _bounds.has_point(cell):
			_reload_cell(cell, false)
		elif has_room and _layer.get_cell_source_id(cell) != -1:
			has_room = _check_room(cell)
	_report_problems()


func _reload_cell(cell: Vector2i, even_if_same: bool) -> void:
	var look: int = ScreeTileSet.look_at(_layer, cell)
	var old_look: int = _native.swap_look(cell, look)
	if look != old_look:
		journal.note(cell, old_look)
	if look != old_look or even_if_same:
		_native.set_tile(cell, _tile_set.get_tile(look))


func _check_room(cell: Vector2i) -> bool:
	if not _bounds.has_point(cell):
		var message: String = "scree: the cell %s is outside the world's cells, %s. Raise its margin."
		push_error(message % [cell, _bounds])
	return _bounds.has_point(cell)


func _report_problems() -> void:
	for problem: String in _tile_set.problems:
		push_warning("scree: " + problem)
	_tile_set.problems.clear()
