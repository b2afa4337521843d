class_name Scene
extends Node2D
## What the scenes of both sides share: the tiles, the picture, and the checks.
##
## Each builds itself in [method Node._ready], plays as any game does, and has a [method check].

var plan: Plan
var faults: PackedStringArray = []
var tiles := TileMapLayer.new()
var texture := ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_RGBA8))


## Adds to [member faults] if the scene did not do its job. Gives a few words on how it went.
func check() -> String:
	return ""


func expect(holds: bool, claim: String) -> void:
	if not holds:
		faults.append(claim)


func add_tiles(collision_enabled: bool) -> void:
	var tile_set := TileSet.new()
	tile_set.tile_size = plan.point("tile_size")
	tile_set.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = texture
	atlas.create_tile(Vector2i.ZERO)
	var source := tile_set.add_source(atlas)
	var half := plan.point("tile_size") / 2
	var wall := atlas.get_tile_data(Vector2i.ZERO, 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(
		0, 0, [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
	)
	tiles.tile_set = tile_set
	tiles.collision_enabled = collision_enabled
	tiles.visible = false  # Its pictures take long to set up, and cost nothing in a frame.
	for cell in plan.points("walls"):
		tiles.set_cell(cell, source, Vector2i.ZERO)
	add_child(tiles)
	tiles.update_internals()


## A node that goes round the middle of the map at 120 a second.
func add_player() -> Node2D:
	var pivot := Node2D.new()
	var player := Node2D.new()
	pivot.position = plan.point("map_size") / 2
	player.position.x = 120
	pivot.add_child(player)
	add_child(pivot)
	var tween := create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(pivot, "rotation", TAU, TAU).from(0.0)
	return player


## The share of the [param positions] that are in a wall or outside the map.
func lost_share(positions: PackedVector2Array) -> float:
	var map := Rect2(Vector2.ZERO, plan.point("map_size"))
	var lost := 0.0
	for at in positions:
		if not map.has_point(at) or tiles.get_cell_source_id(tiles.local_to_map(at)) != -1:
			lost += 1
	return lost / positions.size()


func check_walkers(positions: PackedVector2Array, standing: int) -> String:
	_expect_moved(plan.points("positions"), positions)
	expect(lost_share(positions) == 0, "no walker is in a wall")
	expect(standing * 10 > plan.count, "many walkers are on a floor")
	return "%d%% on a floor" % (100.0 * standing / plan.count)


func check_horde(positions: PackedVector2Array) -> String:
	_expect_moved(plan.points("enemies"), positions)
	expect(lost_share(positions) < 0.01, "the horde is out of the walls")
	var spots: Dictionary[Vector2i, bool] = {}
	var spot_size := plan.point("enemy_size") / 2
	for at in positions:
		spots[Vector2i(at / spot_size)] = true
	var apart := float(spots.size()) / plan.count
	expect(apart > 0.9, "the horde keeps apart")
	return "%d%% apart" % (100 * apart)


func check_loot(positions: PackedVector2Array, awake: int, may_lose: float) -> String:
	_expect_moved(plan.points("positions"), positions)
	var lost := lost_share(positions)
	expect(lost <= may_lose, "the loot is in the open")
	expect(awake * 2 > plan.count, "most loot is awake")
	return "%d%% awake, %.1f%% lost" % [100.0 * awake / plan.count, 100 * lost]


func check_shots(positions: PackedVector2Array, on_walls: int, on_enemies: int) -> String:
	expect(positions.size() == plan.count, "every shot that ended was replaced")
	expect(lost_share(positions) < 0.01, "the shots are in the open")
	expect(on_walls * 4 > plan.count and on_enemies * 4 > plan.count, "shots hit both")
	return "%.1f hits each" % (float(on_walls + on_enemies) / plan.count)


func _expect_moved(starts: PackedVector2Array, ends: PackedVector2Array) -> void:
	var moved := 0
	for i in ends.size():
		moved += int(starts[i].distance_to(ends[i]) > 8)
	expect(ends.size() == plan.count and moved * 2 > plan.count, "most have moved")
