extends "case.gd"
## Bodies in the engine's own physics and navigation.

const CAST := """
include: [res://trees/pit_brawl.yaml]
moves:
  ghost: {windup: 30, lunge: 3, pass_through: [0, 30]}
characters:
  hunter: {speed: 3, tree: {seq: [approach: 1, emit: arrived, wait: forever]}}
"""


func test_a_wall_stops_a_walk_and_its_speed_is_the_same_at_any_tick_rate() -> void:
	open(write(CAST), true)
	block(Vector3(0, 1, -5.5), Vector3(20, 2, 1))
	for rate: int in [30, 60, 144]:
		Engine.physics_ticks_per_second = rate
		await frames(4)
		var knight := spawn("knight")
		knight.walk(Vector3.FORWARD)
		await frames(60)
		between(body_of(knight).position.z, -3.06, -2.9)
		await frames(60)
		between(body_of(knight).position.z, -4.66, -4.63)
		between(body_of(knight).position.y, -0.01, 0.01)
		body_of(knight).free()


func test_a_fighter_walks_up_a_slope_and_falls_off_its_end() -> void:
	open(write(CAST), true)
	block(Vector3(0, 0.9, -4), Vector3(4, 0.2, 6.3)).rotation.x = 0.33
	var knight := spawn("knight")
	var landings := heard(knight.landed)
	knight.walk(Vector3.FORWARD)
	await frames(130)
	between(body_of(knight).position.y, 1.2, 2)
	same([knight.get_state(), landings], [&"walk", []])
	await frames(90)
	between(body_of(knight).position.y, -0.01, 0.01)
	same(landings.size(), 1)


func test_an_agent_leads_round_a_wall_that_stops_one_without() -> void:
	open(write(CAST), true)
	var region := NavigationRegion3D.new()
	add_child(region)
	block(Vector3(0, -0.5, 0), Vector3(24, 1, 24), region)
	block(Vector3(0, 1, -3), Vector3(10, 2, 0.2), region)
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	region.bake_navigation_mesh(false)
	while NavigationServer3D.map_get_path(region.get_navigation_map(), Vector3.ZERO, Vector3.ONE, true).is_empty():
		await get_tree().physics_frame
	spawn("straw_dummy", Vector3(0, 0, -6))
	var hunter := spawn("hunter")
	var arrivals := heard(hunter.emitted)
	await frames(300)
	same(arrivals, [])
	var agent := NavigationAgent3D.new()
	body_of(hunter).add_child(agent)
	hunter.navigation_agent = hunter.get_path_to(agent)
	await frames(300)
	same(arrivals, [[&"arrived"]])
	between(body_of(hunter).position.distance_to(Vector3(0, 0, -6)), 0.7, 1.1)


func test_no_blow_or_arrow_goes_through_a_wall_on_the_mask() -> void:
	open(write(CAST), true)
	block(Vector3(0, 1, -0.6), Vector3(4, 2, 0.1))
	var knight := spawn("knight")
	var hits := heard(spawn("straw_dummy", Vector3(0, 0, -1.2)).hit)
	for mask: int in [1, 2]:
		world.wall_mask = mask
		for move: String in ["slash_1", "arrow"]:
			knight.play(move)
			await frames(90)
		same(hits.size(), 0 if mask == 1 else 2)


func test_a_push_into_a_wall_is_a_splat_and_one_into_a_body_is_not() -> void:
	open(write(CAST), true)
	block(Vector3(0, 1, -3), Vector3(4, 2, 1))
	var splats: Array[Array] = []
	spawn("straw_dummy", Vector3(10, 0, -2.5))
	for x: int in [0, 10]:
		spawn("pit_fighter", Vector3(x, 0, 0)).play("boot")
		splats.append(heard(spawn("thug", Vector3(x, 0, -1.2), PLAYER).hit_wall))
	await frames(40)
	same([splats[0].size(), splats[1].size()], [1, 0])


func test_bodies_block_each_other_unless_one_is_dead_or_passes_through() -> void:
	open(write(CAST), true)
	var knight := spawn("knight")
	var dummy := spawn("straw_dummy", Vector3(0, 0, -1.2))
	knight.walk(Vector3.FORWARD)
	await frames(30)
	between(body_of(knight).position.z, -0.55, -0.45)
	knight.walk(Vector3.ZERO)
	knight.play("ghost")
	await frames(40)
	between(body_of(knight).position.z, -3.6, -3.4)
	knight.walk(Vector3.BACK)
	await frames(60)
	between(body_of(knight).position.z, -1.95, -1.85)
	dummy.set_health(0)
	await frames(40)
	between(body_of(knight).position.z, -0.2, 0.2)


func test_nobody_stays_on_anothers_head() -> void:
	open(write(CAST), true)
	var knight := spawn("knight")
	spawn("straw_dummy", Vector3(0, 0, -1.2))
	body_of(knight).position = Vector3(0, 2.5, -1.2)
	await frames(90)
	between(body_of(knight).position.y, -0.01, 0.01)


func test_the_game_moves_turns_and_scales_a_body() -> void:
	for has_physics: bool in [false, true]:
		open(write(CAST), has_physics)
		var knight := spawn("knight")
		var body := body_of(knight)
		body.scale *= 1.5
		knight.move_began.connect(func(_move: StringName, _cues: Variant) -> void: body.position.x += 5)
		knight.play("drink")
		await frames(5)
		body.position.x += 0.25
		await frames(5)
		body.rotation.y = PI / 2
		await frames(80)
		knight.play("ghost")
		await frames(40)
		between(body.position.distance_to(Vector3(5 + 0.25 + 5 - 3, 0, 0)), 0, 0.02)
		between(body.scale.x, 1.499, 1.501)
		body.free()
		world.free()


func test_physics_need_a_character_body() -> void:
	open(write(CAST), true)
	var fighter := spawn("knight")
	var plain := Node3D.new()
	add_child(plain)
	fighter.reparent(plain)
	await frames(5)
	logged("must be a CharacterBody3D, unless")
	same(fighter.is_in_fight(), false)


func test_fighters_that_are_spawned_on_one_spot_step_apart() -> void:
	open(write(CAST), true)
	var crowd := range(4).map(func(_index: int) -> RiposteFighter: return spawn("knight"))
	await frames(60)
	for fighter: RiposteFighter in crowd:
		between(body_of(fighter).position.y, -0.02, 0.02)
		between(body_of(fighter).position.length(), 0, 3)


func test_a_mirrored_body_stays_upright() -> void:
	open(write(CAST), true)
	var knight := spawn("knight")
	body_of(knight).scale.x = -1
	knight.face(Vector3.RIGHT)
	await frames(30)
	between(body_of(knight).basis.y.y, 0.99, 1.01)
	between(body_of(knight).basis.determinant(), -1.01, -0.99)
