extends "play.gd"
## Fights the first waves, pauses, faces a flood, loses and starts again.

const Game := preload("res://survivors/survivors.gd")
## The near side of the wall that is due right of the start.
const WALL_X: float = 17 * 16.0

var _game: Game
var _wizard: Wizard


func run() -> void:
	_game = await start_game(1)
	_wizard = _game.get_node(^"World/Wizard")
	await _fight()
	await _pause()
	await _flood()
	await save_picture("survivors.png")
	for horde: Horde in _game.hordes:
		await expect_drawn(horde)
	summary = "%d of %d enemies slain" % [_game.kills, _game.kills + _count_enemies()]
	await _lose_and_restart()
	await leave_game()


func _fight() -> void:
	var ogres: Horde = _game.get_node(^"World/Ogres")
	var hideout := Vector2(WALL_X + 32.0, 0.0)
	var ogre: int = ogres.spawn(hideout)
	expect(_wizard.world.cast_ray(hideout, _wizard.position, 0) != null, "a wall hides the ogre")
	await hold(KEY_RIGHT, 60)
	expect(_wizard.position.x > 80.0, "the wizard walks")
	await expect_within(
		400,
		func() -> bool: return ogres.get_position_of(ogre).x < WALL_X,
		"an ogre finds its way round a wall"
	)
	await expect_within(600, func() -> bool: return _game.kills > 50, "the spells slay enemies")
	await hold_until(KEY_RIGHT, 120, func() -> bool: return _game.gems > 0, "gems are collected")


func _pause() -> void:
	var world: ScreeWorld2D = _game.get_node(^"World")
	await hold(KEY_P)
	var state: int = world.get_state_hash()
	await wait(5)
	expect(world.get_state_hash() == state, "nothing moves in a pause")
	await hold(KEY_P)
	expect(world.get_state_hash() != state, "the game goes on after it")


# Hurries the waves, which take most of a minute to grow this far.
func _flood() -> void:
	var timer: Timer = _game.get_node(^"WaveTimer")
	timer.start(0.2)
	await expect_within(600, func() -> bool: return _count_enemies() > 20000, "the flood grows")
	timer.stop()
	await hold(KEY_LEFT, 60)
	await wait(60)

	var world: ScreeWorld2D = _game.get_node(^"World")
	var in_walls: int = 0
	for horde: Horde in _game.hordes:
		for enemy: Vector2 in horde.get_positions(horde.get_ids()):
			in_walls += int(world.is_cell_filled(world.get_cell_at(enemy)))
	expect(in_walls == 0, "no enemy is in a wall: %d are" % in_walls)


func _lose_and_restart() -> void:
	_wizard.health = 1.0
	(_game.get_node(^"World/Ogres") as Horde).spawn(_wizard.position)
	await expect_within(30, tree.is_paused, "an ogre bites, and the game ends")
	await hold(KEY_R)
	_game = tree.current_scene
	expect(not tree.paused and _game.kills == 0 and _count_enemies() < 1000, "R starts again")


func _count_enemies() -> int:
	var count: int = 0
	for horde: Horde in _game.hordes:
		count += horde.get_count()
	return count
