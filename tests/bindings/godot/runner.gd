extends Node
## Runs each [code]test_[/code] method of each script in cases/, on a new instance of that script.
## A word after [code]--[/code] on the command line picks the tests whose names contain it.

const CASES: String = "res://cases"
## A test that awaits something that never comes would otherwise hang the run.
const MAX_FRAMES: int = 3000

var _log: ErrorLog = ErrorLog.new()
var _failures: PackedStringArray = []
var _count: int = 0
var _running: String = ""
var _frames: int = 0


func _ready() -> void:
	OS.add_logger(_log)
	await get_tree().process_frame
	get_tree().current_scene = null  # So that a test can change scene without freeing the runner.
	var words: PackedStringArray = OS.get_cmdline_user_args()
	for file: String in ResourceLoader.list_directory(CASES):
		if file != "pictures.gd" or DisplayServer.get_name() != "headless":
			await _run_file(file, "" if words.is_empty() else words[0])
	if _count == 0:
		_failures.append("runner: no test was run")
	_finish()


func _process(_delta: float) -> void:
	_frames += 1
	if _frames == MAX_FRAMES:
		_failures.append("%s: it did not end" % _running)
		_finish()


func _run_file(file: String, word: String) -> void:
	var script: GDScript = load(CASES.path_join(file))
	var errors: PackedStringArray = _log.take()
	if script == null or not script.can_instantiate() or not errors.is_empty():
		_failures.append("%s: it does not load: %s" % [file, errors])
		return
	for method: Dictionary in script.get_script_method_list():
		var test: String = method.name
		_running = "%s.%s" % [file.get_basename(), test]
		if test.begins_with("test_") and (word.is_empty() or word in _running):
			await _run_test(script, test)


func _run_test(script: GDScript, test: String) -> void:
	print_verbose(_running)
	_count += 1
	_frames = 0
	var case: TestCase = script.new()
	case.error_log = _log
	case.process_mode = PROCESS_MODE_PAUSABLE
	add_child(case)
	await case.call(test)
	var problems: PackedStringArray = case.failures
	if case.checks == 0:
		problems.append("it checks nothing")
	case.free()
	get_tree().paused = false
	await get_tree().process_frame  # What a test has deferred is its own fault.
	problems.append_array(_log.take())
	for problem: String in problems:
		_failures.append("%s: %s" % [_running, problem])


func _finish() -> void:
	OS.remove_logger(_log)
	for failure: String in _failures:
		printerr("FAILED ", failure)
	if _failures.is_empty():
		print("All %d tests passed" % _count)
	get_tree().quit(0 if _failures.is_empty() else 1)
