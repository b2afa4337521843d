class_name ScreePlatformLink
extends ScreeBodyLink
## Internal. The link of a [ScreePlatform2D].


func _init(platform: ScreePlatform2D) -> void:
	super(platform)
	role = Role.PLATFORM


func _list_fields() -> Array:
	return [&"one_way"]


func _make_def(fields: Dictionary) -> Dictionary:
	var type: BodyType = BodyType.ONE_WAY if fields[&"one_way"] else BodyType.SOLID
	return {&"type": type, &"layers": fields[&"layers"]}
