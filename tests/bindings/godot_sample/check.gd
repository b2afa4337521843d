extends Node
## Plays the sample, from its menu, with simulated keys. Copy this folder to res://check/, make this
## script an autoload, and run with a display and `--fixed-fps 60 -- FOLDER_FOR_PICTURES`.

const PlatformerPlay := preload("platformer_play.gd")
const SurvivorsPlay := preload("survivors_play.gd")


func _ready() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	if arguments.size() != 1 or DirAccess.make_dir_recursive_absolute(arguments[0]) != OK:
		push_error("Name a folder for the pictures after --")
		get_tree().quit(1)
		return
	seed(1)
	# Software GL is slow, so only the frames that are looked at are drawn.
	RenderingServer.render_loop_enabled = false

	var platformer := PlatformerPlay.new(get_tree(), arguments[0])
	var survivors := SurvivorsPlay.new(get_tree(), arguments[0])
	await platformer.run()
	await survivors.run()
	if platformer.has_passed() and survivors.has_passed():
		print("sample: ok (%s; %s)" % [platformer.summary, survivors.summary])
		get_tree().quit()
	else:
		get_tree().quit(1)
