extends Node2D
## The rules: waves of enemies, gems and levels.

## No wave comes out of a pit that is nearer than this to the wizard.
const SAFE_DISTANCE: float = 160.0
## The camera draws back once there are this many enemies.
const FLOOD: int = 5000
const MAX_LEVEL: int = 15

@export var hordes: Array[Horde] = []

var gems: int = 0
var kills: int = 0

var _wave: int = 0

@onready var _wizard: Wizard = $World/Wizard
@onready var _camera: Camera2D = $World/Wizard/Camera
@onready var _gems: ScreeItems2D = $World/Gems
@onready var _pits: Node2D = $Pits
@onready var _counts: Label = $Hud/Counts
@onready var _health: ProgressBar = $Hud/Health


func _ready() -> void:
	_send_wave()


func _process(delta: float) -> void:
	var enemies: int = 0
	for horde: Horde in hordes:
		enemies += horde.get_count()
	if enemies > FLOOD:
		_camera.zoom = _camera.zoom.move_toward(Vector2(0.5, 0.5), 0.2 * delta)
	_health.value = _wizard.health
	_counts.text = (
		"Wave %d    Enemies %d    Slain %d    Gems %d    Level %d"
		% [_wave, enemies, kills, gems, _wizard.level]
	)


func _send_wave() -> void:
	_wave += 1
	for pit: Node2D in _pits.get_children():
		if pit.global_position.distance_to(_wizard.global_position) > SAFE_DISTANCE:
			for horde: Horde in hordes:
				horde.spawn_wave(pit.global_position, _wave)


func _on_horde_died(positions: PackedVector2Array) -> void:
	kills += positions.size()
	_gems.spawn_many(positions)


func _on_gems_collected(items: ScreeItemEvents) -> void:
	gems += items.size()
	_wizard.level = mini(1 + int(sqrt(gems / 50.0)), MAX_LEVEL)
