@tool
class_name ScreeTileFit
extends RefCounted
## Internal. Finds the tile that a cell's polygons stand for.
##
## It cuts them with upright lines, so their number and winding do not matter, nor the slips of a
## hand that drew them without snapping. Inside, the cell is the unit square.

enum Shape { EMPTY, SOLID, ONE_WAY, FLOOR, CEILING }

const _CUTS: int = 9

## After [method solve]: what was done about polygons that fit no tile, or nothing.
var problem: String = ""

var _to_cell: Transform2D
# A little over a pixel of a small tile, and two of a large one.
var _slack: Vector2
var _solids: Array[PackedVector2Array] = []
var _one_ways: Array[PackedVector2Array] = []


func _init(tile_size: Vector2) -> void:
	_to_cell = Transform2D(0.0, Vector2.ONE / tile_size, 0.0, Vector2(0.5, 0.5))
	_slack = (Vector2(2, 2) / tile_size).minf(0.08)


## The points are measured from the middle of the cell.
func add(points: PackedVector2Array, is_one_way: bool) -> void:
	if points.size() >= 3:
		(_one_ways if is_one_way else _solids).append(_to_cell * points)


func solve() -> Dictionary:
	if _solids.is_empty():
		return {} if _one_ways.is_empty() else _solve_one_way()
	var tile: Dictionary = _fit(_solids, Shape.FLOOR)
	tile = tile if tile else _fit(_solids, Shape.CEILING)
	if tile.is_empty():
		problem = "It must be the cell, or all of it below or above one straight line from side to "
		problem += "side. It is read as the least level tile that covers it."
		return _cover(_bounds_of(_solids))
	if _one_ways:
		problem = "It has both solid and one-way polygons. The one-way ones are left out."
	return tile


func _solve_one_way() -> Dictionary:
	if _cut_positions().all(_has_one_way_top) and _is_in_cell(_bounds_of(_one_ways)):
		return {&"shape": Shape.ONE_WAY}
	problem = "A one-way polygon must lie along the whole top of the cell. "
	var slope: Dictionary = _fit(_one_ways, Shape.FLOOR)
	if slope and slope[&"left_height"] != slope[&"right_height"]:
		problem += "It is read as a solid slope."
		return slope
	problem += "It is read as if it did."
	return {&"shape": Shape.ONE_WAY}


func _has_one_way_top(x: float) -> bool:
	return _cut(_one_ways, x).x <= _slack.y


# Returns nothing if they are not of that shape.
func _fit(polygons: Array[PackedVector2Array], shape: Shape) -> Dictionary:
	var floors: Array[PackedVector2Array] = []
	for polygon: PackedVector2Array in polygons:
		var mirror: Transform2D = Transform2D(Vector2.RIGHT, Vector2.UP, Vector2.DOWN)
		floors.append(polygon if shape == Shape.FLOOR else mirror * polygon)
	var quarters: Vector2 = Vector2(_cut(floors, 0.25).x, _cut(floors, 0.75).x)
	if not quarters.is_finite() or not _is_in_cell(_bounds_of(floors)):
		return {}
	var left: float = clampf(lerpf(quarters.x, quarters.y, -0.5), 0.0, 1.0)
	var right: float = clampf(lerpf(quarters.x, quarters.y, 1.5), 0.0, 1.0)
	for x: float in _cut_positions():
		if not _is_filled_below(_cut(floors, x), lerpf(left, right, x)):
			return {}
	for polygon: PackedVector2Array in floors:
		for point: Vector2 in polygon:
			if point.y < lerpf(left, right, point.x) - _slack.y:
				return {}
	return {&"shape": shape, &"left_height": _snap(1.0 - left), &"right_height": _snap(1.0 - right)}


func _is_filled_below(cut: Vector3, top: float) -> bool:
	if cut.z == 0.0:
		return 1.0 - top <= _slack.y
	var has_no_gap: bool = cut.z >= cut.y - cut.x - _slack.y
	return absf(cut.x - top) <= _slack.y and cut.y >= 1.0 - _slack.y and has_no_gap


# Neighbours meet without a step if both were drawn less than a pixel from a quarter.
func _snap(height: float) -> float:
	var quarter: float = snappedf(height, 0.25)
	return quarter if absf(height - quarter) <= 0.75 * _slack.y else snappedf(height, 1.0 / 65536.0)


func _cover(bounds: Rect2) -> Dictionary:
	var as_floor: float = _snap(clampf(1.0 - bounds.position.y, 0.0, 1.0))
	var as_ceiling: float = _snap(clampf(bounds.end.y, 0.0, 1.0))
	var shape: Shape = Shape.FLOOR if as_floor <= as_ceiling else Shape.CEILING
	var height: float = minf(as_floor, as_ceiling)
	return {&"shape": shape, &"left_height": height, &"right_height": height}


func _is_in_cell(bounds: Rect2) -> bool:
	return Rect2(-_slack, Vector2.ONE + 2.0 * _slack).encloses(bounds)


func _cut_positions() -> Array[float]:
	var positions: Array[float] = []
	for index: int in _CUTS:
		positions.append(lerpf(_slack.x, 1.0 - _slack.x, index / (_CUTS - 1.0)))
	return positions


# Returns the top, the bottom and the length of what they cover of the upright line at x.
static func _cut(polygons: Array[PackedVector2Array], x: float) -> Vector3:
	var cut: Vector3 = Vector3(INF, -INF, 0.0)
	for polygon: PackedVector2Array in polygons:
		var crossings: PackedFloat64Array = []
		for index: int in polygon.size():
			var from: Vector2 = polygon[index - 1]
			var to: Vector2 = polygon[index]
			if (from.x <= x) != (to.x <= x):
				crossings.append(remap(x, from.x, to.x, from.y, to.y))
		crossings.sort()
		for index: int in range(0, crossings.size(), 2):
			cut.x = minf(cut.x, crossings[index])
			cut.y = maxf(cut.y, crossings[index + 1])
			cut.z += crossings[index + 1] - crossings[index]
	return cut


static func _bounds_of(polygons: Array[PackedVector2Array]) -> Rect2:
	var bounds: Rect2 = Rect2(polygons[0][0], Vector2.ZERO)
	for polygon: PackedVector2Array in polygons:
		for point: Vector2 in polygon:
			bounds = bounds.expand(point)
	return bounds
