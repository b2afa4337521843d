@tool
extends RefCounted
## Has Godot write the add-on's help pages, and looks for a public name with no text.

const ADD_ON: String = "res://addons/scree"
const ENTRIES: Array[String] = ["member", "method", "signal", "constant"]


func run(check: Callable) -> void:
	var folder: String = ProjectSettings.globalize_path("res://.godot/scree_help")
	DirAccess.make_dir_recursive_absolute(folder)
	var output: Array = []
	var status: int = (
		OS
		. execute(
			OS.get_executable_path(),
			[
				"--headless",
				"--path",
				ProjectSettings.globalize_path("res://"),
				"--doctool",
				folder,
				"--gdscript-docs",
				ADD_ON,
			],
			output,
			true
		)
	)
	check.call(status == 0, "--doctool failed: %s" % [output])
	var pages: int = 0
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		var path: String = entry.path
		if path.begins_with(ADD_ON) and "/internal/" not in path:
			pages += 1
			_check_page(folder.path_join("%s.xml" % entry["class"]), check)
	check.call(pages >= 12, "there are only %d public classes" % pages)


func _check_page(path: String, check: Callable) -> void:
	var page: String = FileAccess.get_file_as_string(path)
	DirAccess.remove_absolute(path)
	var title: String = path.get_file().get_basename()
	var brief: RegEx = RegEx.create_from_string("<brief_description>\\s*[^<\\s]")
	check.call(brief.search(page) != null, "%s has no description" % title)
	var entries: RegEx = RegEx.create_from_string(
		'(?s)<(%s) name="([^_"][^"]*)"[^>]*>(.*?)</\\1>' % "|".join(ENTRIES)
	)
	var tags: RegEx = RegEx.create_from_string("<[^>]*>|\\s")
	for entry: RegExMatch in entries.search_all(page):
		var text: String = tags.sub(entry.get_string(3), "", true)
		check.call(not text.is_empty(), "%s.%s has no description" % [title, entry.get_string(2)])
