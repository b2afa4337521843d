extends Node
## Times whole frames of the add-on beside Godot's own nodes and beside C++, and prints a table.

const USAGE := (
	"Usage: GAME --headless --fixed-fps 60 -- --scenes=PATH_OF_GODOT_SCENES [--quick] "
	+ "[--row=walkers|horde|loot|shots|dungeon]"
)
## Godot's node, how many times as many scree should fit, and where each side's search starts.
const RACES: Dictionary[String, Dictionary] = {
	walkers = {node = "CharacterBody2D", target = 100, scree = 450_000, godot = 2500},
	horde = {node = "CharacterBody2D", target = 100, scree = 240_000, godot = 1500},
	loot = {node = "RigidBody2D", target = 100, scree = 1_000_000, godot = 7500},
	shots = {node = "Area2D", target = 30, scree = 360_000, godot = 6500},
}
const RACE_WARM_FRAMES := 5
const RACE_FRAMES := 120
const DUNGEON_WARM_FRAMES := 30
const DUNGEON_FRAMES := 210
const DUNGEON_TARGET := 1.5

var _program := ""
var _quick := false
var _failed := false


func _ready() -> void:
	var all_rows := RACES.keys() + ["dungeon"]
	var rows := all_rows
	for argument in OS.get_cmdline_user_args():
		var value := argument.substr(argument.find("=") + 1)
		if argument.begins_with("--scenes="):
			_program = value
		elif argument.begins_with("--row=") and value in all_rows:
			rows = [value]
		elif argument == "--quick":
			_quick = true
		else:
			rows = []
			break
	if rows.is_empty() or Plan.ask(_program, "horde", 100) == null or not await _set_clock():
		printerr(USAGE)
		get_tree().quit(2)
		return

	var table: PackedStringArray = [
		"| Scene | scree | Against | Ratio | Target |", "|---|---|---|---|---|"
	]
	for row: String in rows:
		table.append(await _run_dungeon() if row == "dungeon" else await _run_race(row))
	var build := "debug" if OS.is_debug_build() else "release"
	print("Godot %s, %s, %s\n" % [Engine.get_version_info().string, build, OS.get_processor_name()])
	print("\n".join(table))
	print("\nA scene failed its checks." if _failed else "\nEvery scene did its job.")
	get_tree().quit(int(_failed))


## Shifts the drawn frames to fall between two steps. False unless each frame has one step.
func _set_clock() -> bool:
	await get_tree().process_frame
	Engine.physics_ticks_per_second = 90
	await get_tree().process_frame
	Engine.physics_ticks_per_second = 60
	await get_tree().physics_frame
	var drawn := Engine.get_process_frames()
	await _mean_frame(30)
	var alpha := Engine.get_physics_interpolation_fraction()
	return Engine.get_process_frames() == drawn + 30 and alpha > 0.1 and alpha < 0.9


## The sides take turns, so that a busy spell of the machine falls on both.
func _run_race(row: String) -> String:
	var race := RACES[row]
	var searches: Dictionary[String, Search] = {}
	for side: String in ["scree", "godot"]:
		var guess: int = race[side]
		searches[side] = Search.new(300 if _quick else guess)
	var open := searches.keys()
	while not open.is_empty():
		for side: String in open:
			var search := searches[side]
			var scene := _add_scene(side, row, search.count)
			await _mean_frame(RACE_WARM_FRAMES)
			var milliseconds := await _mean_frame(RACE_FRAMES)
			search.add(milliseconds, _finish(scene, milliseconds))
		open = open.filter(
			func(side: String) -> bool: return not (_quick or searches[side].is_done())
		)
	var ours := searches["scree"]
	var theirs := searches["godot"]
	var ratio := float(ours.best) / theirs.best
	var verdict := _verdict(ratio >= race.target)
	return (
		"| %s in 16 ms | %s | `%s`: %s | %.0f times as many | at least %d%s |"
		% [row, _describe(ours), race.node, _describe(theirs), ratio, race.target, verdict]
	)


## Each side plays the same game every time and noise only adds time, so its least counts.
func _run_dungeon() -> String:
	var count := 5000 if _quick else 100_000
	var ours := INF
	var theirs := INF
	for play in 1 if _quick else 5:
		var output: Array[String] = []
		OS.execute(_program, ["time", count, DUNGEON_WARM_FRAMES, DUNGEON_FRAMES], output)
		var native: Dictionary = JSON.parse_string(output[0])
		var native_milliseconds: float = native.milliseconds
		printerr("C++ dungeon, %d: %.2f ms" % [count, native_milliseconds])
		theirs = minf(theirs, native_milliseconds)

		var scene := _add_scene("scree", "dungeon", count)
		await _mean_frame(DUNGEON_WARM_FRAMES)
		var milliseconds := await _mean_frame(DUNGEON_FRAMES)
		ours = minf(ours, milliseconds)
		scene.call("expect_like", native)
		_finish(scene, milliseconds)
	var ratio := ours / theirs
	return (
		"| dungeon of %d | %.2f ms | C++: %.2f ms | %.2f times the cost | at most %.1f%s |"
		% [count, ours, theirs, ratio, DUNGEON_TARGET, _verdict(ratio <= DUNGEON_TARGET)]
	)


func _add_scene(side: String, row: String, count: int) -> Scene:
	var script: GDScript = load("res://%s/%s.gd" % [side, row])
	var scene: Scene = script.new()
	scene.name = "%s %s" % [side, row]
	scene.plan = Plan.ask(_program, row, count)
	add_child(scene)
	return scene


## In milliseconds of wall clock, from the start of one frame's step to that of another's.
func _mean_frame(frames: int) -> float:
	var start := Time.get_ticks_usec()
	for frame in frames:
		await get_tree().physics_frame
	return (Time.get_ticks_usec() - start) / 1000.0 / frames


## Checks and frees the scene, and gives its remark.
func _finish(scene: Scene, milliseconds: float) -> String:
	var remark := scene.check()
	printerr("%s, %d: %.2f ms, %s" % [scene.name, scene.plan.count, milliseconds, remark])
	for claim in scene.faults:
		printerr("  It is not true that ", claim)
		_failed = true
	scene.free()
	return remark


func _describe(search: Search) -> String:
	return "%d (%.1f ms, %s)" % [search.best, search.best_milliseconds, search.best_remark]


func _verdict(met: bool) -> String:
	if _quick:
		return ""
	return ": met" if met else ": MISSED"
