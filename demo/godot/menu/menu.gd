extends Control


func _ready() -> void:
	($Column/Platformer as Button).grab_focus()


func _on_game_pressed(scene_path: String) -> void:
	get_tree().change_scene_to_file(scene_path)
