extends WorldCase
## The first game of docs/godot.md, with the nodes and the settings that its page lists.


func test_the_first_game_can_be_won() -> void:
	world.remove_child(map)
	world.free()
	world = preload("../manual/game.gd").new()
	world.add_child(map)
	world.tile_map = map
	paint_room()
	var player: ScreeActor2D = add(preload("../manual/player.gd").new(), Vector2(40, 100))
	player.name = "Player"
	add(ScreeMagnet2D.new(), Vector2.ZERO, {name = "Magnet"}, player)
	add(ScreeItems2D.new(), Vector2(100, 60), {name = "Coins", start_count = 1000})
	var shot: Dictionary = {gravity_scale = 0, hits = 2, on_terrain = ScreeItems2D.Impact.END}
	add(ScreeItems2D.new(), Vector2.ZERO, shot.merged({name = "Bullets"}))
	var bat: Dictionary = {name = "Bats", layers = 2, goal = player, start_count = 50}
	var bats: ScreeAgents2D = add(ScreeAgents2D.new(), Vector2(260, 60), bat)
	add_child(world)
	equal(bats.get_count(), 50)

	Input.action_press(&"ui_right")
	await frames(400)
	Input.action_release(&"ui_right")
	at(player.position, Vector2(312, 152))
	equal(bats.get_count(), 0)
	equal(world.get(&"score"), 1050)

	world.call(&"dig", Vector2(328, 152))
	await frames(10)
	equal(map.get_cell_source_id(Vector2i(20, 9)), -1)
	equal(world.get(&"score"), 1070)
