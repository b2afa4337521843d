@icon("../icons/material.svg")
class_name ScreeMaterial
extends Resource
## The physics of the tiles with one tag, for [member ScreeWorld2D.materials].
##
## Water and wind are tiles with a tag and no polygon. Of these fields, only [member blocks] and
## [member surface_speed] act on a [ScreeActor2D].

## A filled tile stops only what is on these layers.
@export_flags_2d_physics var blocks: int = 0xFFFFFFFF:
	set(value):
		blocks = value
		emit_changed()
## The other fields act only on what is on these layers.
@export_flags_2d_physics var affects: int = 0xFFFFFFFF:
	set(value):
		affects = value
		emit_changed()
## An item that meets it ends.
@export var destroys: bool = false:
	set(value):
		destroys = value
		emit_changed()

@export_group("Surface")
## Whether [member friction] replaces that of an item.
@export var overrides_friction: bool = false:
	set(value):
		overrides_friction = value
		emit_changed()
## Ice has 0. Agents skid on it too.
@export_range(0, 1, 0.01) var friction: float = 1.0:
	set(value):
		friction = value
		emit_changed()
## Whether [member bounce] replaces that of an item.
@export var overrides_bounce: bool = false:
	set(value):
		overrides_bounce = value
		emit_changed()
## The share of an item's speed into the surface that comes back.
@export_range(0, 1, 0.01) var bounce: float = 0.0:
	set(value):
		bounce = value
		emit_changed()
## Carries what lies on it along x: a belt.
@export_range(-500, 500, 1, "or_greater", "or_less", "suffix:px/s") var surface_speed: float = 0.0:
	set(value):
		surface_speed = value
		emit_changed()

@export_group("Fluid")
## What has a lower density floats in its cells. Water has 1.
@export_range(0, 10, 0.01, "or_greater") var density: float = 0.0:
	set(value):
		density = value
		emit_changed()
## How quickly things in its cells take on the speed of [member flow].
@export_range(0, 20, 0.01, "or_greater") var drag: float = 0.0:
	set(value):
		drag = value
		emit_changed()
## A current or a wind. It needs some [member drag].
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var flow: Vector2 = Vector2.ZERO:
	set(value):
		flow = value
		emit_changed()
