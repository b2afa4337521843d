@abstract class_name ScreeNode2D
extends ScreeBase2D
## The base of scree's nodes.
##
## Positions in calls and signals are global. Sizes, speeds and ranges are in the units of the
## [ScreeWorld2D], which are pixels unless it is scaled. Your script can extend any of the nodes,
## and needs neither [code]super()[/code] nor [code]@tool[/code].

## Which way an actor or an agent stands.
enum Footing {
	DOWN,  ## On floors, as in a platformer.
	UP,  ## On ceilings, which then count as its floor.
	NONE,  ## Seen from above, or flying: all directions are alike.
}

## A mask that selects every layer.
const ALL_LAYERS: int = 0xFFFFFFFF


# The native base calls these two, because the editor runs static functions of any script.
static func _scree_enter_editor(node: ScreeNode2D) -> void:
	if Engine.is_editor_hint():
		ScreeEditorOutlines.watch(node)


static func _scree_warnings(node: ScreeNode2D) -> PackedStringArray:
	return ScreeEditorWarnings.of(node)


func _get_configuration_warnings() -> PackedStringArray:
	return _scree_warnings(self)
