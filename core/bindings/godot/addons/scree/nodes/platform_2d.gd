@icon("../icons/platform.svg")
class_name ScreePlatform2D
extends ScreeBody2D
## A lift, a door or a crusher.
##
## In each step it goes to where the node is, so an [AnimationPlayer] or a script can drive it. On
## the way it carries its riders, and pushes or crushes what it meets. Move it in the physics frame,
## or its riders are drawn a frame behind it.
## See [ScreeBody2D] for its size and layers.

## Only its top counts, and only from above.
@export var one_way: bool = false:
	set(value):
		one_way = value
		_scree_link.mark_changed()


func _scree_create_link() -> ScreeLink:
	return ScreePlatformLink.new(self)
