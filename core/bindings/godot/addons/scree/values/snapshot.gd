class_name ScreeSnapshot
extends RefCounted
## A moment of one world, from [method ScreeWorld2D.take_snapshot]. It stays in memory.

@warning_ignore("unused_private_class_variable")
var _moment: ScreeMoment
