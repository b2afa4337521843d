class_name GameCase
extends WorldCase
## A test with a small game, which has every sort of node and raises every signal.

## The names of the game's nodes. "." is the world.
const PARTS: Array[String] = [
	".", "TileMapLayer", "Hero", "Lift", "Trap", "Pocket", "Chest", "Coins", "Shots", "Rats", "Goal"
]
## Each of these is raised within [constant ROUND] calls of [method play].
const SIGNALS: Array[String] = [
	".:stepped",
	"Hero:crushed",
	"Trap:body_entered",
	"Trap:body_exited",
	"Trap:agents_entered",
	"Trap:agents_exited",
	"Pocket:collected",
	"Chest:arrived",
	"Coins:collected",
	"Coins:ended",
	"Shots:hit",
	"Shots:ended",
	"Rats:crushed",
]
const ROUND: int = 12

var hero: ScreeActor2D
var lift: ScreePlatform2D
var trap: ScreeArea2D
var pocket: ScreeMagnet2D
var coins: ScreeItems2D
var shots: ScreeItems2D
var rats: ScreeAgents2D


func _ready() -> void:
	new_game()


func new_game(parent: Node = self) -> void:
	new_world(parent)
	world.margin = 4
	paint_room()
	new_tile([RAMP], 1)
	add_actor(Vector2(290, 155), {name = "Hero"})
	add_platform(Vector2(255, 130), {name = "Lift", size = Vector2(40, 60)})
	add_area(Vector2(290, 140), {name = "Trap", size = Vector2(10, 40)})
	add_magnet(Vector2(20, 20), {name = "Pocket", pull_range = 60})
	add_magnet(Vector2(150, 20), {name = "Chest", pull_range = 60, collects = false})
	add_items({name = "Coins", bounce = 0.5})
	add_shots({name = "Shots", hits = 2, on_terrain = ScreeItems2D.Impact.END})
	var goal: Node2D = add(Node2D.new(), Vector2(300, 120), {name = "Goal"})
	add_agents({name = "Rats", layers = 2, goal = goal, health = 3})
	use_game(world)


## Points the variables at the nodes of a game.
func use_game(game: ScreeWorld2D) -> void:
	world = game
	map = game.get_node("TileMapLayer")
	hero = game.get_node("Hero")
	lift = game.get_node("Lift")
	trap = game.get_node("Trap")
	pocket = game.get_node("Pocket")
	coins = game.get_node("Coins")
	shots = game.get_node("Shots")
	rats = game.get_node("Rats")


func populate() -> void:
	coins.spawn_many([Vector2(70, 20), Vector2(190, 20), Vector2(90, 100)], [], [1, 2, 3])
	rats.spawn_many([Vector2(290, 130), Vector2(60, 100), Vector2(30, 130)])
	shots.spawn_many([Vector2(10, 100), Vector2(10, 70)], [Vector2(600, 0), Vector2(60, 0)])


## Steps, while the lift drives the hero and a rat out of the trap and into the wall. It uses only
## the nodes that are left.
func play(count: int) -> void:
	for i: int in count:
		if is_instance_valid(lift):
			lift.position.x = minf(lift.position.x + 5, 296)
		if is_instance_valid(world) and world.is_inside_tree():
			world.step(DT)


## The game as it would be in a scene file.
func pack_game() -> PackedScene:
	for node: Node in world.get_children():
		node.owner = world
	var scene: PackedScene = PackedScene.new()
	equal(scene.pack(world), OK)
	return scene


func signal_at(path: String) -> Signal:
	return Signal(world.get_node(path.get_slice(":", 0)), path.get_slice(":", 1))


## All that a player could see of the game.
func summary() -> Array:
	var cells: Dictionary[Vector2i, Array] = {}
	for cell: Vector2i in map.get_used_cells():
		cells[cell] = [map.get_cell_atlas_coords(cell), map.get_cell_alternative_tile(cell)]
	return [
		world.get_state_hash(),
		hero.position,
		hero.velocity,
		hero.is_on_floor(),
		lift.position,
		coins.get_count(),
		shots.get_count(),
		rats.get_count(),
		coins.get_positions(coins.get_ids()),
		rats.get_positions(rats.get_ids()),
		trap.get_overlapping_bodies().size(),
		trap.get_overlapping_agents(),
		cells,
	]
