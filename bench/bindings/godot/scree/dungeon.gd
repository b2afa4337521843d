extends ScreeScene
## The game of bench/scenes/src/dungeon.cpp.

enum Breed { RAT, GOBLIN, BRUTE, BAT, BOSS }

const GROUND_LAYER := 4
const AIR_LAYER := 8
const DOOR_LAYER := 16

var score: Dictionary[String, int] = {
	hits = 0, deaths = 0, shut_on = 0, collected = 0, aimed = 0, in_auras = 0
}

var _player := ScreeActor2D.new()
var _breeds: Array[ScreeAgents2D] = []
var _doors: Array[ScreePlatform2D] = []
var _frame := 0

@onready var _shots := add_shots()
@onready var _gems := add_items()
@onready var _player_speed := plan.number("player_speed")
@onready var _door_by_frame := plan.numbers("door_by_frame")
@onready var _knock_back := Transform2D().scaled(Vector2.ONE * plan.number("knock_back"))
@onready var _turret_range := plan.number("turret_range")
@onready var _aura_range := plan.number("aura_range")
@onready var _queries_a_frame := int(plan.number("queries_a_frame"))
@onready var _places := Cycle.new(plan.points("places"))
@onready var _shot_positions := Cycle.new(plan.points("positions"))
@onready var _shot_velocities := Cycle.new(plan.points("velocities"))


func _ready() -> void:
	_add_player()
	for index in plan.points("doors").size():
		_add_door(index)
	for breed: Breed in Breed.values():
		_add_breed(breed)
	_gems.gravity_scale = 0
	_gems.collected.connect(func(gems: ScreeItemEvents) -> void: score.collected += gems.size())
	_shots.hit.connect(_on_hit)
	world.stepped.connect(_query)
	_fire(int(plan.number("shots_in_air")))


func _physics_process(delta: float) -> void:
	var door := int(_door_by_frame[_frame % _door_by_frame.size()])
	_frame += 1
	if door >= 0:
		_toggle(_doors[door])
	if _player.move(Vector2(_player_speed * delta, 0)):
		_player_speed = -_player_speed


func check() -> String:
	var alive := 0
	for breed in _breeds:
		alive += breed.get_count()
		expect_drawn(breed.get_multimesh(), breed.get_count())
		var lost := lost_share(breed.get_positions(breed.get_ids()))
		expect((lost > 0) == breed.ghost, "bats are in the walls, and no others")
	expect(alive == plan.count, "every enemy that died came back")
	expect_drawn(_shots.get_multimesh(), int(plan.number("shots_in_air")))
	expect_drawn(_gems.get_multimesh(), score.deaths - score.collected)
	return "%d hits, %d deaths" % [score.hits, score.deaths]


## Takes what [code]godot_scenes time[/code] printed. The two games part ways, as the dead come
## back in another order, so the scores are only alike.
func expect_like(other: Dictionary) -> void:
	var player_x: float = other.player_x
	expect(absf(_player.position.x - player_x) < 1, "the player went where C++'s did")
	for key in score:
		var theirs: float = other.score[key]
		var claim := "%s: %d is like C++'s %d" % [key, score[key], theirs]
		expect(absf(score[key] - theirs) <= theirs / 20 + 30, claim)


func _add_player() -> void:
	_player.position = plan.point("player")
	_player.size = plan.point("player_size")
	_player.footing = ScreeActor2D.Footing.NONE
	var magnet := ScreeMagnet2D.new()
	magnet.pull_range = plan.number("pull_range")
	_player.add_child(magnet)
	world.add_child(_player)


func _add_door(index: int) -> void:
	var door := ScreePlatform2D.new()
	door.position = plan.points("doors")[index]
	door.size = plan.points("door_sizes")[index]
	door.layers = DOOR_LAYER
	door.enabled = plan.numbers("doors_shut")[index] == 1
	world.add_child(door)
	_doors.append(door)


func _add_breed(breed: Breed) -> void:
	var agents := add_agents(Vector2.ONE * plan.numbers("sides")[breed])
	agents.speed = plan.numbers("speeds")[breed]
	agents.health = int(plan.numbers("healths")[breed])
	agents.acceleration = plan.number("acceleration")
	agents.crowds_with = AIR_LAYER if breed == Breed.BAT else GROUND_LAYER
	agents.layers = ENEMY_LAYER | agents.crowds_with
	if breed == Breed.BAT:
		agents.ghost = true
		agents.collides_with &= ~DOOR_LAYER
	elif breed == Breed.BOSS:
		agents.mass = INF
	agents.path_range = plan.point("map_size").length()
	agents.goal = _player
	agents.spawn_many(plan.points("breed_%d" % breed))
	_breeds.append(agents)


func _toggle(door: ScreePlatform2D) -> void:
	if not door.enabled:
		var doorway := Rect2(door.position - door.size / 2, door.size)
		var caught := world.get_bodies_in(doorway, GROUND_LAYER)
		score.shut_on += caught.size()
		for breed in _breeds:
			breed.spawn_many(_places.take(breed.remove_many(caught).size()))
	door.enabled = not door.enabled


func _fire(count: int) -> void:
	_shots.spawn_many(_shot_positions.take(count), _shot_velocities.take(count))


func _on_hit(hits: ScreeHits) -> void:
	var victims := hits.bodies
	var knocks := _knock_back * hits.velocities
	score.hits += victims.size() - victims.count(0)
	for breed in _breeds:
		var graves := breed.damage(victims)
		score.deaths += graves.size()
		_gems.spawn_many(graves)
		breed.spawn_many(_places.take(graves.size()))
		if breed != _breeds[Breed.BOSS]:
			breed.push(victims, knocks)
	_fire(hits.size())


func _query() -> void:
	var places := _places.take(_queries_a_frame)
	for i in range(0, places.size(), 2):
		score.aimed += world.find_bodies(places[i], _turret_range, ENEMY_LAYER, 1).size()
		score.in_auras += world.find_bodies(places[i + 1], _aura_range, ENEMY_LAYER).size()
