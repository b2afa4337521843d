@tool
extends EditorPlugin
## Runs the checks that need the editor, if its command line ends in [code]-- --check-editor[/code].

const CHECKS: Array[String] = ["warnings.gd", "documentation.gd"]
const MAX_SECONDS: float = 90

var _failures: PackedStringArray = []
var _count: int = 0


func _ready() -> void:
	if "--check-editor" not in OS.get_cmdline_user_args():
		return
	get_tree().create_timer(MAX_SECONDS, true, false, true).timeout.connect(_give_up)
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var error_log: ErrorLog = ErrorLog.new()
	OS.add_logger(error_log)
	for file: String in CHECKS:
		var script: GDScript = load("res://addons/editor_check".path_join(file))
		await script.new().run(_check)
	OS.remove_logger(error_log)
	_failures.append_array(error_log.take())
	_finish()


func _check(condition: bool, why: String) -> void:
	_count += 1
	if not condition:
		_failures.append(why)


func _give_up() -> void:
	_failures.append("it did not end")
	_finish()


func _finish() -> void:
	for failure: String in _failures:
		printerr("FAILED editor: ", failure)
	if _failures.is_empty():
		print("All %d editor checks passed" % _count)
	get_tree().quit(0 if _failures.is_empty() else 1)
