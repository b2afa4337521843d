extends SceneTree
## Usage: godot --headless --script res://replay.gd -- RECORDING
##
## Plays the recorded game of ../replay/format.hpp through the add-on's library, and prints the line
## that C++ did. It makes every call that changes a world, and compares every hash on the way. Of
## the calls that only read, it compares those that the library has.

const PACKED_TYPES: Array[int] = [
	TYPE_PACKED_BYTE_ARRAY, TYPE_PACKED_INT64_ARRAY, TYPE_PACKED_VECTOR2_ARRAY
]

var _objects: Dictionary[int, Variant] = {}
var _snapshot: int = 0
var _hash: int = 0
var _parameters: Dictionary[String, Array] = {}


func _initialize() -> void:
	for method: Dictionary in ClassDB.class_get_method_list(&"ScreeNative", true):
		_parameters[method.name] = method.args
	var lines: PackedStringArray = (
		FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]).split("\n", false)
	)
	for index: int in lines.size():
		var line: Dictionary = JSON.parse_string(lines[index])
		var name: String = line.call
		var result: Variant = _play(name, _decode(line.args), index + 1)
		if line.has("result") and not _is_same(_decode(line.result), result):
			printerr("Line %d, %s, gave %s and not %s" % [index + 1, name, result, line.result])
			quit(1)
			return
	print("%d calls, %s" % [lines.size(), String.num_uint64(_hash, 16).lpad(16, "0")])
	quit()


# Returns null for what is not compared. A map is kept as its bounds, its tile size and its fills.
func _play(name: String, args: Array, line: int) -> Variant:
	var native: ScreeNative = args[0] if args and args[0] is ScreeNative else null
	match name:
		"tile_map_from_text":  # Only as the start of a world that is then restored.
			_objects[line] = [Rect2i(0, 0, 1, 1), args[1]]
		"tile_map_create":
			_objects[line] = args
		"tile_map_set":
			args[0].append([Rect2i(args[1], Vector2i.ONE), args[2]])
		"tile_map_fill":
			args[0].append(args.slice(1))
		"world_create":
			_objects[line] = _create(args[0], args[1])
		"world_take_snapshot":
			_snapshot = native.take_snapshot()
		"world_rewind":
			native.rewind(_snapshot)
		"world_state_hash":
			_hash = native.state_hash()
			return _hash
		"world_move_body":
			args.insert(3, Vector2.ZERO)
			return _describe_move(_call(native, "move_body", args.slice(1)))
		"world_move_bodies":
			_call(native, "move_bodies", args.slice(1, 3) + args.slice(4))
		"world_add_items", "world_add_agents":
			_call(native, name.trim_prefix("world_"), [args[1]])
		"world_find_bodies":
			pass
		_:
			var method: String = name.trim_prefix("world_").trim_suffix("_with")
			if (
				_parameters.has(method)
				and not method.ends_with("_events")
				and method != "item_hits"
			):
				return _call(native, method, args.slice(1))
	return null


func _call(native: ScreeNative, method: String, args: Array) -> Variant:
	for index: int in _parameters[method].size():
		var type: int = _parameters[method][index].type
		if index >= args.size():
			args.append({})
		elif type in PACKED_TYPES:
			args[index] = type_convert(args[index], type)
	return native.callv(method, args)


func _create(map: Array, def: Dictionary) -> ScreeNative:
	var native: ScreeNative = ScreeNative.new()
	native.create(map[0], map[1], def, PackedByteArray(), [])
	for fill: Array in map.slice(2):
		native.fill_tiles(fill[0], fill[1])
	return native


func _describe_move(move: Array) -> Dictionary:
	var contacts: Array[Dictionary] = []
	for first: int in range(4, move.size(), 5):
		contacts.append({})
		for part: int in 5:
			contacts[-1][["point", "normal", "body", "cell", "fraction"][part]] = move[first + part]
	return {
		"on_floor": move[2] & 1 != 0,
		"on_ceiling": move[2] & 2 != 0,
		"on_left_wall": move[2] & 4 != 0,
		"on_right_wall": move[2] & 8 != 0,
		"floor": contacts[0],
		"contacts": contacts.slice(1),
	}


# Godot reads every number of JSON as a float.
func _decode(json: Variant) -> Variant:
	if json is Array:
		return json.map(_decode)
	if json is float:
		return int(json) if json == floorf(json) and absf(json) < 2.0 ** 53 else json
	if json is not Dictionary:
		return json
	var fields: Dictionary = {}
	for key: String in json:
		fields[key] = _decode(json[key])
	var value: Variant = fields
	match fields:
		{"$float": var text}:
			value = -INF if text == "-Infinity" else INF
		{"$hex": var digits}:
			var bytes: PackedByteArray = digits.hex_decode()
			bytes.reverse()
			value = bytes.decode_s64(0)
		{"$value": var number, ..}:
			value = number
		{"$line": var line}:
			value = _objects.get(line)
		{"x": _, "y": _}:
			value = Vector2(json.x, json.y)
		{"column": var column, "row": var row}:
			value = Vector2i(column, row)
		{"position": var position, "size": var size}:
			value = Rect2(position, size)
		{"first": var first, "width": var width, "height": var height}:
			value = Rect2i(first, Vector2i(width, height))
	return value


func _is_same(wanted: Variant, got: Variant) -> bool:
	if got == null:
		return true
	if got is Dictionary:
		if wanted == null or got.is_empty():
			return wanted == null and got.is_empty()
		return got.keys().all(func(key: String) -> bool: return _is_same(wanted[key], got[key]))
	if wanted is Array:
		var rows: Array = range(wanted.size())
		var is_same_row: Callable = func(row: int) -> bool: return _is_same(wanted[row], got[row])
		return wanted.size() == got.size() and rows.all(is_same_row)
	# Godot's reading of a number may be off in the last bit of a double.
	return Vector2(wanted, 0) == Vector2(got, 0) if got is float else wanted == got
