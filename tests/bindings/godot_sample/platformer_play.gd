extends "play.gd"
## Digs, crosses the hill and the pond, rides the lift and opens the chest.

const Game := preload("res://platformer/platformer.gd")
const TILE: float = 16.0
const GROUND: float = 20 * TILE
const HILLTOP: float = 18 * TILE
const LEDGE: float = 17 * TILE
const CLIFF: float = 12 * TILE

var _game: Game
var _miner: Miner


func run() -> void:
	_game = await start_game(0)
	_miner = _game.get_node(^"World/Miner")
	await expect_drawn(_game.get_node(^"World/Snails") as ScreeSwarm2D)
	await _dig()
	await _cross_hill()
	await _use_ledge()
	await _cross_pond()
	await _ride_lift()
	await _open_chest()
	await save_picture("platformer.png")
	await expect_drawn(_game.get_node(^"World/Coins") as ScreeSwarm2D)
	summary = "%d coins collected" % _game.coins
	await leave_game()


func _dig() -> void:
	var world: ScreeWorld2D = _game.get_node(^"World")
	var gold: Vector2i = world.get_cell_at(_miner.global_position) + Vector2i(0, 2)
	expect(world.get_cell_tag(gold) == Tags.GOLD, "there is gold under the start")
	set_key(KEY_DOWN, true)
	await hold_until(KEY_X, 90, func() -> bool: return not world.is_cell_filled(gold), "it is dug")
	set_key(KEY_DOWN, false)
	expect(world.tile_map.get_cell_source_id(gold) == -1, "the layer loses the dug tile")
	await expect_within(120, func() -> bool: return _game.coins > 0, "the gold is collected")
	await expect_within(30, _stands_at.bind(GROUND + 2 * TILE), "the miner is in the hole")
	set_key(KEY_RIGHT, true)
	await hold_until(KEY_SPACE, 60, _is_past.bind(8.0), "the miner jumps out")


func _cross_hill() -> void:
	await hold_until(KEY_RIGHT, 90, _stands_at.bind(HILLTOP), "the steep slope is walkable")
	set_key(KEY_RIGHT, true)
	for _frame: int in 90:
		if not _is_past(19.5):
			await wait(1)
			expect(_miner.is_on_floor(), "the miner follows the gentle slope down")
	expect(_stands_at(GROUND), "the miner is over the hill")


func _use_ledge() -> void:
	await hold_until(KEY_SPACE, 60, _stands_at.bind(LEDGE), "the miner lands on the ledge")
	set_key(KEY_RIGHT, false)
	await wait(10)
	await hold(KEY_DOWN)
	await expect_within(60, _miner.touches.bind(Tags.WATER), "the miner drops into the pond")


func _cross_pond() -> void:
	var ducks: ScreeItems2D = _game.get_node(^"World/Ducks")
	expect(ducks.get_count() > 0, "there are ducks")
	for duck: Vector2 in ducks.get_positions(ducks.get_ids()):
		expect(absf(duck.y - GROUND) < 2.0, "the ducks float")
	set_key(KEY_RIGHT, true)
	for _stroke: int in 20:
		if not _is_past(30.0):
			await hold(KEY_SPACE, 10)
	set_key(KEY_RIGHT, false)
	await expect_within(60, _stands_at.bind(GROUND), "the miner swims across")


func _ride_lift() -> void:
	var lift: ScreePlatform2D = _game.get_node(^"World/Lift")
	await expect_within(400, func() -> bool: return lift.position.y < GROUND - 9, "the lift leaves")
	await expect_within(400, func() -> bool: return lift.position.y > GROUND - 2, "it comes back")
	await hold_until(KEY_RIGHT, 60, _is_past.bind(34.0), "the miner steps on to the lift")
	await expect_within(240, _stands_at.bind(CLIFF), "the lift carries the miner up")


func _open_chest() -> void:
	var coins: ScreeItems2D = _game.get_node(^"World/Coins")
	var before: int = _game.coins
	await hold_until(KEY_RIGHT, 90, _is_past.bind(39.7), "the miner reaches the chest")
	await hold(KEY_LEFT, 28)
	await wait(150)
	expect(coins.get_count() > 2000, "the chest pours out thousands of coins")
	expect(_game.coins > before + 50, "the magnet collects some")


func _stands_at(height: float) -> bool:
	var feet: float = _miner.global_position.y + _miner.size.y / 2.0
	return _miner.is_on_floor() and absf(feet - height) < 0.1


func _is_past(column: float) -> bool:
	return _miner.global_position.x > column * TILE
