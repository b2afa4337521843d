# gdlint: disable=max-public-methods
@icon("../icons/world.svg")
class_name ScreeWorld2D
extends ScreeNode2D
## A world of tiles, for the scree nodes among its descendants.
##
## It reads its [member tile_map] at the first spawn, move, query or step, so a script can paint the
## level before that. Afterwards, [method set_cell] and [method erase_cell] count at once, and edits
## of the layer itself count from the end of the frame.
## [br][br]
## It steps in each physics frame, after every [method Node._physics_process]. Then it emits the
## signals of that step, whose handlers can spawn, free and rewind.

@warning_ignore_start("unused_signal")
## Emitted after the other signals of a step.
signal stepped

## What a query sees besides actors, agents and solid platforms. These can be added together.
enum Sees {
	TILES = 1,  ## Filled tiles.
	ONE_WAY = 2,  ## One-way tiles and platforms.
	AREAS = 4,  ## [ScreeArea2D] nodes.
}

## The level. Its tiles' physics polygons become full, sloped and one-way tiles. Choosing another
## layer calls [method reset].
@export var tile_map: TileMapLayer:
	set(value):
		if not is_same(value, tile_map):
			tile_map = value
			reset()
## The acceleration of items, and of agents with a footing. Set it to zero for a game seen from
## above.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var gravity: Vector2 = Vector2(0, 980):
	set(value):
		if _scree_simulation.native == null or _scree_simulation.native.set_gravity(value):
			gravity = value
## Draws the outlines of all that the world holds. So does Debug > Visible Collision Shapes.
@export var debug_draw: bool = false

@export_group("Tiles")
## The room around the layer's used cells. Tiles can be set only there, and an item that leaves it
## for good ends. It is read with the tiles, like the next two.
@export_range(0, 1024, 1, "or_greater", "suffix:cells") var margin: int = 128
## A physics layer of the [TileSet] counts if its collision layer is among these.
@export_flags_2d_physics var tile_layers: int = ALL_LAYERS
## The name of the [TileSet]'s custom data layer that gives each tile a tag, an integer from 0 to
## 255.
@export var tag_layer: String = "tag"
## The physics of the tiles with each tag: water, ice, a belt.
@export var materials: Dictionary[int, ScreeMaterial] = {}:
	set(value):
		materials = value
		_scree_simulation.materials.apply(materials)

@export_group("Running")
## Turn this off to call [method step] yourself.
@export var auto_step: bool = true
## Draws only the items and agents that its viewport shows. Turn this off for a split screen.
@export var cull_to_camera: bool = true
## How many threads share a large step. It is read with the tiles, and changes no result.
@export_range(1, 256, 1) var threads: int = 1:
	set(value):
		if value < 1 or value > 256:
			push_error("scree: threads is %d, but must be from 1 to 256" % value)
		else:
			threads = value

var _scree_simulation: ScreeSimulation = ScreeSimulation.new(self)


func _notification(what: int) -> void:
	if not Engine.is_editor_hint():
		_scree_simulation.notify(what)


## Moves the platforms, agents and items by [param delta] seconds, and emits the signals.
func step(delta: float) -> void:
	_scree_simulation.step(delta)


## Fills the [MultiMesh] of each kind. The world does that by itself before each frame is drawn.
func update_sprites() -> void:
	ScreeSprites.fill_all(_scree_simulation)


## Starts again from [member tile_map] as it is, for a new level. All items and agents are removed,
## and earlier ids and snapshots are void.
func reset() -> void:
	_scree_simulation.reset()


## Sets a cell in both the world and its [member tile_map], as [method TileMapLayer.set_cell] does.
func set_cell(
	coords: Vector2i,
	source_id: int = -1,
	atlas_coords: Vector2i = Vector2i(-1, -1),
	alternative_tile: int = 0,
) -> void:
	if not is_instance_valid(tile_map):
		push_error("scree: %s has no tile_map to set a cell in" % name)
	elif _scree_simulation.tiles:
		_scree_simulation.tiles.set_cell(coords, source_id, atlas_coords, alternative_tile)
	else:
		tile_map.set_cell(coords, source_id, atlas_coords, alternative_tile)


## Empties a cell in both the world and its [member tile_map]. What lay on it wakes.
func erase_cell(coords: Vector2i) -> void:
	set_cell(coords)


## Reads those cells of [member tile_map] again, now. If that layer has a script of its own, Godot
## does not tell the world of its edits, so this call must.
func reload_cells(area: Rect2i) -> void:
	if _scree_simulation.tiles:
		_scree_simulation.tiles.reload(area)


## Returns the cell that holds a global position.
func get_cell_at(at: Vector2) -> Vector2i:
	var native: ScreeNative = _scree_simulation.use()
	return native.cell_at(_scree_simulation.to_scree * at)


## Returns a cell's tag.
func get_cell_tag(coords: Vector2i) -> int:
	return _scree_simulation.use().tile(coords)[&"tag"]


## Returns whether a cell has a tile that stops something.
func is_cell_filled(coords: Vector2i) -> bool:
	return _scree_simulation.use().tile(coords)[&"shape"] != ScreeTileFit.Shape.EMPTY


## Returns the first thing on a line, or [code]null[/code]. [param layers] selects bodies, and
## [param sees] is a sum of [enum Sees]. A line that starts inside something hits it, so [param
## ignore] the one that asks.
func cast_ray(
	from: Vector2,
	to: Vector2,
	layers: int = ALL_LAYERS,
	ignore: ScreeBody2D = null,
	sees: int = Sees.TILES,
) -> ScreeCollision:
	var native: ScreeNative = _scree_simulation.use()
	var start: Vector2 = _scree_simulation.to_scree * from
	var motion: Vector2 = _scree_simulation.to_scree * to - start
	var filter: Dictionary = ScreeQueries.filter_of(self, layers, ignore, sees)
	return ScreeQueries.describe(_scree_simulation, native.cast_ray(start, motion, filter))


## The same for a global rectangle that moves by [param motion].
func cast_box(
	rect: Rect2,
	motion: Vector2,
	layers: int = ALL_LAYERS,
	ignore: ScreeBody2D = null,
	sees: int = Sees.TILES,
) -> ScreeCollision:
	var native: ScreeNative = _scree_simulation.use()
	var box: Rect2 = ScreeQueries.box_of(_scree_simulation, rect)
	var path: Vector2 = _scree_simulation.to_scree.basis_xform(motion)
	var filter: Dictionary = ScreeQueries.filter_of(self, layers, ignore, sees)
	return ScreeQueries.describe(_scree_simulation, native.cast_box(box, path, filter))


## Returns whether a global rectangle overlaps nothing. Touching is not overlapping.
func is_free(
	rect: Rect2, layers: int = ALL_LAYERS, ignore: ScreeBody2D = null, sees: int = Sees.TILES
) -> bool:
	var native: ScreeNative = _scree_simulation.use()
	return native.is_free(
		ScreeQueries.box_of(_scree_simulation, rect),
		ScreeQueries.filter_of(self, layers, ignore, sees)
	)


## Returns whether a global rectangle overlaps a cell with that tag, or lies against a filled one.
func touches(rect: Rect2, tag: int) -> bool:
	var native: ScreeNative = _scree_simulation.use()
	return native.touches(ScreeQueries.box_of(_scree_simulation, rect), tag)


## Returns the ids of the bodies that overlap a global rectangle.
func get_bodies_in(
	rect: Rect2, layers: int = ALL_LAYERS, ignore: ScreeBody2D = null, sees: int = 0
) -> PackedInt64Array:
	var native: ScreeNative = _scree_simulation.use()
	return native.bodies_in(
		ScreeQueries.box_of(_scree_simulation, rect),
		ScreeQueries.filter_of(self, layers, ignore, sees)
	)


## Returns the ids of the bodies within [param radius], nearest first. A small [param max_count]
## makes it cheaper, and a negative one is no limit. [param in_sight] leaves out those behind the
## terrain.
func find_bodies(
	center: Vector2,
	radius: float,
	layers: int = ALL_LAYERS,
	max_count: int = -1,
	in_sight: bool = false,
) -> PackedInt64Array:
	var native: ScreeNative = _scree_simulation.use()
	var from: Vector2 = _scree_simulation.to_scree * center
	return native.find_bodies(from, radius, in_sight, layers, max_count)


## Returns the actor, platform or area with that id, or an agent's [ScreeAgents2D], or
## [code]null[/code].
func get_body_node(id: int) -> ScreeMember2D:
	return ScreeQueries.find_node(_scree_simulation, id)


## Returns the center of the body with that id, or [constant Vector2.INF] if it is gone.
func get_body_position(id: int) -> Vector2:
	var center: Vector2 = _scree_simulation.use().body_center(id)
	return _scree_simulation.to_global * center if center.is_finite() else Vector2.INF


## Adds [param speed], straight away from [param center], to the items within [param radius].
func blast_items(
	center: Vector2, radius: float, speed: float, layers: int = ALL_LAYERS, in_sight: bool = false
) -> void:
	var native: ScreeNative = _scree_simulation.use()
	var options: Dictionary = {&"layers": layers, &"in_sight": in_sight}
	native.blast_items(_scree_simulation.to_scree * center, radius, speed, options)


## Returns the whole world as bytes for a file: its tiles, items and agents, and the positions and
## physics of its nodes. Every later version of scree opens them.
func save() -> PackedByteArray:
	return ScreeSaveFile.write(_scree_simulation)


## Brings back what [method save] gave. It finds the nodes by their paths from the world, so add
## those that your script creates first, in the same order. If the bytes are refused, it returns
## [code]false[/code] and nothing changes.
func restore(bytes: PackedByteArray) -> bool:
	return ScreeSaveFile.read(_scree_simulation, bytes)


## Returns this moment, to [method rewind] to. It is much quicker than [method save].
func take_snapshot() -> ScreeSnapshot:
	var snapshot: ScreeSnapshot = ScreeSnapshot.new()
	snapshot._moment = ScreeMoment.new(_scree_simulation)
	return snapshot


## Brings back a moment of this world, from since the last [method restore] or [method reset]. A
## node that was freed stays gone, and one that is newer stays where it is.
func rewind(snapshot: ScreeSnapshot) -> bool:
	if snapshot == null or snapshot._moment == null:
		push_error("scree: the snapshot is null, or was not made by take_snapshot")
		return false
	return snapshot._moment.bring_back(_scree_simulation)


## Returns a digest of the world's state, which is the same on every machine that made the same
## calls.
func get_state_hash() -> int:
	return _scree_simulation.use().state_hash()
