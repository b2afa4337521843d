class_name GodotScene
extends Scene
## A scene of Godot's own physics nodes.
##
## They share their shapes, and one loop moves them all, which is faster than a script on each.

const WALL_LAYER := 1
const ENEMY_LAYER := 2


func _enter_tree() -> void:
	add_tiles(true)


func box(size: Vector2) -> Shape2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return shape


func add_body(body: CollisionObject2D, at: Vector2, shape: Shape2D, layer: int, mask: int) -> void:
	body.position = at
	body.collision_layer = layer
	body.collision_mask = mask
	body.input_pickable = false
	# A CollisionShape2D would be one more node to move.
	body.shape_owner_add_shape(body.create_shape_owner(body), shape)
	var sprite := Sprite2D.new()
	sprite.texture = texture
	body.add_child(sprite)
	add_child(body)


func positions_of(nodes: Array) -> PackedVector2Array:
	return nodes.map(func(node: Node2D) -> Vector2: return node.position)
