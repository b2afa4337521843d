@tool
class_name ErrorLog
extends Logger
## Keeps the errors, warnings and script errors that Godot logs, each as "kind: text".

const KINDS: Array[String] = ["error", "warning", "script error", "shader error"]

var _lines: PackedStringArray = []
var _mutex: Mutex = Mutex.new()  # Godot may log from any thread.


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_backtraces: Array[ScriptBacktrace],
) -> void:
	_mutex.lock()
	_lines.append("%s: %s" % [KINDS[error_type], code if rationale.is_empty() else rationale])
	_mutex.unlock()


## Gives what was logged since the last call.
func take() -> PackedStringArray:
	_mutex.lock()
	var lines: PackedStringArray = _lines
	_lines = []
	_mutex.unlock()
	return lines
