class_name Plan
extends RefCounted
## A scene's map, starting places and constants, as godot_scenes.cpp writes them.

var count: int

var _lists: Dictionary[String, PackedByteArray] = {}


## Gives null if the program fails.
static func ask(program: String, scene: String, mover_count: int) -> Plan:
	var path := OS.get_temp_dir().path_join("scree-plan-%d" % OS.get_process_id())
	if OS.execute(program, [scene, str(mover_count), path]) != 0:
		return null
	var plan := Plan.new()
	plan.count = mover_count
	var file := FileAccess.open(path, FileAccess.READ)
	while file.get_position() < file.get_length():
		var heading := file.get_line().split(" ")
		plan._lists[heading[0]] = file.get_buffer(heading[1].to_int())
	file.close()
	DirAccess.remove_absolute(path)
	return plan


func numbers(list: String) -> PackedFloat32Array:
	return _lists[list].to_float32_array()


func number(list: String) -> float:
	return numbers(list)[0]


func points(list: String) -> PackedVector2Array:
	return _lists[list].to_vector2_array()


func point(list: String) -> Vector2:
	return points(list)[0]
