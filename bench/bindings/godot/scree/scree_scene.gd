class_name ScreeScene
extends Scene
## A scene of the add-on's nodes. Everything alive is drawn, wherever it is.

const ENEMY_LAYER := 2

var world := ScreeWorld2D.new()


func _enter_tree() -> void:
	add_tiles(false)
	world.tile_map = tiles
	world.cull_to_camera = false
	add_child(world)


func add_agents(size: Vector2) -> ScreeAgents2D:
	var agents := ScreeAgents2D.new()
	agents.size = size
	agents.layers = ENEMY_LAYER
	agents.texture = texture
	world.add_child(agents)
	return agents


func add_items() -> ScreeItems2D:
	var items := ScreeItems2D.new()
	items.texture = texture
	world.add_child(items)
	return items


func add_shots() -> ScreeItems2D:
	var shots := add_items()
	shots.gravity_scale = 0
	shots.hits = ENEMY_LAYER
	shots.on_terrain = ScreeItems2D.Impact.END
	return shots


func expect_drawn(multimesh: MultiMesh, count: int) -> void:
	var shown := multimesh.visible_instance_count
	expect(count == (multimesh.instance_count if shown < 0 else shown), "all are drawn")
	expect(multimesh.buffer[count * 8 - 1] > 0, "the last one has its place in the buffer")
	expect(world.is_physics_interpolated_and_enabled(), "they are drawn between two steps")
