@icon("../icons/magnet.svg")
class_name ScreeMagnet2D
extends ScreeMember2D
## Pulls items in and picks them up. Make it a child of the player.

@warning_ignore_start("unused_signal")
## Emitted once a step for each [ScreeItems2D] of which it has picked some up.
signal collected(items: ScreeItemEvents)
## The same for the items that it now holds, if [member collects] is off. Take them with [method
## ScreeSwarm2D.remove_many], or let them go with [method ScreeItems2D.release].
signal arrived(items: ScreeItemEvents)

## An item this near starts to chase it, straight through walls.
@export_range(0, 1000, 0.001, "or_greater", "suffix:px") var pull_range: float = 173.205:
	set(value):
		pull_range = value
		_scree_link.mark_changed()
## An item this near is picked up.
@export_range(0, 100, 0.1, "or_greater", "suffix:px") var pickup_range: float = 16.0:
	set(value):
		pickup_range = value
		_scree_link.mark_changed()
## The speed of the chase.
@export_range(0, 2000, 1, "or_greater", "suffix:px/s") var speed: float = 600.0:
	set(value):
		speed = value
		_scree_link.mark_changed()
## A chaser that is left further behind drops.
@export_range(0, 2000, 1, "or_greater", "suffix:px") var release_range: float = INF:
	set(value):
		release_range = value
		_scree_link.mark_changed()
## The layers of the items that it pulls. With all of them set, it leaves shots alone.
@export_flags_2d_physics var attracts: int = ALL_LAYERS:
	set(value):
		attracts = value
		_scree_link.mark_changed()
## If this is off, it holds what arrives, and your script decides.
@export var collects: bool = true:
	set(value):
		collects = value
		_scree_link.mark_changed()
## While this is off, the magnet is not in the world.
@export var enabled: bool = true:
	set(value):
		enabled = value
		_scree_link.mark_changed()


func _scree_create_link() -> ScreeLink:
	return ScreeMagnetLink.new(self)
