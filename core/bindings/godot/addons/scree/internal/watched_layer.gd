extends TileMapLayer
## Internal. A world gives this script to a layer that has none, since only a layer's script is told
## which cells have changed.

signal cells_updated(cells: Array[Vector2i])


func _update_cells(coords: Array[Vector2i], _forced_cleanup: bool) -> void:
	cells_updated.emit(coords)
