@abstract class_name ScreeMember2D
extends ScreeNode2D
## A node that belongs to its nearest [ScreeWorld2D] ancestor.

# Private names have a prefix, so that they clash with none in a script that extends a node.
var _scree_link: ScreeLink = _scree_create_link()


# Unlike `_enter_tree`, this is not replaced by the function of a script that extends the node.
func _notification(what: int) -> void:
	if not Engine.is_editor_hint():
		_scree_link.notify(what)


## Returns the world that it belongs to, or [code]null[/code].
func get_scree_world() -> ScreeWorld2D:
	return _scree_link.simulation.world if _scree_link.simulation else null


@abstract func _scree_create_link() -> ScreeLink
