extends SceneTree
## Compiles every script of the project, with untyped declarations and Godot's default warnings as
## errors. Given `--unsafe`, the warnings of unsafe access are errors too.

const WARNINGS := "debug/gdscript/warnings/"
const WARN := 1
const FAIL := 2


func _initialize() -> void:
	_raise_warnings("--unsafe" in OS.get_cmdline_user_args())
	# The compiler hears of new settings only at the end of a frame.
	await process_frame
	await process_frame
	var paths := _find_scripts("res://")
	var failures := 0
	for path in paths:
		if not _compiles(path):
			print("Does not compile: ", path)
			failures += 1
	if failures == 0:
		print("All %d scripts compile" % paths.size())
	quit(mini(failures, 1))


func _raise_warnings(unsafe_too: bool) -> void:
	for property in ProjectSettings.get_property_list():
		var setting: String = property.name
		if not setting.begins_with(WARNINGS) or property.type != TYPE_INT:
			continue
		var is_default: bool = ProjectSettings.property_get_revert(setting) >= WARN
		if is_default or (unsafe_too and setting.begins_with(WARNINGS + "unsafe_")):
			ProjectSettings.set_setting(setting, FAIL)
	ProjectSettings.set_setting(WARNINGS + "untyped_declaration", FAIL)
	# Add-ons are exempt by the first in Godot 4.5, and by the second since.
	ProjectSettings.set_setting(WARNINGS + "exclude_addons", false)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})


func _find_scripts(folder: String) -> Array[String]:
	var paths: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		paths.append_array(_find_scripts(folder.path_join(child)))
	return paths


func _compiles(path: String) -> bool:
	var script := load(path) as GDScript
	# It may have been loaded before the warnings were raised.
	return script != null and script.reload(true) == OK
