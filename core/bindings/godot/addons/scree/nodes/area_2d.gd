@icon("../icons/area.svg")
class_name ScreeArea2D
extends ScreeBody2D
## A sensor: it stops nothing, and reports the actors and agents that enter and leave it.
##
## It follows its node, so it can be the child of an actor. Shots hit it if its layers are in their
## [member ScreeItems2D.hits].
## See [ScreeBody2D] for its size and layers.

@warning_ignore_start("unused_signal")
## Emitted when an actor has entered.
signal body_entered(body: ScreeActor2D)
## Emitted when an actor has left the area, or either of the two has left the world.
signal body_exited(body: ScreeActor2D)
## Emitted once a step, with the agents that have entered.
signal agents_entered(ids: PackedInt64Array)
## Emitted once a step, with the agents that have left or were removed. All exit if the area
## leaves the world.
signal agents_exited(ids: PackedInt64Array)

## The layers of the actors and agents that it reports.
@export_flags_2d_physics var collides_with: int = ALL_LAYERS:
	set(value):
		collides_with = value
		_scree_link.mark_changed()
## It also reports what crosses it within one frame, and what it crosses.
@export var swept: bool = true:
	set(value):
		swept = value
		_scree_link.mark_changed()


## Returns the actors that were inside at the last step.
func get_overlapping_bodies() -> Array[ScreeActor2D]:
	return (_scree_link as ScreeAreaLink).list_actors()


## Returns the ids of the agents that are inside now.
func get_overlapping_agents() -> PackedInt64Array:
	return (_scree_link as ScreeAreaLink).list_agents()


func _scree_create_link() -> ScreeLink:
	return ScreeAreaLink.new(self)
