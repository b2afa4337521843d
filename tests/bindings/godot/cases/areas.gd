extends WorldCase
## ScreeArea2D reports the actors and agents that come and go.


func test_an_actor_enters_stays_and_exits() -> void:
	var area: ScreeArea2D = add_area(Vector2(100, 0))
	var actor: ScreeActor2D = add_actor(Vector2(84, 0))
	var entered: Array[Array] = record(area.body_entered)
	var exited: Array[Array] = record(area.body_exited)
	steps(1)
	equal(entered, [])
	actor.move(Vector2(2, 0))
	steps(3)
	equal([entered, exited], [[[actor]], []])
	equal(area.get_overlapping_bodies(), [actor])
	actor.move(Vector2(30, 0))
	steps(3)
	equal([entered, exited], [[[actor]], [[actor]]])
	equal(area.get_overlapping_bodies(), [])


func test_only_a_swept_area_sees_a_dash_and_none_sees_a_teleport() -> void:
	var swept: Array[Array] = record(add_area(Vector2(100, 0), {swept = true}).body_entered)
	var plain: Array[Array] = record(add_area(Vector2(100, 0), {swept = false}).body_entered)
	var actor: ScreeActor2D = add_actor(Vector2.ZERO)
	actor.move(Vector2(200, 0))
	steps(1)
	actor.teleport(Vector2.ZERO)
	steps(1)
	equal([swept.size(), plain.size()], [1, 0])


func test_collides_with_picks_the_actors() -> void:
	var area: ScreeArea2D = add_area(Vector2.ZERO, {collides_with = 2})
	var one: ScreeActor2D = add_actor(Vector2(-8, 0), {layers = 1})
	var two: ScreeActor2D = add_actor(Vector2(8, 0), {layers = 2})
	steps(1)
	equal(area.get_overlapping_bodies(), [two])
	area.collides_with = 1
	steps(1)
	equal(area.get_overlapping_bodies(), [one])


func test_agents_come_in_one_list() -> void:
	var area: ScreeArea2D = add_area(Vector2.ZERO, {size = Vector2(100, 100)})
	var entered: Array[Array] = record(area.agents_entered)
	var exited: Array[Array] = record(area.agents_exited)
	var agents: ScreeAgents2D = add_agents()
	var ids: PackedInt64Array = agents.spawn_many([Vector2(-20, 0), Vector2(20, 0), Vector2(90, 0)])
	steps(2)
	equal(entered, [[ids.slice(0, 2)]])
	equal(area.get_overlapping_bodies(), [])
	agents.remove(ids[0])
	steps(1)
	equal(exited, [[ids.slice(0, 1)]])
	equal(area.get_overlapping_agents(), ids.slice(1, 2))


func test_a_sword_goes_with_the_actor_that_holds_it() -> void:
	var hero: ScreeActor2D = add_actor(Vector2.ZERO)
	var sword: ScreeArea2D = add(
		ScreeArea2D.new(), Vector2(20, 0), {size = Vector2(10, 10), collides_with = 2}, hero
	)
	var enemy: ScreeActor2D = add_actor(Vector2(100, 0), {layers = 2})
	steps(1)
	hero.move(Vector2(75, 0))
	steps(1)
	equal(sword.get_overlapping_bodies(), [enemy])


func test_a_sword_crosses_nothing_when_its_holder_teleports() -> void:
	var hero: ScreeActor2D = add_actor(Vector2.ZERO)
	var sword: ScreeArea2D = add(ScreeArea2D.new(), Vector2.ZERO, {collides_with = 2}, hero)
	var entered: Array[Array] = record(sword.body_entered)
	add_actor(Vector2(100, 0), {layers = 2})
	steps(1)
	hero.teleport(Vector2(200, 0))
	steps(1)
	hero.position = Vector2.ZERO
	steps(1)
	equal(entered, [])


func test_an_actor_that_goes_from_inside_exits_once() -> void:
	var area: ScreeArea2D = add_area(Vector2.ZERO)
	var names: Array[String] = []
	area.body_exited.connect(func(body: ScreeActor2D) -> void: names.append(body.name))
	var exits: Array[Array] = record(area.agents_exited)
	var actors: Array[ScreeActor2D] = []
	for title: String in ["Freed", "Removed", "Disabled", "Queued"]:
		actors.append(add_actor(Vector2.ZERO, {name = title}))
	steps(1)
	actors[0].free()
	actors[1].reparent(self)
	actors[2].enabled = false
	steps(1)
	actors[3].queue_free()
	await frames(2)
	steps(2)
	equal([names, exits], [["Freed", "Removed", "Disabled", "Queued"], []])
	equal(area.get_overlapping_bodies(), [])


func test_a_disabled_area_sees_nothing() -> void:
	var area: ScreeArea2D = add_area(Vector2.ZERO)
	var entered: Array[Array] = record(area.body_entered)
	add_actor(Vector2.ZERO)
	steps(1)
	area.enabled = false
	steps(1)
	equal(area.get_overlapping_bodies(), [])
	area.enabled = true
	steps(1)
	equal(entered.size(), 2)
