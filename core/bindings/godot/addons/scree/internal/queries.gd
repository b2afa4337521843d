class_name ScreeQueries
## Internal. Turns a query's arguments into the native world's, and its results into nodes.


static func box_of(simulation: ScreeSimulation, global_rect: Rect2) -> Rect2:
	# Transforming would turn a negative size round, and hide the mistake.
	return simulation.to_scree * global_rect if global_rect.has_area() else global_rect


static func filter_of(
	world: ScreeWorld2D, layers: int, ignore: ScreeBody2D, sees: int
) -> Dictionary:
	return {
		&"layers": layers,
		&"ignore": ignore.get_id() if ignore and ignore.get_scree_world() == world else 0,
		&"tiles": sees & ScreeWorld2D.Sees.TILES != 0,
		&"one_way": sees & ScreeWorld2D.Sees.ONE_WAY != 0,
		&"sensors": sees & ScreeWorld2D.Sees.AREAS != 0,
	}


## Returns null if a cast has found nothing.
static func describe(simulation: ScreeSimulation, found: Dictionary) -> ScreeCollision:
	if found.is_empty():
		return null
	var collision: ScreeCollision = ScreeCollision.new()
	var point: Vector2 = found[&"point"]
	collision.position = simulation.to_global * point
	collision.normal = found[&"normal"]
	collision.fraction = found[&"fraction"]
	collision.body = found[&"body"]
	collision.cell = found[&"cell"]
	if collision.body != 0:
		collision.collider = find_node(simulation, collision.body)
	else:
		collision.tag = simulation.native.tile(collision.cell)[&"tag"]
	return collision


static func find_node(simulation: ScreeSimulation, body: int) -> ScreeMember2D:
	var kind: int = simulation.use().kind_of_agent(body)
	var link: ScreeLink = simulation.filed[ScreeLink.Role.AGENTS].get(kind)
	for role: int in [ScreeLink.Role.ACTOR, ScreeLink.Role.PLATFORM, ScreeLink.Role.AREA]:
		link = simulation.filed[role].get(body, link)
	return link.node if link else null
