class_name Horde
extends ScreeAgents2D
## One kind of enemy. scree moves and draws them all, so this only adds them and hurts them.

signal died(positions: PackedVector2Array)

## How many come out of each pit in a wave, before any growth.
@export var wave_size: float = 10.0
## How many more come out in each wave than in the one before.
@export var wave_growth: float = 1.0
@export var max_count: int = 10000

@onready var _first_health: int = health


func spawn_wave(pit: Vector2, wave: int) -> void:
	# This is the health of new ones. The living keep theirs.
	health = int(_first_health * (1.0 + wave / 60.0))
	# They start on one spot, and spread out by themselves.
	var positions := PackedVector2Array()
	positions.resize(mini(int(wave_size + wave_growth * wave), max_count - get_count()))
	positions.fill(pit)
	spawn_many(positions)


# Every horde hears every hit. Calls that take ids skip those of other nodes.
func _on_shots_hit(hits: ScreeHits) -> void:
	died.emit(damage(hits.bodies))
