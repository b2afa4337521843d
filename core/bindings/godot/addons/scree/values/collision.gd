class_name ScreeCollision
extends RefCounted
## A surface that a move or a cast met.

## The global point of contact.
var position: Vector2
## Points out of the surface. It is zero for a cast that started inside something.
var normal: Vector2
## The share of the motion that was free, from 0 to 1.
var fraction: float
## The id of the body, or 0 for a tile.
var body: int
## The body's node, or [code]null[/code] for a tile. For an agent it is its [ScreeAgents2D].
var collider: ScreeMember2D
## The cell of a tile.
var cell: Vector2i
## The tag of a tile.
var tag: int
