extends ScreeWorld2D

const ENEMY_LAYER: int = 2

var score: int = 0

@onready var player: ScreeActor2D = $Player
@onready var magnet: ScreeMagnet2D = $Player/Magnet
@onready var coins: ScreeItems2D = $Coins
@onready var bullets: ScreeItems2D = $Bullets
@onready var bats: ScreeAgents2D = $Bats


func _ready() -> void:
	bullets.hit.connect(_on_bullets_hit)
	magnet.collected.connect(func(items: ScreeItemEvents) -> void: score += items.size())


func _physics_process(_delta: float) -> void:
	var here: Vector2 = player.global_position
	var nearest: PackedInt64Array = find_bodies(here, 150.0, ENEMY_LAYER, 1)
	if not nearest.is_empty():
		bullets.spawn(here, here.direction_to(get_body_position(nearest[0])) * 500.0)


func _on_bullets_hit(hits: ScreeHits) -> void:
	var fallen: PackedVector2Array = bats.damage(hits.bodies)
	coins.spawn_many(fallen)


func dig(at: Vector2) -> void:
	var cell: Vector2i = get_cell_at(at)
	if is_cell_filled(cell):
		erase_cell(cell)
		coins.burst(at, 20, 150.0)
