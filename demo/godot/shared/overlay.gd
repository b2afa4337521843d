extends CanvasLayer
## The keys and banners that both games share. It keeps running while the tree is paused.

@onready var _paused: Label = $Paused
@onready var _game_over: Label = $GameOver


func _exit_tree() -> void:
	get_tree().paused = false


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"menu"):
		get_tree().change_scene_to_file("res://menu/menu.tscn")
	elif event.is_action_pressed(&"restart"):
		get_tree().reload_current_scene()
	elif event.is_action_pressed(&"pause") and not _game_over.visible:
		_paused.visible = not _paused.visible
		get_tree().paused = _paused.visible


func end_game() -> void:
	_game_over.show()
	get_tree().paused = true
