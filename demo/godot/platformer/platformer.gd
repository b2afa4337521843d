extends Node2D
## The rules: what digging drops, what loot is worth, and what happens to a snail.

## The tiles that can be dug.
const SOFT_TAGS: Array[int] = [Tags.SOIL, Tags.GOLD, Tags.RUBY]

var coins: int = 0
var rubies: int = 0

@onready var _world: ScreeWorld2D = $World
@onready var _tiles: TileMapLayer = $World/Tiles
@onready var _plants: TileMapLayer = $Plants
@onready var _miner: Miner = $World/Miner
@onready var _coins: ScreeItems2D = $World/Coins
@onready var _rubies: ScreeItems2D = $World/Rubies
@onready var _crumbs: ScreeItems2D = $World/Crumbs
@onready var _snails: ScreeAgents2D = $World/Snails
@onready var _counts: Label = $Hud/Counts


func _ready() -> void:
	for marker: Marker2D in _snails.get_children():
		_snails.spawn(marker.global_position)


func _process(_delta: float) -> void:
	var loose: int = _coins.get_count() + _rubies.get_count()
	_counts.text = "Coins %d    Rubies %d    Lying about %d" % [coins, rubies, loose]


func _dig(cell: Vector2i) -> void:
	var tag: int = _world.get_cell_tag(cell)
	if tag not in SOFT_TAGS:
		return
	# This edits the TileMapLayer too, and wakes the loot that lay on the tile.
	_world.erase_cell(cell)
	_plants.erase_cell(cell + Vector2i.UP)

	var center: Vector2 = _tiles.to_global(_tiles.map_to_local(cell))
	_crumbs.burst(center, 9, 110.0)
	if tag == Tags.GOLD:
		_coins.burst(center, 25, 260.0, Vector2.UP, PI / 2.0, 0.4)
	elif tag == Tags.RUBY:
		_rubies.burst(center, 7, 200.0, Vector2.UP, PI / 2.0)


func _on_miner_swung(area: Rect2) -> void:
	var first: Vector2i = _world.get_cell_at(area.position)
	var last: Vector2i = _world.get_cell_at(area.end)
	for y: int in range(first.y, last.y + 1):
		for x: int in range(first.x, last.x + 1):
			_dig(Vector2i(x, y))


func _on_feet_agents_entered(ids: PackedInt64Array) -> void:
	if _miner.velocity.y > 0.0:
		_snails.remove_many(ids)
		_coins.burst(_miner.global_position, 15, 260.0, Vector2.UP, PI / 2.0)
		_miner.jump()


func _on_coins_collected(items: ScreeItemEvents) -> void:
	coins += items.size()


func _on_rubies_collected(items: ScreeItemEvents) -> void:
	rubies += items.size()
