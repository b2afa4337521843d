@abstract class_name ScreeBody2D
extends ScreeMember2D
## An upright box whose center is the node's position: an actor, a platform or an area.

## The size of the box. The node's own scale and rotation do not change it.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var size: Vector2 = Vector2(16, 16):
	set(value):
		size = value
		_scree_link.mark_changed()
## The layers that it is on, by which the masks of others select it.
@export_flags_2d_physics var layers: int = 1:
	set(value):
		layers = value
		_scree_link.mark_changed()
## While this is off, the body is not in the world. Nor is it while its process mode is Disabled.
@export var enabled: bool = true:
	set(value):
		enabled = value
		if not enabled:
			(_scree_link as ScreeBodyLink).jump_next()
		_scree_link.mark_changed()


## Returns the id by which hits and queries name it. That is 0 while it is not [member enabled], and
## it gets a new one when it comes back.
func get_id() -> int:
	return _scree_link.id if _scree_link.use() else 0


## Puts it at a global position with no path between, so it carries, pushes and crosses nothing. The
## bodies among its descendants jump with it.
func teleport(to: Vector2) -> void:
	(_scree_link as ScreeBodyLink).teleport(to)
