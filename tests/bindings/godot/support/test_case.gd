class_name TestCase
extends Node2D
## The checks that a test can make. A test adds its nodes under itself, and they are freed with it.

var error_log: ErrorLog
var failures: PackedStringArray = []
var checks: int = 0
## Added to each failure, to tell the rounds of a loop apart.
var context: String = ""


func check(condition: bool, why: String = "it is false") -> void:
	checks += 1
	if not condition:
		failures.append("line %s: %s%s" % [_lines(), why, " (%s)" % context if context else ""])


func equal(got: Variant, wanted: Variant) -> void:
	check(typeof(got) == typeof(wanted) and got == wanted, "got %s, not %s" % [got, wanted])


func near(got: float, wanted: float, within: float = 0.01) -> void:
	check(absf(got - wanted) <= within, "got %s, not %s" % [got, wanted])


func at(got: Vector2, wanted: Vector2, within: float = 0.01) -> void:
	check(got.distance_to(wanted) <= within, "got %s, not %s" % [got, wanted])


## Checks that [param action] logs errors, and that each matches [param pattern], in any case.
func expect_error(pattern: String, action: Callable) -> void:
	_expect("error", pattern, action)


func expect_warning(pattern: String, action: Callable) -> void:
	_expect("warning", pattern, action)


## Lets the engine run whole frames. With [code]--fixed-fps 60[/code] each has one physics tick.
func frames(count: int) -> void:
	for i: int in count:
		await get_tree().process_frame


## Gives a list that gains the arguments of each emission of [param source].
func record(source: Signal) -> Array[Array]:
	var calls: Array[Array] = []
	source.connect(func(...arguments: Array) -> void: calls.append(arguments))
	return calls


# Godot prints what a Logger receives, so the two marks let a reader of the log skip it.
func _expect(kind: String, pattern: String, action: Callable) -> void:
	failures.append_array(error_log.take())
	printerr("[expected %s: %s" % [kind, pattern])
	action.call()
	printerr("expected]")
	var lines: PackedStringArray = error_log.take()
	check(not lines.is_empty(), 'no %s about "%s"' % [kind, pattern])
	var matcher: RegEx = RegEx.create_from_string("(?is)^%s: .*(%s)" % [kind, pattern])
	for line: String in lines:
		check(matcher.search(line) != null, '"%s" is no %s about "%s"' % [line, kind, pattern])


# The lines of the test's own script on the call stack, from the innermost.
func _lines() -> String:
	var lines: PackedStringArray = []
	for trace: ScriptBacktrace in Engine.capture_script_backtraces():
		for i: int in trace.get_frame_count():
			if trace.get_frame_file(i) == (get_script() as Script).resource_path:
				lines.append(str(trace.get_frame_line(i)))
	return " < ".join(lines)
